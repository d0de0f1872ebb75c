/* The widget that shows the result of a table: its selection, hovering, folds and keys. */

#include "config.h"

#include "app/table/hecto-data-table.h"

#include <glib/gi18n.h>

#include "app/table/hecto-data-header.h"
#include "app/table/hecto-data-row.h"
#include "app/table/hecto-long-list.h"
#include "app/widgets/hecto-chart-style.h"

/* The widget of a row keeps its line number in its object data, under this key. */
#define LINE_KEY "hecto-line"

struct _HectoDataTable
{
  GtkWidget parent_instance;

  HectoDataHeader *header;
  HectoLongList *list; /* counts the lines that are not folded away, and not rows */

  HectoTableColumn columns[HECTO_MAX_TABLE_COLUMNS];         /* copies of those that a tab has */
  const HectoTableColumn *declared[HECTO_MAX_TABLE_COLUMNS]; /* the originals of the copies */
  guint n_columns;
  HectoDecorateFunc decorate;
  HectoTableResult *result; /* or NULL */
  HectoTreeFolds *folds;
  gboolean greyscale;

  guint selected;
  guint64 selected_id;
  guint marked;
  guint hovered;
  GtkWidget *hovered_widget;
  graphene_point_t pointer;
};

enum
{
  SIGNAL_SORT_REQUESTED,
  SIGNAL_ROW_ACTIVATED,
  SIGNAL_ROW_CHOSEN,
  SIGNAL_POINTED_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HectoDataTable, hecto_data_table, GTK_TYPE_WIDGET)

static guint
line_to_row (HectoDataTable *self, guint64 line)
{
  return line < hecto_tree_folds_get_n_lines (self->folds)
             ? hecto_tree_folds_get_row (self->folds, (guint) line)
             : HECTO_NO_TABLE_ROW;
}

static guint64
row_to_line (HectoDataTable *self, guint row)
{
  return row != HECTO_NO_TABLE_ROW ? hecto_tree_folds_find_line (self->folds, row) : HECTO_NO_ROW;
}

static guint
get_widget_row (HectoDataTable *self, GtkWidget *widget)
{
  return line_to_row (self, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (widget), LINE_KEY)));
}

/* Selecting */

static void
adopt_selection (HectoDataTable *self)
{
  self->selected = line_to_row (self, hecto_long_list_get_current (self->list));
  if (self->selected != HECTO_NO_TABLE_ROW)
    self->selected_id = hecto_table_result_get_id (self->result, self->selected);

  g_signal_emit (self, signals[SIGNAL_POINTED_CHANGED], 0);
}

/* Updates the list after the lines have changed, without scrolling. */
static void
show_lines (HectoDataTable *self)
{
  guint64 first = hecto_long_list_get_first_visible (self->list);

  hecto_long_list_set_n_rows (self->list, hecto_tree_folds_get_n_lines (self->folds));
  hecto_long_list_select (self->list, row_to_line (self, self->selected));
  hecto_long_list_scroll_to (self->list, first);
  self->hovered = self->hovered_widget != NULL ? get_widget_row (self, self->hovered_widget)
                                               : HECTO_NO_TABLE_ROW;
  adopt_selection (self);
}

/* The list can select many rows, but a table selects only the one that the keyboard is on. */
static void
follow_list (HectoDataTable *self)
{
  hecto_long_list_select (self->list, hecto_long_list_get_current (self->list));
  self->hovered_widget = NULL;
  self->hovered = HECTO_NO_TABLE_ROW;
  adopt_selection (self);
}

static void
selection_changed_cb (HectoDataTable *self)
{
  follow_list (self);
  g_signal_emit (self, signals[SIGNAL_ROW_CHOSEN], 0, self->selected);
}

static void
activate_row_cb (HectoDataTable *self, guint64 line)
{
  g_signal_emit (self, signals[SIGNAL_ROW_ACTIVATED], 0, line_to_row (self, line));
}

static void
heading_clicked_cb (HectoDataTable *self, guint column)
{
  g_signal_emit (self, signals[SIGNAL_SORT_REQUESTED], 0, self->columns[column].sort_key);
}

static void
toggle_fold (HectoDataTable *self, guint row)
{
  hecto_tree_folds_toggle (self->folds, row);
  show_lines (self);
}

