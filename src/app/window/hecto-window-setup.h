#pragma once

/* The parts of a window's behaviour that are set up once and then run by themselves. */

#include "app/window/hecto-window.h"

G_BEGIN_DECLS

/* Restores the window's size and the sizes of two panes, and saves them when it closes. Each pane
 * is the end child of a GtkPaned. */
void hecto_window_init_layout (GtkWindow *window, GtkWidget *sidebar, GtkWidget *details);

/* Opens dropped files, and shows @highlight while files are dragged over the window. */
void hecto_window_init_drop (HectoWindow *self, GtkWidget *highlight);

/* Keeps GDK's synthetic motion events from cancelling gestures. */
void hecto_window_init_pointer (HectoWindow *self);

G_END_DECLS
