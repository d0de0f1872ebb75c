/* Draws one row of a table: its words, swatch, sparkline or bar, and its tooltips. */

#include "config.h"

#include "app/table/hecto-data-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/hecto-shorten.h"
#include "base/hecto-text.h"

#define INDENT 14
#define EXPANDER_WIDTH 18
#define SWATCH_SIZE 10
#define DRAWING_MARGIN 4

struct _HectoDataRow
{
  GtkWidget parent_instance;

  const HectoDataLayout *layout;
  HectoRowContent content;
  guint depth;
  HectoFold fold;
  gboolean is_cut[HECTO_MAX_TABLE_COLUMNS]; /* as last drawn */
};

G_DEFINE_FINAL_TYPE (HectoDataRow, hecto_data_row, GTK_TYPE_WIDGET)

static void
clear_content (HectoRowContent *content)
{
  for (guint i = 0; i < HECTO_MAX_TABLE_COLUMNS; i++)
    {
      g_clear_pointer (&content->cells[i].text, g_free);
      g_clear_pointer (&content->cells[i].sparkline, g_bytes_unref);
    }
}

/* However deep a row lies, its name keeps half of the column. */
static int
get_indent (HectoDataRow *self)
{
  return (int) MIN (self->depth, (guint) self->layout->width[0] / 2 / INDENT) * INDENT;
}

/* Drawing */

static GdkRGBA
to_rgba (HectoColor color)
{
  return (GdkRGBA){ color.red, color.green, color.blue, color.alpha };
}

static GdkRGBA
get_ink (HectoDataRow *self)
{
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &ink);
  return ink;
}

static void
fill_rounded (GtkSnapshot *snapshot, graphene_rect_t box, float radius, GdkRGBA color)
{
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (snapshot,
                                  gsk_rounded_rect_init_from_rect (&outline, &box, radius));
  gtk_snapshot_append_color (snapshot, &color, &box);
  gtk_snapshot_pop (snapshot);
}

static void
draw_expander (HectoDataRow *self, GtkSnapshot *snapshot, graphene_rect_t box)
{
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &box);
  GdkRGBA ink = get_ink (self);

  cairo_translate (cr, box.origin.x + 6, box.origin.y + box.size.height / 2);
  if (self->fold == HECTO_FOLD_OPEN)
    cairo_rotate (cr, G_PI_2);

  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 4);
  cairo_set_line_width (cr, 1.5);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  gdk_cairo_set_source_rgba (cr, &ink);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

/* Draws the expander and the swatch before the text of the first cell. Returns the rest of @box. */
static graphene_rect_t
draw_lead (HectoDataRow *self, GtkSnapshot *snapshot, graphene_rect_t box)
{
  float x = box.origin.x + (float) get_indent (self);

  if (self->fold == HECTO_FOLD_OPEN || self->fold == HECTO_FOLD_CLOSED)
    draw_expander (self, snapshot, GRAPHENE_RECT_INIT (x, 0, EXPANDER_WIDTH, box.size.height));
  if (self->fold != HECTO_FOLD_NONE)
    x += EXPANDER_WIDTH;

  if (self->content.color.alpha > 0)
    {
      float y = floorf ((box.size.height - SWATCH_SIZE) / 2);

      fill_rounded (snapshot, GRAPHENE_RECT_INIT (x, y, SWATCH_SIZE, SWATCH_SIZE), 2,
                    to_rgba (self->content.color));
      x += SWATCH_SIZE + HECTO_CELL_PADDING;
    }

  return GRAPHENE_RECT_INIT (x, 0, box.origin.x + box.size.width - x, box.size.height);
}

