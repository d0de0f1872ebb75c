/* The commands and the signs of a window that follows its log. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-name.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-connect-dialog.h"
#include "app/window/hecto-window-private.h"
#include "eventlog/input/hecto-input.h"

static void
take_growth (HectoWindow *self, HectoTrace *trace)
{
  if (hecto_trace_get_n_restarts (trace)
      > hecto_trace_get_n_restarts (hecto_session_get_trace (self->session)))
    hecto_toast (self->toasts, _ ("The program has restarted its log"));

  hecto_session_grow_trace (self->session, trace);
}

/* The choices and the search stay, but times in one run mean nothing in the next. */
static void
take_rerun (HectoWindow *self, HectoTrace *trace)
{
  if (!hecto_window_offer_previous_run (self, trace))
    hecto_toast (self->toasts, _ ("The program was run again"));

  hecto_session_clear (self->session);
  hecto_session_set_visible_range (self->session, HECTO_RANGE_ALL);
  hecto_session_update_trace (self->session, trace);
}

void
hecto_window_take_update (HectoWindow *self, HectoLiveTraceChange change)
{
  if (change == HECTO_LIVE_TRACE_GROWN)
    take_growth (self, hecto_live_trace_get_trace (self->live_trace));
  else if (change == HECTO_LIVE_TRACE_RERUN)
    take_rerun (self, hecto_live_trace_get_trace (self->live_trace));

  hecto_window_refresh (self);
}

static HectoLiveState
get_live_state (HectoWindow *self)
{
  static const HectoLiveState states[] = {
    [HECTO_FOLLOW_WAITING] = HECTO_LIVE_WAITING,
    [HECTO_FOLLOW_FOLLOWING] = HECTO_LIVE_LIVE,
    [HECTO_FOLLOW_ENDED] = HECTO_LIVE_ENDED,
    [HECTO_FOLLOW_FAILED] = HECTO_LIVE_FAILED,
  };

  if (self->loading_input != NULL)
    return self->loading_live_trace != NULL ? HECTO_LIVE_WAITING : HECTO_LIVE_OFF;
  if (self->live_trace == NULL)
    return HECTO_LIVE_OFF;

  return hecto_live_trace_is_paused (self->live_trace)
             ? HECTO_LIVE_PAUSED
             : states[hecto_live_trace_get_state (self->live_trace)];
}

static gboolean
is_on (HectoLiveState state)
{
  return state != HECTO_LIVE_OFF && state != HECTO_LIVE_PAUSED;
}

static void
set_follow_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoWindow *self = user_data;
  gboolean wanted = g_variant_get_boolean (state);

  if (hecto_window_get_input (self) == NULL || wanted == is_on (get_live_state (self)))
    return;

  if (self->loading_input == NULL && self->live_trace != NULL && self->is_stream)
    {
      hecto_live_trace_set_paused (self->live_trace, !wanted);
      hecto_window_refresh (self);
    }
  else if (wanted)
    hecto_window_follow (self, hecto_window_get_input (self));
  else
    hecto_window_load (self, hecto_window_get_input (self));
}

static void
connect_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_connect_dialog_present (self);
}

void
hecto_window_refresh_follow (HectoWindow *self)
{
  HectoInput *input = hecto_window_get_input (self);
  HectoLiveState state = get_live_state (self);
  gboolean is_ready = hecto_window_get_status (self) == HECTO_WINDOW_READY;
  gboolean has_stream = is_ready && self->live_trace != NULL && self->is_stream;
  gboolean can_follow = input != NULL && !hecto_input_is_bundled (input);

  hecto_window_publish (self, "follow", g_variant_new_boolean (is_on (state)));
  hecto_window_publish (self, "follow-state",
                        g_variant_new_string (hecto_live_state_get_name (state)));
  hecto_window_enable (self, "follow", can_follow);
  hecto_window_enable (self, "reload",
                       input != NULL && hecto_input_get_kind (input) != HECTO_INPUT_STDIN
                           && !hecto_window_is_reading_stream (self, input));
  hecto_window_enable (self, "save-stream", has_stream);
  hecto_window_enable (self, "save-stream-to", has_stream);

  gtk_widget_set_visible (GTK_WIDGET (self->live_button), can_follow);
  hecto_live_button_show (self->live_button, state,
                          state == HECTO_LIVE_LIVE && !hecto_session_keeps_to_end (self->session));
}

void
hecto_window_init_follow (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "follow", NULL, NULL, "false", set_follow_cb },
    { "follow-state", NULL, NULL, "'off'", hecto_window_keep_state },
    { "connect", connect_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "notify::keeps-to-end",
                           G_CALLBACK (hecto_window_refresh_follow), self, G_CONNECT_SWAPPED);
}
