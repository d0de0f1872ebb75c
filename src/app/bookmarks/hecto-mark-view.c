/* Shows the rows of a HectoMarkList, and keeps the selected row in step with the session's
 * cursor and selection. */

#include "app/bookmarks/hecto-mark-view.h"

#include "app/events/hecto-event-row.h"
#include "app/table/hecto-long-list.h"

struct _HectoMarkView
{
  AdwBin parent_instance;

  HectoLongList *rows;

  HectoSession *session;
  HectoMarkList *list;
  HectoPattern *highlight;
  char *wanted_id; /* the bookmark to select once a list has it */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (HectoMarkView, hecto_mark_view, ADW_TYPE_BIN)

static GtkWidget *
create_row (gpointer user_data)
{
  return g_object_new (HECTO_TYPE_EVENT_ROW, NULL);
}

static char *
bind_row (gpointer user_data, GtkWidget *widget, guint64 row)
{
  HectoMarkView *self = user_data;
  HectoEventLine line = hecto_event_line_for_mark (hecto_mark_list_get (self->list, row));
  char *spoken = hecto_event_row_show (
      HECTO_EVENT_ROW (widget), hecto_mark_list_get_trace (self->list), &line, self->highlight);

  hecto_event_line_clear (&line);
  return spoken;
}

static gboolean
get_current (HectoMarkView *self, HectoMark *place)
{
  guint64 row = hecto_long_list_get_current (self->rows);

  if (row != HECTO_NO_ROW)
    *place = hecto_mark_list_get (self->list, row);
  return row != HECTO_NO_ROW;
}

static void
select_row (HectoMarkView *self, guint64 row)
{
  hecto_long_list_select (self->rows, row);
  g_signal_emit (self, changed_signal, 0);
}

/* Selects the row that starts at the cursor or the selection. This is how a click on a flag in
 * the timeline selects its row. */
static void
follow_session (HectoMarkView *self)
{
  HectoMark current;
  HectoRange place;
  gsize row;

  if (self->list == NULL || !hecto_session_get_place (self->session, &place))
    {
      select_row (self, HECTO_NO_ROW);
      return;
    }

  if (get_current (self, &current) && current.range.from == place.from)
    return;

  row = hecto_mark_list_find_time (self->list, place.from);
  select_row (self,
              row < hecto_mark_list_find_time (self->list, place.from + 1) ? row : HECTO_NO_ROW);
}

static void
go_to_current_row (HectoMarkView *self)
{
  HectoMark current;

  if (get_current (self, &current))
    {
      /* The row stays selected even if the log has been cut short before it. */
      g_signal_handlers_block_by_func (self->session, follow_session, self);
      hecto_session_go_to (self->session, current.range);
      g_signal_handlers_unblock_by_func (self->session, follow_session, self);
    }

  g_signal_emit (self, changed_signal, 0);
}

static void
activate_row_cb (HectoMarkView *self)
{
  HectoRange selection;

  go_to_current_row (self);
  if (hecto_session_get_selection (self->session, &selection))
    hecto_session_set_visible_range (self->session, selection);
}

static void
hecto_mark_view_dispose (GObject *object)
{
  HectoMarkView *self = HECTO_MARK_VIEW (object);

  g_clear_pointer (&self->wanted_id, g_free);
  g_clear_pointer (&self->highlight, hecto_pattern_unref);
  g_clear_pointer (&self->list, hecto_mark_list_free);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (hecto_mark_view_parent_class)->dispose (object);
}

static void
hecto_mark_view_class_init (HectoMarkViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_mark_view_dispose;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0,
                                       "win.remove-selected-bookmarks", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Delete, 0,
                                       "win.remove-selected-bookmarks", NULL);

  g_type_ensure (HECTO_TYPE_LONG_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-mark-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoMarkView, rows);
  gtk_widget_class_bind_template_callback (widget_class, activate_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, go_to_current_row);
}

