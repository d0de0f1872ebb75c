/* Shortens the labels of heap bands, for display and for matching them between builds. */

#include <string.h>

#include "analysis/heap/hecto-bands.h"

const char *
hecto_band_shorten_label (const char *label)
{
  const char *end = label + strspn (label, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-.");

  return end > label && end[0] == ':' && g_ascii_isupper (end[1]) ? end + 1 : label;
}

char *
hecto_band_dup_lasting_name (const HectoBand *band)
{
  const char *label = band->label;
  const char *after_number = label + 1 + (label[0] == '(' ? strspn (label + 1, G_CSET_DIGITS) : 0);
  const char *place = band->location != NULL ? band->location : band->module;

  if (band->symbol != NULL && band->module != NULL)
    return g_strdup_printf ("%.*s (%s)", (int) (strlen (label) - strlen (place) - strlen (" ()")),
                            label, band->module);

  if (g_str_has_prefix (label, "0x"))
    return g_strdup ("0x…");

  /* A .hp file numbers its stacks and retainer sets. */
  if (label[0] == '(' && after_number > label + 1 && *after_number == ')')
    return g_strdup (after_number + 1);

  return g_strdup (hecto_band_shorten_label (label));
}
