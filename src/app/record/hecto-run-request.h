/* What the user has asked to run. */

#pragma once

#include "model/hecto-trace.h"
#include "record/hecto-recording.h"

typedef struct
{
  GStrv command; /* may be empty in a request that the dialog has yet to complete */
  char *folder;
  HectoQuestion question;
  gboolean tunes; /* It asks for the best flags in place of a recording. */
  gboolean keeps_input;

  HectoInput *baseline; /* the run to compare with, or NULL */
  HectoTime expected;   /* how long that took, or 0 */
} HectoRunRequest;

HectoRunRequest *hecto_run_request_new (const char *const *command, const char *folder,
                                        HectoQuestion question);

/* Takes the command of a log, less the flags that only recorded it. It must be shown before it
 * runs. */
HectoRunRequest *hecto_run_request_new_from_trace (HectoTrace *trace);

void hecto_run_request_free (gpointer data);

/* Adds flags for the runtime, with spaces between them, so that they prevail over the others. */
void hecto_run_request_add_flags (HectoRunRequest *self, const char *flags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoRunRequest, hecto_run_request_free)
