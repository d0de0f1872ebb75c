/* Formats times, bytes, counts and shares with a unit and precision that fit the value. */

#include "config.h"

#include "report/hecto-units.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>

#define MINUTE (60 * HECTO_SECOND)
#define HOUR (60 * MINUTE)

typedef struct
{
  HectoTime size;
  const char *format;
} TimeUnit;

static const TimeUnit time_units[] = {
  /* Translators: nanoseconds */
  { 1, N_ ("%s ns") },
  /* Translators: microseconds */
  { HECTO_MICROSECOND, N_ ("%s µs") },
  /* Translators: milliseconds */
  { HECTO_MILLISECOND, N_ ("%s ms") },
  /* Translators: seconds */
  { HECTO_SECOND, N_ ("%s s") },
};

static const TimeUnit *
find_unit (HectoTime magnitude)
{
  gsize i = G_N_ELEMENTS (time_units) - 1;

  while (i > 0 && time_units[i].size > magnitude)
    i--;

  return &time_units[i];
}

/* This calculates in integers, because a double cannot hold the nanoseconds of a clock that
 * began in 1970. */
static char *
format_decimal (HectoTime time, HectoTime unit, HectoTime resolution)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%" G_GUINT64_FORMAT, time / unit);

  for (HectoTime place = unit; place > MAX (resolution, 1); place /= 10)
    {
      if (place == unit)
        g_string_append (text, nl_langinfo (RADIXCHAR));
      g_string_append_c (text, (char) ('0' + time % place / (place / 10)));
    }

  return g_string_free (text, FALSE);
}

static char *
format_in_unit (HectoTime time, const TimeUnit *unit, HectoTime resolution)
{
  g_autofree char *number = format_decimal (time, unit->size, resolution);

  return g_strdup_printf (_ (unit->format), number);
}

/* Returns the value of the third significant digit of @length. */
static HectoTime
three_digit_resolution (HectoTime length)
{
  HectoTime resolution = 1;

  while (length / resolution >= 1000)
    resolution *= 10;

  return resolution;
}

static char *
format_long_duration (HectoTime length)
{
  guint seconds = (guint) (MIN (length + HECTO_SECOND / 2, HOUR) / HECTO_SECOND);
  guint minutes = (guint) ((length + MINUTE / 2) / MINUTE);

  if (seconds < HOUR / HECTO_SECOND)
    /* Translators: minutes and seconds */
    return g_strdup_printf (_ ("%u min %u s"), seconds / 60, seconds % 60);

  /* Translators: hours and minutes */
  return g_strdup_printf (_ ("%u h %u min"), minutes / 60, minutes % 60);
}

char *
hecto_format_duration (HectoTime length)
{
  HectoTime resolution = three_digit_resolution (length);
  HectoTime rounded = (length + resolution / 2) / resolution * resolution;

  if (rounded >= 2 * MINUTE)
    return format_long_duration (length);

  return format_in_unit (rounded, find_unit (rounded), three_digit_resolution (rounded));
}

char *
hecto_format_time (HectoTime time, HectoTime resolution)
{
  return format_in_unit (time, find_unit (HECTO_SECOND), resolution);
}

char *
hecto_format_seconds (HectoTime time, HectoTime resolution)
{
  return format_decimal (time, HECTO_SECOND, resolution);
}

char *
hecto_format_range (HectoRange range)
{
  HectoTime resolution = three_digit_resolution (hecto_range_length (range));
  g_autofree char *from = hecto_format_time (range.from, resolution);
  g_autofree char *to = hecto_format_time (range.to, resolution);

  /* Translators: a range of time, such as "0.825 s to 1.400 s" */
  return g_strdup_printf (_ ("%s to %s"), from, to);
}

char *
hecto_format_tick (HectoTime time, HectoTime step, HectoTime magnitude)
{
  return format_in_unit (time, find_unit (magnitude), step);
}

char *
hecto_format_bytes (guint64 bytes)
{
  return g_format_size_full (bytes, G_FORMAT_SIZE_IEC_UNITS);
}

char *
hecto_format_round_bytes (guint64 bytes)
{
  g_autofree char *unit =
      g_format_size_full (bytes, G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_ONLY_UNIT);
  double value = (double) bytes;

  if (bytes == 0)
    return g_strdup ("0");

  while (value >= 1024)
    value /= 1024;

  /* Translators: a number and a unit of size, such as "12 MiB" */
  return g_strdup_printf (C_ ("size", "%.4g %s"), value, unit);
}

