/* After a layout, GDK makes up a motion event from where the pointer and its buttons are now, which
 * overtakes the real events that are still queued. If the button is up by then, gestures take it
 * for a lost release and cancel themselves, so a quick click or drag on a busy machine does
 * nothing. Widgets still learn that the pointer has entered or left them. */

#include "app/window/hecto-window-private.h"

static gboolean
stop_made_up_motion_cb (GtkEventControllerLegacy *controller, GdkEvent *event, gpointer user_data)
{
  return gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY
         && gdk_event_get_time (event) == GDK_CURRENT_TIME;
}

void
hecto_window_init_pointer (HectoWindow *self)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();

  g_signal_connect (controller, "event", G_CALLBACK (stop_made_up_motion_cb), NULL);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}
