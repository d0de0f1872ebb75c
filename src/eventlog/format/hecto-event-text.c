/* Formats events as text, from the templates in the event table. The wording is that of ghc-events,
 * which people grep for, so it is not translated. */

#include "eventlog/format/hecto-event-text.h"

#include <pthread.h>

#include "eventlog/format/hecto-user-message.h"
#include "eventlog/format/hecto-wire.h"

#define N_HEAP_FILTERS 7

/* A form is a function that formats one field. The later fields follow @value in memory. */
typedef void (*Form) (GString *out, const HectoValue *value, const HectoEvent *event,
                      HectoTextFlags flags);

/* A template is a list of segments, each a literal and then a field. The last segment has no
 * form. */
typedef struct
{
  HectoBytes literal;
  Form form;
  guint field;
} Segment;

typedef Segment Template[HECTO_MAX_FIELDS + 1];

static Template *templates;

#define FORM(name)                                                                                 \
  static void name (GString *out, const HectoValue *value, const HectoEvent *event,                \
                    HectoTextFlags flags)

static void
append_name (GString *out, const char *const *names, gsize n_names, guint64 code)
{
  if (code < n_names && names[code] != NULL)
    g_string_append (out, names[code]);
  else
    hecto_text_append_decimal (out, code);
}

FORM (form_decimal) { hecto_text_append_decimal (out, value->number); }

FORM (form_text) { hecto_text_append_safe (out, value->bytes, flags); }

FORM (form_hex) { g_string_append_printf (out, "%" G_GINT64_MODIFIER "x", value->number); }

FORM (form_pow2)
{
  if (value->number < 64)
    hecto_text_append_decimal (out, (guint64) 1 << value->number);
  else
    g_string_append_printf (out, "2^%" G_GUINT64_FORMAT, value->number);
}

FORM (form_plus1) { hecto_text_append_decimal (out, value->number + 1); }

FORM (form_printable) { hecto_text_append_printable (out, value->bytes); }

FORM (form_caf) { g_string_append (out, value->number & 1 ? " CAF" : ""); }

FORM (form_latin1)
{
  gsize length = 0;
  g_autofree char *utf8 = g_convert (value->bytes.data, (gssize) value->bytes.length, "UTF-8",
                                     "ISO-8859-1", NULL, &length, NULL);

  hecto_text_append_safe (out, (HectoBytes){ utf8, length }, flags);
}

FORM (form_ids)
{
  for (gsize i = 0; i < value->number; i++)
    {
      if (i > 0)
        g_string_append (out, ", ");
      hecto_text_append_decimal (
          out, hecto_read_u32 ((const guint8 *) value->bytes.data + i * sizeof (guint32)));
    }
}

FORM (form_list)
{
  HectoBytes list = value->bytes;
  HectoBytes item;

  g_string_append_c (out, '[');
  for (guint i = 0; hecto_text_next_item (&list, &item); i++)
    {
      if (i > 0)
        g_string_append_c (out, ',');
      hecto_text_append_haskell (out, item);
    }
  g_string_append_c (out, ']');
}

FORM (form_environment)
{
  if (flags & HECTO_TEXT_WITH_ENVIRONMENT)
    form_list (out, value, event, flags);
  else
    g_string_append (out, "[…]");
}

FORM (form_filters)
{
  const char *lead = " filtered by ";

  for (guint i = 0; i < N_HEAP_FILTERS; i++)
    {
      if (value[i].bytes.length == 0)
        continue;

      g_string_append (out, lead);
      hecto_text_append_safe (out, value[i].bytes, flags);
      g_string_append (out, ", ");
      lead = "";
    }
}

FORM (form_capset)
{
  static const char *const names[] = { "CapsetUnknown", "CapsetCustom", "CapsetOsProcess",
                                       "CapsetClockDomain" };

  g_string_append (out, names[value->number < G_N_ELEMENTS (names) ? value->number : 0]);
}

FORM (form_breakdown)
{
  static const char *const names[] = {
    [1] = "cost centre", "module",     "closure description",
    "type description",  "retainer",   "biography",
    "closure type",      "info table", "era",
  };

  append_name (out, names, G_N_ELEMENTS (names), value->number);
}

FORM (form_tag)
{
  static const char *const names[] = {
    [80] = "Ready", "NewPE", "PETIDS", "Finish", "FailPE",    "RFork",  "Connect",
    "DataMes",      "Head",  "Constr", "Part",   "Terminate", "Packet",
  };

  append_name (out, names, G_N_ELEMENTS (names), value->number);
}

