#pragma once

#include "base/hecto-time.h"

/* Quantities as people read them, in the current locale. Each result is newly allocated. */

/* A length of time, to three digits: "575 ms", "2.40 s", "3 min 20 s". */
char *hecto_format_duration (HectoTime length);

/* An instant in seconds, with the decimals that tell apart instants @resolution apart:
 * "0.825 s" for a resolution of 1 ms. */
char *hecto_format_time (HectoTime time, HectoTime resolution);

/* Like hecto_format_time(), but without the unit, for a column of times. */
char *hecto_format_seconds (HectoTime time, HectoTime resolution);

/* "0.825 s to 1.400 s", with the decimals that its length calls for. */
char *hecto_format_range (HectoRange range);

/* A round instant or length, exactly, in the largest unit not above @magnitude: "1.25 ms".
 * Multiples of one @step get the same number of decimals. */
char *hecto_format_tick (HectoTime time, HectoTime step, HectoTime magnitude);

/* "184 MiB" */
char *hecto_format_bytes (guint64 bytes);

/* For an axis, without needless decimals: "12 MiB", "1.25 GiB"; none is "0". */
char *hecto_format_round_bytes (guint64 bytes);

/* "5,445,870" */
char *hecto_format_count (guint64 count);
char *hecto_format_integer (gint64 value);

/* Makes those two separate thousands even in a locale that does not, such as C. The window calls
 * this as it starts; scripts read what the command line prints in that locale. */
void hecto_units_always_group_digits (void);

/* A count that need not be whole, to at least three digits: "0.25", "12.5", "5,446". */
char *hecto_format_amount (double amount);

/* Like hecto_format_amount(), but shorter: "12.5", "5.45k", "662M". */
char *hecto_format_short_amount (double amount);

/* "40.1k/s"; none is "0". */
char *hecto_format_rate (double per_second);

/* "78%" for 0.78. Only none is "0%" and only all is "100%": next to them are "<1%" and ">99%". */
char *hecto_format_percent (double fraction);

/* Reads a time such as "1.5s", "20ms", "300us" or "7ns", the same in every locale. */
gboolean hecto_parse_time (const char *text, HectoTime *time);

/* Reads a size such as "4096", "512K" or "1.5G". */
gboolean hecto_parse_size (const char *text, double *bytes);
