/* Saves the bytes of a loaded log unchanged, which is how a log from a pipe or a socket becomes a
 * file. */

#include "edit/hecto-trace-save.h"

#include "base/hecto-output.h"
#include "model/hecto-trace-private.h"

#define COPY_SIZE ((gsize) 1 << 20)

gboolean
hecto_trace_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                   GCancellable *cancellable, GError **error)
{
  HectoTrace *trace = data;
  g_autofree guint8 *buffer = g_malloc (COPY_SIZE);

  hecto_progress_start (progress, trace->size);
  for (guint64 offset = 0; offset < trace->size; offset += COPY_SIZE)
    {
      gsize size = MIN (COPY_SIZE, trace->size - offset);

      if (!hecto_source_read (trace->index.source, offset, buffer, size, error)
          || !g_output_stream_write_all (stream, buffer, size, NULL, cancellable, error))
        return FALSE;

      hecto_progress_advance (progress, size);
    }

  if (!hecto_trace_is_stale (trace))
    return TRUE;

  hecto_source_set_changed_error (error);
  return FALSE;
}

gboolean
hecto_trace_save (HectoTrace *trace, GFile *file, HectoProgress *progress,
                  GCancellable *cancellable, GError **error)
{
  return hecto_output_write (file, hecto_trace_write, trace, progress, cancellable, error);
}
