#include "cli/heap/hecto-heap-json.h"

#include "analysis/heap/hecto-band-history.h"
#include "base/hecto-text.h"
#include "cli/hecto-cli.h"
#include "cli/hecto-json.h"

static void
add_known_text (JsonBuilder *json, const char *key, const char *text)
{
  if (text != NULL)
    hecto_builder_add_text (json, key, text);
}

static void
add_real (JsonBuilder *json, const char *key, double number)
{
  json_builder_add_double_value (json_builder_set_member_name (json, key), number);
}

/* Ends the object in @json, which must have a member, and appends it with one more. The object
 * stays open in @out. A node for each number would be far too slow. */
static void
append_with_numbers (GString *out, JsonBuilder *json, const char *key, const guint64 *numbers,
                     gsize n_numbers)
{
  hecto_json_append (out, json_builder_end_object (json));
  g_string_truncate (out, out->len - strlen ("}"));
  g_string_append_printf (out, ",\"%s\":[", key);
  for (gsize i = 0; i < n_numbers; i++)
    {
      hecto_text_append (out, ",", i > 0);
      hecto_text_append_decimal (out, numbers[i]);
    }
  g_string_append_c (out, ']');
}

static JsonBuilder *
begin_profile (const HectoHeapSettings *settings)
{
  JsonBuilder *json = json_builder_begin_object (json_builder_new ());

  hecto_builder_add_text (json, "breakdown", hecto_breakdown_get_name (settings->breakdown));
  add_known_text (json, "filters", settings->filters);
  if (settings->period > 0)
    hecto_builder_add_number (json, "period_ns", settings->period);

  return json;
}

static JsonBuilder *
begin_band (const HectoBandRow *row)
{
  JsonBuilder *json = json_builder_begin_object (json_builder_new ());

  hecto_builder_add_text (json, "label", row->about.label);
  add_known_text (json, "module", row->about.module);
  add_known_text (json, "type", row->about.type);
  add_known_text (json, "location", row->about.location);
  add_known_text (json, "closure_type", row->about.closure_type);
  add_known_text (json, "symbol", row->about.symbol);
  if (row->about.stack != NULL)
    {
      hecto_builder_begin_array (json, "stack");
      for (const char *const *name = row->about.stack; *name != NULL; name++)
        json_builder_add_string_value (json, *name);
      json_builder_end_array (json);
    }

  hecto_builder_add_number (json, "depth", row->depth);
  hecto_builder_add_number (json, "peak_bytes", row->peak_bytes);
  add_real (json, "byte_seconds", row->byte_seconds);
  add_real (json, "stddev_bytes", row->stddev_bytes);
  add_real (json, "bytes_per_second", row->bytes_per_second);
  add_real (json, "steadiness", row->steadiness);
  json_builder_add_boolean_value (json_builder_set_member_name (json, "likely_leak"),
                                  row->is_likely_leak);
  return json;
}

gboolean
hecto_heap_json_print (const HectoHeapProfile *heap, HectoRange range, const GPtrArray *rows,
                       GError **error)
{
  gsize n_censuses;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, range, &n_censuses);
  g_autoptr (HectoBandHistory) history = hecto_band_history_new (heap, censuses, n_censuses);
  g_autoptr (JsonBuilder) profile = begin_profile (hecto_heap_profile_get_settings (heap));
  g_autofree guint64 *numbers = g_new (guint64, n_censuses);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < n_censuses; i++)
    numbers[i] = censuses[i].time;
  append_with_numbers (text, profile, "times_ns", numbers, n_censuses);
  g_string_append (text, ",\"bands\":[");

  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];
      g_autoptr (JsonBuilder) band = begin_band (row);

      hecto_band_history_sum (history, row->members, row->n_members, numbers);
      g_string_append (text, i > 0 ? ",\n" : "\n");
      append_with_numbers (text, band, "bytes", numbers, n_censuses);
      if (!hecto_cli_write (g_string_append_c (text, '}'), error))
        return FALSE;
      g_string_truncate (text, 0);
    }

  return hecto_cli_write (g_string_append (text, "\n]}\n"), error);
}
