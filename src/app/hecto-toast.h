#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Tells how something went, at once. The arguments stay text. @toasts may be NULL. */
void hecto_toast (AdwToastOverlay *toasts, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The overlay that @widget is in. */
AdwToastOverlay *hecto_toast_find_overlay (GtkWidget *widget);

G_END_DECLS
