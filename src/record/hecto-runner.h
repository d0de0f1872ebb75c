/* Starts a process and waits for it. This is the only place where Hectograph runs a user's program.
 */

#pragma once

#include <gio/gio.h>

#include "base/hecto-time.h"

/* The process shares our terminal: its input, its output, and the signals of its keys. */
#define HECTO_OUTPUT_TERMINAL (-1)
#define HECTO_OUTPUT_NOWHERE (-2)

/* How a process is connected and stopped. Unless it shares the terminal, it gets a process group of
 * its own, and whatever is left of that when it ends is killed. */
typedef struct
{
  int output;           /* a descriptor for both of its outputs, or one of the two values above */
  gboolean keeps_input; /* Otherwise it reads nothing, unless it shares the terminal. */
  HectoTime timeout;    /* after which it is killed; 0 for none */

  /* Cancelling sends SIGINT, on which GHC's runtime writes its log and exits. A process that is
   * still there after some seconds is killed. This may be NULL. */
  GCancellable *stop;
} HectoLaunch;

typedef struct
{
  int wait_status;
  HectoTime elapsed;
  gboolean has_timed_out;
} HectoOutcome;

/* Runs the file @path in @folder. @argv begins with the name that the process sees. @environment
 * may be NULL for our own. Fails only if the process cannot be started. */
gboolean hecto_run (const char *path, const char *const *argv, const char *folder,
                    const char *const *environment, HectoLaunch launch, HectoOutcome *outcome,
                    GError **error);

/* Returns, for example, "It exited with status 2 after 1.20 s." */
char *hecto_outcome_describe (HectoOutcome outcome);

/* Joins words so that a shell would read them back, with quotes only where they are needed. */
char *hecto_quote_words (const char *const *words);
