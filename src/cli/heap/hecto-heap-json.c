/* Prints a heap profile as JSON, with the size of each band at each census. */

#include "cli/heap/hecto-heap-json.h"

#include "analysis/heap/hecto-band-history.h"
#include "cli/hecto-cli.h"

static void
add_known_text (HectoJsonWriter *json, const char *key, const char *text)
{
  if (text != NULL)
    hecto_json_add_text (json, key, text);
}

static void
add_band_figures (HectoJsonWriter *json, const HectoBandRow *row)
{
  hecto_json_add_text (json, "label", row->about.label);
  add_known_text (json, "module", row->about.module);
  add_known_text (json, "type", row->about.type);
  add_known_text (json, "location", row->about.location);
  add_known_text (json, "closure_type", row->about.closure_type);
  add_known_text (json, "symbol", row->about.symbol);
  if (row->about.stack != NULL)
    {
      hecto_json_begin_array (json, "stack");
      for (const char *const *name = row->about.stack; *name != NULL; name++)
        hecto_json_add_text (json, NULL, *name);
      hecto_json_end_array (json);
    }

  hecto_json_add_number (json, "depth", row->depth);
  hecto_json_add_number (json, "peak_bytes", row->peak_bytes);
  hecto_json_add_real (json, "byte_seconds", row->byte_seconds);
  hecto_json_add_real (json, "stddev_bytes", row->stddev_bytes);
  hecto_json_add_real (json, "bytes_per_second", row->bytes_per_second);
  hecto_json_add_real (json, "steadiness", row->steadiness);
  hecto_json_add_boolean (json, "likely_leak", row->is_likely_leak);
}

gboolean
hecto_heap_json_print (const HectoHeapProfile *heap, HectoRange range, const GPtrArray *rows,
                       GError **error)
{
  gsize n_censuses;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, range, &n_censuses);
  g_autoptr (HectoBandHistory) history = hecto_band_history_new (heap, censuses, n_censuses);
  const HectoHeapSettings *settings = hecto_heap_profile_get_settings (heap);
  g_autoptr (HectoJsonWriter) json = hecto_cli_json_new (HECTO_JSON_ROWS);
  g_autofree guint64 *bytes = g_new (guint64, n_censuses);

  hecto_json_begin_object (json, NULL);
  hecto_json_add_text (json, "breakdown", hecto_breakdown_get_name (settings->breakdown));
  add_known_text (json, "filters", settings->filters);
  if (settings->period > 0)
    hecto_json_add_number (json, "period_ns", settings->period);

  hecto_json_begin_array (json, "times_ns");
  for (gsize i = 0; i < n_censuses; i++)
    hecto_json_add_number (json, NULL, censuses[i].time);
  hecto_json_end_array (json);

  hecto_json_begin_array (json, "bands");
  for (guint i = 0; i < rows->len && !hecto_json_writer_has_failed (json); i++)
    {
      const HectoBandRow *row = rows->pdata[i];

      hecto_band_history_sum (history, row->members, row->n_members, bytes);
      hecto_json_begin_object (json, NULL);
      add_band_figures (json, row);
      hecto_json_begin_array (json, "bytes");
      for (gsize census = 0; census < n_censuses; census++)
        hecto_json_add_number (json, NULL, bytes[census]);
      hecto_json_end_array (json);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
  hecto_json_end_object (json);

  return hecto_json_writer_finish (json, error);
}
