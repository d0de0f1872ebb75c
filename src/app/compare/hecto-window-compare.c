/* The commands that choose the run to compare with. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-chooser.h"
#include "app/export/hecto-file-name.h"
#include "app/hecto-malloc-tuning.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-private.h"

#define PATIENCE_MS 400
#define OFFER_SECONDS 10

/* The key of the toast about comparing, of which there is one at a time. */
static const char compare_offer;

void
hecto_window_cancel_baseline (HectoWindow *self)
{
  g_cancellable_cancel (self->baseline_cancellable);
  g_clear_object (&self->baseline_cancellable);
  g_clear_handle_id (&self->baseline_source, g_source_remove);
}

/* Whatever was being loaded or offered no longer counts. */
static void
set_baseline (HectoWindow *self, HectoTrace *baseline)
{
  hecto_toast_withdraw (self->toasts, &compare_offer);
  hecto_window_cancel_baseline (self);
  hecto_session_set_baseline (self->session, baseline);
  hecto_window_refresh_compare (self);
}

static void
keep_baseline (HectoWindow *self)
{
  set_baseline (self, hecto_session_get_baseline (self->session));
}

static void
refuse (HectoWindow *self, HectoInput *input, const char *cause)
{
  g_autofree char *name = hecto_input_dup_title (input);

  keep_baseline (self);
  /* Translators: the name of a file, and a sentence that gives the cause. */
  hecto_toast (self->toasts, _ ("Could not compare with “%s”. %s"), name, cause);
}

typedef struct
{
  HectoWindow *window; /* may be gone if the load was cancelled */
  HectoInput *input;
} Load;

static void
baseline_loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Load *load = user_data;
  g_autoptr (HectoInput) input = load->input;
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoTrace) trace = hecto_loader_load_finish (HECTO_LOADER (source), result, &error);

  if (trace != NULL)
    {
      hecto_malloc_trim_after (trace);
      set_baseline (load->window, trace);
    }
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    refuse (load->window, input, error->message);
}

static void
load_is_slow_cb (gpointer user_data)
{
  HectoWindow *self = user_data;

  self->baseline_source = 0;
  hecto_toast_offer (self->toasts, &compare_offer, _ ("Reading the log to compare with…"),
                     (HectoOffer){ _ ("_Cancel"), "win.cancel-comparing" });
}

void
hecto_window_compare_with (HectoWindow *self, HectoInput *input)
{
  g_return_if_fail (HECTO_IS_WINDOW (self));
  g_return_if_fail (HECTO_IS_INPUT (input));

  if (hecto_input_get_kind (input) != HECTO_INPUT_FILE)
    {
      refuse (self, input, _ ("Save the stream as a file first."));
      return;
    }

  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  Load load = { self, g_object_ref (input) };

  keep_baseline (self);
  self->baseline_cancellable = g_cancellable_new ();
  self->baseline_source = g_timeout_add_once (PATIENCE_MS, load_is_slow_cb, self);
  hecto_loader_load_async (loader, self->baseline_cancellable, baseline_loaded_cb,
                           g_memdup2 (&load, sizeof load));
}

void
hecto_window_forget_comparison (HectoWindow *self)
{
  g_clear_object (&self->previous_run);
  set_baseline (self, NULL);
}

gboolean
hecto_window_offer_previous_run (HectoWindow *self, HectoTrace *next)
{
  HectoTrace *shown = hecto_session_get_trace (self->session);

  /* A log that has only grown is the same run. */
  if (g_str_equal (hecto_trace_get_fingerprint (shown), hecto_trace_get_fingerprint (next)))
    return FALSE;

  g_set_object (&self->previous_run, shown);
  hecto_toast_offer (
      self->toasts, &compare_offer, _ ("The program was run again"),
      (HectoOffer){ _ ("_Compare"), "win.compare-with-previous", .seconds = OFFER_SECONDS });
  return TRUE;
}

static void
file_chosen_cb (GtkWindow *window, GListModel *files)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);
  g_autoptr (HectoInput) input = file != NULL ? hecto_input_new_for_file (file) : NULL;

  if (input != NULL)
    hecto_window_compare_with (HECTO_WINDOW (window), input);
}

static void
compare_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_choose_baseline (self, hecto_window_get_input (self), file_chosen_cb);
}

static void
compare_with_cb (GSimpleAction *action, GVariant *location, gpointer self)
{
  g_autoptr (HectoInput) input =
      hecto_input_new_for_location (g_variant_get_string (location, NULL));

  hecto_window_compare_with (self, input);
}

static void
compare_with_previous_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_baseline (self, HECTO_WINDOW (self)->previous_run);
}

static void
cancel_comparing_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  keep_baseline (self);
}

static void
stop_comparing_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_baseline (self, NULL);
}

static void
swap_runs_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoWindow *self = user_data;
  HectoPair view =
      hecto_session_get_pair (self->session, hecto_session_get_visible_range (self->session));
  g_autoptr (HectoTrace) before = g_object_ref (view.traces[HECTO_BEFORE]);
  g_autoptr (HectoTrace) after = g_object_ref (view.traces[HECTO_AFTER]);
  g_autofree char *marker = g_strdup (hecto_session_get_aligned_at (self->session));

  hecto_window_show_trace (self, before);
  hecto_session_compare (self->session, after, marker);
  hecto_session_set_visible_range (self->session, view.ranges[HECTO_BEFORE]);
}

static void
align_at_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoSession *session = HECTO_WINDOW (user_data)->session;
  const char *marker = g_variant_get_string (state, NULL);

  hecto_session_compare (session, hecto_session_get_baseline (session),
                         marker[0] != '\0' ? marker : NULL);
}

void
hecto_window_refresh_compare (HectoWindow *self)
{
  gboolean is_ready = hecto_window_get_status (self) == HECTO_WINDOW_READY;
  HectoTrace *baseline = hecto_session_describe_baseline (self->session).trace;
  const char *marker = hecto_session_get_aligned_at (self->session);
  g_autofree char *location = baseline != NULL
                                  ? hecto_input_dup_location (hecto_trace_get_input (baseline))
                                  : g_strdup ("");

  hecto_window_enable (self, "compare", is_ready);
  hecto_window_enable (self, "compare-with", is_ready);
  hecto_window_enable (self, "compare-with-previous",
                       is_ready && self->previous_run != NULL && self->previous_run != baseline);
  hecto_window_enable (self, "stop-comparing", baseline != NULL);
  hecto_window_enable (self, "align-at", baseline != NULL);

  /* Only the run after can be followed. */
  hecto_window_enable (self, "swap-runs", is_ready && baseline != NULL && self->live_trace == NULL);

  hecto_window_publish (self, "align-at", g_variant_new_string (marker != NULL ? marker : ""));
  hecto_window_publish (self, "compared-with",
                        g_variant_new_take_string (g_utf8_make_valid (location, -1)));
}

void
hecto_window_init_compare (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "compare", compare_cb },
    { "compare-with", compare_with_cb, "s" },
    { "compare-with-previous", compare_with_previous_cb },
    { "cancel-comparing", cancel_comparing_cb },
    { "stop-comparing", stop_comparing_cb },
    { "swap-runs", swap_runs_cb },
    { "align-at", NULL, "s", "''", align_at_cb },
    { "compared-with", NULL, NULL, "''", hecto_window_keep_state },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "notify::baseline",
                           G_CALLBACK (hecto_window_refresh_compare), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notify::aligned-at",
                           G_CALLBACK (hecto_window_refresh_compare), self, G_CONNECT_SWAPPED);
}
