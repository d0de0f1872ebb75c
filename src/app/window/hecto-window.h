#pragma once

#include <adwaita.h>

#include "eventlog/input/hecto-input.h"

G_BEGIN_DECLS

#define HECTO_TYPE_WINDOW (hecto_window_get_type ())
G_DECLARE_FINAL_TYPE (HectoWindow, hecto_window, HECTO, WINDOW, AdwApplicationWindow)

HectoWindow *hecto_window_new (GtkApplication *application);

/* The file that is loading, shown or refused; NULL on the welcome page. */
HectoInput *hecto_window_get_input (HectoWindow *self);

/* Loads @input in the background. If it is the one on show, the view is kept, and it is still
 * followed if it was. A stream is always followed. */
void hecto_window_open (HectoWindow *self, HectoInput *input);

/* The same, but it goes on to show @input as it grows. */
void hecto_window_follow (HectoWindow *self, HectoInput *input);

/* Loads @input in the background, as the run before the one that is on show or loading. */
void hecto_window_compare_with (HectoWindow *self, HectoInput *input);

/* Opens the first of the GFiles here, and each further one in a window of its own. */
void hecto_window_open_all (HectoWindow *self, GListModel *files);

G_END_DECLS