static gboolean always_groups_digits;

void
hecto_units_always_group_digits (void)
{
  always_groups_digits = TRUE;
}

/* Takes ownership of @number, a whole number as the locale writes it. */
static char *
group_digits (char *number)
{
  const char *digits = number + (number[0] == '-');

  if (!always_groups_digits || digits[strspn (digits, G_CSET_DIGITS)] != '\0')
    return number;

  g_autofree char *plain = number;
  GString *text = g_string_new (plain);

  for (gssize at = (gssize) text->len - 3; at > digits - plain; at -= 3)
    g_string_insert (text, at, nl_langinfo (RADIXCHAR)[0] == '.' ? "," : "\u202f");

  return g_string_free (text, FALSE);
}

char *
hecto_format_count (guint64 count)
{
  return group_digits (g_strdup_printf ("%'" G_GUINT64_FORMAT, count));
}

char *
hecto_format_integer (gint64 value)
{
  return group_digits (g_strdup_printf ("%'" G_GINT64_FORMAT, value));
}

char *
hecto_format_amount (double amount)
{
  return amount < 100 ? g_strdup_printf ("%.3g", amount)
                      : group_digits (g_strdup_printf ("%'.0f", amount));
}

char *
hecto_format_short_amount (double amount)
{
  static const char *const formats[] = {
    /* Translators: thousands; keep it short */
    N_ ("%sk"),
    /* Translators: millions; keep it short */
    N_ ("%sM"),
    /* Translators: thousands of millions; keep it short */
    N_ ("%sG"),
  };
  g_autofree char *number = NULL;
  gsize unit = 0;

  for (; amount >= 999.5 && unit < G_N_ELEMENTS (formats); unit++)
    amount /= 1000;

  number = hecto_format_amount (amount);
  return unit > 0 ? g_strdup_printf (_ (formats[unit - 1]), number) : g_steal_pointer (&number);
}

char *
hecto_format_rate (double per_second)
{
  g_autofree char *amount = NULL;

  if (per_second == 0)
    return hecto_format_count (0);

  amount = hecto_format_short_amount (per_second);
  /* Translators: so many a second, such as "40.1k/s" */
  return g_strdup_printf (_ ("%s/s"), amount);
}

char *
hecto_format_percent (double fraction)
{
  long percent = lround (fraction * 100);
  g_autofree char *number = NULL;

  if (percent == 0 && fraction > 0)
    number = g_strdup ("<1");
  else if (percent == 100 && fraction < 1)
    number = g_strdup (">99");
  else
    number = g_strdup_printf ("%ld", percent);

  /* Translators: a percentage, such as "78%" */
  return g_strdup_printf (_ ("%s%%"), number);
}

/* This calculates in integers, because a double cannot hold every nanosecond of a long run. */
gboolean
hecto_parse_time (const char *text, HectoTime *time)
{
  static const struct
  {
    const char *suffix;
    HectoTime unit;
  } units[] = {
    { "s", HECTO_SECOND },
    { "ms", HECTO_MILLISECOND },
    { "us", HECTO_MICROSECOND },
    { "µs", HECTO_MICROSECOND },
    { "ns", 1 },
  };
  const char *digits = "0123456789";
  gsize n_whole = strspn (text, digits);
  const char *fraction = text + n_whole + (text[n_whole] == '.');
  gsize n_fraction = strspn (fraction, digits);
  guint64 whole = g_ascii_strtoull (text, NULL, 10);
  HectoTime unit = g_str_equal (text, "0");

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    {
      if (g_str_equal (fraction + n_fraction, units[i].suffix))
        unit = units[i].unit;
    }

  if (unit == 0 || n_whole + n_fraction == 0 || whole >= HECTO_TIME_MAX / unit)
    return FALSE;

  *time = whole * unit;
  for (gsize i = 0; i < n_fraction; i++)
    *time += (HectoTime) g_ascii_digit_value (fraction[i]) * (unit /= 10);

  return TRUE;
}

gboolean
hecto_parse_size (const char *text, double *bytes)
{
  static const char units[] = "KMG";
  char *end;
  const char *unit;

  *bytes = g_ascii_strtod (text, &end);
  unit = *end != '\0' ? strchr (units, g_ascii_toupper (*end)) : NULL;
  if (unit != NULL)
    *bytes = ldexp (*bytes, 10 * (int) (unit - units + 1));

  return end[unit != NULL] == '\0' && *bytes >= 1 && isfinite (*bytes);
}
