/* A scrolling list with more rows than GtkListView can hold, for tables and for events. */

#include "app/table/hecto-long-list.h"

#include <math.h>

#define ROWS_PER_NOTCH 3

struct _HectoLongList
{
  GtkWidget parent_instance;

  GtkWidget *scrollbar;
  GtkAdjustment *adjustment;

  HectoRowCreateFunc create;
  HectoRowBindFunc bind;
  gpointer user_data;
  GPtrArray *slots; /* a widget for each row that fits */
  guint update_id;
  gboolean must_reveal; /* the current row, because it was chosen before the list had a size */
  int row_height;
  guint page; /* the rows that fit whole */

  guint64 n_rows;
  guint64 first;
  guint64 current;
  guint64 anchor;    /* the other end of the selection */
  double unscrolled; /* the fraction of a row that a touchpad has moved */
};

enum
{
  SIGNAL_SELECTION_CHANGED,
  SIGNAL_ACTIVATE_ROW,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HectoLongList, hecto_long_list, GTK_TYPE_WIDGET)

static guint64
offset_row (guint64 row, gint64 step)
{
  return step < 0 ? row - MIN (row, (guint64) -step) : row + (guint64) step;
}

static void
bind_slot (HectoLongList *self, GtkWidget *slot, guint64 row)
{
  guint64 first_selected;
  guint64 n_selected = hecto_long_list_get_selection (self, &first_selected);
  gboolean is_selected = row >= first_selected && row - first_selected < n_selected;
  g_autofree char *spoken = self->bind (self->user_data, adw_bin_get_child (ADW_BIN (slot)), row);

  if (is_selected)
    gtk_widget_set_state_flags (slot, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (slot, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (slot), GTK_ACCESSIBLE_STATE_SELECTED, is_selected,
                               -1);

  if (spoken == NULL)
    return;

  gtk_accessible_update_property (GTK_ACCESSIBLE (slot), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);

  /* The focus stays on the list, so it is the list that has to say where the keyboard is. */
  if (row == self->current)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                    spoken, -1);
}

static GtkWidget *
ensure_slot (HectoLongList *self, guint index)
{
  while (self->slots->len <= index)
    {
      GtkWidget *slot = g_object_new (ADW_TYPE_BIN, "css-name", "row", "accessible-role",
                                      GTK_ACCESSIBLE_ROLE_LIST_ITEM, "child",
                                      self->create (self->user_data), NULL);

      gtk_widget_insert_before (slot, GTK_WIDGET (self), self->scrollbar);
      g_ptr_array_add (self->slots, slot);
    }

  return g_ptr_array_index (self->slots, index);
}

static void
value_changed_cb (HectoLongList *self)
{
  hecto_long_list_scroll_to (self, (guint64) round (gtk_adjustment_get_value (self->adjustment)));
}

static void
update_scrollbar (HectoLongList *self)
{
  g_signal_handlers_block_by_func (self->adjustment, value_changed_cb, self);
  gtk_adjustment_configure (self->adjustment, (double) self->first, 0, (double) self->n_rows, 1,
                            self->page, MIN (self->page, (double) self->n_rows));
  g_signal_handlers_unblock_by_func (self->adjustment, value_changed_cb, self);

  gtk_widget_set_child_visible (self->scrollbar, self->n_rows > self->page);
}

/* This runs once in each frame. It runs before the layout, during which rows must not change. */
static gboolean
update_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  HectoLongList *self = HECTO_LONG_LIST (widget);
  guint n_visible = hecto_long_list_get_n_visible (self);

  self->update_id = 0;
  for (guint i = 0; i < MAX (n_visible, self->slots->len); i++)
    {
      gtk_widget_set_child_visible (ensure_slot (self, i), i < n_visible);
      if (i < n_visible)
        bind_slot (self, ensure_slot (self, i), self->first + i);
    }

  update_scrollbar (self);
  gtk_widget_queue_allocate (widget);
  return G_SOURCE_REMOVE;
}

static int
measure (GtkWidget *widget, GtkOrientation orientation)
{
  int minimum;

  gtk_widget_measure (widget, orientation, -1, &minimum, NULL, NULL, NULL);
  return minimum;
}

