/* The window's actions that run a program, and show and compare its logs. */

#include <unistd.h>

#include "app/record/hecto-run-dialog.h"
#include "app/record/hecto-tune-window.h"
#include "app/window/hecto-window-private.h"

static HectoTrace *
get_trace (HectoWindow *self)
{
  return hecto_window_is_ready (self) ? hecto_session_get_trace (self->session) : NULL;
}

static void
refresh_actions (HectoWindow *self)
{
  gboolean is_running = hecto_run_panel_is_running (self->run_panel);
  gboolean has_request = hecto_run_panel_get_request (self->run_panel) != NULL;

  hecto_window_enable (self, "run-program", !is_running);
  hecto_window_enable (self, "stop-program", is_running);
  hecto_window_enable (self, "run-again", !is_running && has_request);
  hecto_window_enable (self, "try-flags", !is_running && get_trace (self) != NULL);
  hecto_window_enable (self, "record-for", !is_running && get_trace (self) != NULL);
}

static void
run (GtkWindow *window, HectoRunRequest *request)
{
  HectoWindow *self = HECTO_WINDOW (window);

  if (request->tunes)
    hecto_tune_window_present (window, request);
  else if (!hecto_run_panel_is_running (self->run_panel))
    hecto_run_panel_start (self->run_panel, request);
  else
    hecto_run_request_free (request);

  refresh_actions (self);
}

void
hecto_window_run_command (HectoWindow *self, const char *const *command, HectoQuestion question)
{
  g_autofree char *folder = g_get_current_dir ();
  HectoRunRequest *request = hecto_run_request_new (command, folder, question);

  /* A process group in the background would be suspended for reading the terminal. */
  request->keeps_input = !isatty (STDIN_FILENO);
  run (GTK_WINDOW (self), request);
}

/* Requests */

/* Whether the log on show comes from a command that the user gave in this window. */
static gboolean
shows_own_run (HectoWindow *self)
{
  HectoInput *log = hecto_run_panel_get_log (self->run_panel);

  return log != NULL && get_trace (self) != NULL
         && hecto_input_equal (log, hecto_trace_get_input (get_trace (self)));
}

static HectoRunRequest *
copy_last_request (HectoWindow *self)
{
  const HectoRunRequest *last = hecto_run_panel_get_request (self->run_panel);
  g_autofree char *folder = g_get_current_dir ();

  return last != NULL
             ? hecto_run_request_new ((const char *const *) last->command, last->folder,
                                      last->question)
             : hecto_run_request_new ((const char *[]){ NULL }, folder, HECTO_QUESTION_THREADS);
}

static void
set_baseline (HectoRunRequest *request, HectoTrace *trace)
{
  request->expected = hecto_range_length (hecto_trace_get_event_span (trace));
  if (!hecto_input_is_stream (hecto_trace_get_input (trace)))
    request->baseline = g_object_ref (hecto_trace_get_input (trace));
}

static void
run_program_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_run_dialog_present (self, copy_last_request (self), run);
}

static void
run_again_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoRunRequest *request = copy_last_request (self);

  if (shows_own_run (self))
    set_baseline (request, get_trace (self));
  run (self, request);
}

/* Runs the program on show with other flags, or for another question. A log is someone else's data,
 * so a command that comes from one is shown first. */
static void
vary_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *text = g_variant_get_string (parameter, NULL);
  g_autoptr (HectoRunRequest) request = shows_own_run (self)
                                            ? copy_last_request (self)
                                            : hecto_run_request_new_from_trace (get_trace (self));

  set_baseline (request, get_trace (self));
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "try-flags"))
    hecto_run_request_add_flags (request, text);
  else if (hecto_question_from_name (text, &request->question))
    g_clear_object (&request->baseline);
  else
    return;

  if (shows_own_run (self))
    run (self, g_steal_pointer (&request));
  else
    hecto_run_dialog_present (self, g_steal_pointer (&request), run);
}

static void
stop_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_run_panel_stop (HECTO_WINDOW (self)->run_panel);
}

/* Showing the run */

static void
started_cb (HectoWindow *self, HectoInput *log)
{
  hecto_session_controller_set_baseline (self->controller, NULL);
  hecto_load_controller_follow (hecto_window_get_log (self), log);
}

/* The user may have opened another log meanwhile, which then stays. */
static void
ended_cb (HectoWindow *self, HectoInput *log)
{
  HectoLoadController *load = hecto_window_get_log (self);
  HectoInput *shown = hecto_load_controller_get_input (load);
  HectoInput *baseline = hecto_run_panel_get_request (self->run_panel)->baseline;

  refresh_actions (self);
  if (log == NULL && hecto_load_controller_get_status (load) == HECTO_LOAD_LOADING)
    hecto_load_controller_cancel (load);
  if (log == NULL || shown == NULL || !hecto_input_equal (shown, log))
    return;

  if (baseline != NULL)
    hecto_session_controller_read_pair (self->controller, baseline, log);
  else
    hecto_load_controller_read (load, log);
  g_action_group_change_action_state (
      G_ACTION_GROUP (self), "details-page",
      g_variant_new_string (baseline != NULL ? "summary" : "findings"));
}

void
hecto_window_add_record_actions (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "run-program", run_program_cb }, { "run-again", run_again_cb },  { "stop-program", stop_cb },
    { "try-flags", vary_cb, "s" },     { "record-for", vary_cb, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  hecto_window_watch (self, self->run_panel, "started", G_CALLBACK (started_cb));
  hecto_window_watch (self, self->run_panel, "ended", G_CALLBACK (ended_cb));
  hecto_window_watch (self, hecto_window_get_log (self), "notify::status",
                      G_CALLBACK (refresh_actions));
  refresh_actions (self);
}
