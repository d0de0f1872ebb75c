/* The scrolling list of events. It reads only the rows near the screen, on a worker, and keeps
 * its current row and the timeline's cursor together. */

#include "config.h"

#include "app/events/hecto-event-view.h"

#include <glib/gi18n.h>

#include "app/events/hecto-event-jobs.h"
#include "app/events/hecto-event-row.h"
#include "app/hecto-keys.h"
#include "app/table/hecto-long-list.h"
#include "app/widgets/hecto-clipboard.h"
#include "app/widgets/hecto-toast.h"
#include "model/load/hecto-importer.h"

/* This many rows are read beyond both ends of the screen, so that scrolling seldom has to wait. */
#define PAGE_MARGIN 100

struct _HectoEventView
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwStatusPage *no_event_stream_page;
  HectoLongList *rows;
  AdwStatusPage *error_page;

  HectoSession *session;
  HectoEventList *list;
  HectoPattern *highlight;

  GArray *page; /* HectoEventLine */
  guint64 page_first;
  guint64 wanted_first; /* of the page that is being read */

  HectoEventPlace place;
  gboolean has_place;
  gboolean must_move_cursor; /* as soon as the current row has been read */

  HectoLatestTask *reader;
  HectoLatestTask *locator;
  HectoLatestTask *copier;
  HectoLatestTask *carrier;
  HectoListPosition carried; /* the user's position when the list began to grow */
};

G_DEFINE_FINAL_TYPE (HectoEventView, hecto_event_view, ADW_TYPE_BIN)

static const HectoEventLine *
find_line (HectoEventView *self, guint64 row)
{
  if (self->page == NULL || row < self->page_first || row - self->page_first >= self->page->len)
    return NULL;

  return &g_array_index (self->page, HectoEventLine, row - self->page_first);
}

static void
move_cursor (HectoEventView *self, HectoEventPlace place)
{
  self->place = place;
  self->has_place = TRUE;
  self->must_move_cursor = FALSE;

  hecto_session_set_cursor (self->session, place.time);
  hecto_session_reveal (self->session, place.time);
}

static void
move_cursor_to_current_row (HectoEventView *self)
{
  const HectoEventLine *line = find_line (self, hecto_long_list_get_current (self->rows));

  hecto_latest_task_cancel (self->locator);
  if (line != NULL)
    move_cursor (self, (HectoEventPlace){ line->time, line->offset });
  else
    self->must_move_cursor = TRUE;
}

static void
take_page (HectoEventView *self, HectoEventJob *job)
{
  g_clear_pointer (&self->page, g_array_unref);
  self->page = g_steal_pointer (&job->lines);
  self->page_first = job->row;
  hecto_long_list_refresh (self->rows);

  if (self->must_move_cursor)
    move_cursor_to_current_row (self);
}

static void
page_read_cb (gpointer owner, gpointer data, const GError *error)
{
  if (error != NULL)
    hecto_event_view_set_error (owner, error);
  else
    take_page (owner, data);
}

static void
request_page (HectoEventView *self)
{
  static const HectoJobClass class = { hecto_event_job_read, page_read_cb, hecto_event_job_free };
  guint64 first = hecto_long_list_get_first_visible (self->rows);
  HectoEventJob *job;

  first -= MIN (first, PAGE_MARGIN);
  if (hecto_latest_task_is_busy (self->reader) && first == self->wanted_first)
    return;

  job = hecto_event_job_new (self->list);
  job->row = self->wanted_first = first;
  job->n_rows = hecto_long_list_get_n_visible (self->rows) + 2 * PAGE_MARGIN;
  hecto_latest_task_submit (self->reader, &class, job);
}

static GtkWidget *
create_row (gpointer user_data)
{
  return g_object_new (HECTO_TYPE_EVENT_ROW, NULL);
}

/* A row that has yet to be read keeps what it shows: blanking it for a frame would flicker. */
static char *
bind_row (gpointer user_data, GtkWidget *widget, guint64 row)
{
  HectoEventView *self = user_data;
  const HectoEventLine *line = find_line (self, row);
  HectoRange selection;

  if (line == NULL)
    {
      request_page (self);
      return NULL;
    }

  if (hecto_session_get_selection (self->session, &selection)
      && hecto_range_contains (selection, line->time))
    gtk_widget_add_css_class (widget, "in-range");
  else
    gtk_widget_remove_css_class (widget, "in-range");

  return hecto_event_row_show (HECTO_EVENT_ROW (widget), hecto_event_list_get_trace (self->list),
                               line, self->highlight);
}

static void
located_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventView *self = owner;
  const HectoEventJob *job = data;
  guint64 n_rows = hecto_event_list_get_n_rows (job->list);

  if (error != NULL)
    hecto_event_view_set_error (self, error);
  else if (n_rows > 0 && self->has_place)
    hecto_long_list_select (self->rows, MIN (job->row, n_rows - 1));
  else
    hecto_long_list_scroll_to (self->rows, job->row);
}

