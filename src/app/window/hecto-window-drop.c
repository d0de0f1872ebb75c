#include "app/window/hecto-window-private.h"

static GdkDragAction
enter_cb (HectoWindow *self)
{
  gtk_widget_set_visible (self->drop_highlight, TRUE);
  return GDK_ACTION_COPY;
}

static void
leave_cb (HectoWindow *self)
{
  gtk_widget_set_visible (self->drop_highlight, FALSE);
}

static gboolean
drop_cb (HectoWindow *self, const GValue *value)
{
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  const GSList *dropped = g_value_get_boxed (value);

  for (const GSList *link = dropped; link != NULL; link = link->next)
    g_list_store_append (files, link->data);

  leave_cb (self);
  hecto_window_open_all (self, G_LIST_MODEL (files));
  return dropped != NULL;
}

void
hecto_window_init_drop (HectoWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "enter", G_CALLBACK (enter_cb), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);

  /* Otherwise the search entry would take a file's name as text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
