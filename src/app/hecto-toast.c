#include "app/hecto-toast.h"

void
hecto_toast (AdwToastOverlay *toasts, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list arguments;

  if (toasts == NULL)
    return;

  va_start (arguments, format);
  markup = g_markup_vprintf_escaped (format, arguments);
  va_end (arguments);

  /* An answer must not wait behind an earlier one. */
  adw_toast_overlay_add_toast (toasts, g_object_new (ADW_TYPE_TOAST, "title", markup, "priority",
                                                     ADW_TOAST_PRIORITY_HIGH, NULL));
}

AdwToastOverlay *
hecto_toast_find_overlay (GtkWidget *widget)
{
  return ADW_TOAST_OVERLAY (gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY));
}
