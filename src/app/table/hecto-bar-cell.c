/* Turns a list of times into the bar of a cell, and into words for its tooltip. */

#include "app/table/hecto-bar-cell.h"

#include "report/hecto-units.h"

void
hecto_bar_cell_fill (HectoCell *cell, const HectoBarPart *parts, guint n_parts, HectoTime full)
{
  GString *words = g_string_new (NULL);

  g_assert (n_parts <= HECTO_MAX_CELL_PARTS);

  for (guint i = 0; i < n_parts; i++)
    if (parts[i].time > 0)
      {
        g_autofree char *time = hecto_format_duration (parts[i].time);

        cell->parts[i] = (HectoCellPart){ parts[i].color, (double) parts[i].time / (double) full };
        g_string_append_printf (words, words->len > 0 ? " · %s %s" : "%s %s", parts[i].name, time);
      }

  cell->text = g_string_free (words, words->len == 0);
}
