/* Lays out one small HectoTable, such as a part of the summary, as a grid of labels. */

#include "app/table/hecto-table-card.h"

/* Longer text wraps. Numbers keep room for this many digits, so that they do not jump about. */
#define MAX_TEXT_CHARACTERS 44
#define MIN_NUMBER_CHARACTERS 4

struct _HectoTableCard
{
  GtkFlowBoxChild parent_instance;

  GtkLabel *title;
  GtkWidget *scroller;
  GtkGrid *grid;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (HectoTableCard, hecto_table_card, GTK_TYPE_FLOW_BOX_CHILD)

/* The keyboard stops at the scroller only if there is something to scroll. */
static void
overflow_changed_cb (HectoTableCard *self, GtkAdjustment *adjustment)
{
  if (self->scroller != NULL)
    gtk_widget_set_can_focus (self->scroller, gtk_adjustment_get_upper (adjustment)
                                                  > gtk_adjustment_get_page_size (adjustment));
}

static void
hecto_table_card_class_init (HectoTableCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-table-card.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, title);
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, scroller);
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, grid);
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, note);
  gtk_widget_class_bind_template_callback (widget_class, overflow_changed_cb);
}

/* A GtkScrolledWindow keeps the wheel from the pane around it, even if it has nowhere to go. */
static void
pass_on_vertical_scrolling (GtkWidget *scroller)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (scroller);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_object (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_scroll_set_flags (GTK_EVENT_CONTROLLER_SCROLL (controller),
                                               GTK_EVENT_CONTROLLER_SCROLL_HORIZONTAL);
    }
}

static void
hecto_table_card_init (HectoTableCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pass_on_vertical_scrolling (self->scroller);
}

static guint
count_columns (const HectoTable *table)
{
  const char *cells[HECTO_MAX_TABLE_CELLS];
  guint n_columns = 0;

  for (guint row = 0; row < table->n_rows; row++)
    n_columns = MAX (n_columns, hecto_table_get_row (table, row, cells));

  return n_columns;
}

static const char *
choose_style (const HectoTable *table, guint row, guint column)
{
  if (table->has_heading)
    return row == 0 ? "name" : "value";
  if (column != 1)
    return "name";

  return hecto_table_is_text_column (table, column) ? "value" : "figure";
}

static void
show_cell (HectoTableCard *self, const HectoTable *table, guint row, guint column, const char *text)
{
  GtkWidget *cell = gtk_grid_get_child_at (self->grid, (int) column, (int) row);
  const char *style = choose_style (table, row, column);
  gboolean is_text = hecto_table_is_text_column (table, column);
  gboolean wraps = is_text && strlen (text) > MAX_TEXT_CHARACTERS;

  if (cell == NULL)
    {
      cell = g_object_new (GTK_TYPE_LABEL, "yalign", 0.0, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                           "max-width-chars", MAX_TEXT_CHARACTERS, NULL);
      gtk_grid_attach (self->grid, cell, (int) column, (int) row, 1, 1);
    }

  gtk_label_set_text (GTK_LABEL (cell), text);
  gtk_label_set_xalign (GTK_LABEL (cell), is_text ? 0 : 1);
  gtk_label_set_wrap (GTK_LABEL (cell), wraps);
  gtk_label_set_width_chars (GTK_LABEL (cell), wraps     ? MAX_TEXT_CHARACTERS
                                               : is_text ? -1
                                                         : MIN_NUMBER_CHARACTERS);
  gtk_widget_set_hexpand (cell, table->has_heading || is_text);

  if (!gtk_widget_has_css_class (cell, style))
    gtk_widget_set_css_classes (cell,
                                (const char *[]){ style, column > 0 ? "spaced" : NULL, NULL });
}

static void
remove_spare_cells (HectoTableCard *self, guint n_rows, guint n_columns)
{
  GtkWidget *next;

  for (GtkWidget *cell = gtk_widget_get_first_child (GTK_WIDGET (self->grid)); cell; cell = next)
    {
      int column;
      int row;

      next = gtk_widget_get_next_sibling (cell);
      gtk_grid_query_child (self->grid, cell, &column, &row, NULL, NULL);
      if ((guint) row >= n_rows || (guint) column >= n_columns)
        gtk_grid_remove (self->grid, cell);
    }
}

void
hecto_table_card_show (HectoTableCard *self, const HectoTable *table)
{
  g_autoptr (GString) spoken = g_string_new (NULL);
  guint n_columns = count_columns (table);

  remove_spare_cells (self, table->n_rows, n_columns);
  for (guint row = 0; row < table->n_rows; row++)
    {
      const char *cells[HECTO_MAX_TABLE_CELLS];
      guint n_cells = hecto_table_get_row (table, row, cells);

      /* A short row is filled up, because each cell draws its piece of the rule under it. */
      for (guint column = 0; column < n_columns; column++)
        show_cell (self, table, row, column, column < n_cells ? cells[column] : "");
    }

  gtk_widget_set_visible (self->scroller, table->n_rows > 0);
  gtk_label_set_text (self->title, table->title != NULL ? table->title : "");
  gtk_label_set_text (self->note, table->note != NULL ? table->note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), table->note != NULL);

  hecto_table_append_text (table, spoken);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken->str,
                                  -1);
}
