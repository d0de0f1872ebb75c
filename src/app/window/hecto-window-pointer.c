/* Drops GDK's synthetic motion events, which would make quick clicks and drags fail on a busy
 * machine.
 *
 * After a layout, GDK synthesizes a motion event from the present state of the pointer, ahead of
 * the real events that are still queued. If the button is up by then, gestures take that for a
 * lost release and cancel themselves. Without these events, widgets still learn that the pointer
 * has entered or left them. */

#include "app/window/hecto-window-setup.h"

static gboolean
stop_synthetic_motion_cb (GtkEventControllerLegacy *controller, GdkEvent *event, gpointer user_data)
{
  return gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY
         && gdk_event_get_time (event) == GDK_CURRENT_TIME;
}

void
hecto_window_init_pointer (HectoWindow *self)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();

  g_signal_connect (controller, "event", G_CALLBACK (stop_synthetic_motion_cb), NULL);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}
