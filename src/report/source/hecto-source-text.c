/* Words about source files and lines, which the table of lines, the findings and the window share.
 */

#include "config.h"

#include "report/source/hecto-source-text.h"

#include <glib/gi18n.h>

#include "base/hecto-text.h"
#include "report/hecto-units.h"

#define MAX_QUOTED_CHARACTERS 200

const char *
hecto_source_state_describe (HectoSourceState state)
{
  switch (state)
    {
    case HECTO_SOURCE_MISSING:
      return _ ("The file was not found.");
    case HECTO_SOURCE_CHANGED:
      return _ ("The file seems to have changed since the run, so its lines may have moved.");
    case HECTO_SOURCE_AMBIGUOUS:
      return _ ("Several files fit this place, so this may be the wrong one.");
    default:
      return NULL;
    }
}

char *
hecto_source_match_quote (const HectoSourceMatch *match)
{
  const char *line =
      match->file != NULL ? hecto_source_file_get_line (match->file, match->span.line) : NULL;

  if (line == NULL)
    return NULL;

  line += strspn (line, " \t");

  g_autofree char *start =
      g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), MAX_QUOTED_CHARACTERS));

  return hecto_text_dup_safe (g_strdelimit (start, "\t", ' '));
}

char *
hecto_costs_describe (HectoCosts costs)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (3, g_free, TRUE);
  g_autofree char *samples = hecto_format_count (costs.samples);
  g_autofree char *allocated = hecto_format_bytes (costs.alloc_bytes);
  g_autofree char *live = hecto_format_bytes (costs.peak_bytes);

  if (costs.samples > 0)
    g_ptr_array_add (
        parts, g_strdup_printf (ngettext ("%s sample", "%s samples", costs.samples), samples));
  if (costs.alloc_bytes > 0)
    g_ptr_array_add (parts, g_strdup_printf (_ ("%s allocated"), allocated));
  if (costs.peak_bytes > 0)
    g_ptr_array_add (parts, g_strdup_printf (_ ("up to %s live"), live));

  return g_strjoinv (", ", (char **) parts->pdata);
}
