/* Parses GHC's three ways to write a span, and gives the places of bands and cost centres. */

#include "analysis/source/hecto-place.h"

#include <pthread.h>

#include "analysis/profile/hecto-profile.h"

static GRegex *span_regex;

/* A path may hold colons and brackets, so the match is anchored at the end. */
static void
compile_regex (void)
{
  span_regex = g_regex_new (":(?|(\\d{1,9}):(\\d{1,9})(?:-()(\\d{1,9}))?"
                            "|\\((\\d{1,9}),(\\d{1,9})\\)-\\((\\d{1,9}),(\\d{1,9})\\))$",
                            G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
}

static guint
fetch_number (const GMatchInfo *match, int group, guint otherwise)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return digits != NULL && digits[0] != '\0' ? (guint) g_ascii_strtoull (digits, NULL, 10)
                                             : otherwise;
}

gboolean
hecto_source_span_parse (const char *location, HectoSourceSpan *span)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  g_autoptr (GMatchInfo) match = NULL;
  int start = 0;

  pthread_once (&once, compile_regex);
  if (location == NULL || location[0] == '<' || !g_regex_match (span_regex, location, 0, &match))
    return FALSE;

  g_match_info_fetch_pos (match, 0, &start, NULL);
  *span =
      (HectoSourceSpan){ (gsize) start, fetch_number (match, 1, 0), fetch_number (match, 2, 0) };
  span->last_line = fetch_number (match, 3, span->line);
  span->last_column = fetch_number (match, 4, span->column);
  return start > 0 && span->line > 0 && span->last_line >= span->line;
}

HectoPlace
hecto_band_get_place (const HectoBand *band)
{
  return (HectoPlace){ band->location, band->module, band->label, band->stack == NULL };
}

HectoPlace
hecto_profile_find_place (HectoTrace *trace, guint32 cost_centre)
{
  HectoCostCentre centre = hecto_profile_find_centre (trace, cost_centre);

  return (HectoPlace){ centre.location, centre.module, centre.label,
                       hecto_profile_samples_threads (trace) };
}
