#pragma once

#include <adwaita.h>

#include "app/session/hecto-session-controller.h"
#include "record/hecto-recording.h"

G_BEGIN_DECLS

#define HECTO_TYPE_WINDOW (hecto_window_get_type ())
G_DECLARE_FINAL_TYPE (HectoWindow, hecto_window, HECTO, WINDOW, AdwApplicationWindow)

HectoWindow *hecto_window_new (GtkApplication *application);

HectoSession *hecto_window_get_session (HectoWindow *self);
HectoSessionController *hecto_window_get_controller (HectoWindow *self);

/* Returns the controller through which the window's log is opened and followed. */
HectoLoadController *hecto_window_get_log (HectoWindow *self);

/* Runs a program from the command line, in the current folder, and shows its log. */
void hecto_window_run_command (HectoWindow *self, const char *const *command,
                               HectoQuestion question);

/* Opens the first of the GFiles in this window, and each further one in a window of its own. */
void hecto_window_open_all (HectoWindow *self, GListModel *files);

G_END_DECLS
