/* Works out how a .hp file was recorded, from the flags in its JOB line or from its labels. */

#include "model/heap/hecto-hp-settings.h"

#include <string.h>

#include "eventlog/format/hecto-hp-reader.h"

/* The runtime takes most letters in either case, and a lone -h for -hc. */
static HectoBreakdown
find_breakdown (char letter)
{
  for (HectoBreakdown i = HECTO_BREAKDOWN_UNKNOWN + 1; i < HECTO_N_BREAKDOWNS; i++)
    {
      char own = hecto_breakdown_get_flag (i)[strlen ("-h")];

      if (letter == own || letter == g_ascii_toupper (own))
        return i;
    }

  return letter == '\0' ? HECTO_BREAKDOWN_COST_CENTRE : HECTO_BREAKDOWN_UNKNOWN;
}

HectoHeapSettings
hecto_hp_read_flags (const char *const *arguments, HectoArena *arena)
{
  HectoHeapSettings settings = { HECTO_BREAKDOWN_UNKNOWN };
  g_autoptr (GString) filters = g_string_new (NULL);
  const char *const *flags = NULL;

  for (; *arguments != NULL; arguments++)
    if (g_str_equal (*arguments, "+RTS"))
      flags = arguments + 1;

  for (; flags != NULL && *flags != NULL; flags++)
    {
      if (g_str_has_prefix (*flags, "-i"))
        hecto_hp_parse_seconds (*flags + strlen ("-i"), &settings.period);
      else if (g_str_has_prefix (*flags, "-h") && strlen (*flags) > strlen ("-hc"))
        g_string_append_printf (filters, "%s%s", filters->len > 0 ? " " : "", *flags);
      else if (g_str_has_prefix (*flags, "-h"))
        settings.breakdown = find_breakdown ((*flags)[strlen ("-h")]);
    }

  if (filters->len > 0)
    settings.filters = hecto_arena_intern_text (arena, (HectoBytes){ filters->str, filters->len });

  return settings;
}

static guint32
count_labels (const HectoHeapProfile *heap, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_ANCHORED, 0, NULL);
  guint32 count = 0;

  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    count +=
        g_regex_match (regex, hecto_heap_profile_get_band (heap, band)->label, 0, NULL) ? 1 : 0;

  return count;
}

HectoBreakdown
hecto_hp_guess_breakdown (const HectoHeapProfile *heap)
{
  static const struct
  {
    HectoBreakdown breakdown;
    const char *some; /* matches at least one label */
    const char *all;
  } signs[] = {
    { HECTO_BREAKDOWN_INFO_TABLE, "", "(0x[0-9a-f]+|[0-9A-Fa-f]{16})$" },
    { HECTO_BREAKDOWN_ERA, "", "[0-9]+$" },
    { HECTO_BREAKDOWN_BIOGRAPHY, "", "(VOID|LAG|USE|INHERENT_USE|DRAG)$" },
    { HECTO_BREAKDOWN_COST_CENTRE, "[^,]*/", "\\([0-9]+\\)|MAIN$" },
    { HECTO_BREAKDOWN_CLOSURE_TYPE, "[^<(:]+:[A-Z]", "[^<(:]+:[A-Z]|[A-Z0-9_]+$" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (count_labels (heap, signs[i].all) == hecto_heap_profile_get_n_bands (heap)
        && count_labels (heap, signs[i].some) > 0)
      return signs[i].breakdown;

  return HECTO_BREAKDOWN_UNKNOWN;
}