static void
locate (HectoEventView *self, HectoEventPlace place)
{
  static const HectoJobClass class = { hecto_event_job_locate, located_cb, hecto_event_job_free };
  static const HectoJobClass start_class = { hecto_event_job_skip_preamble, located_cb,
                                             hecto_event_job_free };
  gboolean is_anywhere = !self->has_place && place.time == 0 && place.offset == 0;
  HectoEventJob *job;

  if (self->list == NULL)
    return;

  job = hecto_event_job_new (self->list);
  job->place = place;
  hecto_latest_task_submit (self->locator, is_anywhere ? &start_class : &class, job);
}

static void
cursor_changed_cb (HectoEventView *self)
{
  HectoTime time = 0;
  gboolean has_cursor = hecto_session_get_cursor (self->session, &time);

  /* Among events with one time, the row that moved the cursor stays the current one. */
  if (has_cursor && self->has_place && time == self->place.time)
    return;

  self->place = (HectoEventPlace){ has_cursor ? time : 0 };
  self->has_place = has_cursor;
  self->must_move_cursor = FALSE;
  hecto_latest_task_cancel (self->locator);

  if (has_cursor)
    locate (self, self->place);
  else
    hecto_long_list_select (self->rows, HECTO_NO_ROW);
}

static void
selection_changed_cb (HectoEventView *self)
{
  HectoRange selection;

  if (!self->has_place && hecto_session_get_selection (self->session, &selection))
    locate (self, (HectoEventPlace){ selection.from });

  hecto_long_list_refresh (self->rows);
}

static void
copied_cb (gpointer owner, gpointer data, const GError *error)
{
  const HectoEventJob *job = data;

  if (error != NULL)
    hecto_event_view_set_error (owner, error);
  else
    hecto_clipboard_set_text (owner, job->text->str);
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const HectoJobClass class = { hecto_event_job_print, copied_cb, hecto_event_job_free };
  HectoEventView *self = HECTO_EVENT_VIEW (widget);
  guint64 first;
  guint64 n_selected = hecto_long_list_get_selection (self->rows, &first);
  HectoEventJob *job;

  if (n_selected == 0)
    return;

  if (n_selected > HECTO_MAX_COPIED_ROWS)
    hecto_toast (hecto_toast_find_overlay (widget),
                 ngettext ("Only the first %'d event is copied",
                           "Only the first %'d events are copied", HECTO_MAX_COPIED_ROWS),
                 HECTO_MAX_COPIED_ROWS);

  job = hecto_event_job_new (self->list);
  job->row = first;
  job->n_rows = MIN (n_selected, HECTO_MAX_COPIED_ROWS);
  hecto_latest_task_submit (self->copier, &class, job);
}

static void
hecto_event_view_dispose (GObject *object)
{
  HectoEventView *self = HECTO_EVENT_VIEW (object);

  g_clear_pointer (&self->reader, hecto_latest_task_free);
  g_clear_pointer (&self->locator, hecto_latest_task_free);
  g_clear_pointer (&self->carrier, hecto_latest_task_free);
  g_clear_pointer (&self->copier, hecto_latest_task_free);
  g_clear_pointer (&self->page, g_array_unref);
  g_clear_pointer (&self->highlight, hecto_pattern_unref);
  g_clear_pointer (&self->list, hecto_event_list_unref);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (hecto_event_view_parent_class)->dispose (object);
}

static void
hecto_event_view_class_init (HectoEventViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_event_view_dispose;

  gtk_widget_class_install_action (widget_class, "events.copy", NULL, copy_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, HECTO_PRIMARY_MASK, "events.copy",
                                       NULL);

  g_type_ensure (HECTO_TYPE_LONG_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-event-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoEventView, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoEventView, no_event_stream_page);
  gtk_widget_class_bind_template_child (widget_class, HectoEventView, rows);
  gtk_widget_class_bind_template_child (widget_class, HectoEventView, error_page);
  gtk_widget_class_bind_template_callback (widget_class, move_cursor_to_current_row);
}

static void
hecto_event_view_init (HectoEventView *self)
{
  self->reader = hecto_latest_task_new (self);
  self->locator = hecto_latest_task_new (self);
  self->copier = hecto_latest_task_new (self);
  self->carrier = hecto_latest_task_new (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_long_list_set_factory (self->rows, create_row, bind_row, self);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (hecto_long_list_refresh), self->rows, G_CONNECT_SWAPPED);
}

