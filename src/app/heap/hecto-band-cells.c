#include "config.h"

#include "app/heap/hecto-band-cells.h"

#include <glib/gi18n.h>

#include "render/heap/hecto-band-colors.h"
#include "report/heap/hecto-band-tables.h"
#include "report/hecto-units.h"

const HectoDataColumn hecto_band_columns[HECTO_N_BAND_COLUMNS] = {
  /* Translators: one layer of a heap profile's chart */
  { N_ ("Band"),
    N_ ("What the runtime counted; Enter or a double click shows it alone in the chart"),
    HECTO_CELL_TEXT, "name", .width = 18, .stretch = 4 },
  /* Translators: a column of small charts of size over time */
  { N_ ("History"),
    N_ ("The size over time, up to the band’s own peak; sorts by how much it varies"),
    HECTO_CELL_SPARKLINE, "stddev", .width = 9, .stretch = 1, .drop_order = 1 },
  /* Translators: the largest size; keep it short */
  { N_ ("Peak"), N_ ("The largest size"), HECTO_CELL_NUMBER, "peak", .width = 9, .drop_order = 3 },
  { N_ ("Size × Time"), N_ ("The size integrated over time, by which the chart ranks its bands"),
    HECTO_CELL_NUMBER, "size", .width = 10, .drop_order = 4 },
  { N_ ("Growth"), N_ ("The slope of the straight line that fits the censuses best"),
    HECTO_CELL_NUMBER, "growth", .width = 11, .drop_order = 2 },
  { N_ ("Steadiness"),
    /* xgettext:no-c-format */
    N_ ("100% for an even rise; little for one jump, or for what comes and goes"),
    HECTO_CELL_NUMBER, "steadiness", .width = 5, .drop_order = 5 },
  /* Translators: a memory leak; keep it short */
  { N_ ("Leak"), N_ ("Marks what grows steadily, however small it is"), HECTO_CELL_BADGE, "leak",
    .width = 6 },
  { N_ ("Type"), N_ ("The Haskell type"), HECTO_CELL_TEXT, "type", .width = 10, .stretch = 1,
    .drop_order = 7 },
  { N_ ("Module"), N_ ("The module that defines it"), HECTO_CELL_TEXT, "module", .width = 10,
    .stretch = 1, .drop_order = 8 },
  { N_ ("Location"), N_ ("The place in the source; Ctrl+C copies it"), HECTO_CELL_TEXT, "location",
    .width = 16, .stretch = 2, .drop_order = 6 },
};

void
hecto_band_cells_fill (const HectoBandRow *row, HectoTrace *trace, const HectoPalette *palette,
                       HectoRowContent *content)
{
  HectoCell *cells = content->cells;

  /* The chart has no colour for a sum of bands. */
  content->color = row->n_members == 1 ? hecto_band_color_id_get_color (
                       hecto_band_get_color_id (trace, row->members[0]), palette)
                                       : palette->dim_text;

  cells[HECTO_BAND_COLUMN_NAME].text = g_strdup (hecto_band_shorten_label (row->about.label));
  cells[HECTO_BAND_COLUMN_HISTORY].sparkline = g_bytes_new (row->sparkline, sizeof row->sparkline);
  cells[HECTO_BAND_COLUMN_PEAK].text = hecto_format_bytes (row->peak_bytes);
  cells[HECTO_BAND_COLUMN_SIZE].text = hecto_format_byte_seconds (row->byte_seconds);
  cells[HECTO_BAND_COLUMN_GROWTH].text = hecto_format_growth (row->bytes_per_second);
  cells[HECTO_BAND_COLUMN_STEADINESS].text = hecto_format_percent (row->steadiness);
  /* Translators: under the heading "Leak"; at most six letters */
  cells[HECTO_BAND_COLUMN_LEAK].text = row->is_likely_leak ? g_strdup (_ ("likely")) : NULL;
  cells[HECTO_BAND_COLUMN_TYPE].text = g_strdup (row->about.type);
  cells[HECTO_BAND_COLUMN_MODULE].text = g_strdup (row->about.module);
  cells[HECTO_BAND_COLUMN_LOCATION].text = g_strdup (row->about.location);
}
