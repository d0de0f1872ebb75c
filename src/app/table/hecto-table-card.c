/* Lays out one small HectoTable, such as a part of the summary, as rows of labels that a
 * screen reader takes for a table. */

#include "app/table/hecto-table-card.h"

/* Longer text wraps. Numbers keep room for this many digits, so that they do not jump about. */
#define MAX_TEXT_CHARACTERS 44
#define MIN_NUMBER_CHARACTERS 4

struct _HectoTableCard
{
  GtkFlowBoxChild parent_instance;

  GtkLabel *title;
  GtkWidget *scroller;
  GtkBox *table;
  GtkLabel *note;

  GPtrArray *columns; /* a GtkSizeGroup for each */
  gboolean has_heading;
};

G_DEFINE_FINAL_TYPE (HectoTableCard, hecto_table_card, GTK_TYPE_FLOW_BOX_CHILD)

/* The keyboard stops at the scroller only if there is something to scroll. */
static gboolean
update_focus_cb (GtkWidget *scroller, GdkFrameClock *clock, gpointer unused)
{
  GtkAdjustment *adjustment = gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller));

  gtk_widget_set_can_focus (scroller, gtk_adjustment_get_upper (adjustment)
                                          > gtk_adjustment_get_page_size (adjustment));
  return G_SOURCE_REMOVE;
}

/* This runs during a layout, in which a change of "can-focus" could leave a frame undrawn. */
static void
overflow_changed_cb (HectoTableCard *self)
{
  if (self->scroller != NULL)
    gtk_widget_add_tick_callback (self->scroller, update_focus_cb, NULL, NULL);
}

static void
hecto_table_card_finalize (GObject *object)
{
  g_ptr_array_unref (HECTO_TABLE_CARD (object)->columns);

  G_OBJECT_CLASS (hecto_table_card_parent_class)->finalize (object);
}

static void
hecto_table_card_class_init (HectoTableCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_table_card_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-table-card.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, title);
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, scroller);
  gtk_widget_class_bind_template_child (widget_class, HectoTableCard, table);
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
  self->columns = g_ptr_array_new_with_free_func (g_object_unref);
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
show_cell (GtkWidget *cell, const HectoTable *table, guint row, guint column, const char *text)
{
  const char *style = choose_style (table, row, column);
  gboolean is_text = hecto_table_is_text_column (table, column);
  gboolean wraps = is_text && strlen (text) > MAX_TEXT_CHARACTERS;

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

static GtkWidget *
add_row (HectoTableCard *self, gboolean is_heading)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_ROW, NULL);

  for (guint column = 0; column < self->columns->len; column++)
    {
      GtkAccessibleRole role = is_heading    ? GTK_ACCESSIBLE_ROLE_COLUMN_HEADER
                               : column == 0 ? GTK_ACCESSIBLE_ROLE_ROW_HEADER
                                             : GTK_ACCESSIBLE_ROLE_CELL;
      GtkWidget *cell =
          g_object_new (GTK_TYPE_LABEL, "accessible-role", role, "yalign", 0.0, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "max-width-chars", MAX_TEXT_CHARACTERS, NULL);

      gtk_size_group_add_widget (self->columns->pdata[column], cell);
      gtk_box_append (GTK_BOX (row), cell);
    }

  gtk_box_append (self->table, row);
  return row;
}

static void
remove_rows_from (HectoTableCard *self, GtkWidget *first)
{
  for (GtkWidget *row = first, *next; row != NULL; row = next)
    {
      next = gtk_widget_get_next_sibling (row);
      gtk_box_remove (self->table, row);
    }
}

/* Rows are used again as long as the table keeps its shape, since a drag shows many tables. */
static void
set_shape (HectoTableCard *self, guint n_columns, gboolean has_heading)
{
  if (n_columns == self->columns->len && has_heading == self->has_heading)
    return;

  remove_rows_from (self, gtk_widget_get_first_child (GTK_WIDGET (self->table)));
  self->has_heading = has_heading;
  g_ptr_array_set_size (self->columns, 0);
  while (self->columns->len < n_columns)
    g_ptr_array_add (self->columns, gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL));
}

void
hecto_table_card_show (HectoTableCard *self, const HectoTable *table)
{
  g_autoptr (GString) spoken = g_string_new (NULL);

  set_shape (self, count_columns (table), table->has_heading);

  GtkWidget *line = gtk_widget_get_first_child (GTK_WIDGET (self->table));

  for (guint row = 0; row < table->n_rows; row++)
    {
      const char *cells[HECTO_MAX_TABLE_CELLS];
      guint n_cells = hecto_table_get_row (table, row, cells);
      guint column = 0;

      if (line == NULL)
        line = add_row (self, row == 0 && table->has_heading);

      /* A short row is filled up, because each cell draws its piece of the rule under it. */
      for (GtkWidget *cell = gtk_widget_get_first_child (line); cell != NULL;
           cell = gtk_widget_get_next_sibling (cell), column++)
        show_cell (cell, table, row, column, column < n_cells ? cells[column] : "");
      line = gtk_widget_get_next_sibling (line);
    }

  remove_rows_from (self, line);
  gtk_widget_set_visible (self->scroller, table->n_rows > 0);
  gtk_label_set_text (self->title, table->title != NULL ? table->title : "");
  gtk_label_set_text (self->note, table->note != NULL ? table->note : "");
  gtk_widget_set_visible (GTK_WIDGET (self->note), table->note != NULL);

  hecto_table_append_text (table, spoken);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken->str,
                                  -1);
}
