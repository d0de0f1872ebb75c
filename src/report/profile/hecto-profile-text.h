/* Puts a time profile into words. */

#pragma once

#include "analysis/profile/hecto-profile.h"

/* These say that there is no time profile, and what would record one. */
const char *hecto_profile_describe_absence (void);
const char *hecto_profile_get_advice (void);

/* Gives a text such as "1,200 samples of 1 ms each". */
char *hecto_profile_describe_samples (const HectoProfile *profile, HectoProfileFlags flags,
                                      guint64 n_samples);

/* Gives the time that @n_samples stand for, or their number if the log does not say. With
 * the @flags for another measure, it gives bytes or entries. */
char *hecto_profile_format_samples (const HectoProfile *profile, HectoProfileFlags flags,
                                    guint64 n_samples);

/* Gives "Main.hs:33" for "src/Main.hs:(33,54)-(35,71)", which a column has no room for. */
char *hecto_format_file_and_line (const char *location);

/* Fails if @flags ask for allocation or entries, and @profile has neither. */
gboolean hecto_profile_check_measure (const HectoProfile *profile, HectoProfileFlags flags,
                                      GError **error);
