#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_LOAD_EMPTY,
  HECTO_LOAD_LOADING,
  HECTO_LOAD_READY, /* there is a trace, even if the last attempt to reload it failed */
  HECTO_LOAD_FAILED,
} HectoLoadStatus;

typedef enum
{
  HECTO_LIVE_OFF,
  HECTO_LIVE_WAITING,
  HECTO_LIVE_LIVE,
  HECTO_LIVE_PAUSED,
  HECTO_LIVE_ENDED,
  HECTO_LIVE_FAILED,
} HectoLiveState;

/* How a new trace relates to the previous one. */
typedef enum
{
  HECTO_TRACE_OPENED,   /* it comes from another input, or is the first */
  HECTO_TRACE_RELOADED, /* the same input was read again */
  HECTO_TRACE_GROWN,    /* the followed log has more events */
  HECTO_TRACE_RERUN,    /* the followed log was replaced by that of a new run */
} HectoTraceChange;

/* The nicks of these two types are the states of the actions "status" and "follow-state". */
#define HECTO_TYPE_LOAD_STATUS (hecto_load_status_get_type ())
GType hecto_load_status_get_type (void);
#define HECTO_TYPE_LIVE_STATE (hecto_live_state_get_type ())
GType hecto_live_state_get_type (void);

/* Loads, reloads and follows one log in the background. It does not use GTK.
 *
 * Properties, which are read-only and notify only when they change:
 *   status, live-state, input, problem
 *
 * Signals:
 *   loaded (HectoTraceChange)  there is a new trace
 *   failed ()                  a load has ended with an error
 *   progress ()                comes ten times a second while a load runs
 */
#define HECTO_TYPE_LOAD_CONTROLLER (hecto_load_controller_get_type ())
G_DECLARE_FINAL_TYPE (HectoLoadController, hecto_load_controller, HECTO, LOAD_CONTROLLER, GObject)

typedef struct
{
  double fraction;     /* from 0 to 1, and 0 while the size is unknown */
  gboolean is_waiting; /* all that there is has been read, and the program has yet to write */
  guint n_ticks;       /* how often "progress" has been emitted for this load */
} HectoLoadProgress;

/* @session is only read, to learn which derived data each snapshot of a growing log needs. */
HectoLoadController *hecto_load_controller_new (HectoSession *session);

/* Starts to load @input, in place of any load that is running. A stream is always followed, and a
 * file is followed if it already was. The present trace stays until the load ends. */
void hecto_load_controller_open (HectoLoadController *self, HectoInput *input);

/* Starts to load @input, and goes on delivering traces as it grows. */
void hecto_load_controller_follow (HectoLoadController *self, HectoInput *input);

/* Starts to read the file @input to its end for a single trace, even if it is a named pipe. */
void hecto_load_controller_read (HectoLoadController *self, HectoInput *input);

/* Loads the file again, with the program at @path to name its heap bands. */
void hecto_load_controller_use_executable (HectoLoadController *self, const char *path);

/* Makes @trace the present one, as if its input had just been opened. */
void hecto_load_controller_set_trace (HectoLoadController *self, HectoTrace *trace);

/* Stops the running load, and returns to the state from before it. */
void hecto_load_controller_cancel (HectoLoadController *self);

/* Stops all work, and drops the trace. */
void hecto_load_controller_close (HectoLoadController *self);

/* Turning this off for a stream only pauses the updates. Reading goes on, so that the writer is not
 * blocked and no event is lost. */
gboolean hecto_load_controller_get_following (HectoLoadController *self);
void hecto_load_controller_set_following (HectoLoadController *self, gboolean following);

HectoLoadStatus hecto_load_controller_get_status (HectoLoadController *self);
HectoLiveState hecto_load_controller_get_live_state (HectoLoadController *self);

/* Returns the input that is loading, has loaded or has failed; or NULL if the status is empty. */
HectoInput *hecto_load_controller_get_input (HectoLoadController *self);

/* Returns the latest trace that was delivered, or NULL. */
HectoTrace *hecto_load_controller_get_trace (HectoLoadController *self);

/* Returns all that has been received of the open stream, even while updates are paused; or NULL if
 * no stream is open. */
HectoTrace *hecto_load_controller_get_received (HectoLoadController *self);

/* Returns why the last load failed, or NULL. */
const GError *hecto_load_controller_get_error (HectoLoadController *self);

/* Returns a translated message about the most pressing thing that is wrong, or NULL. */
const char *hecto_load_controller_get_problem (HectoLoadController *self);

/* Returns whether the file has changed since the trace was read, or a reload has failed. */
gboolean hecto_load_controller_is_out_of_date (HectoLoadController *self);

gboolean hecto_load_controller_can_reload (HectoLoadController *self);

/* The status must be HECTO_LOAD_LOADING. */
HectoLoadProgress hecto_load_controller_get_progress (HectoLoadController *self);

/* See hecto_loader_take_preview(). */
HectoTrace *hecto_load_controller_take_preview (HectoLoadController *self);

G_END_DECLS
