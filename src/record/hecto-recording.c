/* Chooses the flags and the files of a recording, so that it replaces nothing of the user's. */

#include "config.h"

#include "record/hecto-recording.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOG_SUFFIX ".eventlog"

/* Each census is a major collection, so there should be enough to show a trend and no more. */
#define WANTED_CENSUSES 50
#define FIRST_INTERVAL (50 * HECTO_MILLISECOND)
#define MIN_INTERVAL (10 * HECTO_MILLISECOND)
#define MAX_INTERVAL (10 * HECTO_SECOND)

gboolean
hecto_question_from_name (const char *name, HectoQuestion *question)
{
  static const char *const names[HECTO_N_QUESTIONS] = { "threads", "heap", "time", "sparks" };

  for (HectoQuestion each = 0; each < HECTO_N_QUESTIONS; each++)
    if (g_str_equal (name, names[each]))
      {
        *question = each;
        return TRUE;
      }

  return FALSE;
}

/* Flags */

static gboolean
has_flag (const HectoProgram *program, const char *prefix)
{
  return hecto_process_find_rts_flag (&program->process, prefix) != NULL;
}

static gboolean
has_time_flag (const HectoProgram *program)
{
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (&program->process);

  for (guint i = 0; i < flags->len; i++)
    if (g_ascii_strncasecmp (flags->pdata[i], "-p", 2) == 0
        && !g_str_has_prefix (flags->pdata[i], "-po"))
      return TRUE;

  return FALSE;
}

/* docs/recording.md says what each of these pairs leads to. */
static gboolean
check_safety (const HectoProgram *program, HectoQuestion question, GError **error)
{
  gboolean has_heap = question == HECTO_QUESTION_HEAP || has_flag (program, "-h");
  gboolean is_nonmoving = has_flag (program, "--nonmoving-gc") || has_flag (program, "-xn");
  const char *fault = NULL;

  if (has_heap && (question == HECTO_QUESTION_TIME || has_time_flag (program)))
    fault =
        _ ("A heap profile and a time profile in one run damage the log. Leave out one of them.");
  else if (is_nonmoving && (has_heap || hecto_process_has_way (&program->process, "p")))
    fault = _ ("The non-moving collector crashes when it is profiled. Leave out its flag.");

  if (fault != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT, fault);
  return fault == NULL;
}

static gboolean
check_build (const HectoProgram *program, HectoQuestion question, GError **error)
{
  const HectoProcess *process = &program->process;

  if (question == HECTO_QUESTION_TIME && !hecto_process_has_way (process, "p"))
    return hecto_program_fail_for (program, _ ("A time profile needs a profiling build."),
                                   hecto_process_is_at_least (process, 9, 4)
                                       ? "-prof -fprof-late -rtsopts"
                                       : "-prof -fprof-auto -rtsopts",
                                   error);
  if (question == HECTO_QUESTION_SPARKS && !hecto_process_has_way (process, "thr"))
    return hecto_program_fail_for (program, _ ("Only the threaded runtime runs sparks."),
                                   "-threaded -rtsopts", error);

  return TRUE;
}

/* Where the user has given a flag of the same kind, theirs stands. */
static void
add_flags (GStrvBuilder *flags, const HectoProgram *program, HectoQuestion question,
           HectoTime expected)
{
  HectoTime interval = expected > 0 ? CLAMP (expected / WANTED_CENSUSES, MIN_INTERVAL, MAX_INTERVAL)
                                    : FIRST_INTERVAL;
  g_autofree char *interval_flag =
      g_strdup_printf ("-i%u.%02u", (guint) (interval / HECTO_SECOND),
                       (guint) (interval % HECTO_SECOND / MIN_INTERVAL));

  if (question == HECTO_QUESTION_SPARKS || !has_flag (program, "-l"))
    g_strv_builder_add (flags, question == HECTO_QUESTION_SPARKS ? "-lf" : "-l");
  if (question == HECTO_QUESTION_SPARKS && !has_flag (program, "-N")
      && !has_flag (program, "-maxN"))
    g_strv_builder_add (flags, "-N");
  if (question == HECTO_QUESTION_TIME && !has_time_flag (program))
    g_strv_builder_add (flags, "-P");

  if (question == HECTO_QUESTION_HEAP && !has_flag (program, "-h"))
    g_strv_builder_add (flags, program->has_ipe                                 ? "-hi"
                               : hecto_process_has_way (&program->process, "p") ? "-hc"
                                                                                : "-hT");
  if (question == HECTO_QUESTION_HEAP && !has_flag (program, "-i"))
    g_strv_builder_add (flags, interval_flag);
}

/* Files */

static gboolean
exists (const char *stem, const char *suffix)
{
  g_autofree char *path = g_strconcat (stem, suffix, NULL);
  GStatBuf status;

  return g_lstat (path, &status) == 0;
}

gboolean
hecto_reserve_file (const char *path, GError **error)
{
  int fd = open (path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  int code = errno;

  if (fd >= 0)
    close (fd);
  else
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("%s: %s"), path,
                 code == EEXIST ? _ ("It exists, and a recording replaces no file.")
                                : g_strerror (code));

  return fd >= 0;
}

