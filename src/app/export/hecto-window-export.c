/* The window's actions that save the timeline as a picture or copy it. */

#include "app/export/hecto-file-export.h"
#include "app/export/hecto-picture-actions.h"
#include "app/window/hecto-window-actions.h"

static void
export_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GFile) file = hecto_file_export_parse_target (parameter);

  hecto_picture_export (hecto_window_to_picture (self), file, hecto_window_get_toasts (self));
}

static void
copy_image_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_picture_copy (hecto_window_to_picture (self), hecto_window_get_toasts (self));
}

static const GActionEntry entries[] = {
  { "export", export_cb },
  { "export-to", export_cb, "s" },
  { "copy-image", copy_image_cb },
};

static void
refresh_actions (HectoWindow *self)
{
  hecto_window_enable_all (self, entries, G_N_ELEMENTS (entries),
                           hecto_session_get_trace (hecto_window_get_session (self)) != NULL);
}

void
hecto_window_add_export_actions (HectoWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  hecto_window_watch (self, hecto_window_get_session (self), "notify::trace",
                      G_CALLBACK (refresh_actions));
  refresh_actions (self);
}
