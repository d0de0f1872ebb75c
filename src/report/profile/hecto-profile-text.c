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

static char *
describe_count (const HectoProfile *profile, HectoProfileFlags flags, guint64 n_samples)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  g_autofree char *count = flags & HECTO_PROFILE_BY_ALLOCATION ? hecto_format_bytes (n_samples)
                                                               : hecto_format_count (n_samples);
  g_autofree char *length = hecto_format_duration (tick);

  if (flags & HECTO_PROFILE_BY_ALLOCATION)
    return g_strdup_printf (_ ("%s allocated in the whole run"), count);
  if (flags & HECTO_PROFILE_BY_ENTRIES)
    return g_strdup_printf (
        ngettext ("%s entry in the whole run", "%s entries in the whole run", n_samples), count);
  if (tick == 0)
    return g_strdup_printf (ngettext ("%s sample", "%s samples", n_samples), count);

  /* Translators: a count, then a duration */
  return g_strdup_printf (ngettext ("%s sample of %s", "%s samples of %s each", n_samples), count,
                          length);
}

char *
hecto_profile_describe_samples (const HectoProfile *profile, HectoProfileFlags flags,
                                guint64 n_samples)
{
  g_autofree char *count = describe_count (profile, flags, n_samples);

  if ((flags & HECTO_PROFILE_BY_ENTRIES)
      || !hecto_profile_is_estimated (profile, !(flags & HECTO_PROFILE_BY_ALLOCATION)))
    return g_steal_pointer (&count);

  /* Translators: %s is such as "1,200 samples of 1 ms each" */
  return g_strdup_printf (_ ("%s, shared out by rounded percentages; +RTS -P gives exact figures"),
                          count);
}

char *
hecto_profile_format_samples (const HectoProfile *profile, HectoProfileFlags flags,
                              guint64 n_samples)
{
  HectoTime tick = hecto_profile_get_tick (profile);
  HectoTime time;

  if (flags & HECTO_PROFILE_BY_ALLOCATION)
    return hecto_format_bytes (n_samples);
  if ((flags & HECTO_PROFILE_BY_ENTRIES) || tick == 0
      || !g_uint64_checked_mul (&time, tick, n_samples))
    return hecto_format_count (n_samples);

  return hecto_format_duration (time);
}

gboolean
hecto_profile_check_measure (const HectoProfile *profile, HectoProfileFlags flags, GError **error)
{
  if (!(flags & (HECTO_PROFILE_BY_ALLOCATION | HECTO_PROFILE_BY_ENTRIES))
      || hecto_profile_has_totals (profile))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("Allocation and entries are only in the .prof file. Keep that of the same run "
                  "beside the log."));
  return FALSE;
}
