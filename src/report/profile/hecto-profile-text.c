/* Words about a time profile, which its table, its flame graph and its track share. */

#include "config.h"

#include "report/profile/hecto-profile-text.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

const char *
hecto_profile_describe_absence (void)
{
  return _ ("This log has no time profile");
}

const char *
hecto_profile_get_advice (void)
{
  return _ ("Compile with -prof -fprof-auto and run with +RTS -p -l, from GHC 8.10 on. "
            "Leave out any heap profile and --nonmoving-gc.");
}

HectoCostCentre
hecto_profile_find_centre (HectoTrace *trace, guint32 cost_centre)
{
  const HectoCostCentre *centre =
      hecto_symbols_find_cost_centre (hecto_trace_get_symbols (trace), cost_centre);

  return centre != NULL ? *centre : (HectoCostCentre){ cost_centre, "", "", "" };
}

char *
hecto_format_file_and_line (const char *location)
{
  const char *slash = strrchr (location, '/');
  const char *file = slash != NULL ? slash + 1 : location;
  const char *colon = strchr (file, ':');
  const char *line = colon != NULL ? colon + 1 : "";
  const char *digits = line + (*line == '(');
  gsize n_digits = strspn (digits, "0123456789");

  if (n_digits == 0)
    return g_strdup (file);

  return g_strdup_printf ("%.*s%.*s", (int) (line - file), file, (int) n_digits, digits);
}

char *
hecto_profile_describe_samples (const HectoProfile *profile, guint64 n_samples)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  g_autofree char *count = hecto_format_count (n_samples);
  g_autofree char *length = hecto_format_duration (tick);

  if (tick == 0)
    return g_strdup_printf (ngettext ("%s sample", "%s samples", n_samples), count);

  /* Translators: a count, then a duration */
  return g_strdup_printf (ngettext ("%s sample of %s", "%s samples of %s each", n_samples), count,
                          length);
}

char *
hecto_profile_format_samples (const HectoProfile *profile, guint64 n_samples)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  HectoTime time;

  if (tick == 0 || !g_uint64_checked_mul (&time, tick, n_samples))
    return hecto_format_count (n_samples);

  return hecto_format_duration (time);
}
