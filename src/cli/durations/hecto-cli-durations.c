/* Reads the option that names a kind of duration, and measures that kind with progress. */

#include "config.h"

#include "cli/durations/hecto-cli-durations.h"

#include <glib/gi18n.h>

#include "cli/hecto-cli.h"

gboolean
hecto_cli_parse_duration_kind (const char *name, HectoDurationKind *kind, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (hecto_duration_kind_from_name (name, kind))
    return TRUE;

  for (guint i = 0; i < HECTO_N_DURATION_KINDS; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", hecto_duration_kind_get_name (i));

  return hecto_cli_fail_usage (error, _ ("--of must be one of: %s."), names->str);
}

HectoHistogram *
hecto_cli_measure_durations (HectoTrace *trace, HectoDurationSource source, HectoRange range,
                             GError **error)
{
  HectoProgress progress = { 0 };
  HectoCliMeter *meter = hecto_cli_meter_new (_ ("Measuring"), &progress);
  HectoHistogram *histogram = hecto_histogram_new (trace, source, range, &progress, NULL, error);

  hecto_cli_meter_free (meter);
  return histogram;
}
