/* Compares the rows of a band table in each of the orders that a user can choose. */

#include <math.h>

#include "analysis/heap/hecto-bands-private.h"
#include "base/hecto-compare.h"

#define DIGITS "0123456789"

static const char *const order_names[HECTO_N_BAND_ORDERS] = {
  [HECTO_BAND_ORDER_SIZE] = "size",
  [HECTO_BAND_ORDER_PEAK] = "peak",
  [HECTO_BAND_ORDER_STDDEV] = "stddev",
  [HECTO_BAND_ORDER_GROWTH] = "growth",
  [HECTO_BAND_ORDER_STEADINESS] = "steadiness",
  [HECTO_BAND_ORDER_LEAK] = "leak",
  [HECTO_BAND_ORDER_NAME] = "name",
  [HECTO_BAND_ORDER_MODULE] = "module",
  [HECTO_BAND_ORDER_TYPE] = "type",
  [HECTO_BAND_ORDER_LOCATION] = "location",
};

const char *
hecto_band_order_get_name (HectoBandOrder order)
{
  return order_names[order];
}

static int
larger_first (double a, double b)
{
  return HECTO_COMPARE (b, a);
}

/* Compares texts in the same way in every locale. Numbers inside them compare by value, and NULL
 * comes last. */
static int
compare_texts (const char *a, const char *b)
{
  if (a == NULL || b == NULL)
    return (a == NULL) - (b == NULL);

  for (gboolean is_in_number = FALSE;; a++, b++)
    {
      gboolean are_digits = g_ascii_isdigit (*a) && g_ascii_isdigit (*b);
      int order = (guchar) g_ascii_tolower (*a) - (guchar) g_ascii_tolower (*b);

      if (are_digits && !is_in_number && strspn (a, DIGITS) != strspn (b, DIGITS))
        return strspn (a, DIGITS) < strspn (b, DIGITS) ? -1 : 1;
      if (order != 0 || *a == '\0')
        return order;

      is_in_number = are_digits;
    }
}

/* Whether the band is named after a constructor or type that not every program has, unlike
 * THUNK_1_0, a binding, (:), I# or Integer. Such a name tells best what is leaking. */
static gboolean
names_own_data (const HectoBand *band)
{
  static const char *const common_types[] = { "Bool",    "Char", "Double", "Either", "Float", "Int",
                                              "Integer", "List", "Maybe",  "Word",   NULL };
  const char *name = band->label;
  const char *end = name + strcspn (name, " ");

  for (const char *byte = name; byte + 1 < end; byte++)
    if (*byte == ':' || *byte == '.')
      name = byte + 1;

  return g_ascii_isupper (name[0]) && g_ascii_islower (name[1])
         && !g_strv_contains (common_types, name)
         && (band->module == NULL || !g_str_has_prefix (band->module, "GHC."));
}

/* Returns the row's growth on a logarithmic scale, rounded to steps of about one percent. */
static double
round_growth (const HectoBandRow *row)
{
  return round (asinh (row->bytes_per_second) * 100);
}

/* The bands that make up one leak are equally steady to within a percent, so the fastest growing
 * of them comes first. */
static int
compare_leaks (const HectoBandRow *a, const HectoBandRow *b)
{
  int order = b->is_likely_leak - a->is_likely_leak;

  if (order == 0)
    order = larger_first (round (a->steadiness * 100), round (b->steadiness * 100));
  if (order == 0 && a->is_likely_leak)
    order = larger_first (round_growth (a), round_growth (b));
  if (order == 0 && a->is_likely_leak)
    order = names_own_data (&b->about) - names_own_data (&a->about);

  return order != 0 ? order : larger_first (a->bytes_per_second, b->bytes_per_second);
}

static int
compare_by (HectoBandOrder order, const HectoBandRow *a, const HectoBandRow *b)
{
  switch (order)
    {
    case HECTO_BAND_ORDER_PEAK:
      return larger_first ((double) a->peak_bytes, (double) b->peak_bytes);
    case HECTO_BAND_ORDER_STDDEV:
      return larger_first (a->stddev_bytes, b->stddev_bytes);
    case HECTO_BAND_ORDER_GROWTH:
      return larger_first (a->bytes_per_second, b->bytes_per_second);
    case HECTO_BAND_ORDER_STEADINESS:
      return larger_first (a->steadiness, b->steadiness);
    case HECTO_BAND_ORDER_LEAK:
      return compare_leaks (a, b);
    case HECTO_BAND_ORDER_NAME:
      return compare_texts (a->about.label, b->about.label);
    case HECTO_BAND_ORDER_MODULE:
      return compare_texts (a->about.module, b->about.module);
    case HECTO_BAND_ORDER_TYPE:
      return compare_texts (a->about.type, b->about.type);
    case HECTO_BAND_ORDER_LOCATION:
      return compare_texts (a->about.location, b->about.location);
    default:
      return larger_first (a->byte_seconds, b->byte_seconds);
    }
}

int
hecto_band_order_compare (HectoBandOrder order, const HectoBandRow *a, const HectoBandRow *b)
{
  int result = compare_by (order, a, b);

  if (result == 0)
    result = compare_by (HECTO_BAND_ORDER_SIZE, a, b);

  return result != 0 ? result : compare_by (HECTO_BAND_ORDER_PEAK, a, b);
}
