#pragma once

#include <adwaita.h>

#include "app/record/hecto-run-request.h"

G_BEGIN_DECLS

/* Records one program at a time, and shows its state and its output. It is hidden until the first.
 *
 * Signals:
 *   started (HectoInput *)   the program is about to write this log
 *   ended (HectoInput *)     it has ended; the input is NULL if there is no log
 */
#define HECTO_TYPE_RUN_PANEL (hecto_run_panel_get_type ())
G_DECLARE_FINAL_TYPE (HectoRunPanel, hecto_run_panel, HECTO, RUN_PANEL, GtkBox)

/* Takes ownership of @request. No program may be running. */
void hecto_run_panel_start (HectoRunPanel *self, HectoRunRequest *request);
void hecto_run_panel_stop (HectoRunPanel *self);
gboolean hecto_run_panel_is_running (HectoRunPanel *self);

/* These are of the latest run, or NULL. */
const HectoRunRequest *hecto_run_panel_get_request (HectoRunPanel *self);
HectoInput *hecto_run_panel_get_log (HectoRunPanel *self);

G_END_DECLS