/* Returns whether the text had to be shortened. */
static gboolean
draw_text (HectoDataRow *self, GtkSnapshot *snapshot, graphene_rect_t box, guint column)
{
  const char *text = self->content.cells[column].text;
  const HectoTableColumn *declared = &self->layout->columns[column];
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GdkRGBA ink = get_ink (self);
  int width;
  int height;

  if (declared->flags & HECTO_COLUMN_LINK)
    {
      pango_attr_list_insert (attributes, pango_attr_underline_new (PANGO_UNDERLINE_SINGLE));
      gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "accent_color", &ink);
    }

  if (hecto_table_column_is_number (declared))
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  else if (declared->kind == HECTO_COLUMN_BADGE)
    {
      pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
      pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
      graphene_rect_inset (&box, HECTO_CELL_PADDING, 0);
    }

  /* A name says most at its start, but paths and types differ at both of their ends. */
  pango_layout_set_ellipsize (layout, column == 0 ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, (int) MAX (box.size.width, 1) * PANGO_SCALE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);

  box.origin.y = floorf ((box.size.height - (float) height) / 2);
  if (hecto_table_column_is_number (declared))
    box.origin.x += box.size.width - (float) width;
  else if (declared->kind == HECTO_COLUMN_BADGE)
    {
      graphene_rect_t pill = { box.origin, { (float) width, (float) height } };

      gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "error_color", &ink);
      fill_rounded (snapshot, *graphene_rect_inset (&pill, -HECTO_CELL_PADDING, -1),
                    (float) height / 2, (GdkRGBA){ ink.red, ink.green, ink.blue, 0.15f });
    }

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &box.origin);
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
  return pango_layout_is_ellipsized (layout);
}

static void
draw_sparkline (HectoDataRow *self, GtkSnapshot *snapshot, graphene_rect_t box, GBytes *sparkline)
{
  gsize n_heights;
  const guint8 *heights = g_bytes_get_data (sparkline, &n_heights);
  GdkRGBA color = self->content.color.alpha > 0 ? to_rgba (self->content.color) : get_ink (self);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &box);
  double bottom = box.size.height - DRAWING_MARGIN;
  double step = box.size.width / (double) MAX (n_heights - 1, 1);

  cairo_translate (cr, box.origin.x, 0);
  for (gsize i = 0; i < n_heights; i++)
    cairo_line_to (cr, (double) i * step,
                   bottom - (bottom - DRAWING_MARGIN) * heights[i] / G_MAXUINT8);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, 1.25);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve (cr);

  cairo_line_to (cr, box.size.width, bottom);
  cairo_line_to (cr, 0, bottom);
  color.alpha *= 0.3f;
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_fill (cr);
  cairo_destroy (cr);
}

static void
draw_bar (GtkSnapshot *snapshot, graphene_rect_t box, const HectoCellPart *parts)
{
  float y = floorf ((box.size.height - SWATCH_SIZE) / 2);
  double filled = 0;
  float from = 0;

  for (guint i = 0; i < HECTO_MAX_CELL_PARTS; i++)
    if (parts[i].fraction > 0)
      {
        GdkRGBA color = to_rgba (parts[i].color);
        float to;

        /* However small a part is, it shows. */
        filled = MIN (filled + parts[i].fraction, 1);
        to = MAX (roundf ((float) filled * box.size.width), from + 1);
        gtk_snapshot_append_color (
            snapshot, &color, &GRAPHENE_RECT_INIT (box.origin.x + from, y, to - from, SWATCH_SIZE));
        from = to;
      }
}

static void
hecto_data_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HectoDataRow *self = HECTO_DATA_ROW (widget);
  const HectoDataLayout *layout = self->layout;

  for (guint i = 0; i < layout->n_columns; i++)
    {
      const HectoCell *cell = &self->content.cells[i];
      graphene_rect_t box = GRAPHENE_RECT_INIT ((float) layout->x[i], 0, (float) layout->width[i],
                                                (float) gtk_widget_get_height (widget));

      self->is_cut[i] = FALSE;
      if (layout->width[i] == 0)
        continue;

      graphene_rect_inset (&box, HECTO_CELL_PADDING, 0);
      if (i == 0)
        box = draw_lead (self, snapshot, box);

      if (layout->columns[i].kind == HECTO_COLUMN_BAR)
        draw_bar (snapshot, box, cell->parts);
      else if (cell->sparkline != NULL)
        draw_sparkline (self, snapshot, box, cell->sparkline);
      else if (cell->text != NULL)
        self->is_cut[i] = draw_text (self, snapshot, box, i);
    }
}

