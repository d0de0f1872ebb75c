/* One record for each event, in time order. */

#include "cli/convert/hecto-convert.h"
#include "cli/hecto-json.h"
#include "eventlog/format/hecto-event-text.h"
#include "model/events/hecto-event-cursor.h"
#include "report/table/hecto-csv.h"

static const char *const tag_names[] = {
#define EVENT(name, id, kind, fields, text) [id] = #name,
#define OTHER_LAYOUT(name, id, kind, fields, text)
#include "eventlog/format/hecto-event-table.def"
#undef EVENT
#undef OTHER_LAYOUT
  [HECTO_EVENT_UNKNOWN] = "UNKNOWN",
};

typedef void (*WriteFunc) (const HectoEvent *event, const char *text, gpointer out);

static void
write_events (HectoConversion *self, WriteFunc write, gpointer out)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (self->trace, NULL, self->range);
  g_autoptr (GString) text = g_string_new (NULL);
  HectoTextFlags flags = self->with_environment ? HECTO_TEXT_WITH_ENVIRONMENT : HECTO_TEXT_DEFAULT;
  const HectoEvent *event;

  while (hecto_conversion_go_on (self)
         && (event = hecto_event_cursor_next (cursor, &self->error)) != NULL)
    {
      hecto_event_append_text (event, g_string_truncate (text, 0), flags);
      write (event, text->str, out);
      hecto_conversion_reach (self, event->time);
    }
}

/* JSON Lines */

static void
append_key (GString *out, const char *key)
{
  hecto_text_append (out, ",\"", 2);
  hecto_text_append (out, key, strlen (key));
  hecto_text_append (out, "\":", 2);
}

static void
append_number (GString *out, const char *key, guint64 number)
{
  append_key (out, key);
  hecto_text_append_decimal (out, number);
}

static void
append_text (GString *out, const char *key, const char *text)
{
  append_key (out, key);
  hecto_json_append_string (out, text);
}

static void
append_fields (GString *out, const HectoEvent *event)
{
  const HectoLayout *layout = event->type->layout;
  HectoValue values[HECTO_MAX_FIELDS];
  gsize start;

  append_key (out, "fields");
  start = out->len;
  hecto_event_get_values (event, values);
  for (guint i = 0; i < layout->n_fields; i++)
    if (layout->fields[i].type == HECTO_FIELD_NUMBER)
      append_number (out, layout->fields[i].name, values[i].number);

  if (out->len > start)
    out->str[start] = '{';
  else
    g_string_append_c (out, '{');
  g_string_append_c (out, '}');
}

static void
write_line (const HectoEvent *event, const char *text, gpointer out)
{
  HectoThreadId thread = hecto_event_get_thread (event);

  g_string_append (out, "{\"time_ns\":");
  hecto_text_append_decimal (out, event->time);
  if (event->cap != HECTO_NO_CAP)
    append_number (out, "cap", event->cap);
  if (thread != HECTO_NO_THREAD)
    append_number (out, "thread", thread);
  append_number (out, "id", event->type->id);
  append_text (out, "type", tag_names[event->tag]);
  append_text (out, "kind", hecto_kind_get_name (hecto_event_get_kind (event)));
  append_text (out, "text", text);
  if (event->tag != HECTO_EVENT_UNKNOWN)
    append_fields (out, event);
  g_string_append (out, "}\n");
}

void
hecto_convert_to_json_lines (HectoConversion *self)
{
  write_events (self, write_line, self->text);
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

static void
write_row (const HectoEvent *event, const char *text, gpointer csv)
{
  hecto_csv_add_number (csv, event->time);
  add_unless (csv, event->cap, HECTO_NO_CAP);
  add_unless (csv, hecto_event_get_thread (event), HECTO_NO_THREAD);
  hecto_csv_add_number (csv, event->type->id);
  hecto_csv_add_text (csv, tag_names[event->tag]);
  hecto_csv_add_text (csv, hecto_kind_get_name (hecto_event_get_kind (event)));
  hecto_csv_add_text (csv, text);
  hecto_csv_end_row (csv);
}

static gboolean
take_rows (const GString *rows, gpointer out, GError **error)
{
  hecto_text_append (out, rows->str, rows->len);
  return TRUE;
}

void
hecto_convert_to_csv (HectoConversion *self)
{
  g_autoptr (HectoCsv) csv =
      hecto_csv_new ("time_ns,cap,thread,id,type,kind,text", take_rows, self->text);

  write_events (self, write_row, csv);
  hecto_csv_finish (csv, NULL);
}