void
hecto_event_view_set_session (HectoEventView *self, HectoSession *session)
{
  g_return_if_fail (HECTO_IS_EVENT_VIEW (self) && self->session == NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "notify::cursor", G_CALLBACK (cursor_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::selection", G_CALLBACK (selection_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
is_same_file (HectoEventList *a, HectoEventList *b)
{
  return hecto_input_equal (hecto_trace_get_input (hecto_event_list_get_trace (a)),
                            hecto_trace_get_input (hecto_event_list_get_trace (b)));
}

static void
explain_missing_events (HectoEventView *self, HectoTrace *trace)
{
  g_autofree char *markup =
      g_markup_printf_escaped ("%s %s", _ (hecto_trace_get_importer (trace)->contents),
                               _ ("Run the program with +RTS -l to record events."));

  adw_status_page_set_description (self->no_event_stream_page, markup);
  gtk_stack_set_visible_child_name (self->stack, "no-event-stream");
}

void
hecto_event_view_set_list (HectoEventView *self, HectoEventList *list)
{
  const HectoEventLine *top = find_line (self, hecto_long_list_get_first_visible (self->rows));
  guint64 n_rows = hecto_event_list_get_n_rows (list);
  HectoEventPlace place = self->place;

  if (!self->has_place && top != NULL && hecto_long_list_get_first_visible (self->rows) > 0
      && is_same_file (self->list, list))
    place = (HectoEventPlace){ top->time, top->offset };
  if (!self->has_place && hecto_trace_is_growing (hecto_event_list_get_trace (list))
      && (top == NULL || hecto_long_list_shows_end (self->rows)))
    place = (HectoEventPlace){ HECTO_TIME_MAX };

  hecto_latest_task_cancel (self->carrier);
  hecto_latest_task_cancel (self->reader);
  g_clear_pointer (&self->page, g_array_unref);
  g_clear_pointer (&self->list, hecto_event_list_unref);
  self->list = hecto_event_list_ref (list);
  self->must_move_cursor = FALSE;

  hecto_long_list_set_n_rows (self->rows, n_rows);
  if (hecto_trace_has_event_stream (hecto_event_list_get_trace (list)))
    gtk_stack_set_visible_child_name (self->stack, n_rows > 0 ? "rows" : "empty");
  else
    explain_missing_events (self, hecto_event_list_get_trace (list));
  locate (self, place);
}

static void
carried_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventView *self = owner;
  HectoEventJob *job = data;
  HectoListPosition now = hecto_long_list_get_position (self->rows);

  if (error != NULL)
    hecto_event_view_set_error (self, error);
  else if (hecto_latest_task_is_busy (self->locator)
           || memcmp (&now, &self->carried, sizeof now) != 0)
    hecto_event_view_grow_list (self, job->list);
  else
    {
      hecto_latest_task_cancel (self->reader);
      hecto_event_list_unref (self->list);
      self->list = hecto_event_list_ref (job->list);
      hecto_long_list_set_position (self->rows, hecto_event_list_get_n_rows (self->list),
                                    job->position);
      take_page (self, job);
      if (self->page->len > 0)
        gtk_stack_set_visible_child_name (self->stack, "rows");
    }
}

/* A capability that flushes late adds rows anywhere, so it takes a look at the file to tell which
 * numbers the user's rows now have. Until then the old list stays. */
void
hecto_event_view_grow_list (HectoEventView *self, HectoEventList *list)
{
  static const HectoJobClass class = { hecto_event_job_carry, carried_cb, hecto_event_job_free };

  /* A short run writes all its events as it ends, and they open like those of a whole file. */
  if (hecto_event_list_get_n_rows (self->list) == 0)
    {
      hecto_event_view_set_list (self, list);
      return;
    }

  HectoEventJob *job = hecto_event_job_new (self->list);

  job->later = hecto_event_list_ref (list);
  job->position = self->carried = hecto_long_list_get_position (self->rows);
  job->n_rows = 2 * (guint64) (hecto_long_list_get_n_visible (self->rows) + PAGE_MARGIN);
  if (hecto_long_list_shows_end (self->rows)
      && hecto_long_list_get_current_bottom (self->rows) == 0)
    job->position.first = HECTO_NO_ROW;

  hecto_latest_task_submit (self->carrier, &class, job);
}

void
hecto_event_view_set_highlight (HectoEventView *self, HectoPattern *pattern)
{
  g_clear_pointer (&self->highlight, hecto_pattern_unref);
  self->highlight = pattern != NULL ? hecto_pattern_ref (pattern) : NULL;
  hecto_long_list_refresh (self->rows);
}

void
hecto_event_view_set_error (HectoEventView *self, const GError *error)
{
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  adw_status_page_set_description (self->error_page, markup);
  gtk_stack_set_visible_child_name (self->stack, "error");
}

HectoEventPlace
hecto_event_view_get_place (HectoEventView *self)
{
  return self->place;
}

void
hecto_event_view_go_to (HectoEventView *self, HectoEventPlace place)
{
  move_cursor (self, place);
  locate (self, place);
}

const HectoEventLine *
hecto_event_view_get_current_line (HectoEventView *self)
{
  return find_line (self, hecto_long_list_get_current (self->rows));
}

graphene_point_t
hecto_event_view_locate_current_row (HectoEventView *self)
{
  return GRAPHENE_POINT_INIT (gtk_widget_get_width (GTK_WIDGET (self)) / 4.0f,
                              hecto_long_list_get_current_bottom (self->rows));
}
