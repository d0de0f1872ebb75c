#pragma once

#include "app/session/hecto-load-controller.h"
#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Decides which runs a session shows. It has one HectoLoadController for the log and one for the
 * baseline, and passes their traces to the session. It does not use GTK.
 *
 * Signals:
 *   restarted ()               the program has restarted its log within the followed stream
 *   rerun (gboolean differs)   the log is now of a new run; if that differs from the previous
 *                              run, hecto_session_controller_get_previous_run() has the latter
 *   baseline-chosen ()         the baseline was set, kept or dropped, or a new one began to load
 *   baseline-failed (const char *message)
 */
#define HECTO_TYPE_SESSION_CONTROLLER (hecto_session_controller_get_type ())
G_DECLARE_FINAL_TYPE (HectoSessionController, hecto_session_controller, HECTO, SESSION_CONTROLLER,
                      GObject)

HectoSessionController *hecto_session_controller_new (HectoSession *session);

/* Returns the controller of the session's own log, through which logs are opened and followed. */
HectoLoadController *hecto_session_controller_get_log (HectoSessionController *self);

/* Returns the controller that loads the baseline, which is only for watching its progress. */
HectoLoadController *hecto_session_controller_get_baseline_load (HectoSessionController *self);

/* Starts to load @input as the baseline of the log that is open or loading. If that fails, the
 * present baseline stays. */
void hecto_session_controller_load_baseline (HectoSessionController *self, HectoInput *input);

/* Reads @after in place of the open log, and then loads @before as its baseline. */
void hecto_session_controller_read_pair (HectoSessionController *self, HectoInput *before,
                                         HectoInput *after);

/* Cancels any load of a baseline, and compares with @baseline, or with nothing if that is NULL. */
void hecto_session_controller_set_baseline (HectoSessionController *self, HectoTrace *baseline);

/* Cancels any load of a baseline, and keeps the present one. */
void hecto_session_controller_cancel_baseline (HectoSessionController *self);

/* Returns the run that the open file held before the program was last run again, or NULL. */
HectoTrace *hecto_session_controller_get_previous_run (HectoSessionController *self);

/* Exchanges the log and its baseline, and keeps the alignment and the visible range. */
gboolean hecto_session_controller_can_swap (HectoSessionController *self);
void hecto_session_controller_swap (HectoSessionController *self);

/* Stops all loading and following. */
void hecto_session_controller_stop (HectoSessionController *self);

G_END_DECLS
