/* Help, which opens the installed manual in the user's browser. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-actions.h"

static void
shown_cb (GObject *window, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  if (!gtk_show_uri_full_finish (GTK_WINDOW (window), result, &error)
      && gtk_widget_get_realized (GTK_WIDGET (window)))
    hecto_toast (hecto_window_get_toasts (HECTO_WINDOW (window)), _ ("Cannot open the manual: %s"),
                 error->message);
}

static void
help_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  /* `meson devenv` sets this, so that a build shows its own manual. */
  const char *built = g_getenv ("HECTOGRAPH_MANUAL");
  g_autoptr (GFile) manual = g_file_new_for_path (built != NULL ? built : HECTO_MANUAL);
  g_autofree char *uri = g_file_get_uri (manual);

  gtk_show_uri_full (self, uri, GDK_CURRENT_TIME, NULL, shown_cb, NULL);
}

void
hecto_window_add_help_action (HectoWindow *self)
{
  static const GActionEntry entries[] = { { "help", help_cb } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
