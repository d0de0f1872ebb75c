/* Parses and formats sets of capabilities, such as "0-3,7". */

#include "model/hecto-cap-set.h"

#include <string.h>

void
hecto_cap_set_put (HectoCapSet *self, HectoCap cap, gboolean is_member)
{
  guint64 bit = (guint64) 1 << (cap % 64);

  g_return_if_fail (cap < HECTO_MAX_CAPS);

  self->words[cap / 64] = (self->words[cap / 64] & ~bit) | (is_member ? bit : 0);
}

static gboolean
parse_cap (char *text, guint64 *cap)
{
  return g_ascii_string_to_unsigned (g_strstrip (text), 10, 0, HECTO_MAX_CAPS - 1, cap, NULL);
}

static gboolean
add_item (HectoCapSet *self, const char *item)
{
  g_auto (GStrv) ends = g_regex_split_simple ("-|–", item, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
  guint n_ends = g_strv_length (ends);
  guint64 first, last;

  if (n_ends == 0)
    return TRUE;

  if (n_ends > 2 || !parse_cap (ends[0], &first) || !parse_cap (ends[n_ends - 1], &last)
      || first > last)
    return FALSE;

  for (guint64 cap = first; cap <= last; cap++)
    hecto_cap_set_put (self, (HectoCap) cap, TRUE);

  return TRUE;
}

gboolean
hecto_cap_set_parse (HectoCapSet *self, const char *text)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  HectoCapSet set = { 0 };

  if (g_str_equal (text, "all"))
    memset (set.words, 0xff, sizeof set.words);
  else
    for (char **item = items; *item != NULL; item++)
      if (!g_utf8_validate (*item, -1, NULL) || !add_item (&set, g_strstrip (*item)))
        return FALSE;

  *self = set;
  return TRUE;
}

static char *
format (const HectoCapSet *self, guint n_caps, const char *comma, const char *dash)
{
  GString *text = g_string_new (NULL);

  for (guint cap = 0; cap < n_caps; cap++)
    {
      guint first = cap;

      if (!hecto_cap_set_contains (self, (HectoCap) cap))
        continue;

      while (cap + 1 < n_caps && hecto_cap_set_contains (self, (HectoCap) (cap + 1)))
        cap++;

      g_string_append_printf (text, "%s%u", text->len > 0 ? comma : "", first);
      if (cap > first)
        g_string_append_printf (text, "%s%u", dash, cap);
    }

  return g_string_free (text, FALSE);
}

char *
hecto_cap_set_format (const HectoCapSet *self, guint n_caps)
{
  return format (self, n_caps, ", ", "–");
}

char *
hecto_cap_set_to_string (const HectoCapSet *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->words); i++)
    if (self->words[i] != G_MAXUINT64)
      return format (self, HECTO_MAX_CAPS, ",", "-");

  return g_strdup ("all");
}
