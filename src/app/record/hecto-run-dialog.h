#pragma once

#include <adwaita.h>

#include "app/record/hecto-run-request.h"

G_BEGIN_DECLS

#define HECTO_TYPE_RUN_DIALOG (hecto_run_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HectoRunDialog, hecto_run_dialog, HECTO, RUN_DIALOG, AdwWindow)

/* This takes ownership of @request. */
typedef void (*HectoRunFunc) (GtkWindow *parent, HectoRunRequest *request);

/* Shows @request, of which it takes ownership, for the user to complete. @run is called only if the
 * user confirms it. */
void hecto_run_dialog_present (GtkWindow *parent, HectoRunRequest *request, HectoRunFunc run);

G_END_DECLS
