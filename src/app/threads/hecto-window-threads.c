/* The commands that choose a thread, and those that work on the chosen one. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/threads/hecto-waits.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-actions.h"
#include "render/capabilities/hecto-spans.h"
#include "render/threads/hecto-thread-tracks.h"
#include "render/timeline/hecto-track.h"

static HectoViewOptions *
view_options_of (HectoWindow *self)
{
  return hecto_session_get_view_options (hecto_window_get_session (self));
}

static HectoThreadId
get_chosen (HectoWindow *self)
{
  return view_options_of (self)->chosen_thread;
}

/* Returns NULL unless the pass over the threads has run. */
static const HectoThreadIndex *
get_thread_index (HectoWindow *self)
{
  return hecto_window_is_ready (self)
             ? hecto_thread_index_peek (hecto_session_get_trace (hecto_window_get_session (self)))
             : NULL;
}

static HectoTime
get_focus_time (HectoWindow *self)
{
  HectoRange visible = hecto_session_get_visible_range (hecto_window_get_session (self));
  HectoTime focus_time = hecto_session_get_focus_time (hecto_window_get_session (self));

  return focus_time != HECTO_NO_FOCUS_TIME ? focus_time : hecto_range_middle (visible);
}

static void
reveal_lanes (HectoWindow *self)
{
  hecto_session_reveal_group (hecto_window_get_session (self), hecto_group_threads.id);
}

static void
retry_cb (GAction *action, HectoSession *session)
{
  if (hecto_thread_index_peek (hecto_session_get_trace (session)) == NULL)
    return;

  for (guint n = g_signal_handlers_disconnect_by_func (session, retry_cb, action); n > 0; n--)
    g_action_activate (action, NULL);
}

/* Returns the thread index if it is ready. Otherwise this shows the threads' lanes, which starts
 * their pass, and activates @action again when that is done. */
static const HectoThreadIndex *
await_thread_index (HectoWindow *self, GSimpleAction *action)
{
  const HectoThreadIndex *thread_index = get_thread_index (self);

  reveal_lanes (self);
  if (thread_index == NULL)
    g_signal_connect_object (hecto_window_get_session (self), "prepared", G_CALLBACK (retry_cb),
                             action, G_CONNECT_SWAPPED);

  return thread_index;
}

/* Each use goes on to the next capability. */
static void
choose_running_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoTrace *trace = hecto_session_get_trace (hecto_window_get_session (self));
  guint n_caps = hecto_trace_get_n_caps (trace);
  HectoThreadId chosen = get_chosen (self);
  HectoTime focus_time = get_focus_time (self);
  guint first = 0;

  for (guint cap = 0; chosen != HECTO_NO_THREAD && cap < n_caps; cap++)
    if (hecto_trace_find_runner (trace, (HectoCap) cap, focus_time) == chosen)
      first = cap + 1;

  for (guint i = first; i < first + n_caps; i++)
    {
      HectoThreadId thread = hecto_trace_find_runner (trace, (HectoCap) (i % n_caps), focus_time);

      if (thread != HECTO_NO_THREAD)
        {
          hecto_view_options_set_thread (view_options_of (self), thread);
          return;
        }
    }

  hecto_toast (hecto_window_get_toasts (self), "%s", _ ("No thread runs at this time"));
}

static void
step (HectoWindow *self, GSimpleAction *action, gboolean forward)
{
  const HectoThreadIndex *thread_index = await_thread_index (self, action);

  if (thread_index != NULL)
    hecto_view_options_set_thread (
        view_options_of (self),
        hecto_thread_tracks_step (thread_index,
                                  hecto_session_get_visible_range (hecto_window_get_session (self)),
                                  get_chosen (self), forward));
}

static void
next_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step (self, action, TRUE);
}

static void
previous_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  step (self, action, FALSE);
}

static void
pin_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_view_options_toggle_id (view_options_of (self), "pinned-threads", get_chosen (self));
  reveal_lanes (self);
}

static void
reveal_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_signal_emit_by_name (hecto_window_get_session (self), "group-wanted", hecto_group_threads.id);
}

static void
open_family_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const HectoThreadIndex *thread_index = await_thread_index (self, action);
  const HectoFamily *family = thread_index != NULL
                                  ? hecto_thread_index_find_family (thread_index, get_chosen (self))
                                  : NULL;

  if (family != NULL)
    hecto_thread_tracks_toggle_family (family, view_options_of (self));
}

/* The cursor goes to the last instant of the wait, so the next use finds an earlier one. */
static void
follow_wait_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoTrace *trace = hecto_session_get_trace (hecto_window_get_session (self));
  g_autofree char *name = hecto_dup_thread_name (trace, get_chosen (self));
  HectoWait wait;
  HectoTime end;

  if (await_thread_index (self, action) == NULL)
    return;

  if (!hecto_wait_find (trace, get_chosen (self), get_focus_time (self), &wait))
    {
      /* Translators: %s names a thread */
      hecto_toast (hecto_window_get_toasts (self), _ ("%s had not been blocked by this time"),
                   name);
      return;
    }

  end = wait.state_span.range.to - 1;
  hecto_session_go_to (hecto_window_get_session (self), (HectoRange){ end, end });
  if (hecto_wait_get_awaited (&wait) != HECTO_NO_THREAD)
    hecto_view_options_set_thread (view_options_of (self), hecto_wait_get_awaited (&wait));
  else
    hecto_toast (hecto_window_get_toasts (self), "%s",
                 _ ("The log names no thread that ended this wait"));
}

static void
filter_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_event_sidebar_toggle_thread (hecto_window_show_events (self), get_chosen (self));
}

/* These are enabled for a log that records threads. */
static const GActionEntry choosing_actions[] = {
  { "choose-running-thread", choose_running_cb },
  { "next-thread", next_cb },
  { "previous-thread", previous_cb },
};

/* Enabled while one of the log's threads is chosen. */
static const GActionEntry chosen_actions[] = {
  { "follow-wait", follow_wait_cb }, { "pin-thread", pin_cb },
  { "open-family", open_family_cb }, { "filter-by-thread", filter_cb },
  { "reveal-thread", reveal_cb },
};

static void
refresh_actions (HectoWindow *self)
{
  const HectoThreadIndex *thread_index = get_thread_index (self);
  gboolean has_threads =
      hecto_window_is_ready (self)
      && hecto_thread_index_is_recorded (hecto_session_get_trace (hecto_window_get_session (self)));

  hecto_window_enable_all (self, choosing_actions, G_N_ELEMENTS (choosing_actions), has_threads);
  hecto_window_enable_all (
      self, chosen_actions, G_N_ELEMENTS (chosen_actions),
      has_threads && get_chosen (self) != HECTO_NO_THREAD
          && (thread_index == NULL
              || hecto_thread_index_find_family (thread_index, get_chosen (self)) != NULL));
}

void
hecto_window_add_thread_actions (HectoWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  GCallback refresh = G_CALLBACK (refresh_actions);

  g_action_map_add_action_entries (map, choosing_actions, G_N_ELEMENTS (choosing_actions), self);
  g_action_map_add_action_entries (map, chosen_actions, G_N_ELEMENTS (chosen_actions), self);
  hecto_window_watch (self, hecto_window_get_log (self), "notify::status", refresh);
  hecto_window_watch (self, hecto_window_get_session (self), "prepared", refresh);
  hecto_window_watch (self, hecto_window_get_session (self), "notify::trace", refresh);
  hecto_window_watch (self, view_options_of (self), "notify::chosen-thread", refresh);
  refresh_actions (self);
}
