/* Writes the heat map of `analyze` as SVG text, row by row. It can be larger than any cairo
 * surface, and written this way its names can be searched. They are set in a fixed-width font,
 * so their widths are known. */

#include <math.h>

#include "base/hecto-text.h"
#include "report/analyze/hecto-analyze-files.h"

#define MARGIN 8.0
#define FONT_SIZE 11.0
#define ADVANCE 0.62  /* of a character, in font sizes */
#define BASELINE 0.35 /* below the middle of a line, in font sizes */
#define RULER_HEIGHT 22.0
#define SECTION_HEIGHT 26.0
#define TICKS_PER_LABEL 5
#define MAX_NAME_WIDTH 80 /* in characters */

#define GC_COLOR "#d7191c"
#define THREAD_COLOR "#1c54d8"

static const char *const label_colors[] = {
  "#1b9e77", "#d95f02", "#7570b3", "#e7298a", "#4d9221", "#b8860b", "#8c510a",
  "#008b9e", "#762a83", "#6b7a1f", "#c2506e", "#4d4d4d", "#00684a",
};

typedef struct
{
  const HectoAnalyzeReport *analyze_report;
  const HectoHeatMapStyle *style;
  GString *text;
  double name_size;
  double left; /* of the first bucket */
  double width;
  double height;
  int decimals; /* of the ruler's labels */
} Map;

typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} Number;

static Number
spell (double value)
{
  Number number;

  g_ascii_formatd (number.text, sizeof number.text, "%.12g", round (value * 1000) / 1000);
  return number;
}

/* Returns @name escaped, and cut short if it is very long. @width is set to its width in
 * characters. */
static char *
prepare_name (const char *name, gsize *width)
{
  g_autoptr (GString) shown = g_string_new (NULL);
  const char *next;

  hecto_text_append_printable (shown, (HectoBytes){ name, strlen (name) });

  *width = 0;
  for (next = shown->str; *next != '\0' && *width < MAX_NAME_WIDTH; next = g_utf8_next_char (next))
    *width += g_unichar_iswide (g_utf8_get_char (next)) ? 2 : 1;

  if (*next != '\0')
    {
      g_string_truncate (shown, (gsize) (next - shown->str));
      g_string_append (shown, "…");
      ++*width;
    }

  return g_markup_escape_text (shown->str, -1);
}

static double
to_axis_unit (const Map *self, gsize n_buckets)
{
  return (double) n_buckets * (double) self->analyze_report->bucket_size
         / (double) (self->style->in_milliseconds ? HECTO_MILLISECOND : HECTO_SECOND);
}

static char *
label_column (const Map *self, gsize column)
{
  g_autofree char *format = g_strdup_printf ("%%.%df", self->decimals);
  Number number;

  g_ascii_formatd (number.text, sizeof number.text, format, to_axis_unit (self, column));
  return g_strconcat (number.text, self->style->in_milliseconds ? "ms" : "s", NULL);
}

static double
measure_label (const Map *self)
{
  g_autofree char *last = label_column (self, self->analyze_report->n_columns);

  return (double) (strlen (last) + 1) * ADVANCE * FONT_SIZE;
}

static double
get_row_height (const Map *self, const HectoAnalyzeReportRow *row)
{
  return row->is_section ? SECTION_HEIGHT : self->style->bucket_height;
}

static double
get_column_x (const Map *self, gsize column)
{
  return self->left + (double) column * self->style->bucket_width;
}

static void
lay_out (Map *self)
{
  double label_step = to_axis_unit (self, (gsize) self->style->tick_every * TICKS_PER_LABEL);
  double name_width = 0;
  double title_width = 0;

  self->name_size = MIN (FONT_SIZE, 0.8 * self->style->bucket_height);
  self->decimals = MAX (1, (int) ceil (-log10 (label_step)));
  self->height = 2 * MARGIN + RULER_HEIGHT;

  for (guint i = 0; i < self->analyze_report->rows.length; i++)
    {
      const HectoAnalyzeReportRow *row =
          &hecto_series_index (&self->analyze_report->rows, HectoAnalyzeReportRow, i);
      gsize width;

      g_free (prepare_name (row->name, &width));
      if (row->is_section)
        title_width = MAX (title_width, (double) width * ADVANCE * FONT_SIZE);
      else
        name_width = MAX (name_width, (double) width * ADVANCE * self->name_size);
      self->height += get_row_height (self, row);
    }

  self->left = ceil (name_width) + 2 * MARGIN;
  self->width = MAX (get_column_x (self, self->analyze_report->n_columns) + measure_label (self),
                     title_width + 2 * MARGIN);
}

static void
append_head (const Map *self)
{
  Number width = spell (ceil (self->width));
  Number height = spell (ceil (self->height));

  g_string_append_printf (
      self->text,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\" "
      "font-family=\"monospace\" font-size=\"%s\">\n"
      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
      width.text, height.text, width.text, height.text, spell (FONT_SIZE).text);
}