static gboolean
key_pressed_cb (HectoDataTable *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean opens = key == GDK_KEY_Right || key == GDK_KEY_KP_Right;
  gboolean closes = key == GDK_KEY_Left || key == GDK_KEY_KP_Left;
  guint row = self->selected;

  if (row == HECTO_NO_TABLE_ROW || (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  HectoFold fold = hecto_tree_folds_get_fold (self->folds, row);

  if (key == GDK_KEY_Escape)
    hecto_data_table_choose (self, HECTO_NO_TABLE_ROW);
  else if (fold == HECTO_FOLD_NONE || !(opens || closes))
    return GDK_EVENT_PROPAGATE;
  else if (fold == (opens ? HECTO_FOLD_CLOSED : HECTO_FOLD_OPEN))
    toggle_fold (self, row);
  else if (closes)
    hecto_data_table_choose (self, hecto_tree_folds_get_parent (self->folds, row));
  else if (fold == HECTO_FOLD_OPEN)
    hecto_data_table_choose (self, row + 1);

  return GDK_EVENT_STOP;
}

/* The widgets of rows */

static void
hover (HectoDataTable *self, GtkWidget *widget)
{
  guint row = widget != NULL ? get_widget_row (self, widget) : HECTO_NO_TABLE_ROW;

  self->hovered_widget = widget;
  if (row == self->hovered)
    return;

  self->hovered = row;
  g_signal_emit (self, signals[SIGNAL_POINTED_CHANGED], 0);
}

static void
motion_cb (HectoDataTable *self, double x, double y, GtkEventController *controller)
{
  /* GTK also reports a pointer at rest after each change, which must not outdo the keyboard. */
  if (graphene_point_equal (&self->pointer, &GRAPHENE_POINT_INIT ((float) x, (float) y)))
    return;

  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self->list), x, y, GTK_PICK_DEFAULT);

  self->pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);
  hover (self, HECTO_IS_DATA_ROW (target) ? target : NULL);
}

static void
leave_cb (HectoDataTable *self)
{
  self->pointer = GRAPHENE_POINT_INIT (-1, -1);
  hover (self, NULL);
}

static void
pressed_cb (HectoDataTable *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self->list), x, y, GTK_PICK_DEFAULT);
  guint row = HECTO_IS_DATA_ROW (target) ? get_widget_row (self, target) : HECTO_NO_TABLE_ROW;

  if (row == HECTO_NO_TABLE_ROW)
    return;

  if (hecto_data_row_has_expander_at (HECTO_DATA_ROW (target), x))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      toggle_fold (self, row);
    }
  else if (hecto_data_row_has_link_at (HECTO_DATA_ROW (target), x))
    g_signal_emit (self, signals[SIGNAL_ROW_ACTIVATED], 0, row);
}

static GtkWidget *
create_row (gpointer user_data)
{
  return hecto_data_row_new (hecto_data_header_get_layout (HECTO_DATA_TABLE (user_data)->header));
}

static void
fill_content (HectoDataTable *self, gconstpointer row, const HectoPalette *palette,
              HectoRowContent *content)
{
  HectoCell *drawing = NULL;

  for (guint i = 0; i < self->n_columns; i++)
    if (hecto_table_column_is_drawing (self->declared[i]))
      drawing = &content->cells[i];
    else if (hecto_table_result_shows (self->result, self->declared[i], HECTO_OUTPUT_TAB))
      content->cells[i].text =
          hecto_table_result_format (self->result, row, self->declared[i], HECTO_OUTPUT_TAB);

  if (self->decorate != NULL)
    self->decorate (self->result, row, palette, &content->color, drawing);
}

static char *
bind_row (gpointer user_data, GtkWidget *widget, guint64 line)
{
  HectoDataTable *self = user_data;
  HectoPalette palette = hecto_chart_style_get_palette (widget, self->greyscale);
  HectoRowContent content = { 0 };
  guint row = line_to_row (self, line);

  g_object_set_data (G_OBJECT (widget), LINE_KEY, GUINT_TO_POINTER ((guint) line));
  if (widget == self->hovered_widget)
    hover (self, widget);

  if (line == row_to_line (self, self->marked))
    gtk_widget_add_css_class (widget, "marked");
  else
    gtk_widget_remove_css_class (widget, "marked");

  fill_content (self, hecto_table_result_get_row (self->result, row), &palette, &content);
  hecto_data_header_make_room (self->header, &content);
  return hecto_data_row_show (HECTO_DATA_ROW (widget), &content,
                              hecto_tree_folds_get_depth (self->folds, row),
                              hecto_tree_folds_get_fold (self->folds, row));
}

/* The type */

/* This is not the widget's grab_focus(), because Tab would then skip the headings. */
void
hecto_data_table_focus_rows (HectoDataTable *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->list));
}

static void
hecto_data_table_dispose (GObject *object)
{
  HectoDataTable *self = HECTO_DATA_TABLE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), HECTO_TYPE_DATA_TABLE);
  g_clear_pointer (&self->folds, hecto_tree_folds_free);
  g_clear_pointer (&self->result, hecto_table_result_unref);

  G_OBJECT_CLASS (hecto_data_table_parent_class)->dispose (object);
}

