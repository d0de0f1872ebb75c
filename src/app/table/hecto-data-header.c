/* The headings of a table. They measure the columns, and show which one the rows are sorted by. */

#include "config.h"

#include "app/table/hecto-data-header.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *button;
  GtkWidget *arrow;
  int n_digits; /* that the column has room for */
} Heading;

struct _HectoDataHeader
{
  GtkWidget parent_instance;

  GtkWidget *list;
  HectoDataLayout layout;
  Heading headings[HECTO_MAX_TABLE_COLUMNS];
  guint widen_source;
};

static guint heading_clicked_signal;

G_DEFINE_FINAL_TYPE (HectoDataHeader, hecto_data_header, GTK_TYPE_WIDGET)

static int
measure (GtkWidget *widget, GtkOrientation orientation)
{
  int natural;

  gtk_widget_measure (widget, orientation, -1, NULL, &natural, NULL, NULL);
  return natural;
}

static void
hecto_data_header_measure (GtkWidget *widget, GtkOrientation orientation, int for_size,
                           int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  HectoDataHeader *self = HECTO_DATA_HEADER (widget);

  *minimum = 0;
  for (guint i = 0; orientation == GTK_ORIENTATION_VERTICAL && i < self->layout.n_columns; i++)
    *minimum = MAX (*minimum, measure (self->headings[i].button, orientation));
  *natural = *minimum;
}

static void
hecto_data_header_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HectoDataHeader *self = HECTO_DATA_HEADER (widget);
  HectoDataLayout *layout = &self->layout;
  PangoFontMetrics *metrics =
      pango_context_get_metrics (gtk_widget_get_pango_context (widget), NULL, NULL);
  int digit = pango_font_metrics_get_approximate_digit_width (metrics);

  pango_font_metrics_unref (metrics);
  for (guint i = 0; i < layout->n_columns; i++)
    {
      GtkWidget *button = self->headings[i].button;
      int least = PANGO_PIXELS_CEIL (self->headings[i].n_digits * digit) + 2 * HECTO_CELL_PADDING;

      layout->width[i] = gtk_widget_get_visible (button)
                             ? MAX (least, measure (button, GTK_ORIENTATION_HORIZONTAL))
                             : 0;
    }

  /* The list is as wide as its scrollbar at the least. */
  hecto_data_layout_fit (layout, width - measure (self->list, GTK_ORIENTATION_HORIZONTAL));

  for (guint i = 0; i < layout->n_columns; i++)
    {
      gtk_widget_set_child_visible (self->headings[i].button, layout->width[i] > 0);
      if (layout->width[i] > 0)
        gtk_widget_size_allocate (self->headings[i].button,
                                  &(GtkAllocation){ layout->x[i], 0, layout->width[i], height },
                                  -1);
    }
}

static void
clicked_cb (HectoDataHeader *self, GtkWidget *button)
{
  for (guint i = 0; i < self->layout.n_columns; i++)
    if (self->headings[i].button == button && self->layout.columns[i].sort_key != NULL)
      g_signal_emit (self, heading_clicked_signal, 0, i);
}

static const char *
get_tooltip (const HectoTableColumn *column)
{
  return column->tooltip != NULL ? _ (column->tooltip) : "";
}

static Heading
add_heading (HectoDataHeader *self, const HectoTableColumn *column)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/hectograph/Hectograph/hecto-data-heading.ui");
  GtkWidget *box = GTK_WIDGET (gtk_builder_get_object (builder, "box"));
  Heading heading = {
    GTK_WIDGET (gtk_builder_get_object (builder, "button")),
    GTK_WIDGET (gtk_builder_get_object (builder, "arrow")),
    column->width,
  };

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), _ (column->title));
  gtk_widget_set_tooltip_text (heading.button, get_tooltip (column));
  gtk_accessible_update_property (GTK_ACCESSIBLE (heading.button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (column->title), -1);

  if (hecto_table_column_is_number (column))
    {
      gtk_widget_set_halign (box, GTK_ALIGN_END);
      gtk_box_reorder_child_after (GTK_BOX (box), heading.arrow, NULL);
    }

  if (column->sort_key == NULL)
    {
      gtk_widget_set_focusable (heading.button, FALSE);
      gtk_widget_add_css_class (heading.button, "inert");
    }

  g_signal_connect_swapped (heading.button, "clicked", G_CALLBACK (clicked_cb), self);
  gtk_widget_set_parent (heading.button, GTK_WIDGET (self));
  return heading;
}