/* Every fifth tick has a label, or a multiple of that where they would overprint. */
static void
append_ruler (const Map *self)
{
  gsize tick_step = (gsize) self->style->tick_every;
  gsize label_step = tick_step * TICKS_PER_LABEL;

  label_step *=
      (gsize) ceil (measure_label (self) / ((double) label_step * self->style->bucket_width));

  g_string_append (self->text, "<g class=\"ruler\" fill=\"#555\">\n");
  for (gsize column = 0; column < self->analyze_report->n_columns; column += tick_step)
    {
      double x = get_column_x (self, column);
      double length = column % label_step == 0 ? RULER_HEIGHT - 2 : 4;
      g_autofree char *label = column % label_step == 0 ? label_column (self, column) : NULL;

      g_string_append_printf (self->text, "<path d=\"M%s %sv-%s\" stroke=\"#999\"/>\n",
                              spell (x + 0.5).text, spell (MARGIN + RULER_HEIGHT - 2).text,
                              spell (length).text);
      if (label != NULL)
        g_string_append_printf (self->text, "<text x=\"%s\" y=\"%s\">%s</text>\n",
                                spell (x + 4).text, spell (MARGIN + FONT_SIZE).text, label);
    }
  g_string_append (self->text, "</g>\n");
}

static void
append_band (const Map *self, double from, double to, const char *paint)
{
  g_string_append_printf (self->text, "<rect x=\"%s\" width=\"%s\" height=\"%s\" %s/>\n",
                          spell (from).text, spell (to - from).text,
                          spell (self->style->bucket_height).text, paint);
}

static void
append_cells (const Map *self, const HectoAnalyzeReportRow *row, const char *color, double *cells)
{
  gsize n_cells = hecto_analyze_report_fill_cells (self->analyze_report, row, cells);
  Number width = spell (self->style->bucket_width);
  Number height = spell (self->style->bucket_height);

  g_string_append_printf (
      self->text, "<g class=\"cells\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%s\">\n", color,
      self->style->border_width > 0 ? "black" : "none", spell (self->style->border_width).text);

  /* A cell has a minimum opacity, so that even the least activity is visible. */
  for (gsize i = 0; i < n_cells; i++)
    if (cells[i] > 0)
      g_string_append_printf (
          self->text, "<rect x=\"%s\" width=\"%s\" height=\"%s\" fill-opacity=\"%s\"/>\n",
          spell (get_column_x (self, i)).text, width.text, height.text,
          spell (0.3 + 0.7 * MIN (1, cells[i] / (double) self->analyze_report->bucket_size)).text);

  g_string_append (self->text, "</g>\n");
}

static const char *
choose_color (const HectoAnalyzeReportRow *row, guint index)
{
  if (row->kind == HECTO_ITEM_LABEL)
    return label_colors[index % G_N_ELEMENTS (label_colors)];

  return row->kind == HECTO_ITEM_GC ? GC_COLOR : THREAD_COLOR;
}

static void
append_row (const Map *self, guint index, double y, double *cells)
{
  const HectoAnalyzeReport *analyze_report = self->analyze_report;
  const HectoAnalyzeReportRow *row =
      &hecto_series_index (&analyze_report->rows, HectoAnalyzeReportRow, index);
  gsize width;
  g_autofree char *name = prepare_name (row->name, &width);

  if (row->is_section)
    {
      g_string_append_printf (
          self->text, "<text class=\"section\" x=\"%s\" y=\"%s\" font-weight=\"bold\">%s</text>\n",
          spell (MARGIN).text, spell (y + SECTION_HEIGHT - 5).text, name);
      return;
    }

  g_string_append_printf (self->text, "<g class=\"row\" transform=\"translate(0 %s)\">\n",
                          spell (y).text);
  if (index % 2 == 1)
    append_band (self, 0, get_column_x (self, analyze_report->n_columns), "fill=\"ghostwhite\"");
  if (hecto_range_length (row->life) > 0)
    append_band (
        self,
        get_column_x (self, hecto_analyze_report_find_column (analyze_report, row->life.from)),
        get_column_x (self, hecto_analyze_report_find_column (analyze_report, row->life.to) + 1),
        "class=\"life\" fill-opacity=\"0.1\"");

  g_string_append_printf (self->text, "<text x=\"%s\" y=\"%s\" font-size=\"%s\">%s</text>\n",
                          spell (MARGIN).text,
                          spell (self->style->bucket_height / 2 + BASELINE * self->name_size).text,
                          spell (self->name_size).text, name);
  append_cells (self, row, choose_color (row, index), cells);
  g_string_append (self->text, "</g>\n");
}

gboolean
hecto_analyze_report_write_heat_map (const HectoAnalyzeReport *self, const HectoHeatMapStyle *style,
                                     GOutputStream *stream, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree double *cells = g_new (double, self->n_columns);
  Map map = { self, style, text };
  double y = MARGIN + RULER_HEIGHT;

  lay_out (&map);
  append_head (&map);
  append_ruler (&map);

  for (guint i = 0; i < self->rows.length; i++)
    {
      append_row (&map, i, y, cells);
      y += get_row_height (&map, &hecto_series_index (&self->rows, HectoAnalyzeReportRow, i));
      if (!hecto_analyze_report_drain (text, FALSE, stream, error))
        return FALSE;
    }

  g_string_append (text, "</svg>\n");
  return hecto_analyze_report_drain (text, TRUE, stream, error);
}
