/* One run of a program, with the flags that answer a question about it. docs/recording.md lists
 * them.
 */

#pragma once

#include "record/hecto-program.h"

typedef enum
{
  HECTO_QUESTION_THREADS,
  HECTO_QUESTION_HEAP,
  HECTO_QUESTION_TIME,
  HECTO_QUESTION_SPARKS,
  HECTO_N_QUESTIONS,
} HectoQuestion;

/* Reads "threads", "heap", "time" or "sparks". */
gboolean hecto_question_from_name (const char *name, HectoQuestion *question);

typedef struct
{
  HectoProgram *program;
  char *log;   /* absolute */
  GStrv flags; /* for the runtime */

  /*< private >*/
  char *name; /* that the program is given in place of its own, or NULL */
  GPtrArray *by_products;
} HectoRecording;

/* Chooses the flags, and creates the log as an empty file, so that it can be followed. With a NULL
 * @output that gets the first free name after the program's; an @output must not exist. @expected
 * is how long the run will probably take, or 0. */
HectoRecording *hecto_recording_new (HectoProgram *program, HectoQuestion question,
                                     const char *output, HectoTime expected, GError **error);

/* This deletes the log if it is still empty. */
void hecto_recording_free (HectoRecording *self);

/* Fails if the program writes no log, whatever its exit status. */
gboolean hecto_recording_run (const HectoRecording *self, HectoLaunch launch, HectoOutcome *outcome,
                              GError **error);

/* Creates an empty file STEM.eventlog, or STEM-2.eventlog and so on, and returns its path. Neither
 * that nor a .hp or .prof file of its name existed before. */
char *hecto_reserve_log (const char *stem, GError **error);

/* Creates the empty file @path, and fails if it exists. */
gboolean hecto_reserve_file (const char *path, GError **error);

/* Runs @command, such as "cabal build", and joins the logs of all its runs of GHC as @log. */
gboolean hecto_record_build (const char *const *command, const char *log, HectoLaunch launch,
                             HectoOutcome *outcome, GError **error);

/* Deletes a folder of our own, with the files directly in it. */
void hecto_remove_scratch_folder (const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoRecording, hecto_recording_free)
