#include "config.h"

#include "app/hecto-settings.h"

#include "base/hecto-locale.h"

/* GSettings searches neither a build folder nor an unusual prefix by itself. */
static GSettingsSchema *
find_schema (void)
{
  g_autofree char *folder = hecto_find_data ("data", HECTO_SCHEMADIR);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL);
  GSettingsSchemaSource *source = own != NULL ? own : system;

  return source != NULL ? g_settings_schema_source_lookup (source, HECTO_APPLICATION_ID, TRUE)
                        : NULL;
}

static gpointer
create_settings (gpointer unused)
{
  g_autoptr (GSettingsSchema) schema = find_schema ();

  if (schema != NULL)
    return g_settings_new_full (schema, NULL, NULL);

  g_message ("Settings will not be kept. Run glib-compile-schemas on %s.", HECTO_SCHEMADIR);
  return NULL;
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

  if (settings == NULL)
    return;

  g_object_get (settings, "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (char **key = keys; *key != NULL; key++)
    if (g_action_group_has_action (actions, *key))
      {
        g_autoptr (GVariant) value = g_settings_get_value (settings, *key);
        g_autofree char *signal = g_strconcat ("action-state-changed::", *key, NULL);

        g_action_group_change_action_state (actions, *key, value);
        g_signal_connect_swapped (actions, signal, G_CALLBACK (state_changed_cb), settings);
      }
}