static void
hecto_data_table_class_init (HectoDataTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_data_table_dispose;

  signals[SIGNAL_SORT_REQUESTED] = g_signal_new ("sort-requested", type, G_SIGNAL_RUN_LAST, 0, NULL,
                                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[SIGNAL_ROW_ACTIVATED] = g_signal_new ("row-activated", type, G_SIGNAL_RUN_LAST, 0, NULL,
                                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[SIGNAL_ROW_CHOSEN] = g_signal_new ("row-chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                             NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[SIGNAL_POINTED_CHANGED] = g_signal_new ("pointed-changed", type, G_SIGNAL_RUN_LAST, 0,
                                                  NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (HECTO_TYPE_DATA_HEADER);
  g_type_ensure (HECTO_TYPE_LONG_LIST);
  gtk_widget_class_set_css_name (widget_class, "datatable");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-data-table.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoDataTable, header);
  gtk_widget_class_bind_template_child (widget_class, HectoDataTable, list);
  gtk_widget_class_bind_template_callback (widget_class, activate_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, heading_clicked_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, leave_cb);
  gtk_widget_class_bind_template_callback (widget_class, motion_cb);
  gtk_widget_class_bind_template_callback (widget_class, pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed_cb);
}

static void
hecto_data_table_init (HectoDataTable *self)
{
  self->selected = self->marked = self->hovered = HECTO_NO_TABLE_ROW;

  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_long_list_set_factory (self->list, create_row, bind_row, self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (hecto_long_list_refresh), self->list, G_CONNECT_SWAPPED);
}

void
hecto_data_table_set_up (HectoDataTable *self, const HectoTableType *type,
                         HectoDecorateFunc decorate)
{
  g_return_if_fail (self->folds == NULL);

  for (guint i = 0; i < type->n_columns; i++)
    if (hecto_table_column_is_in (&type->columns[i], HECTO_OUTPUT_TAB))
      {
        self->declared[self->n_columns] = &type->columns[i];
        self->columns[self->n_columns++] = type->columns[i];
      }

  self->decorate = decorate;
  self->folds = hecto_tree_folds_new ();
  hecto_data_header_set_columns (self->header, self->columns, self->n_columns, self->list);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (type->title), -1);
}

void
hecto_data_table_show_sort (HectoDataTable *self, const char *key, gboolean reverse)
{
  hecto_data_header_show_sort (self->header, key, reverse);
  hecto_long_list_refresh (self->list);
}

static void
greyscale_changed_cb (HectoDataTable *self, GParamSpec *pspec, HectoViewOptions *view_options)
{
  self->greyscale = view_options->greyscale;
  hecto_long_list_refresh (self->list);
}

void
hecto_data_table_follow_view_options (HectoDataTable *self, HectoViewOptions *view_options)
{
  self->greyscale = view_options->greyscale;
  g_signal_connect_object (view_options, "notify::greyscale", G_CALLBACK (greyscale_changed_cb),
                           self, G_CONNECT_SWAPPED);
}

void
hecto_data_table_set_result (HectoDataTable *self, HectoTableResult *result)
{
  g_autoptr (HectoTableResult) earlier = self->result;

  self->result = result != NULL ? hecto_table_result_ref (result) : NULL;
  self->selected = result != NULL && self->selected != HECTO_NO_TABLE_ROW
                       ? hecto_table_result_find (result, self->selected_id)
                       : HECTO_NO_TABLE_ROW;
  self->marked = HECTO_NO_TABLE_ROW;

  for (guint i = 0; result != NULL && i < self->n_columns; i++)
    hecto_data_header_set_column_visible (
        self->header, i, hecto_table_result_shows (result, self->declared[i], HECTO_OUTPUT_TAB));

  hecto_tree_folds_reset (self->folds, result);
  show_lines (self);
}

HectoTableResult *
hecto_data_table_get_result (HectoDataTable *self)
{
  return self->result;
}

void
hecto_data_table_rewind (HectoDataTable *self)
{
  hecto_tree_folds_unfold_all (self->folds);
  show_lines (self);
  hecto_long_list_scroll_to (self->list, 0);
}

guint
hecto_data_table_get_selected (HectoDataTable *self)
{
  return self->selected;
}

void
hecto_data_table_select (HectoDataTable *self, guint row)
{
  hecto_long_list_select (self->list, row_to_line (self, row));
  follow_list (self);
}

void
hecto_data_table_choose (HectoDataTable *self, guint row)
{
  hecto_long_list_select (self->list, row_to_line (self, row));
  selection_changed_cb (self);
}

guint
hecto_data_table_get_pointed (HectoDataTable *self)
{
  return self->hovered != HECTO_NO_TABLE_ROW ? self->hovered : self->selected;
}

void
hecto_data_table_mark (HectoDataTable *self, guint row)
{
  self->marked = row;
  hecto_long_list_reveal (self->list, row_to_line (self, row));
}
