#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-name.h"
#include "app/hecto-malloc-tuning.h"
#include "app/hecto-recent-files.h"
#include "app/window/hecto-window-private.h"
#include "eventlog/input/hecto-input.h"

#define PROGRESS_INTERVAL_MS 100

static void
check_for_change (HectoWindow *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);

  if (self->is_stale || !hecto_trace_is_stale (trace))
    return;

  self->is_stale = TRUE;
  hecto_window_refresh (self);
}

static void
watch_file (HectoWindow *self)
{
  /* Some files, such as the sample, cannot be watched. Reload works all the same. */
  self->monitor =
      g_file_monitor_file (hecto_input_get_file (self->input), G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor == NULL)
    return;

  g_signal_connect_object (self->monitor, "changed", G_CALLBACK (check_for_change), self,
                           G_CONNECT_SWAPPED);

  /* It may have been written while it loaded. */
  check_for_change (self);
}

void
hecto_window_forget_file (HectoWindow *self)
{
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);

  g_clear_object (&self->monitor);
  g_clear_object (&self->live_trace);
  g_clear_object (&self->input);
  g_clear_error (&self->error);
  self->is_stale = FALSE;
}

void
hecto_window_cancel_load (HectoWindow *self)
{
  g_cancellable_cancel (self->load_cancellable);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_object (&self->load_cancellable);
  g_clear_object (&self->loader);
  g_clear_object (&self->loading_live_trace);
  g_clear_object (&self->loading_input);
}

static gboolean
is_showing (HectoWindow *self, HectoInput *input)
{
  return hecto_session_get_trace (self->session) != NULL && hecto_input_equal (self->input, input);
}

/* A baseline that came before the first log was meant for it. */
static void
open_trace (HectoWindow *self, HectoTrace *trace)
{
  if (hecto_session_get_trace (self->session) != NULL)
    hecto_window_forget_comparison (self);
  hecto_session_open_trace (self->session, trace);
}

/* @live_trace is where the trace came from, or NULL. */
static void
show_trace (HectoWindow *self, HectoInput *input, HectoTrace *trace, HectoLiveTrace *live_trace,
            gboolean is_reload)
{
  hecto_window_forget_file (self);
  self->input = g_object_ref (input);
  g_set_object (&self->live_trace, live_trace);
  self->is_stream = live_trace != NULL && hecto_input_is_stream (input);

  if (is_reload)
    hecto_session_update_trace (self->session, trace);
  else
    open_trace (self, trace);

  hecto_window_refresh (self);
  if (!is_reload || gtk_window_get_focus (GTK_WINDOW (self)) == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->timeline));

  hecto_recent_files_add (input);
  if (live_trace == NULL)
    watch_file (self);
}

void
hecto_window_show_trace (HectoWindow *self, HectoTrace *trace)
{
  show_trace (self, hecto_trace_get_input (trace), trace, NULL, FALSE);
}

static void
accept_trace (HectoWindow *self, HectoInput *input, HectoTrace *trace, HectoLiveTrace *live_trace)
{
  gboolean is_reload = is_showing (self, input);

  if (is_reload)
    hecto_window_offer_previous_run (self, trace);
  show_trace (self, input, trace, live_trace, is_reload);
}

/* A failed reload keeps the earlier run and the view of it: the program that is rewriting the
 * file may only need another moment. */
static void
accept_error (HectoWindow *self, HectoInput *input, const GError *error)
{
  if (!is_showing (self, input))
    {
      hecto_window_forget_file (self);
      self->input = g_object_ref (input);
      open_trace (self, NULL);
    }

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    hecto_recent_files_remove (input);

  /* What a stream brought is nowhere else. */
  if (!self->is_stream)
    g_clear_object (&self->live_trace);

  g_clear_error (&self->error);
  self->error = g_error_copy (error);
  hecto_window_refresh (self);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoTrace) trace = hecto_loader_load_finish (HECTO_LOADER (source), result, &error);
  g_autoptr (HectoInput) input = NULL;
  HectoWindow *self = user_data;

  /* The window may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  input = g_steal_pointer (&self->loading_input);
  g_clear_object (&self->load_cancellable);
  hecto_window_cancel_load (self);

  if (trace == NULL)
    {
      accept_error (self, input, error);
      return;
    }

  hecto_malloc_trim_after (trace);
  accept_trace (self, input, trace, NULL);
}

static void
live_trace_changed_cb (HectoWindow *self, HectoLiveTraceChange change, HectoLiveTrace *live_trace)
{
  g_autoptr (HectoInput) input = NULL;

  if (live_trace == self->live_trace)
    hecto_window_take_update (self, change);
  else if (change == HECTO_LIVE_TRACE_FIRST
           || hecto_live_trace_get_state (live_trace) == HECTO_FOLLOW_FAILED)
    {
      /* The emission keeps the feed alive. */
      input = g_steal_pointer (&self->loading_input);
      hecto_window_cancel_load (self);

      if (change == HECTO_LIVE_TRACE_FIRST)
        accept_trace (self, input, hecto_live_trace_get_trace (live_trace), live_trace);
      else
        accept_error (self, input,
                      hecto_follower_get_error (hecto_live_trace_get_follower (live_trace)));
    }
}

