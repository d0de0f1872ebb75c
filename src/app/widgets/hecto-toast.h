/* Shows every toast of the program. The newest is on show, and those that it covered come back
 * after it. Nothing else may add a toast to an overlay, or dismiss one. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define HECTO_TOAST_SECONDS 5

/* The button of a toast, which activates @action or cancels @cancellable. */
typedef struct
{
  const char *label;
  const char *action;
  GCancellable *cancellable;
  guint seconds; /* how long the toast stays; 0 for no limit */
} HectoOffer;

/* Tells how something went. The arguments stay text. In all of these @toasts may be NULL. */
void hecto_toast (AdwToastOverlay *toasts, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Shows @text with a button. @key is any address, by which the caller knows its offer; an earlier
 * offer with that key is withdrawn. */
void hecto_toast_offer (AdwToastOverlay *toasts, gconstpointer key, const char *text,
                        HectoOffer offer);

/* Whether the offer is on show, or waits to come back. */
gboolean hecto_toast_is_offered (AdwToastOverlay *toasts, gconstpointer key);

/* These do nothing if the offer is gone. */
void hecto_toast_set_text (AdwToastOverlay *toasts, gconstpointer key, const char *text);
void hecto_toast_withdraw (AdwToastOverlay *toasts, gconstpointer key);

/* The overlay that @widget is in. */
AdwToastOverlay *hecto_toast_find_overlay (GtkWidget *widget);

G_END_DECLS