static void
hecto_data_header_dispose (GObject *object)
{
  g_clear_handle_id (&HECTO_DATA_HEADER (object)->widen_source, g_source_remove);
  for (guint i = 0; i < HECTO_MAX_TABLE_COLUMNS; i++)
    g_clear_pointer (&HECTO_DATA_HEADER (object)->headings[i].button, gtk_widget_unparent);

  G_OBJECT_CLASS (hecto_data_header_parent_class)->dispose (object);
}

static void
hecto_data_header_class_init (HectoDataHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_data_header_dispose;
  widget_class->measure = hecto_data_header_measure;
  widget_class->size_allocate = hecto_data_header_size_allocate;

  heading_clicked_signal =
      g_signal_new ("heading-clicked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_css_name (widget_class, "dataheader");
}

static void
hecto_data_header_init (HectoDataHeader *self)
{
}

void
hecto_data_header_set_columns (HectoDataHeader *self, const HectoTableColumn *columns,
                               guint n_columns, HectoLongList *list)
{
  g_return_if_fail (self->layout.columns == NULL && n_columns <= HECTO_MAX_TABLE_COLUMNS);

  self->list = GTK_WIDGET (list);
  self->layout = (HectoDataLayout){ columns, n_columns, .sorted = G_MAXUINT };
  for (guint i = 0; i < n_columns; i++)
    self->headings[i] = add_heading (self, &columns[i]);
}

/* Estimates the width of a figure in digits. Spaces and separators are half as wide. */
static int
estimate_digits (const char *figure)
{
  int n_halves = 0;

  for (const char *at = figure; *at != '\0'; at = g_utf8_next_char (at))
    n_halves += g_unichar_isalnum (g_utf8_get_char (at)) ? 2 : 1;

  return (n_halves + 1) / 2;
}

static void
widen_cb (gpointer data)
{
  HectoDataHeader *self = data;

  self->widen_source = 0;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  hecto_long_list_refresh (HECTO_LONG_LIST (self->list));
}

void
hecto_data_header_make_room (HectoDataHeader *self, const HectoRowContent *content)
{
  for (guint i = 0; i < self->layout.n_columns; i++)
    {
      const char *text = content->cells[i].text;
      gboolean is_figure = text != NULL && hecto_table_column_is_number (&self->layout.columns[i]);
      int n_digits = is_figure ? estimate_digits (text) : 0;

      if (n_digits <= self->headings[i].n_digits)
        continue;

      /* Rows are filled in the middle of a layout, which must not be disturbed. */
      self->headings[i].n_digits = n_digits;
      if (self->widen_source == 0)
        self->widen_source = g_idle_add_once (widen_cb, self);
    }
}

void
hecto_data_header_set_column_visible (HectoDataHeader *self, guint column, gboolean visible)
{
  gtk_widget_set_visible (self->headings[column].button, visible);
}

void
hecto_data_header_show_sort (HectoDataHeader *self, const char *key, gboolean reverse)
{
  for (guint i = 0; i < self->layout.n_columns; i++)
    {
      const HectoTableColumn *column = &self->layout.columns[i];
      const Heading *heading = &self->headings[i];
      gboolean is_sorted = g_strcmp0 (column->sort_key, key) == 0;
      gboolean ascends = hecto_table_column_ascends (column) != reverse;
      const char *order =
          ascends ? _ ("Sorted in ascending order") : _ ("Sorted in descending order");

      if (is_sorted && self->layout.sorted != i)
        {
          self->layout.sorted = i;
          gtk_widget_queue_allocate (GTK_WIDGET (self));
        }

      gtk_image_set_from_icon_name (GTK_IMAGE (heading->arrow),
                                    ascends ? "pan-up-symbolic" : "pan-down-symbolic");
      if (is_sorted)
        gtk_widget_add_css_class (heading->button, "sorted");
      else
        gtk_widget_remove_css_class (heading->button, "sorted");

      gtk_accessible_update_property (GTK_ACCESSIBLE (heading->button),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      is_sorted ? order : get_tooltip (column), -1);
    }
}

const HectoDataLayout *
hecto_data_header_get_layout (HectoDataHeader *self)
{
  return &self->layout;
}
