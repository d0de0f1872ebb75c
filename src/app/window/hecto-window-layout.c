/* A window opens with the size and the panes of the one that was closed last. */

#include <math.h>

#include "app/hecto-settings.h"
#include "app/window/hecto-window-private.h"

/* As in the schema. */
#define MAX_LENGTH 16384
#define DEFAULT_DETAILS_SHARE 0.415

static void
sidebar_moved_cb (HectoWindow *self, GParamSpec *pspec, GtkPaned *paned)
{
  self->sidebar_width = gtk_widget_get_width (GTK_WIDGET (paned)) - gtk_paned_get_position (paned);
}

static void
details_moved_cb (HectoWindow *self, GParamSpec *pspec, GtkPaned *paned)
{
  double height = gtk_widget_get_height (GTK_WIDGET (paned));

  self->details_share = 1 - gtk_paned_get_position (paned) / MAX (height, 1);
}

/* A handle's position counts from the start, so it can be worked out only once the paned has a
 * size. These two run within its first allocation, before its children get theirs. */
static void
place_sidebar_cb (HectoWindow *self, GParamSpec *pspec, GtkPaned *paned)
{
  int width = gtk_widget_get_width (GTK_WIDGET (paned));

  g_signal_handlers_disconnect_by_func (paned, place_sidebar_cb, self);
  gtk_paned_set_position (paned, MAX (width - self->sidebar_width, 0));
  g_signal_connect_object (paned, "notify::position", G_CALLBACK (sidebar_moved_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
place_details_cb (HectoWindow *self, GParamSpec *pspec, GtkPaned *paned)
{
  int height = gtk_widget_get_height (GTK_WIDGET (paned));

  g_signal_handlers_disconnect_by_func (paned, place_details_cb, self);
  gtk_paned_set_position (paned, (int) round (height * (1 - self->details_share)));
  g_signal_connect_object (paned, "notify::position", G_CALLBACK (details_moved_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
save_cb (HectoWindow *self, GSettings *settings)
{
  GtkWindow *window = GTK_WINDOW (self);
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings, "window-width", CLAMP (width, 1, MAX_LENGTH));
  g_settings_set_int (settings, "window-height", CLAMP (height, 1, MAX_LENGTH));
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
  g_settings_set_int (settings, "sidebar-width", CLAMP (self->sidebar_width, 0, MAX_LENGTH));
  g_settings_set_double (settings, "details-share", CLAMP (self->details_share, 0, 1));
}

static void
restore (HectoWindow *self, GSettings *settings)
{
  gtk_window_set_default_size (GTK_WINDOW (self), g_settings_get_int (settings, "window-width"),
                               g_settings_get_int (settings, "window-height"));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));

  self->sidebar_width = g_settings_get_int (settings, "sidebar-width");
  self->details_share = g_settings_get_double (settings, "details-share");
}

void
hecto_window_init_layout (HectoWindow *self)
{
  GSettings *settings = hecto_settings_get ();

  self->details_share = DEFAULT_DETAILS_SHARE;
  g_signal_connect_object (gtk_widget_get_parent (self->sidebar), "notify::max-position",
                           G_CALLBACK (place_sidebar_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_widget_get_parent (GTK_WIDGET (self->details)),
                           "notify::max-position", G_CALLBACK (place_details_cb), self,
                           G_CONNECT_SWAPPED);
  if (settings == NULL)
    return;

  restore (self, settings);
  g_signal_connect (self, "unmap", G_CALLBACK (save_cb), settings);
}
