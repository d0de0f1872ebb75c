/* Puts text on the clipboard. */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Use this and not gdk_clipboard_set_text(), with which GTK 4.8 on X11 hangs when another program
 * pastes a long text. */
void hecto_clipboard_set_text (GtkWidget *widget, const char *text);

G_END_DECLS
