/* The state machine behind opening, reloading and following a log. It keeps the log that is open
 * apart from the load that is running, so that a cancelled load changes nothing. Every change ends
 * in update_properties(), which derives the properties from those two. */

#include "config.h"

#include "app/session/hecto-load-controller.h"

#include <glib/gi18n.h>

#include "app/session/hecto-file-load.h"
#include "app/session/hecto-live-trace.h"

#define PROGRESS_INTERVAL_MS 100

/* The outcome of the last load. It has both a trace and an error if a reload failed. */
typedef struct
{
  HectoInput *input;
  HectoTrace *trace;
  GError *error;
  HectoLiveTrace *live_trace; /* set while the log is followed */
  gboolean is_stream;
  GFileMonitor *monitor; /* set while the log is not followed */
  gboolean is_stale;
} OpenLog;

/* A running load uses either a file load or, until there is something to show, a live trace. */
typedef struct
{
  HectoInput *input; /* NULL if no load is running */
  HectoFileLoad *file_load;
  HectoLiveTrace *live_trace;
  guint n_ticks;
  guint progress_source;
} Load;

struct _HectoLoadController
{
  GObject parent_instance;

  char *executable; /* the last that the user chose; a log that it does not fit ignores it */
  HectoSession *session;
  OpenLog log;
  Load load;

  /* The values of the properties. */
  HectoLoadStatus status;
  HectoLiveState live_state;
  HectoInput *input;
  char *problem;
};

typedef enum
{
  PROP_STATUS = 1,
  PROP_LIVE_STATE,
  PROP_INPUT,
  PROP_PROBLEM,
} LoadControllerProperty;

static GParamSpec *properties[PROP_PROBLEM + 1];
static guint loaded_signal, failed_signal, progress_signal;