static void
hecto_mark_view_init (HectoMarkView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_long_list_set_factory (self->rows, create_row, bind_row, self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (hecto_long_list_refresh), self->rows, G_CONNECT_SWAPPED);
}

void
hecto_mark_view_set_session (HectoMarkView *self, HectoSession *session)
{
  g_return_if_fail (HECTO_IS_MARK_VIEW (self) && self->session == NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "notify::cursor", G_CALLBACK (follow_session), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::selection", G_CALLBACK (follow_session), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
select_bookmark (HectoMarkView *self, const char *id)
{
  gsize row = self->list != NULL ? hecto_mark_list_find_bookmark (self->list, id) : 0;
  gboolean is_listed = row < hecto_mark_view_get_n_rows (self);

  select_row (self, is_listed ? row : HECTO_NO_ROW);
  return is_listed;
}

void
hecto_mark_view_set_list (HectoMarkView *self, HectoMarkList *list, HectoPattern *highlight)
{
  g_autofree char *id = g_steal_pointer (&self->wanted_id);
  HectoMark current;

  if (id == NULL && get_current (self, &current) && current.bookmark != NULL)
    id = g_strdup (current.bookmark->id);

  g_clear_pointer (&self->highlight, hecto_pattern_unref);
  self->highlight = highlight != NULL ? hecto_pattern_ref (highlight) : NULL;
  g_clear_pointer (&self->list, hecto_mark_list_free);
  self->list = list;

  hecto_long_list_set_n_rows (self->rows, hecto_mark_view_get_n_rows (self));
  if (!select_bookmark (self, id))
    follow_session (self);
}

/* Returns the row of the list @to that shows the same mark as @row of the list @from. */
static guint64
map_row (const HectoMarkList *from, const HectoMarkList *to, guint64 row)
{
  if (row >= hecto_mark_list_get_n_rows (from))
    return row;

  HectoTime time = hecto_mark_list_get (from, row).range.from;

  return hecto_mark_list_find_time (to, time) + row - hecto_mark_list_find_time (from, time);
}

void
hecto_mark_view_grow_list (HectoMarkView *self, HectoMarkList *list)
{
  g_autoptr (HectoMarkList) old = self->list;
  HectoListPosition position = hecto_long_list_get_position (self->rows);

  position.first = map_row (old, list, position.first);
  position.current = map_row (old, list, position.current);
  position.anchor = map_row (old, list, position.anchor);

  self->list = list;
  hecto_long_list_set_position (self->rows, hecto_mark_list_get_n_rows (list), position);
}

gsize
hecto_mark_view_get_n_rows (HectoMarkView *self)
{
  return self->list != NULL ? hecto_mark_list_get_n_rows (self->list) : 0;
}

void
hecto_mark_view_select (HectoMarkView *self, const char *id)
{
  g_clear_pointer (&self->wanted_id, g_free);
  if (!select_bookmark (self, id))
    self->wanted_id = g_strdup (id);
}

GArray *
hecto_mark_view_dup_selected (HectoMarkView *self)
{
  guint64 first;
  guint64 n_selected = hecto_long_list_get_selection (self->rows, &first);

  return n_selected > 0 ? hecto_mark_list_dup_bookmarks (self->list, first, n_selected)
                        : hecto_bookmarks_new ();
}

void
hecto_mark_view_step (HectoMarkView *self, gboolean forward)
{
  gsize n_rows = hecto_mark_view_get_n_rows (self);
  guint64 current = hecto_long_list_get_current (self->rows);
  gsize n_above = 0; /* the number of rows above the starting point */
  HectoRange place;

  if (n_rows == 0)
    return;

  if (current != HECTO_NO_ROW)
    n_above = forward ? current + 1 : current;
  else if (hecto_session_get_place (self->session, &place))
    n_above = hecto_mark_list_find_time (self->list, place.from);

  hecto_long_list_select (self->rows, (forward ? n_above : n_above + n_rows - 1) % n_rows);
  go_to_current_row (self);
}
