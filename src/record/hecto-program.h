/* A Haskell program that the user wants to run, and what its file says about its runtime. */

#pragma once

#include "model/hecto-process.h"
#include "record/hecto-runner.h"

/* It never changes, so any thread may use it. */
typedef struct
{
  char *path;      /* absolute */
  char *folder;    /* in which it runs */
  GStrv arguments; /* the first is its name */
  char *runtime;
  gboolean has_ipe; /* It was built with -finfo-table-map. */

  /* This holds the runtime and the arguments as a log would, for the functions of that type. */
  HectoProcess process;
} HectoProgram;

/* @command begins with a path, a target of the project around @folder, a program in PATH, or
 * "cabal run" or "stack run" and a target. A target is built first, with @launch. The program
 * itself is only read. This fails unless it is a Haskell program that can write a log where we ask.
 */
HectoProgram *hecto_program_new (const char *const *command, const char *folder, HectoLaunch launch,
                                 GError **error);
HectoProgram *hecto_program_ref (HectoProgram *self);
void hecto_program_unref (gpointer self);

/* Returns @command with @flags for the runtime after any that it has. */
GStrv hecto_command_add_rts_flags (const char *const *command, const char *const *flags);

/* Runs it with @rts_flags after its own, so that they prevail. @name may replace its name. */
gboolean hecto_program_run (const HectoProgram *self, const char *name,
                            const char *const *rts_flags, HectoLaunch launch, HectoOutcome *outcome,
                            GError **error);

/* Sets an error that says what the program @lacks, and how each build tool adds @ghc_flags. */
gboolean hecto_program_fail_for (const HectoProgram *self, const char *lacks, const char *ghc_flags,
                                 GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoProgram, hecto_program_unref)
