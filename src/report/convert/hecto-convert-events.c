/* Writes one record for each event, in time order, as JSON Lines or CSV. */

#include "eventlog/format/hecto-event-text.h"
#include "model/events/hecto-event-cursor.h"
#include "report/convert/hecto-convert-private.h"
#include "report/table/hecto-csv.h"

static const char *const tag_names[] = {
#define EVENT(name, id, kind, fields, text) [id] = #name,
#define OTHER_LAYOUT(name, id, kind, fields, text)
#include "eventlog/format/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
  [HECTO_EVENT_UNKNOWN] = "UNKNOWN",
};

/* Returns FALSE once the output has failed. */
typedef gboolean (*WriteFunc) (const HectoEvent *event, const char *text, gpointer out);

static void
write_events (HectoConverter *self, WriteFunc write, gpointer out)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (self->trace, NULL, self->range);
  g_autoptr (GString) text = g_string_new (NULL);
  HectoTextFlags flags = self->with_environment ? HECTO_TEXT_WITH_ENVIRONMENT : HECTO_TEXT_DEFAULT;
  const HectoEvent *event;

  while (hecto_converter_can_continue (self)
         && (event = hecto_event_cursor_next (cursor, &self->error)) != NULL)
    {
      hecto_event_append_text (event, g_string_truncate (text, 0), flags);
      if (!write (event, text->str, out))
        break;
      hecto_converter_report_time (self, event->time);
    }
}

/* JSON Lines */

static void
add_fields (HectoJsonWriter *json, const HectoEvent *event)
{
  const HectoLayout *layout = event->type->layout;
  HectoValue values[HECTO_MAX_FIELDS];

  hecto_event_get_values (event, values);
  hecto_json_begin_object (json, "fields");
  for (guint i = 0; i < layout->n_fields; i++)
    if (layout->fields[i].type == HECTO_FIELD_NUMBER)
      hecto_json_add_decimal (json, layout->fields[i].name, values[i].number, 0);
  hecto_json_end_object (json);
}

static gboolean
write_line (const HectoEvent *event, const char *text, gpointer json)
{
  HectoThreadId thread = hecto_event_get_thread (event);

  hecto_json_begin_object (json, NULL);
  hecto_json_add_number (json, "time_ns", event->time);
  if (event->cap != HECTO_NO_CAP)
    hecto_json_add_number (json, "cap", event->cap);
  if (thread != HECTO_NO_THREAD)
    hecto_json_add_number (json, "thread", thread);
  hecto_json_add_number (json, "id", event->type->id);
  hecto_json_add_text (json, "type", tag_names[event->tag]);
  hecto_json_add_text (json, "kind", hecto_kind_get_name (hecto_event_get_kind (event)));
  hecto_json_add_text (json, "text", text);
  if (event->tag != HECTO_EVENT_UNKNOWN)
    add_fields (json, event);
  hecto_json_end_object (json);
  return !hecto_json_writer_has_failed (json);
}

void
hecto_convert_to_json_lines (HectoConverter *self)
{
  self->json = hecto_json_writer_new (self->stream, HECTO_JSON_COMPACT, self->cancellable);
  write_events (self, write_line, self->json);
}

/* CSV */

static void
add_unless (HectoCsv *csv, guint64 number, guint64 none)
{
  if (number != none)
    hecto_csv_add_number (csv, number);
  else
    hecto_csv_add_text (csv, NULL);
}

static gboolean
write_row (const HectoEvent *event, const char *text, gpointer csv)
{
  hecto_csv_add_number (csv, event->time);
  add_unless (csv, event->cap, HECTO_NO_CAP);
  add_unless (csv, hecto_event_get_thread (event), HECTO_NO_THREAD);
  hecto_csv_add_number (csv, event->type->id);
  hecto_csv_add_text (csv, tag_names[event->tag]);
  hecto_csv_add_text (csv, hecto_kind_get_name (hecto_event_get_kind (event)));
  hecto_csv_add_text (csv, text);
  return hecto_csv_end_row (csv);
}

void
hecto_convert_to_csv (HectoConverter *self)
{
  g_autoptr (HectoCsv) csv = hecto_csv_new (self->stream, "time_ns,cap,thread,id,type,kind,text");

  write_events (self, write_row, csv);
  if (self->error == NULL)
    hecto_csv_finish (csv, &self->error);
}
