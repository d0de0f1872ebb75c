#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

G_BEGIN_DECLS

/* Follows a log while it is written, on threads of its own, and gives a succession of traces at a
 * cost that follows the new data. Use it from one thread. There, in the main context that was the
 * thread's default at its creation, it emits "changed" (no arguments) some ten times a second at
 * most. What the getters give changes only just before that signal. */
#define HECTO_TYPE_FOLLOWER (hecto_follower_get_type ())
G_DECLARE_FINAL_TYPE (HectoFollower, hecto_follower, HECTO, FOLLOWER, GObject)

typedef enum
{
  HECTO_FOLLOW_WAITING,   /* for the writer: not even a header has come */
  HECTO_FOLLOW_FOLLOWING, /* more may come */
  HECTO_FOLLOW_ENDED,     /* a file or a named pipe is still watched for a rerun */
  HECTO_FOLLOW_FAILED,    /* final; the last trace stays usable */
} HectoFollowState;

/* Starts at once and never blocks. What cannot grow, such as a compressed file, is read once and
 * has ended. @executable is NULL, or as for hecto_loader_set_executable(). */
HectoFollower *hecto_follower_new (HectoInput *input, const char *executable);

/* Returns at once, and no signal follows. Dropping the last reference does the same. */
void hecto_follower_cancel (HectoFollower *self);

HectoFollowState hecto_follower_get_state (HectoFollower *self);

/* Returns NULL unless following has failed. The translated message names the cause but not the
 * file. */
const GError *hecto_follower_get_error (HectoFollower *self);

/* The newest trace, or NULL before the first; while it waits for a rerun, still the last. Until the
 * log ends it is HECTO_TRACE_GROWING. */
HectoTrace *hecto_follower_get_trace (HectoFollower *self);

/* Which run of the program the trace is of, from 0. It goes up when the file is overwritten or
 * replaced, or a named pipe gets a new writer. Traces of one run are snapshots of one pipeline,
 * as hecto_derived_inherit() needs; traces of different runs have nothing in common. A program
 * that restarts its log within a stream stays in its run: see hecto_trace_get_n_restarts(). */
guint hecto_follower_get_run (HectoFollower *self);

/* Returns the progress through the bytes that are being loaded, which matters when a large file is
 * first read. */
const HectoProgress *hecto_follower_get_progress (HectoFollower *self);

/* To save a stream as a file, see hecto-trace-save.h. */

G_END_DECLS
