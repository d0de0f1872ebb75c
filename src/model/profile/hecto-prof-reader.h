/* What the readers of the two forms of a .prof file share. */

#pragma once

#include "base/containers/hecto-arena.h"
#include "base/containers/hecto-series.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* No figure of a report is larger, so that sums of them cannot overflow. */
#define HECTO_MAX_PROF_TOTAL ((guint64) 1 << 62)

typedef struct
{
  /* These are given to a reader. */
  HectoBytes text; /* followed by a NUL */
  HectoArena *arena;
  HectoProgress *progress;
  GCancellable *cancellable;

  /* A reader fills in these. */
  GArray *nodes; /* of HectoProfNode */
  HectoTime tick;
  gboolean is_estimated;
  char *command; /* the program and all its arguments, separated by spaces */
  HectoTraceState state;
  char *fault; /* translated sentences on what was left out, unless the state is complete */

  /*< private >*/
  HectoSeries cost_centres;
  GHashTable *ids;
} HectoProfReader;

/* Returns the id of this cost centre, and defines it if it is new. */
guint32 hecto_prof_reader_name_centre (HectoProfReader *self, HectoBytes label, HectoBytes module,
                                       HectoBytes location);

/* Both leave the nodes empty if the text has no tree, and stop early if they are cancelled. */
void hecto_prof_read_text (HectoProfReader *self);
void hecto_prof_read_json (HectoProfReader *self);

/* A loader calls this before it hands @trace out. It adds the report that lies beside the log, if
 * there is one with the same command line. */
void hecto_trace_add_prof_report (HectoTrace *trace, GCancellable *cancellable);
