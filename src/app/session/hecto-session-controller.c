/* Applies the results of loading to a HectoSession. The rules for what survives a new trace are
 * here: a reload keeps the view, a rerun keeps the baseline, and another log keeps neither. */

#include "config.h"

#include "app/session/hecto-session-controller.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-name.h"

struct _HectoSessionController
{
  GObject parent_instance;

  HectoSession *session;
  HectoLoadController *log;
  HectoLoadController *baseline_load;
  HectoInput *next_pair[HECTO_N_SIDES]; /* to compare once the later one has loaded */
  HectoTrace *previous_run;
};

static guint restarted_signal, rerun_signal, baseline_chosen_signal, baseline_failed_signal;

G_DEFINE_FINAL_TYPE (HectoSessionController, hecto_session_controller, G_TYPE_OBJECT)

/* The log */

static void
open_trace (HectoSessionController *self, HectoTrace *trace)
{
  /* A baseline that was chosen before the first log had loaded is meant for that log. */
  if (hecto_session_get_trace (self->session) != NULL)
    {
      g_clear_object (&self->previous_run);
      hecto_session_controller_set_baseline (self, NULL);
    }

  hecto_session_open_trace (self->session, trace);
}

static void
replace_trace (HectoSessionController *self, HectoTrace *trace, gboolean is_rerun)
{
  HectoTrace *shown = hecto_session_get_trace (self->session);
  gboolean was_empty =
      hecto_trace_has_time_axis (shown) && hecto_range_length (hecto_trace_get_span (shown)) == 0;

  /* A log that has only grown keeps its fingerprint, once it has its first events. */
  gboolean differs =
      !was_empty
      && !g_str_equal (hecto_trace_get_fingerprint (shown), hecto_trace_get_fingerprint (trace));

  if (differs)
    g_set_object (&self->previous_run, shown);

  /* The view options and the search stay, but the times of one run mean nothing in the next. */
  if (is_rerun)
    {
      hecto_session_clear (self->session);
      hecto_session_set_visible_range (self->session, HECTO_RANGE_ALL);
    }

  hecto_session_update_trace (self->session, trace);
  if (is_rerun || differs)
    g_signal_emit (self, rerun_signal, 0, differs);
}

static void
grow_trace (HectoSessionController *self, HectoTrace *trace)
{
  if (hecto_trace_get_n_restarts (trace)
      > hecto_trace_get_n_restarts (hecto_session_get_trace (self->session)))
    g_signal_emit (self, restarted_signal, 0);

  hecto_session_grow_trace (self->session, trace);
}

static void
log_loaded_cb (HectoSessionController *self, HectoTraceChange change)
{
  HectoTrace *trace = hecto_load_controller_get_trace (self->log);

  if (change == HECTO_TRACE_OPENED)
    open_trace (self, trace);
  else if (change == HECTO_TRACE_GROWN)
    grow_trace (self, trace);
  else
    replace_trace (self, trace, change == HECTO_TRACE_RERUN);

  g_autoptr (HectoInput) before = g_steal_pointer (&self->next_pair[HECTO_BEFORE]);
  g_autoptr (HectoInput) after = g_steal_pointer (&self->next_pair[HECTO_AFTER]);

  if (after != NULL && hecto_input_equal (after, hecto_trace_get_input (trace)))
    hecto_session_controller_load_baseline (self, before);
}

static void
log_failed_cb (HectoSessionController *self)
{
  if (hecto_load_controller_get_trace (self->log) == NULL)
    open_trace (self, NULL);
}

/* The baseline */

void
hecto_session_controller_set_baseline (HectoSessionController *self, HectoTrace *baseline)
{
  hecto_session_set_baseline (self->session, baseline);
  hecto_load_controller_close (self->baseline_load);
  g_signal_emit (self, baseline_chosen_signal, 0);
}

void
hecto_session_controller_cancel_baseline (HectoSessionController *self)
{
  hecto_session_controller_set_baseline (self, hecto_session_get_baseline (self->session));
}

static void
refuse_baseline (HectoSessionController *self, HectoInput *input, const char *cause)
{
  g_autofree char *name = hecto_input_dup_title (input);
  /* Translators: the name of a file, and a sentence that gives the cause. */
  g_autofree char *message = g_strdup_printf (_ ("Could not compare with “%s”. %s"), name, cause);

  hecto_session_controller_cancel_baseline (self);
  g_signal_emit (self, baseline_failed_signal, 0, message);
}