char *
hecto_reserve_log (const char *stem, GError **error)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name =
          number > 1 ? g_strdup_printf ("%s-%u", stem, number) : g_strdup (stem);
      g_autofree char *path = g_strconcat (name, LOG_SUFFIX, NULL);

      if (!exists (name, LOG_SUFFIX) && !exists (name, ".hp") && !exists (name, ".prof"))
        return hecto_reserve_file (path, error) ? g_steal_pointer (&path) : NULL;
    }
}

/* Returns @stem, or else the first name after it that no .hp or .prof file has. */
static char *
find_free_stem (const char *stem)
{
  char *name = g_strdup (stem);

  for (guint number = 2; exists (name, ".hp") || exists (name, ".prof"); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s-%u", stem, number);
    }

  return name;
}

/* The runtime also writes a .hp file, which holds nothing that the log lacks, and a .prof file. A
 * runtime that does not take -po names them after the program, in its folder. */
static void
place_by_products (HectoRecording *self, HectoQuestion question, const char *own_stem,
                   GStrvBuilder *flags)
{
  const HectoProcess *process = &self->program->process;
  gboolean takes_stem =
      hecto_process_has_way (process, "p") || hecto_process_is_at_least (process, 9, 10);
  g_autofree char *log_stem = g_strndup (
      self->log,
      strlen (self->log) - (g_str_has_suffix (self->log, LOG_SUFFIX) ? strlen (LOG_SUFFIX) : 0));
  g_autofree char *stem = find_free_stem (takes_stem ? log_stem : own_stem);
  g_autofree char *stem_flag = g_strconcat ("-po", stem, NULL);
  gboolean has_time = question == HECTO_QUESTION_TIME || has_time_flag (self->program);

  if (has_flag (self->program, "-po")
      || (question != HECTO_QUESTION_HEAP && !has_flag (self->program, "-h") && !has_time))
    return;

  if (takes_stem)
    g_strv_builder_add (flags, stem_flag);
  else if (!g_str_equal (stem, own_stem))
    self->name = g_path_get_basename (stem);

  if (!has_flag (self->program, "-h"))
    g_ptr_array_add (self->by_products, g_strconcat (stem, ".hp", NULL));
  if (!has_time && !has_flag (self->program, "-hr"))
    g_ptr_array_add (self->by_products, g_strconcat (stem, ".prof", NULL));
}

HectoRecording *
hecto_recording_new (HectoProgram *program, HectoQuestion question, const char *output,
                     HectoTime expected, GError **error)
{
  g_autoptr (HectoRecording) self = g_new0 (HectoRecording, 1);
  g_autoptr (GStrvBuilder) flags = g_strv_builder_new ();
  g_autofree char *name = g_path_get_basename (program->arguments[0]);
  g_autofree char *own_stem = g_build_filename (program->folder, name, NULL);

  self->program = hecto_program_ref (program);
  self->by_products = g_ptr_array_new_with_free_func (g_free);
  if (!check_safety (program, question, error) || !check_build (program, question, error))
    return NULL;

  if (output == NULL)
    self->log = hecto_reserve_log (own_stem, error);
  else if (hecto_reserve_file (output, error))
    self->log = g_canonicalize_filename (output, NULL);
  if (self->log == NULL)
    return NULL;

  g_autofree char *log_flag = g_strconcat ("-ol", self->log, NULL);

  add_flags (flags, program, question, expected);
  g_strv_builder_add (flags, log_flag);
  place_by_products (self, question, own_stem, flags);
  self->flags = g_strv_builder_end (flags);
  return g_steal_pointer (&self);
}

static gboolean
is_empty (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && status.st_size == 0;
}

void
hecto_recording_free (HectoRecording *self)
{
  if (self->log != NULL && is_empty (self->log))
    g_unlink (self->log);

  hecto_program_unref (self->program);
  g_free (self->log);
  g_strfreev (self->flags);
  g_free (self->name);
  g_ptr_array_unref (self->by_products);
  g_free (self);
}

gboolean
hecto_recording_run (const HectoRecording *self, HectoLaunch launch, HectoOutcome *outcome,
                     GError **error)
{
  if (!hecto_program_run (self->program, self->name, (const char *const *) self->flags, launch,
                          outcome, error))
    return FALSE;

  /* A killed program may have written censuses only to its .hp file. */
  for (guint i = 0; i < self->by_products->len; i++)
    if (!WIFSIGNALED (outcome->wait_status) || WTERMSIG (outcome->wait_status) == SIGINT
        || is_empty (self->by_products->pdata[i]))
      g_unlink (self->by_products->pdata[i]);

  if (!is_empty (self->log))
    return TRUE;

  g_autofree char *end = hecto_outcome_describe (*outcome);
  g_autofree char *lacks = g_strdup_printf (
      _ ("%s It wrote no log, so it probably takes no flags for its runtime."), end);

  if (!WIFSIGNALED (outcome->wait_status))
    return hecto_program_fail_for (self->program, lacks, "-rtsopts", error);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("%s It had not written any of its log."),
               end);
  return FALSE;
}

void
hecto_remove_scratch_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }

  g_rmdir (folder);
}
