/* Holds the application's GSettings, and ties the states of actions to its keys. */

#include "config.h"

#include "app/hecto-settings.h"

static gpointer
create_settings (gpointer unused)
{
  return g_settings_new (HECTO_APPLICATION_ID);
}

GSettings *
hecto_settings_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, create_settings, NULL);
}

static void
state_changed_cb (GSettings *settings, const char *name, GVariant *state)
{
  g_settings_set_value (settings, name, state);
}

void
hecto_settings_remember_actions (GActionGroup *actions)
{
  GSettings *settings = hecto_settings_get ();
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  g_object_get (settings, "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (char **key = keys; *key != NULL; key++)
    if (g_action_group_has_action (actions, *key) && !g_str_has_suffix (*key, "-prefix"))
      {
        g_autoptr (GVariant) value = g_settings_get_value (settings, *key);
        g_autofree char *signal = g_strconcat ("action-state-changed::", *key, NULL);

        g_action_group_change_action_state (actions, *key, value);
        g_signal_connect_swapped (actions, signal, G_CALLBACK (state_changed_cb), settings);
      }
}
