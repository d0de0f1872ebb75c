/* Reads and writes the list of source folders. */

#include "app/source/hecto-source-folders.h"

#include "app/hecto-settings.h"

#define KEY "source-folders"

const char *const *
hecto_source_folders_get (void)
{
  static GHashTable *lists;
  g_autoptr (GVariant) value = g_settings_get_value (hecto_settings_get (), KEY);
  g_autofree char *text = g_variant_print (value, FALSE);
  const char *key = g_intern_string (text);

  if (lists == NULL)
    lists = g_hash_table_new (NULL, NULL);
  if (!g_hash_table_contains (lists, key))
    g_hash_table_insert (lists, (gpointer) key, g_variant_dup_bytestring_array (value, NULL));

  return g_hash_table_lookup (lists, key);
}

void
hecto_source_folders_add (GFile *folder)
{
  const char *path = g_file_peek_path (folder);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (path == NULL || g_strv_contains (hecto_source_folders_get (), path))
    return;

  g_strv_builder_add (builder, path);
  g_strv_builder_addv (builder, (const char **) hecto_source_folders_get ());

  g_auto (GStrv) folders = g_strv_builder_end (builder);

  g_settings_set_value (hecto_settings_get (), KEY,
                        g_variant_new_bytestring_array ((const char *const *) folders, -1));
}

void
hecto_source_folders_forget (void)
{
  g_settings_reset (hecto_settings_get (), KEY);
}
