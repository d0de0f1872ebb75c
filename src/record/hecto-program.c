/* Finds a program's file, and reads the version and the way of its runtime from it. Asking with
 * +RTS --info would start any file that turns out to be no Haskell program. */

#include "config.h"

#include "record/hecto-program.h"

#include <glib/gi18n.h>

#include "base/hecto-platform.h"
#include "record/hecto-project.h"

/* The version lies just before the runtime's message for a crash, and the way just before its
 * heading in +RTS --info. A dynamically linked program names the runtime's library instead. */
#define STATIC_VERSION "\\0(?<major>\\d+)\\.(?<minor>\\d+)[.\\d]*\\0+ +\\(GHC version %s"
#define STATIC_WAY "\\0rts(?<way>(_[a-z]+)+)\\0+RTS way\\0"
#define DYNAMIC_RUNTIME "\\0libHSrts[-.\\d]*(?<way>(_[a-z]+)*)-ghc(?<major>\\d+)\\.(?<minor>\\d+)"
#define IPE_SYMBOL "_ip_init\\0|\\0ip_init_"

/* Finding the file */

static gboolean
is_tool_run (const char *const *command)
{
  return (g_str_equal (command[0], "cabal") || g_str_equal (command[0], "stack"))
         && g_strcmp0 (command[1], "run") == 0 && command[2] != NULL;
}

static char *
find_file (const char *name, const char *tool, const char *folder, HectoLaunch launch,
           GError **error)
{
  g_autoptr (GError) fault = NULL;
  char *path = strchr (name, '/') != NULL && tool == NULL
                   ? g_canonicalize_filename (name, folder)
                   : hecto_project_build (folder, tool, name, launch, &fault);

  if (path == NULL && fault == NULL && tool == NULL)
    path = g_find_program_in_path (name);

  if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  else if (path == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("“%s” was not found in PATH, nor by Cabal or Stack as a target. For a file in "
                    "this folder, write ./%s."),
                 name, name);

  return path;
}

/* Reading it */

/* Returns the first match, or NULL. */
static GMatchInfo *
search (GMappedFile *file, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match_full (regex, g_mapped_file_get_contents (file),
                             (gssize) MIN (g_mapped_file_get_length (file), G_MAXINT), 0, 0, &match,
                             NULL)
             ? g_steal_pointer (&match)
             : NULL;
}

static guint
fetch_number (const GMatchInfo *match, const char *name)
{
  g_autofree char *text = g_match_info_fetch_named (match, name);

  return (guint) g_ascii_strtoull (text, NULL, 10);
}

static gboolean
read_runtime (HectoProgram *self, GMappedFile *file)
{
  if (g_mapped_file_get_length (file) < 4
      || memcmp (g_mapped_file_get_contents (file), "\177ELF", 4) != 0)
    return FALSE;

  g_autoptr (GMatchInfo) version = search (file, STATIC_VERSION);
  g_autoptr (GMatchInfo) way = search (file, version != NULL ? STATIC_WAY : DYNAMIC_RUNTIME);

  if (way == NULL)
    return FALSE;

  g_autofree char *ways = g_match_info_fetch_named (way, "way");
  g_autoptr (GMatchInfo) ipe = search (file, IPE_SYMBOL);
  HectoGhcVersion ghc = { fetch_number (version != NULL ? version : way, "major"),
                          fetch_number (version != NULL ? version : way, "minor") };

  self->runtime = g_strdup_printf ("GHC-%u.%u rts%s", ghc.major, ghc.minor, ways);
  self->has_ipe = ipe != NULL;
  self->process = (HectoProcess){ self->runtime, ghc, (const char *const *) self->arguments };
  return TRUE;
}

static gboolean
examine (HectoProgram *self, GError **error)
{
  const HectoProcess *process = &self->process;
  g_autoptr (GMappedFile) file = NULL;

  if (!g_file_test (self->path, G_FILE_TEST_IS_REGULAR)
      || !g_file_test (self->path, G_FILE_TEST_IS_EXECUTABLE))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” is no program that can be run."),
                 self->path);
  else if ((file = g_mapped_file_new (self->path, FALSE, error)) == NULL)
    return FALSE;
  else if (!read_runtime (self, file))
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
        _ ("GHC’s runtime was not found in “%s”, so it was not started. If it is a script, name "
           "the program that it runs."),
        self->path);
  else if (hecto_process_is_before (process, 8, 8))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("“%s” is from a GHC before 8.8, which cannot be told where to write its log. "
                    "Run it yourself with +RTS -l."),
                 self->path);
  else if (hecto_process_is_before (process, 9, 4) && !hecto_process_has_way (process, "l")
           && !hecto_process_has_way (process, "p") && !hecto_process_has_way (process, "debug"))
    hecto_program_fail_for (self, _ ("It cannot write an eventlog."), "-eventlog -rtsopts", error);
  else
    return TRUE;

  return FALSE;
}

