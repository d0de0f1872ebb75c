/* Opens the files that are dropped anywhere on the window. */

#include "app/window/hecto-window-setup.h"

static GdkDragAction
enter_cb (GtkWidget *highlight)
{
  gtk_widget_set_visible (highlight, TRUE);
  return GDK_ACTION_COPY;
}

static void
leave_cb (GtkWidget *highlight)
{
  gtk_widget_set_visible (highlight, FALSE);
}

static gboolean
drop_cb (GtkWidget *highlight, const GValue *value)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  const GSList *dropped = g_value_get_boxed (value);

  for (const GSList *link = dropped; link != NULL; link = link->next)
    g_list_store_append (files, link->data);

  leave_cb (highlight);
  hecto_window_open_all (HECTO_WINDOW (gtk_widget_get_root (highlight)), G_LIST_MODEL (files));
  return dropped != NULL;
}

void
hecto_window_init_drop (HectoWindow *self, GtkWidget *highlight)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "enter", G_CALLBACK (enter_cb), highlight);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (leave_cb), highlight);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), highlight);

  /* In any later phase, the search entry would take a dropped file's name as text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
