#include "app/export/hecto-window-export.h"

#include "app/export/hecto-file-export.h"
#include "app/export/hecto-picture-actions.h"

typedef struct
{
  HectoTimelinePair *view;
  AdwToastOverlay *toasts;
} Target;

static void
export_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Target *target = user_data;
  g_autoptr (GFile) file = hecto_file_export_parse_target (parameter);

  hecto_picture_export (hecto_timeline_pair_to_picture (target->view), file, target->toasts);
}

static void
copy_image_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Target *target = user_data;

  hecto_picture_copy (hecto_timeline_pair_to_picture (target->view), target->toasts);
}

static gboolean
is_set (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  g_value_set_boolean (to, g_value_get_object (from) != NULL);
  return TRUE;
}

void
hecto_window_export_add_actions (GtkApplicationWindow *window, HectoTimelinePair *view,
                                 AdwToastOverlay *toasts)
{
  static const GActionEntry entries[] = {
    { "export", export_cb },
    { "export-to", export_cb, "s" },
    { "copy-image", copy_image_cb },
  };
  HectoSession *session =
      hecto_timeline_view_get_session (hecto_timeline_pair_get_view (view, HECTO_AFTER));

  g_return_if_fail (session != NULL);

  Target *target = g_new (Target, 1);

  *target = (Target){ view, toasts };
  g_object_set_data_full (G_OBJECT (window), "hecto-export-target", target, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), target);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    g_object_bind_property_full (
        session, "trace", g_action_map_lookup_action (G_ACTION_MAP (window), entries[i].name),
        "enabled", G_BINDING_SYNC_CREATE, is_set, NULL, NULL, NULL);
}
