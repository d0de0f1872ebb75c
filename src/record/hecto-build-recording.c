/* Records a build. A script called ghc comes first in PATH, and gives each run of the real compiler
 * a log of its own. */

#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/hecto-compare.h"
#include "edit/hecto-merge.h"
#include "model/load/hecto-loader.h"
#include "record/hecto-recording.h"

/* Build tools also ask the compiler questions, whose answers must stay as they are. GHC marks its
 * phases in the log only while it dumps their timings, which go to the scratch folder. */
#define WRAPPER                                                                                    \
  "#!/bin/sh\n"                                                                                    \
  "case \" $* \" in\n"                                                                             \
  "*' --info '* | *version\\ * | *' --print-'* | *' --supported-'* | *' --abi-hash '* | "          \
  "*' --interactive '*) exec %1$s \"$@\" ;;\n"                                                     \
  "esac\n"                                                                                         \
  "exec %1$s +RTS -l \"-ol\"%2$s\"/$$.eventlog\" -RTS \"$@\" -ddump-timings -ddump-to-file "       \
  "-ddump-file-prefix=%2$s/$$.\n"

static gboolean
write_wrapper (const char *folder, const char *ghc, GError **error)
{
  g_autofree char *path = g_build_filename (folder, "ghc", NULL);
  g_autofree char *quoted_ghc = g_shell_quote (ghc);
  g_autofree char *quoted_folder = g_shell_quote (folder);
  g_autofree char *script = g_strdup_printf (WRAPPER, quoted_ghc, quoted_folder);

  return g_file_set_contents_full (path, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, error);
}

/* A compiler that cannot log would refuse every compilation. */
static gboolean
check_compiler (const char *ghc, const char *folder, GError **error)
{
  g_autofree char *flag = g_strconcat ("-ol", folder, "/probe", NULL);
  HectoOutcome outcome;

  if (ghc != NULL
      && hecto_run (ghc, (const char *[]){ ghc, "+RTS", "-l", flag, "-RTS", "--version", NULL },
                    NULL, NULL, (HectoLaunch){ HECTO_OUTPUT_NOWHERE }, &outcome, NULL)
      && outcome.wait_status == 0)
    return TRUE;

  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      ghc == NULL ? _ ("There is no ghc in PATH.")
                  : _ ("The ghc in PATH cannot write an eventlog. GHC 9.4 and later can."));
  return FALSE;
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  gint64 first = hecto_trace_get_process (*(HectoTrace *const *) a)->wall_clock_ns;
  gint64 second = hecto_trace_get_process (*(HectoTrace *const *) b)->wall_clock_ns;

  return HECTO_COMPARE (first, second);
}

/* A compiler that was interrupted may have left an empty log, which is skipped. */
static gboolean
join_logs (const char *folder, const char *log, HectoOutcome outcome, GError **error)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GFile) output = g_file_new_for_path (log);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
      g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
      g_autoptr (HectoLoader) loader = hecto_loader_new (input);
      HectoTrace *trace =
          g_str_has_suffix (name, ".eventlog") ? hecto_loader_load (loader, NULL, NULL) : NULL;

      if (trace != NULL)
        g_ptr_array_add (traces, trace);
    }

  g_ptr_array_sort (traces, compare_starts);
  if (traces->len > 0)
    return hecto_traces_merge (traces, FALSE, output, NULL, NULL, error);

  g_autofree char *end = hecto_outcome_describe (outcome);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               outcome.wait_status != 0
                   ? _ ("%s It had compiled nothing.")
                   : _ ("%s It compiled nothing with the ghc in PATH. Clean the build first, and "
                        "give Stack --system-ghc."),
               end);
  return FALSE;
}

static gboolean
record_in (const char *folder, const char *const *command, const char *log, HectoLaunch launch,
           HectoOutcome *outcome, GError **error)
{
  g_autofree char *ghc = g_find_program_in_path ("ghc");
  g_autofree char *search_path = g_strconcat (folder, ":", g_getenv ("PATH"), NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "PATH", search_path, TRUE);
  g_autofree char *path = g_str_equal (command[0], "ghc") ? g_build_filename (folder, "ghc", NULL)
                                                          : g_find_program_in_path (command[0]);

  return check_compiler (ghc, folder, error) && write_wrapper (folder, ghc, error)
         && hecto_run (path != NULL ? path : command[0], command, NULL,
                       (const char *const *) environment, launch, outcome, error)
         && join_logs (folder, log, *outcome, error);
}

gboolean
hecto_record_build (const char *const *command, const char *log, HectoLaunch launch,
                    HectoOutcome *outcome, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("hectograph-XXXXXX", error);
  gboolean is_done = folder != NULL && record_in (folder, command, log, launch, outcome, error);

  if (folder != NULL)
    hecto_remove_scratch_folder (folder);
  return is_done;
}
