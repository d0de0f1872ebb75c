#pragma once

#include <adwaita.h>

#include "app/record/hecto-run-request.h"

G_BEGIN_DECLS

#define HECTO_TYPE_TUNE_WINDOW (hecto_tune_window_get_type ())
G_DECLARE_FINAL_TYPE (HectoTuneWindow, hecto_tune_window, HECTO, TUNE_WINDOW, AdwWindow)

/* Takes ownership of @request. Nothing runs until the user starts the search. */
void hecto_tune_window_present (GtkWindow *parent, HectoRunRequest *request);

G_END_DECLS
