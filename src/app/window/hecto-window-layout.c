/* Opens each window with the size and the pane sizes of the window that was closed last. */

#include <math.h>

#include "app/hecto-settings.h"
#include "app/window/hecto-window-setup.h"

/* This is the limit that the settings schema puts on lengths. */
#define MAX_LENGTH 16384

/* The sizes are kept here because a hidden pane has none. */
typedef struct
{
  int sidebar_width;
  double details_share;
} Layout;

static void
sidebar_moved_cb (Layout *self, GParamSpec *pspec, GtkPaned *paned)
{
  int width = gtk_widget_get_width (GTK_WIDGET (paned));

  if (gtk_paned_get_end_child (paned) != NULL)
    self->sidebar_width = width - gtk_paned_get_position (paned);
}

static void
details_moved_cb (Layout *self, GParamSpec *pspec, GtkPaned *paned)
{
  double height = gtk_widget_get_height (GTK_WIDGET (paned));

  self->details_share = 1 - gtk_paned_get_position (paned) / MAX (height, 1);
}

/* A handle's position counts from the start of the GtkPaned, so it can be worked out only once
 * that has a size. place_sidebar_cb() and place_details_cb() run during its first allocation,
 * before its children get theirs. */
static void
place_sidebar_cb (Layout *self, GParamSpec *pspec, GtkPaned *paned)
{
  int width = gtk_widget_get_width (GTK_WIDGET (paned));

  g_signal_handlers_disconnect_by_func (paned, place_sidebar_cb, self);
  gtk_paned_set_position (paned, MAX (width - self->sidebar_width, 0));
  g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (sidebar_moved_cb), self);
}

static void
place_details_cb (Layout *self, GParamSpec *pspec, GtkPaned *paned)
{
  int height = gtk_widget_get_height (GTK_WIDGET (paned));

  g_signal_handlers_disconnect_by_func (paned, place_details_cb, self);
  gtk_paned_set_position (paned, (int) round (height * (1 - self->details_share)));
  g_signal_connect_swapped (paned, "notify::position", G_CALLBACK (details_moved_cb), self);
}

static void
save_cb (GtkWindow *window, Layout *self)
{
  GSettings *settings = hecto_settings_get ();
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings, "window-width", CLAMP (width, 1, MAX_LENGTH));
  g_settings_set_int (settings, "window-height", CLAMP (height, 1, MAX_LENGTH));
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
  g_settings_set_int (settings, "sidebar-width", CLAMP (self->sidebar_width, 0, MAX_LENGTH));
  g_settings_set_double (settings, "details-share", CLAMP (self->details_share, 0, 1));
}

static void
restore (Layout *self, GtkWindow *window, GSettings *settings)
{
  gtk_window_set_default_size (window, g_settings_get_int (settings, "window-width"),
                               g_settings_get_int (settings, "window-height"));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);

  self->sidebar_width = g_settings_get_int (settings, "sidebar-width");
  self->details_share = g_settings_get_double (settings, "details-share");
}

void
hecto_window_init_layout (GtkWindow *window, GtkWidget *sidebar, GtkWidget *details)
{
  Layout *self = g_new0 (Layout, 1);
  GSettings *settings = hecto_settings_get ();

  g_object_set_data_full (G_OBJECT (window), "hecto-layout", self, g_free);
  g_signal_connect_swapped (gtk_widget_get_parent (sidebar), "notify::max-position",
                            G_CALLBACK (place_sidebar_cb), self);
  g_signal_connect_swapped (gtk_widget_get_parent (details), "notify::max-position",
                            G_CALLBACK (place_details_cb), self);

  restore (self, window, settings);
  g_signal_connect (window, "unmap", G_CALLBACK (save_cb), self);
}