static void
baseline_loaded_cb (HectoSessionController *self)
{
  hecto_session_controller_set_baseline (self,
                                         hecto_load_controller_get_trace (self->baseline_load));
}

static void
baseline_failed_cb (HectoSessionController *self)
{
  refuse_baseline (self, hecto_load_controller_get_input (self->baseline_load),
                   hecto_load_controller_get_problem (self->baseline_load));
}

void
hecto_session_controller_load_baseline (HectoSessionController *self, HectoInput *input)
{
  if (hecto_input_get_kind (input) != HECTO_INPUT_FILE)
    {
      refuse_baseline (self, input, _ ("Save the stream as a file first."));
      return;
    }

  hecto_session_controller_cancel_baseline (self);
  hecto_load_controller_read (self->baseline_load, input);
}

void
hecto_session_controller_read_pair (HectoSessionController *self, HectoInput *before,
                                    HectoInput *after)
{
  g_set_object (&self->next_pair[HECTO_BEFORE], before);
  g_set_object (&self->next_pair[HECTO_AFTER], after);
  hecto_load_controller_read (self->log, after);
}

/* A baseline cannot be followed, so a followed log cannot become one. */
gboolean
hecto_session_controller_can_swap (HectoSessionController *self)
{
  return hecto_load_controller_get_status (self->log) == HECTO_LOAD_READY
         && hecto_load_controller_get_live_state (self->log) == HECTO_LIVE_OFF
         && hecto_session_get_baseline (self->session) != NULL;
}

void
hecto_session_controller_swap (HectoSessionController *self)
{
  g_return_if_fail (hecto_session_controller_can_swap (self));

  HectoPair view =
      hecto_session_get_pair (self->session, hecto_session_get_visible_range (self->session));
  g_autoptr (HectoTrace) new_baseline = g_object_ref (view.traces[HECTO_AFTER]);
  g_autofree char *marker = g_strdup (hecto_session_get_aligned_at (self->session));

  hecto_load_controller_set_trace (self->log, view.traces[HECTO_BEFORE]);
  hecto_session_compare (self->session, new_baseline, marker);
  hecto_session_set_visible_range (self->session, view.ranges[HECTO_BEFORE]);
}

/* The type */

void
hecto_session_controller_stop (HectoSessionController *self)
{
  hecto_load_controller_close (self->log);
  hecto_load_controller_close (self->baseline_load);
}

HectoLoadController *
hecto_session_controller_get_log (HectoSessionController *self)
{
  return self->log;
}

HectoLoadController *
hecto_session_controller_get_baseline_load (HectoSessionController *self)
{
  return self->baseline_load;
}

HectoTrace *
hecto_session_controller_get_previous_run (HectoSessionController *self)
{
  return self->previous_run;
}

static void
hecto_session_controller_finalize (GObject *object)
{
  HectoSessionController *self = HECTO_SESSION_CONTROLLER (object);

  g_clear_object (&self->previous_run);
  g_object_unref (self->baseline_load);
  g_clear_object (&self->next_pair[HECTO_BEFORE]);
  g_clear_object (&self->next_pair[HECTO_AFTER]);
  g_object_unref (self->log);
  g_object_unref (self->session);

  G_OBJECT_CLASS (hecto_session_controller_parent_class)->finalize (object);
}

static void
hecto_session_controller_class_init (HectoSessionControllerClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_session_controller_finalize;

  restarted_signal =
      g_signal_new ("restarted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  rerun_signal = g_signal_new ("rerun", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                               1, G_TYPE_BOOLEAN);
  baseline_chosen_signal = g_signal_new ("baseline-chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 0);
  baseline_failed_signal = g_signal_new ("baseline-failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hecto_session_controller_init (HectoSessionController *self)
{
}

HectoSessionController *
hecto_session_controller_new (HectoSession *session)
{
  HectoSessionController *self = g_object_new (HECTO_TYPE_SESSION_CONTROLLER, NULL);

  self->session = g_object_ref (session);
  self->log = hecto_load_controller_new (session);
  self->baseline_load = hecto_load_controller_new (session);

  g_signal_connect_swapped (self->log, "loaded", G_CALLBACK (log_loaded_cb), self);
  g_signal_connect_swapped (self->log, "failed", G_CALLBACK (log_failed_cb), self);
  g_signal_connect_swapped (self->baseline_load, "loaded", G_CALLBACK (baseline_loaded_cb), self);
  g_signal_connect_swapped (self->baseline_load, "failed", G_CALLBACK (baseline_failed_cb), self);
  return self;
}