G_DEFINE_ENUM_TYPE (HectoLoadStatus, hecto_load_status,
                    G_DEFINE_ENUM_VALUE (HECTO_LOAD_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (HECTO_LOAD_LOADING, "loading"),
                    G_DEFINE_ENUM_VALUE (HECTO_LOAD_READY, "ready"),
                    G_DEFINE_ENUM_VALUE (HECTO_LOAD_FAILED, "failed"))

G_DEFINE_ENUM_TYPE (HectoLiveState, hecto_live_state, G_DEFINE_ENUM_VALUE (HECTO_LIVE_OFF, "off"),
                    G_DEFINE_ENUM_VALUE (HECTO_LIVE_WAITING, "waiting"),
                    G_DEFINE_ENUM_VALUE (HECTO_LIVE_LIVE, "live"),
                    G_DEFINE_ENUM_VALUE (HECTO_LIVE_PAUSED, "paused"),
                    G_DEFINE_ENUM_VALUE (HECTO_LIVE_ENDED, "ended"),
                    G_DEFINE_ENUM_VALUE (HECTO_LIVE_FAILED, "failed"))

G_DEFINE_FINAL_TYPE (HectoLoadController, hecto_load_controller, G_TYPE_OBJECT)

/* Deriving the properties */

static HectoLoadStatus
derive_status (HectoLoadController *self)
{
  if (self->load.input != NULL)
    return HECTO_LOAD_LOADING;
  if (self->log.trace != NULL)
    return HECTO_LOAD_READY;

  return self->log.error != NULL ? HECTO_LOAD_FAILED : HECTO_LOAD_EMPTY;
}

static HectoLiveState
derive_live_state (HectoLoadController *self)
{
  static const HectoLiveState states[] = {
    [HECTO_FOLLOW_WAITING] = HECTO_LIVE_WAITING,
    [HECTO_FOLLOW_FOLLOWING] = HECTO_LIVE_LIVE,
    [HECTO_FOLLOW_ENDED] = HECTO_LIVE_ENDED,
    [HECTO_FOLLOW_FAILED] = HECTO_LIVE_FAILED,
  };

  if (self->load.input != NULL)
    return self->load.live_trace != NULL ? HECTO_LIVE_WAITING : HECTO_LIVE_OFF;
  if (self->log.live_trace == NULL)
    return HECTO_LIVE_OFF;

  return hecto_live_trace_is_paused (self->log.live_trace)
             ? HECTO_LIVE_PAUSED
             : states[hecto_live_trace_get_state (self->log.live_trace)];
}

/* Returns NULL unless following has failed. */
static const GError *
get_follow_error (HectoLiveTrace *live_trace)
{
  return live_trace != NULL && hecto_live_trace_get_state (live_trace) == HECTO_FOLLOW_FAILED
             ? hecto_follower_get_error (hecto_live_trace_get_follower (live_trace))
             : NULL;
}

static char *
describe_problem (const OpenLog *log)
{
  const GError *follow_error = get_follow_error (log->live_trace);

  if (log->trace == NULL)
    return log->error != NULL ? g_strdup (log->error->message) : NULL;

  if (log->error != NULL)
    /* Translators: %s is a sentence that gives the cause. */
    return g_strdup_printf (_ ("The log could not be reloaded, so this is the earlier run. %s"),
                            log->error->message);

  if (follow_error != NULL)
    /* Translators: %s is a sentence that gives the cause. */
    return g_strdup_printf (_ ("The log can no longer be followed. %s"), follow_error->message);

  if (log->is_stale)
    return g_strdup (_ ("The file has changed since it was opened."));

  return hecto_trace_describe_loss (log->trace);
}

static void
update_properties (HectoLoadController *self)
{
  GObject *object = G_OBJECT (self);
  HectoLoadStatus status = derive_status (self);
  HectoLiveState live_state = derive_live_state (self);
  HectoInput *input = self->load.input != NULL ? self->load.input : self->log.input;
  char *problem = status != HECTO_LOAD_LOADING ? describe_problem (&self->log) : NULL;

  g_object_freeze_notify (object);
  if (status != self->status)
    g_object_notify_by_pspec (object, properties[PROP_STATUS]);
  if (live_state != self->live_state)
    g_object_notify_by_pspec (object, properties[PROP_LIVE_STATE]);
  if (g_strcmp0 (problem, self->problem) != 0)
    g_object_notify_by_pspec (object, properties[PROP_PROBLEM]);
  if (g_set_object (&self->input, input))
    g_object_notify_by_pspec (object, properties[PROP_INPUT]);

  self->status = status;
  self->live_state = live_state;
  g_free (self->problem);
  self->problem = problem;
  g_object_thaw_notify (object);
}

/* The signal comes before the notifications, so that whoever sees the status become ready finds the
 * trace in the session already. Only "loaded" reads @change. */
static void
update_and_emit (HectoLoadController *self, guint signal, HectoTraceChange change)
{
  g_object_freeze_notify (G_OBJECT (self));
  update_properties (self);
  g_signal_emit (self, signal, 0, change);
  g_object_thaw_notify (G_OBJECT (self));
}

/* Ending a load */

static void
open_log_clear (OpenLog *log)
{
  if (log->monitor != NULL)
    g_file_monitor_cancel (log->monitor);

  g_clear_object (&log->monitor);
  g_clear_object (&log->live_trace);
  g_clear_object (&log->trace);
  g_clear_object (&log->input);
  g_clear_error (&log->error);
  *log = (OpenLog){ 0 };
}

static void
load_clear (Load *load)
{
  g_clear_handle_id (&load->progress_source, g_source_remove);
  g_clear_pointer (&load->file_load, hecto_file_load_free);
  g_clear_object (&load->live_trace);
  g_clear_object (&load->input);
}

static void
file_changed_cb (HectoLoadController *self)
{
  self->log.is_stale = self->log.is_stale || hecto_trace_is_stale (self->log.trace);
  update_properties (self);
}

static void
watch_file (HectoLoadController *self)
{
  /* Some files, such as the sample, cannot be watched. They can still be reloaded. */
  self->log.monitor =
      g_file_monitor_file (hecto_input_get_file (self->log.input), G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->log.monitor == NULL)
    return;

  g_signal_connect_object (self->log.monitor, "changed", G_CALLBACK (file_changed_cb), self,
                           G_CONNECT_SWAPPED);

  /* The file may have been written while it loaded. */
  self->log.is_stale = hecto_trace_is_stale (self->log.trace);
}

static gboolean
is_reloading (HectoLoadController *self)
{
  return self->log.trace != NULL && hecto_input_equal (self->log.input, self->load.input);
}

/* Makes the input of the running load the open log, with @trace as its content. */
static void
finish_load (HectoLoadController *self, HectoTrace *trace, HectoTraceChange change)
{
  OpenLog log = {
    .input = g_steal_pointer (&self->load.input),
    .trace = g_object_ref (trace),
    .live_trace = g_steal_pointer (&self->load.live_trace),
  };

  log.is_stream = log.live_trace != NULL && hecto_input_is_stream (log.input);
  load_clear (&self->load);
  open_log_clear (&self->log);
  self->log = log;
  if (log.live_trace == NULL)
    watch_file (self);

  update_and_emit (self, loaded_signal, change);
}

/* A failed reload keeps the earlier trace, because the program that is rewriting the file may only
 * need another moment. */
static void
fail_load (HectoLoadController *self, const GError *error)
{
  if (!is_reloading (self))
    {
      open_log_clear (&self->log);
      self->log.input = g_steal_pointer (&self->load.input);
    }

  /* A stream's live trace is kept, since it holds the only copy of what was received. */
  if (!self->log.is_stream)
    g_clear_object (&self->log.live_trace);

  g_clear_error (&self->log.error);
  self->log.error = g_error_copy (error);
  load_clear (&self->load);
  update_and_emit (self, failed_signal, 0);
}

static HectoTraceChange
get_load_change (HectoLoadController *self)
{
  return is_reloading (self) ? HECTO_TRACE_RELOADED : HECTO_TRACE_OPENED;
}

static void
file_loaded_cb (gpointer self, HectoTrace *trace, const GError *error)
{
  if (trace != NULL)
    finish_load (self, trace, get_load_change (self));
  else
    fail_load (self, error);
}

static void
live_trace_changed_cb (HectoLoadController *self, HectoLiveTraceChange change,
                       HectoLiveTrace *live_trace)
{
  if (change == HECTO_LIVE_TRACE_FIRST)
    finish_load (self, hecto_live_trace_get_trace (live_trace), get_load_change (self));
  else if (live_trace == self->load.live_trace && get_follow_error (live_trace) != NULL)
    fail_load (self, get_follow_error (live_trace));
  else if (change == HECTO_LIVE_TRACE_STATE)
    update_properties (self);
  else
    {
      g_set_object (&self->log.trace, hecto_live_trace_get_trace (live_trace));
      update_and_emit (self, loaded_signal,
                       change == HECTO_LIVE_TRACE_GROWN ? HECTO_TRACE_GROWN : HECTO_TRACE_RERUN);
    }
}

/* Starting a load */

static gboolean
emit_progress_cb (gpointer self)
{
  HECTO_LOAD_CONTROLLER (self)->load.n_ticks++;
  g_signal_emit (self, progress_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
start_load (HectoLoadController *self, HectoInput *input, gboolean follows)
{
  Load *load = &self->load;

  load_clear (load);
  load->input = g_object_ref (input);
  load->n_ticks = 0;
  load->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, emit_progress_cb, self);

  if (follows)
    {
      load->live_trace = hecto_live_trace_new (input, self->executable, self->session);
      g_signal_connect_object (load->live_trace, "changed", G_CALLBACK (live_trace_changed_cb),
                               self, G_CONNECT_SWAPPED);
    }
  else
    load->file_load = hecto_file_load_start (input, self->executable, file_loaded_cb, self);

  update_properties (self);
}

/* Opening a stream that is still being read would lose what has been received, and give each of the
 * two readers a part of the rest. Only a socket can be connected to again after its end. */
static gboolean
is_reading_stream (HectoLoadController *self, HectoInput *input)
{
  if (!self->log.is_stream || !hecto_input_equal (self->log.input, input))
    return FALSE;

  HectoFollowState state =
      hecto_follower_get_state (hecto_live_trace_get_follower (self->log.live_trace));

  return state != HECTO_FOLLOW_FAILED
         && (state != HECTO_FOLLOW_ENDED || !hecto_input_is_socket (input));
}

void
hecto_load_controller_use_executable (HectoLoadController *self, const char *path)
{
  g_free (self->executable);
  self->executable = g_strdup (path);
  if (hecto_load_controller_can_reload (self) && !self->log.is_stream)
    hecto_load_controller_open (self, self->log.input);
}

void
hecto_load_controller_follow (HectoLoadController *self, HectoInput *input)
{
  gboolean is_starting =
      self->load.live_trace != NULL && hecto_input_equal (self->load.input, input);

  if (!is_starting && !is_reading_stream (self, input))
    start_load (self, input, TRUE);
}

void
hecto_load_controller_read (HectoLoadController *self, HectoInput *input)
{
  start_load (self, input, FALSE);
}

void
hecto_load_controller_open (HectoLoadController *self, HectoInput *input)
{
  if (hecto_input_is_stream (input)
      || (self->live_state != HECTO_LIVE_OFF && hecto_input_equal (self->input, input)))
    hecto_load_controller_follow (self, input);
  else
    hecto_load_controller_read (self, input);
}

void
hecto_load_controller_set_following (HectoLoadController *self, gboolean following)
{
  if (self->input == NULL || following == hecto_load_controller_get_following (self))
    return;

  if (self->status == HECTO_LOAD_READY && self->log.is_stream)
    {
      hecto_live_trace_set_paused (self->log.live_trace, !following);
      update_properties (self);
    }
  else if (following || hecto_input_is_stream (self->input))
    hecto_load_controller_follow (self, self->input);
  else
    hecto_load_controller_read (self, self->input);
}

void
hecto_load_controller_set_trace (HectoLoadController *self, HectoTrace *trace)
{
  load_clear (&self->load);
  self->load.input = g_object_ref (hecto_trace_get_input (trace));
  finish_load (self, trace, HECTO_TRACE_OPENED);
}

void
hecto_load_controller_cancel (HectoLoadController *self)
{
  load_clear (&self->load);
  update_properties (self);
}

void
hecto_load_controller_close (HectoLoadController *self)
{
  open_log_clear (&self->log);
  hecto_load_controller_cancel (self);
}

/* Getters */

gboolean
hecto_load_controller_get_following (HectoLoadController *self)
{
  return self->live_state != HECTO_LIVE_OFF && self->live_state != HECTO_LIVE_PAUSED;
}

HectoLoadStatus
hecto_load_controller_get_status (HectoLoadController *self)
{
  return self->status;
}

HectoLiveState
hecto_load_controller_get_live_state (HectoLoadController *self)
{
  return self->live_state;
}

HectoInput *
hecto_load_controller_get_input (HectoLoadController *self)
{
  return self->input;
}

HectoTrace *
hecto_load_controller_get_trace (HectoLoadController *self)
{
  return self->log.trace;
}

HectoTrace *
hecto_load_controller_get_received (HectoLoadController *self)
{
  return self->status == HECTO_LOAD_READY && self->log.is_stream
             ? hecto_live_trace_get_newest (self->log.live_trace)
             : NULL;
}

const GError *
hecto_load_controller_get_error (HectoLoadController *self)
{
  return self->log.error;
}

const char *
hecto_load_controller_get_problem (HectoLoadController *self)
{
  return self->problem;
}

gboolean
hecto_load_controller_is_out_of_date (HectoLoadController *self)
{
  return self->log.is_stale || self->log.error != NULL;
}

gboolean
hecto_load_controller_can_reload (HectoLoadController *self)
{
  return self->input != NULL && hecto_input_get_kind (self->input) != HECTO_INPUT_STDIN
         && !is_reading_stream (self, self->input);
}

HectoLoadProgress
hecto_load_controller_get_progress (HectoLoadController *self)
{
  const Load *load = &self->load;
  HectoFollower *follower =
      load->live_trace != NULL ? hecto_live_trace_get_follower (load->live_trace) : NULL;
  double fraction = hecto_progress_get_fraction (
      follower != NULL ? hecto_follower_get_progress (follower)
                       : hecto_loader_get_progress (hecto_file_load_get_loader (load->file_load)));

  return (HectoLoadProgress){
    .fraction = fraction,
    .is_waiting =
        follower != NULL
        && (fraction == 0 || fraction == 1 || hecto_follower_get_trace (follower) != NULL),
    .n_ticks = load->n_ticks,
  };
}

HectoTrace *
hecto_load_controller_take_preview (HectoLoadController *self)
{
  return self->load.file_load != NULL
             ? hecto_loader_take_preview (hecto_file_load_get_loader (self->load.file_load))
             : NULL;
}

/* The type */

static void
hecto_load_controller_finalize (GObject *object)
{
  HectoLoadController *self = HECTO_LOAD_CONTROLLER (object);

  load_clear (&self->load);
  open_log_clear (&self->log);
  g_clear_object (&self->input);
  g_object_unref (self->session);
  g_free (self->problem);
  g_clear_pointer (&HECTO_LOAD_CONTROLLER (object)->executable, g_free);

  G_OBJECT_CLASS (hecto_load_controller_parent_class)->finalize (object);
}

static void
hecto_load_controller_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HectoLoadController *self = HECTO_LOAD_CONTROLLER (object);

  switch ((LoadControllerProperty) id)
    {
    case PROP_STATUS:
      g_value_set_enum (value, (int) self->status);
      break;
    case PROP_LIVE_STATE:
      g_value_set_enum (value, (int) self->live_state);
      break;
    case PROP_INPUT:
      g_value_set_object (value, self->input);
      break;
    case PROP_PROBLEM:
      g_value_set_string (value, self->problem);
      break;
    }
}

static void
hecto_load_controller_class_init (HectoLoadControllerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GType type = G_TYPE_FROM_CLASS (klass);

  object_class->finalize = hecto_load_controller_finalize;
  object_class->get_property = hecto_load_controller_get_property;

  properties[PROP_STATUS] =
      g_param_spec_enum ("status", NULL, NULL, HECTO_TYPE_LOAD_STATUS, HECTO_LOAD_EMPTY, flags);
  properties[PROP_LIVE_STATE] =
      g_param_spec_enum ("live-state", NULL, NULL, HECTO_TYPE_LIVE_STATE, HECTO_LIVE_OFF, flags);
  properties[PROP_INPUT] = g_param_spec_object ("input", NULL, NULL, HECTO_TYPE_INPUT, flags);
  properties[PROP_PROBLEM] = g_param_spec_string ("problem", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  loaded_signal = g_signal_new ("loaded", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_UINT);
  failed_signal =
      g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  progress_signal =
      g_signal_new ("progress", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hecto_load_controller_init (HectoLoadController *self)
{
}

HectoLoadController *
hecto_load_controller_new (HectoSession *session)
{
  HectoLoadController *self = g_object_new (HECTO_TYPE_LOAD_CONTROLLER, NULL);

  self->session = g_object_ref (session);
  return self;
}