static void
hecto_long_list_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HectoLongList *self = HECTO_LONG_LIST (widget);
  int bar_width = measure (self->scrollbar, GTK_ORIENTATION_HORIZONTAL);
  guint page;

  gtk_widget_size_allocate (self->scrollbar,
                            &(GtkAllocation){ width - bar_width, 0, bar_width, height }, -1);
  if (self->slots->len == 0)
    return;

  self->row_height = MAX (measure (ensure_slot (self, 0), GTK_ORIENTATION_VERTICAL), 1);
  for (guint i = 0; i < self->slots->len; i++)
    {
      GtkWidget *slot = ensure_slot (self, i);
      GtkAllocation box = {
        0,
        (int) i * self->row_height,
        MAX (measure (slot, GTK_ORIENTATION_HORIZONTAL), width - bar_width),
        MAX (measure (slot, GTK_ORIENTATION_VERTICAL), self->row_height),
      };

      gtk_widget_size_allocate (slot, &box, -1);
    }

  page = (guint) MAX (height / self->row_height, 1);
  if (page != self->page)
    {
      if (self->first > 0 && hecto_long_list_shows_end (self))
        self->first = self->n_rows;

      self->page = page;
      hecto_long_list_scroll_to (
          self, self->must_reveal && self->current != HECTO_NO_ROW ? 0 : self->first);
      if (self->must_reveal)
        hecto_long_list_select (self, self->current);
    }

  self->must_reveal = FALSE;
}

static void
hecto_long_list_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (HECTO_LONG_LIST (widget)->scrollbar, orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
move_to (HectoLongList *self, guint64 row, gboolean extend)
{
  self->current = MIN (row, self->n_rows - 1);
  if (!extend || self->anchor == HECTO_NO_ROW)
    self->anchor = self->current;

  self->first =
      CLAMP (self->first, offset_row (self->current, 1 - (gint64) self->page), self->current);
  hecto_long_list_refresh (self);
  g_signal_emit (self, signals[SIGNAL_SELECTION_CHANGED], 0);
}

static gboolean
key_pressed_cb (HectoLongList *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean has_current = self->current != HECTO_NO_ROW;
  gint64 step;

  if (self->n_rows == 0)
    return GDK_EVENT_PROPAGATE;

  switch (key)
    {
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
      step = -1;
      break;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
      step = has_current;
      break;
    case GDK_KEY_Page_Up:
    case GDK_KEY_KP_Page_Up:
      step = -(gint64) self->page;
      break;
    case GDK_KEY_Page_Down:
    case GDK_KEY_KP_Page_Down:
      step = self->page;
      break;
    case GDK_KEY_Home:
    case GDK_KEY_KP_Home:
      step = -G_MAXINT64;
      break;
    case GDK_KEY_End:
    case GDK_KEY_KP_End:
      step = G_MAXINT64;
      break;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      if (has_current)
        g_signal_emit (self, signals[SIGNAL_ACTIVATE_ROW], 0, self->current);
      return has_current;
    default:
      return GDK_EVENT_PROPAGATE;
    }

  move_to (self, offset_row (has_current ? self->current : self->first, step),
           modifiers & GDK_SHIFT_MASK);
  return GDK_EVENT_STOP;
}

static void
pressed_cb (HectoLongList *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  GtkWidget *target = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  guint64 row = self->first + (guint64) MAX (y / self->row_height, 0);
  guint64 first;
  guint64 n_selected = hecto_long_list_get_selection (self, &first);

  if (target == NULL || target == self->scrollbar
      || gtk_widget_is_ancestor (target, self->scrollbar))
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));

  /* A context menu is about the selection that it was opened in. */
  if (row >= self->n_rows
      || (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY
          && row >= first && row - first < n_selected))
    return;

  if (n_presses == 2 && self->current != HECTO_NO_ROW)
    g_signal_emit (self, signals[SIGNAL_ACTIVATE_ROW], 0, self->current);
  else
    move_to (self, row, modifiers & GDK_SHIFT_MASK);
}

static gboolean
scroll_cb (HectoLongList *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double whole;

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL)
    self->unscrolled += dy * ROWS_PER_NOTCH;
  else
    self->unscrolled += dy / self->row_height;

  self->unscrolled = modf (self->unscrolled, &whole);
  hecto_long_list_scroll_to (self, offset_row (self->first, (gint64) whole));
  return GDK_EVENT_STOP;
}