FORM (form_stop)
{
  static const char *const reasons[HECTO_STOP_UNKNOWN + 1] = {
    [HECTO_STOP_HEAP_OVERFLOW] = "heap overflow",
    [HECTO_STOP_STACK_OVERFLOW] = "stack overflow, size ",
    [HECTO_STOP_YIELDING] = "thread yielding",
    [HECTO_STOP_BLOCKED] = "thread blocked",
    [HECTO_STOP_FINISHED] = "thread finished",
    [HECTO_STOP_FOREIGN_CALL] = "making a foreign call",
    [HECTO_STOP_MVAR] = "blocked on an MVar",
    [HECTO_STOP_BLACK_HOLE] = "blocked on black hole owned by thread ",
    [HECTO_STOP_READ] = "blocked on I/O read",
    [HECTO_STOP_WRITE] = "blocked on I/O write",
    [HECTO_STOP_DELAY] = "blocked on threadDelay",
    [HECTO_STOP_STM] = "blocked in STM retry",
    [HECTO_STOP_DO_PROC] = "blocked on asyncDoProc",
    [14] = "blocked in a foreign call",
    [15] = "blocked in a foreign call",
    [16] = "blocked in throwTo",
    [17] = "thread migrating",
    [HECTO_STOP_THROW_TO] = "blocked in throwTo",
    [HECTO_STOP_MVAR_READ] = "blocked reading an MVar",
  };
  HectoStopStatus status = hecto_event_get_stop_status (event);
  const char *reason = reasons[status] != NULL ? reasons[status] : "No stop thread status";

  hecto_text_append (out, reason, strlen (reason));
  if (status == HECTO_STOP_STACK_OVERFLOW || status == HECTO_STOP_BLACK_HOLE)
    hecto_text_append_decimal (out, hecto_event_get_stop_info (event));
}

static Form
find_form (const char *name, HectoFieldType type)
{
  static const struct
  {
    const char *name;
    Form form;
  } forms[] = {
    { "breakdown", form_breakdown },
    { "caf", form_caf },
    { "capset", form_capset },
    { "environment", form_environment },
    { "filters", form_filters },
    { "latin1", form_latin1 },
    { "list", form_list },
    { "plus1", form_plus1 },
    { "pow2", form_pow2 },
    { "printable", form_printable },
    { "stop", form_stop },
    { "tag", form_tag },
    { "x", form_hex },
  };

  if (name == NULL)
    return type == HECTO_FIELD_NUMBER ? form_decimal
           : type == HECTO_FIELD_IDS  ? form_ids
                                      : form_text;

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      if (g_str_equal (forms[i].name, name))
        return forms[i].form;
    }

  g_error ("The event table uses the unknown form %s", name);
}

static void
compile_template (const HectoLayout *layout, Segment *segment)
{
  const char *text = layout->text;

  for (const char *open; (open = strchr (text, '{')) != NULL; segment++)
    {
      gsize length = strcspn (open + 1, "}");
      g_autofree char *spec = g_strndup (open + 1, length);
      g_auto (GStrv) parts = g_strsplit (spec, ":", 2);
      int field = hecto_layout_find_field (layout, parts[0]);

      g_assert (field >= 0);
      segment->literal = (HectoBytes){ text, (gsize) (open - text) };
      segment->form = find_form (parts[1], layout->fields[field].type);
      segment->field = (guint) field;
      text = open + length + 2;
    }

  segment->literal = (HectoBytes){ text, strlen (text) };
}

static void
compile_templates (void)
{
  gsize n_layouts;
  const HectoLayout *layouts = hecto_layouts_get (&n_layouts);

  templates = g_new0 (Template, n_layouts);
  for (gsize i = 0; i < n_layouts; i++)
    {
      if (layouts[i].text != NULL)
        compile_template (&layouts[i], templates[i]);
    }
}

static const Segment *
get_template (const HectoLayout *layout)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once (&once, compile_templates);
  return templates[layout->index];
}

gboolean
hecto_event_type_varies_only_in_digits (const HectoEventType *self)
{
  if (self->layout == NULL || self->layout->text == NULL)
    return TRUE;

  for (const Segment *segment = get_template (self->layout); segment->form != NULL; segment++)
    if (segment->form != form_decimal)
      return FALSE;

  return TRUE;
}

void
hecto_event_append_text (const HectoEvent *self, GString *out, HectoTextFlags flags)
{
  HectoValue values[HECTO_MAX_FIELDS];

  if (self->tag == HECTO_EVENT_UNKNOWN || self->type->layout->text == NULL)
    {
      g_string_append (out, self->type->description);
      return;
    }

  if (self->tag == HECTO_EVENT_USER_BINARY_MSG && (flags & HECTO_TEXT_DECODED))
    {
      HectoUserMessage message = hecto_user_message_decode (self);

      if (hecto_user_message_append_text (&message, out, flags))
        return;
    }

  hecto_event_get_values (self, values);

  for (const Segment *segment = get_template (self->type->layout);; segment++)
    {
      hecto_text_append (out, segment->literal.data, segment->literal.length);
      if (segment->form == NULL)
        break;
      segment->form (out, &values[segment->field], self, flags);
    }
}

void
hecto_event_append_after_time (const HectoEvent *self, GString *out, HectoTextFlags flags)
{
  if (self->cap != HECTO_NO_CAP)
    {
      hecto_text_append (out, ": cap ", 6);
      hecto_text_append_decimal (out, self->cap);
    }
  hecto_text_append (out, ": ", 2);
  hecto_event_append_text (self, out, flags);
  hecto_text_append (out, "\n", 1);
}

void
hecto_event_append_line (const HectoEvent *self, GString *out, HectoTextFlags flags)
{
  hecto_text_append_decimal (out, self->time);
  hecto_event_append_after_time (self, out, flags);
}
