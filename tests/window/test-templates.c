/* Builds every .ui file with the real widget types, which gtk4-builder-tool does not know. An
 * unknown class, property, signal or handler is a fatal warning. */

#include "config.h"

#include <adwaita.h>

#define RESOURCES "/org/hectograph/Hectograph/"

static char *
dup_template_class (const char *path)
{
  g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);
  g_autoptr (GRegex) regex = g_regex_new ("<template class=\"(\\w+)\"", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_regex_match (regex, g_bytes_get_data (text, NULL), 0, &match);
  return g_match_info_fetch (match, 1);
}

static void
test_builds (gconstpointer data)
{
  const char *path = data;
  g_autofree char *class_name = dup_template_class (path);
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GObject) object = NULL;
  GType type;

  if (class_name == NULL)
    {
      gtk_builder_add_from_resource (builder, path, &error);
      g_assert_no_error (error);
      return;
    }

  type = gtk_builder_get_type_from_name (builder, class_name);
  g_assert_true (G_TYPE_IS_OBJECT (type));
  if (G_TYPE_IS_ABSTRACT (type))
    {
      g_autofree char *name = g_strconcat (class_name, "Concrete", NULL);
      GTypeQuery sizes;

      g_type_query (type, &sizes);
      type = g_type_register_static_simple (type, name, sizes.class_size, NULL, sizes.instance_size,
                                            NULL, 0);
    }

  /* A widget builds its own template; a list item's is built by a factory. */
  object = g_object_take_ref (g_object_new (type, NULL));
  if (!GTK_IS_WIDGET (object))
    {
      g_autoptr (GBytes) text = g_resources_lookup_data (path, 0, NULL);

      gtk_builder_extend_with_template (builder, object, type, g_bytes_get_data (text, NULL), -1,
                                        &error);
      g_assert_no_error (error);
    }
}

static void
add_tests (const char *folder)
{
  g_auto (GStrv) names = g_resources_enumerate_children (folder, 0, NULL);

  g_assert_nonnull (names);
  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autofree char *path = g_strconcat (folder, names[i], NULL);

      if (g_str_has_suffix (path, ".ui"))
        g_test_add_data_func_full (path, g_strdup (path), test_builds, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();

  add_tests (RESOURCES);
  add_tests (RESOURCES "gtk/");

  return g_test_run ();
}
