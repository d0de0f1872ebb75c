/* Asks cabal or stack. The program is then started directly, so the log is never the tool's own. */

#include "config.h"

#include "record/hecto-project.h"

#include <glib/gi18n.h>

/* Returns the tool of the nearest project, or NULL. */
static const char *
find_tool (const char *folder)
{
  g_autofree char *stack = g_find_program_in_path ("stack");
  const char *tool = NULL;

  for (g_autofree char *at = g_strdup (folder); at != NULL;)
    {
      g_autoptr (GDir) dir = g_dir_open (at, 0, NULL);
      g_autofree char *below = g_steal_pointer (&at);

      for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
        if (g_str_equal (name, "stack.yaml") && stack != NULL)
          return "stack";
        else if (g_str_equal (name, "cabal.project") || g_pattern_match_simple ("?*.cabal", name))
          tool = "cabal";

      if (!g_str_equal (below, "/"))
        at = g_path_get_dirname (below);
    }

  return tool;
}

/* Returns what the command prints, or NULL if it fails. */
static char *
ask (const char *folder, const char *const *argv)
{
  g_autofree char *answer = NULL;
  int status;

  return g_spawn_sync (folder, (char **) argv, NULL,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &answer, NULL,
                       &status, NULL)
                 && g_spawn_check_wait_status (status, NULL)
             ? g_strchomp (g_steal_pointer (&answer))
             : NULL;
}

static char *
locate_with_stack (const char *folder, const char *name, char **full_target)
{
  g_autofree char *targets =
      ask (folder, (const char *[]){ "stack", "ide", "targets", "--stdout", NULL });
  g_autofree char *suffix = g_strconcat (":exe:", name, NULL);
  g_auto (GStrv) lines = g_strsplit (targets != NULL ? targets : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (g_str_has_suffix (*line, suffix) || g_str_equal (*line, name))
      {
        g_autofree char *root =
            ask (folder, (const char *[]){ "stack", "path", "--local-install-root", NULL });

        *full_target = g_strdup (*line);
        return root != NULL ? g_build_filename (
                   root, "bin", strrchr (*line, ':') != NULL ? strrchr (*line, ':') + 1 : *line,
                   NULL)
                            : NULL;
      }

  return NULL;
}

char *
hecto_project_build (const char *folder, const char *tool, const char *target, HectoLaunch launch,
                     GError **error)
{
  g_autofree char *full_target = NULL;
  HectoOutcome outcome;

  tool = tool != NULL ? tool : find_tool (folder);

  g_autofree char *tool_path = tool != NULL ? g_find_program_in_path (tool) : NULL;

  if (tool_path == NULL || target[0] == '-')
    return NULL;

  g_autofree char *path =
      g_str_equal (tool, "stack")
          ? locate_with_stack (folder, target, &full_target)
          : ask (folder, (const char *[]){ "cabal", "list-bin", "-v0", target, NULL });

  if (path == NULL
      || !hecto_run (
          tool_path,
          (const char *[]){ tool, "build", full_target != NULL ? full_target : target, NULL },
          folder, NULL, launch, &outcome, error))
    return NULL;

  if (g_spawn_check_wait_status (outcome.wait_status, NULL))
    return g_steal_pointer (&path);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("“%s build %s” has failed."), tool, target);
  return NULL;
}
