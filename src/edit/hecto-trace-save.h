#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Copies the bytes that @trace was made of to @file, at once or not at all; a stream so becomes a
 * file. Slow: call it on a worker. The log may go on growing meanwhile. */
gboolean hecto_trace_save (HectoTrace *trace, GFile *file, HectoProgress *progress,
                           GCancellable *cancellable, GError **error);

/* A HectoWriteFunc that writes the bytes of the trace in @data to @stream. */
gboolean hecto_trace_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                            GCancellable *cancellable, GError **error);