HectoProgram *
hecto_program_new (const char *const *command, const char *folder, HectoLaunch launch,
                   GError **error)
{
  g_autoptr (HectoProgram) self = g_atomic_rc_box_new0 (HectoProgram);
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  const char *tool = is_tool_run (command) ? command[0] : NULL;

  if (hecto_platform_is_sandboxed ())
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
          _ ("The Flatpak cannot start programs. Run yours in a terminal with +RTS -l "
             "after its arguments, and open the .eventlog file that it writes."));
      return NULL;
    }

  command += tool != NULL ? 2 : 0;
  self->folder = g_canonicalize_filename (folder, NULL);
  self->path = find_file (command[0], tool, self->folder, launch, error);
  if (self->path == NULL)
    return NULL;

  /* The log holds this name, by which its bands are later named. */
  g_strv_builder_add (arguments, strchr (command[0], '/') != NULL ? command[0] : self->path);
  g_strv_builder_addv (arguments, (const char **) command + 1
                                      + (tool != NULL && g_strcmp0 (command[1], "--") == 0));
  self->arguments = g_strv_builder_end (arguments);

  return examine (self, error) ? g_steal_pointer (&self) : NULL;
}

HectoProgram *
hecto_program_ref (HectoProgram *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoProgram *self = data;

  g_free (self->path);
  g_free (self->folder);
  g_strfreev (self->arguments);
  g_free (self->runtime);
}

void
hecto_program_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Using it */

/* The runtime reads no flags after "--" or "--RTS". GHCRTS is not used, because the program's
 * children would inherit it. */
GStrv
hecto_command_add_rts_flags (const char *const *command, const char *const *flags)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const char *const *word = command;

  /* The first "--" after "cabal run" and its target belongs to that tool. */
  for (guint n_skipped = is_tool_run (command) && g_strcmp0 (command[3], "--") == 0 ? 4 : 1;
       *word != NULL
       && (word < command + n_skipped
           || (!g_str_equal (*word, "--") && !g_str_equal (*word, "--RTS")));
       word++)
    g_strv_builder_add (builder, *word);
  g_strv_builder_add (builder, "+RTS");
  g_strv_builder_addv (builder, (const char **) flags);
  g_strv_builder_add (builder, "-RTS");
  g_strv_builder_addv (builder, (const char **) word);

  return g_strv_builder_end (builder);
}

gboolean
hecto_program_run (const HectoProgram *self, const char *name, const char *const *rts_flags,
                   HectoLaunch launch, HectoOutcome *outcome, GError **error)
{
  g_auto (GStrv) argv =
      hecto_command_add_rts_flags ((const char *const *) self->arguments, rts_flags);

  if (name != NULL)
    {
      g_free (argv[0]);
      argv[0] = g_strdup (name);
    }

  return hecto_run (self->path, (const char *const *) argv, self->folder, NULL, launch, outcome,
                    error);
}

gboolean
hecto_program_fail_for (const HectoProgram *self, const char *lacks, const char *ghc_flags,
                        GError **error)
{
  g_autofree char *name = g_filename_display_basename (self->path);
  gboolean profiles = g_str_has_prefix (ghc_flags, "-prof ");
  const char *options = profiles ? ghc_flags + strlen ("-prof ") : ghc_flags;

  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      _ ("%s: %s Build it again with these:\n"
         "  ghc: %s\n"
         "  Cabal: “ghc-options: %s” in its executable section%s\n"
         "  Stack: “ghc-options: %s” in package.yaml%s"),
      name, lacks, ghc_flags, options,
      profiles ? _ (", and “profiling: True” in cabal.project.local") : "", options,
      profiles
          ? _ (", and “build: {library-profiling: true, executable-profiling: true}” in stack.yaml")
          : "");
  return FALSE;
}
