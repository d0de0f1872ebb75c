/* The window's actions and toasts for choosing a baseline, the run that the log is compared
 * with. The HectoSessionController does the work. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-chooser.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-actions.h"

/* A baseline that is still loading after this many "progress" signals gets a toast. */
#define SLOW_LOAD_TICKS 4
#define OFFER_SECONDS 10

/* The key of the toast about comparing, of which there is one at a time. */
static const char compare_offer;

static void
file_chosen_cb (GtkWindow *window, GListModel *files)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  g_autoptr (HectoInput) input = file != NULL ? hecto_input_new_for_file (file) : NULL;

  if (input != NULL)
    hecto_session_controller_load_baseline (hecto_window_get_controller (HECTO_WINDOW (window)),
                                            input);
}

static void
compare_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_choose_baseline (self, hecto_load_controller_get_input (hecto_window_get_log (self)),
                         file_chosen_cb);
}

static void
compare_with_cb (GSimpleAction *action, GVariant *location, gpointer self)
{
  g_autoptr (HectoInput) input =
      hecto_input_new_for_location (g_variant_get_string (location, NULL));

  hecto_session_controller_load_baseline (hecto_window_get_controller (self), input);
}

static void
compare_with_previous_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoSessionController *controller = hecto_window_get_controller (self);

  hecto_session_controller_set_baseline (controller,
                                         hecto_session_controller_get_previous_run (controller));
}

static void
cancel_comparing_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_controller_cancel_baseline (hecto_window_get_controller (self));
}

static void
stop_comparing_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_controller_set_baseline (hecto_window_get_controller (self), NULL);
}

static void
swap_runs_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_controller_swap (hecto_window_get_controller (self));
}

static void
align_at_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  HectoSession *session = hecto_window_get_session (self);
  const char *marker = g_variant_get_string (state, NULL);

  hecto_session_compare (session, hecto_session_get_baseline (session),
                         marker[0] != '\0' ? marker : NULL);
}

static void
refresh_actions (HectoWindow *self)
{
  HectoSessionController *controller = hecto_window_get_controller (self);
  HectoTrace *previous_run = hecto_session_controller_get_previous_run (controller);
  gboolean is_ready = hecto_window_is_ready (self);
  HectoTrace *baseline = hecto_session_describe_baseline (hecto_window_get_session (self)).trace;
  const char *marker = hecto_session_get_aligned_at (hecto_window_get_session (self));
  g_autofree char *location = baseline != NULL
                                  ? hecto_input_dup_location (hecto_trace_get_input (baseline))
                                  : g_strdup ("");

  hecto_window_enable (self, "compare", is_ready);
  hecto_window_enable (self, "compare-with", is_ready);
  hecto_window_enable (self, "compare-with-previous",
                       is_ready && previous_run != NULL && previous_run != baseline);
  hecto_window_enable (self, "stop-comparing", baseline != NULL);
  hecto_window_enable (self, "align-at", baseline != NULL);
  hecto_window_enable (self, "swap-runs", hecto_session_controller_can_swap (controller));

  hecto_window_set_action_state (self, "align-at",
                                 g_variant_new_string (marker != NULL ? marker : ""));
  hecto_window_set_action_state (self, "compared-with",
                                 g_variant_new_take_string (g_utf8_make_valid (location, -1)));
}

static void
baseline_progress_cb (HectoWindow *self, HectoLoadController *load)
{
  if (hecto_load_controller_get_progress (load).n_ticks == SLOW_LOAD_TICKS)
    hecto_toast_offer (hecto_window_get_toasts (self), &compare_offer,
                       _ ("Reading the log to compare with…"),
                       (HectoOffer){ _ ("_Cancel"), "win.cancel-comparing" });
}

static void
baseline_chosen_cb (HectoWindow *self)
{
  hecto_toast_withdraw (hecto_window_get_toasts (self), &compare_offer);
}

static void
baseline_failed_cb (HectoWindow *self, const char *message)
{
  hecto_toast (hecto_window_get_toasts (self), "%s", message);
}

static void
rerun_cb (HectoWindow *self, gboolean differs)
{
  const char *text = _ ("The program was run again");

  if (differs)
    hecto_toast_offer (
        hecto_window_get_toasts (self), &compare_offer, text,
        (HectoOffer){ _ ("_Compare"), "win.compare-with-previous", .seconds = OFFER_SECONDS });
  else
    hecto_toast (hecto_window_get_toasts (self), "%s", text);
}

void
hecto_window_add_compare_actions (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "compare", compare_cb },
    { "compare-with", compare_with_cb, "s" },
    { "compare-with-previous", compare_with_previous_cb },
    { "cancel-comparing", cancel_comparing_cb },
    { "stop-comparing", stop_comparing_cb },
    { "swap-runs", swap_runs_cb },
    { "align-at", NULL, "s", "''", align_at_cb },
    { "compared-with", NULL, NULL, "''", hecto_window_read_only_cb },
  };
  HectoSessionController *controller = hecto_window_get_controller (self);
  HectoSession *session = hecto_window_get_session (self);
  GCallback refresh = G_CALLBACK (refresh_actions);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  hecto_window_watch (self, session, "notify::trace", refresh);
  hecto_window_watch (self, session, "notify::baseline", refresh);
  hecto_window_watch (self, session, "notify::aligned-at", refresh);
  hecto_window_watch (self, hecto_window_get_log (self), "notify", refresh);
  refresh_actions (self);

  hecto_window_watch (self, controller, "rerun", G_CALLBACK (rerun_cb));
  hecto_window_watch (self, controller, "baseline-chosen", G_CALLBACK (baseline_chosen_cb));
  hecto_window_watch (self, controller, "baseline-failed", G_CALLBACK (baseline_failed_cb));
  hecto_window_watch (self, hecto_session_controller_get_baseline_load (controller), "progress",
                      G_CALLBACK (baseline_progress_cb));
}