static gboolean
find_filled_cell (HectoDataRow *self, double x, guint *column)
{
  const HectoDataLayout *layout = self->layout;

  *column = 0;
  while (*column < layout->n_columns && x >= layout->x[*column] + layout->width[*column])
    ++*column;

  return *column < layout->n_columns && self->content.cells[*column].text != NULL;
}

/* Words */

/* Appends a line for each cell, or only for each cell whose column was dropped. */
static void
append_cells (HectoDataRow *self, GString *out, gboolean only_dropped)
{
  for (guint i = 1; i < self->layout->n_columns; i++)
    if (self->content.cells[i].text != NULL && (!only_dropped || self->layout->width[i] == 0))
      {
        g_string_append_c (out, '\n');
        /* Translators: the title of a column, and what a row has in it. */
        g_string_append_printf (out, C_ ("cell", "%s: %s"), _ (self->layout->columns[i].title),
                                self->content.cells[i].text);
      }
}

static gboolean
hecto_data_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  HectoDataRow *self = HECTO_DATA_ROW (widget);
  const HectoDataLayout *layout = self->layout;
  guint i;

  if (!find_filled_cell (self, x, &i))
    return FALSE;

  g_autoptr (GString) text = g_string_new (self->content.cells[i].text);
  gsize own_length = text->len;

  if (i == 0)
    append_cells (self, text, TRUE);

  gtk_tooltip_set_text (tooltip, text->str);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ layout->x[i], 0, layout->width[i],
                                                      gtk_widget_get_height (widget) });
  return self->is_cut[i] || hecto_table_column_is_drawing (&layout->columns[i])
         || text->len > own_length;
}

static char *
make_showable (const char *text)
{
  g_autofree char *safe = hecto_text_dup_safe (text);

  return hecto_shorten (safe);
}

char *
hecto_data_row_show (HectoDataRow *self, const HectoRowContent *content, guint depth,
                     HectoFold fold)
{
  GString *spoken;

  clear_content (&self->content);
  self->content = *content;
  self->depth = depth;
  self->fold = fold;
  for (guint i = 0; i < self->layout->n_columns; i++)
    {
      g_autofree char *raw = content->cells[i].text;

      self->content.cells[i].text = raw != NULL ? make_showable (raw) : NULL;
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));

  spoken = g_string_new (self->content.cells[0].text);
  if (fold != HECTO_FOLD_NONE)
    {
      g_string_append_c (spoken, '\n');
      /* Translators: how deep in a tree a row lies. */
      g_string_append_printf (
          /* Translators: spoken; how deep a row lies in a tree */
          spoken, fold == HECTO_FOLD_CLOSED ? _ ("Level %u, folded") : _ ("Level %u"), depth + 1);
    }
  append_cells (self, spoken, FALSE);
  return g_string_free (spoken, FALSE);
}

gboolean
hecto_data_row_has_expander_at (HectoDataRow *self, double x)
{
  return (self->fold == HECTO_FOLD_OPEN || self->fold == HECTO_FOLD_CLOSED)
         && x >= get_indent (self) && x < get_indent (self) + HECTO_CELL_PADDING + EXPANDER_WIDTH;
}

gboolean
hecto_data_row_has_link_at (HectoDataRow *self, double x)
{
  guint column;

  return find_filled_cell (self, x, &column)
         && (self->layout->columns[column].flags & HECTO_COLUMN_LINK) != 0;
}

/* The type */

static void
hecto_data_row_finalize (GObject *object)
{
  clear_content (&HECTO_DATA_ROW (object)->content);

  G_OBJECT_CLASS (hecto_data_row_parent_class)->finalize (object);
}

static void
hecto_data_row_class_init (HectoDataRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_data_row_finalize;
  widget_class->snapshot = hecto_data_row_snapshot;
  widget_class->query_tooltip = hecto_data_row_query_tooltip;

  gtk_widget_class_set_css_name (widget_class, "datarow");
}

static void
hecto_data_row_init (HectoDataRow *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
hecto_data_row_new (const HectoDataLayout *layout)
{
  HectoDataRow *self = g_object_new (HECTO_TYPE_DATA_ROW, NULL);

  self->layout = layout;
  return GTK_WIDGET (self);
}