static void
hecto_long_list_dispose (GObject *object)
{
  HectoLongList *self = HECTO_LONG_LIST (object);

  g_clear_pointer (&self->slots, g_ptr_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), HECTO_TYPE_LONG_LIST);

  G_OBJECT_CLASS (hecto_long_list_parent_class)->dispose (object);
}

static void
hecto_long_list_class_init (HectoLongListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_long_list_dispose;
  widget_class->measure = hecto_long_list_measure;
  widget_class->size_allocate = hecto_long_list_size_allocate;

  signals[SIGNAL_SELECTION_CHANGED] =
      g_signal_new ("selection-changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                    NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_ACTIVATE_ROW] =
      g_signal_new ("activate-row", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_UINT64);

  gtk_widget_class_set_css_name (widget_class, "longlist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-long-list.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoLongList, scrollbar);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, scroll_cb);
  gtk_widget_class_bind_template_callback (widget_class, value_changed_cb);
}

static void
hecto_long_list_init (HectoLongList *self)
{
  self->slots = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
  self->current = self->anchor = HECTO_NO_ROW;
  self->row_height = 1;
  self->page = 1;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->adjustment = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (self->scrollbar));
}

void
hecto_long_list_set_factory (HectoLongList *self, HectoRowCreateFunc create, HectoRowBindFunc bind,
                             gpointer user_data)
{
  g_return_if_fail (HECTO_IS_LONG_LIST (self) && self->create == NULL);

  self->create = create;
  self->bind = bind;
  self->user_data = user_data;
}

void
hecto_long_list_set_n_rows (HectoLongList *self, guint64 n_rows)
{
  self->n_rows = n_rows;
  if (self->current >= n_rows || self->anchor >= n_rows)
    self->current = self->anchor = HECTO_NO_ROW;

  hecto_long_list_scroll_to (self, self->first);
}

HectoListPosition
hecto_long_list_get_position (HectoLongList *self)
{
  return (HectoListPosition){ self->first, self->current, self->anchor };
}

void
hecto_long_list_set_position (HectoLongList *self, guint64 n_rows, HectoListPosition position)
{
  self->first = position.first;
  self->current = position.current;
  self->anchor = position.anchor;
  hecto_long_list_set_n_rows (self, n_rows);
}

gboolean
hecto_long_list_shows_end (HectoLongList *self)
{
  return self->n_rows - self->first <= self->page;
}

void
hecto_long_list_refresh (HectoLongList *self)
{
  if (self->update_id == 0)
    self->update_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), update_cb, NULL, NULL);
}

guint64
hecto_long_list_get_first_visible (HectoLongList *self)
{
  return self->first;
}

guint
hecto_long_list_get_n_visible (HectoLongList *self)
{
  return (guint) MIN (self->page + 1, self->n_rows - self->first);
}

void
hecto_long_list_scroll_to (HectoLongList *self, guint64 first)
{
  self->first = MIN (first, offset_row (self->n_rows, -(gint64) self->page));
  hecto_long_list_refresh (self);
}

guint64
hecto_long_list_get_current (HectoLongList *self)
{
  return self->current;
}

int
hecto_long_list_get_current_bottom (HectoLongList *self)
{
  if (self->current < self->first || self->current - self->first >= self->page)
    return 0;

  return (int) (self->current - self->first + 1) * self->row_height;
}

guint64
hecto_long_list_get_selection (HectoLongList *self, guint64 *first)
{
  *first = MIN (self->current, self->anchor);
  return self->current == HECTO_NO_ROW ? 0 : MAX (self->current, self->anchor) - *first + 1;
}

void
hecto_long_list_select (HectoLongList *self, guint64 row)
{
  self->current = self->anchor = row < self->n_rows ? row : HECTO_NO_ROW;
  self->must_reveal = self->page == 1;
  hecto_long_list_reveal (self, row);
}

void
hecto_long_list_reveal (HectoLongList *self, guint64 row)
{
  if (row < self->n_rows && (row < self->first || row - self->first >= self->page))
    hecto_long_list_scroll_to (self, offset_row (row, -(gint64) self->page / 2));
  else
    hecto_long_list_refresh (self);
}
