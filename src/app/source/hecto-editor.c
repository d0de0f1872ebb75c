/* Starts the editor for Haskell files. The desktop has no common way to name a line, so this knows
 * the options of the usual editors. No shell is involved, so a path cannot run as a command. */

#include "app/source/hecto-editor.h"

#include "app/hecto-settings.h"

/* Returns the command of the default editor, with %f for the file and %l for the line; or NULL. */
static char *
dup_known_command (void)
{
  static const struct
  {
    const char *programs;
    const char *arguments;
  } editors[] = {
    { " gnome-text-editor gedit pluma xed geany emacs gvim ", "+%l %f" },
    { " code codium code-oss ", "--goto %f:%l" },
    { " kate kwrite ", "--line %l %f" },
    { " zed subl sublime_text ", "%f:%l" },
  };
  g_autoptr (GAppInfo) editor = g_app_info_get_default_for_type ("text/x-haskell", FALSE);
  const char *program = editor != NULL ? g_app_info_get_executable (editor) : NULL;

  if (program == NULL)
    return NULL;

  g_autofree char *name = g_path_get_basename (program);
  g_autofree char *word = g_strconcat (" ", name, " ", NULL);
  g_autofree char *quoted = g_shell_quote (program);

  for (gsize i = 0; i < G_N_ELEMENTS (editors); i++)
    if (strstr (editors[i].programs, word) != NULL)
      return g_strjoin (" ", quoted, editors[i].arguments, NULL);

  return NULL;
}

static gboolean
run_command (const char *command, const char *path, guint line, GError **error)
{
  g_autofree char *number = g_strdup_printf ("%u", line);
  g_auto (GStrv) words = NULL;

  if (!g_shell_parse_argv (command, NULL, &words, error))
    return FALSE;

  for (char **word = words; *word != NULL; word++)
    {
      GString *filled = g_string_new (*word);

      g_string_replace (filled, "%l", number, 0);
      g_string_replace (filled, "%f", path, 0);
      g_free (*word);
      *word = g_string_free (filled, FALSE);
    }

  return g_spawn_async (NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, error);
}

gboolean
hecto_editor_open (const char *path, guint line, GError **error)
{
  g_autofree char *chosen = g_settings_get_string (hecto_settings_get (), "editor-command");
  g_autofree char *command = chosen[0] != '\0' ? g_steal_pointer (&chosen) : dup_known_command ();
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  return command != NULL ? run_command (command, path, line, error)
                         : g_app_info_launch_default_for_uri (uri, NULL, error);
}