static void
show_progress (HectoWindow *self, double fraction, gboolean is_waiting)
{
  adw_status_page_set_title (self->loading_page,
                             is_waiting ? _ ("Waiting for the Program…") : _ ("Reading the Log…"));
  adw_status_page_set_description (
      self->loading_page,
      is_waiting ? _ ("GHC writes events when a buffer of 2 MiB is full, and at exit. From GHC "
                      "9.2, a program can write them sooner by calling flushEventLog.")
                 : NULL);

  /* The size of compressed input is not known until it ends. */
  if (is_waiting || fraction == 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);
}

static gboolean
report_progress_cb (gpointer user_data)
{
  HectoWindow *self = user_data;
  HectoFollower *follower = self->loading_live_trace != NULL
                                ? hecto_live_trace_get_follower (self->loading_live_trace)
                                : NULL;
  double fraction =
      hecto_progress_get_fraction (follower != NULL ? hecto_follower_get_progress (follower)
                                                    : hecto_loader_get_progress (self->loader));

  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->loading_page));
  show_progress (
      self, fraction,
      follower != NULL
          && (fraction == 0 || fraction == 1 || hecto_follower_get_trace (follower) != NULL));
  return G_SOURCE_CONTINUE;
}

static void
begin_load (HectoWindow *self, HectoInput *input, gboolean follows)
{
  /* It may be the very file that cancelling lets go of. */
  g_object_ref (input);
  hecto_window_cancel_load (self);

  self->loading_input = input;
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, report_progress_cb, self);

  if (follows)
    {
      self->loading_live_trace = hecto_live_trace_new (input, self->session);
      g_signal_connect_object (self->loading_live_trace, "changed",
                               G_CALLBACK (live_trace_changed_cb), self, G_CONNECT_SWAPPED);
    }
  else
    {
      self->loader = hecto_loader_new (input);
      self->load_cancellable = g_cancellable_new ();
      hecto_loader_load_async (self->loader, self->load_cancellable, loaded_cb, self);
    }

  show_progress (self, 0, follows);
  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  hecto_window_refresh (self);
}

static gboolean
is_following (HectoWindow *self, HectoInput *input)
{
  HectoLiveTrace *live_trace =
      self->loading_input != NULL ? self->loading_live_trace : self->live_trace;

  return live_trace != NULL && hecto_input_equal (hecto_window_get_input (self), input);
}

gboolean
hecto_window_is_reading_stream (HectoWindow *self, HectoInput *input)
{
  if (self->live_trace == NULL || !self->is_stream || !hecto_input_equal (self->input, input))
    return FALSE;

  HectoFollowState state =
      hecto_follower_get_state (hecto_live_trace_get_follower (self->live_trace));

  return state != HECTO_FOLLOW_FAILED
         && (state != HECTO_FOLLOW_ENDED || !hecto_input_is_socket (input));
}

void
hecto_window_follow (HectoWindow *self, HectoInput *input)
{
  g_return_if_fail (HECTO_IS_WINDOW (self));
  g_return_if_fail (HECTO_IS_INPUT (input));

  if (!hecto_window_is_reading_stream (self, input)
      && !(self->loading_live_trace != NULL && is_following (self, input)))
    begin_load (self, input, TRUE);
}

void
hecto_window_load (HectoWindow *self, HectoInput *input)
{
  if (hecto_input_is_stream (input))
    hecto_window_follow (self, input);
  else
    begin_load (self, input, FALSE);
}

void
hecto_window_open (HectoWindow *self, HectoInput *input)
{
  g_return_if_fail (HECTO_IS_WINDOW (self));
  g_return_if_fail (HECTO_IS_INPUT (input));

  if (is_following (self, input))
    hecto_window_follow (self, input);
  else
    hecto_window_load (self, input);
}

void
hecto_window_open_all (HectoWindow *self, GListModel *files)
{
  g_return_if_fail (HECTO_IS_WINDOW (self));

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
      HectoWindow *window =
          i == 0 ? self : hecto_window_new (gtk_window_get_application (GTK_WINDOW (self)));

      hecto_window_open (window, input);
      gtk_window_present (GTK_WINDOW (window));
    }
}
