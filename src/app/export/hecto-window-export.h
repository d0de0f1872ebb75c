#pragma once

#include <adwaita.h>

#include "app/timeline/hecto-timeline-pair.h"

G_BEGIN_DECLS

/* Adds the actions export, export-to (s) and copy-image. @view must have its session by now;
 * they are enabled while that has a trace. */
void hecto_window_export_add_actions (GtkApplicationWindow *window, HectoTimelinePair *view,
                                      AdwToastOverlay *toasts);

G_END_DECLS
