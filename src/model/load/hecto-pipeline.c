/* Loads a log on all cores. The framer cuts the log into pieces, workers summarize the pieces in
 * parallel, and the summaries are added to the trace builder in file order. */

#include "model/load/hecto-pipeline.h"

#include "base/hecto-ordered-map.h"
#include "model/load/hecto-trace-builder.h"

/* Less than this is not worth another thread. */
#define BYTES_PER_WORKER ((guint64) 256 << 10)

struct _HectoPipeline
{
  HectoSource *source;
  HectoFramer *framer;
  HectoTraceBuilder *builder;
  guint64 size;
  gboolean final;
  gboolean has_header;
};

typedef struct
{
  HectoPipeline *pipeline;
  HectoProgress *progress;
  HectoPiece piece;
  HectoBlockSummary *summary;
} Worker;

HectoPipeline *
hecto_pipeline_new (HectoSource *source)
{
  HectoPipeline *self = g_new0 (HectoPipeline, 1);

  self->source = hecto_source_ref (source);
  self->framer = hecto_framer_new (source);
  self->builder = hecto_trace_builder_new (source);
  return self;
}

void
hecto_pipeline_free (HectoPipeline *self)
{
  hecto_trace_builder_free (self->builder);
  hecto_framer_free (self->framer);
  hecto_source_unref (self->source);
  g_free (self);
}

void
hecto_pipeline_leave_out_lanes (HectoPipeline *self)
{
  hecto_trace_builder_leave_out_lanes (self->builder);
}

static gpointer
worker_new (gpointer prototype)
{
  Worker *worker = g_memdup2 (prototype, sizeof (Worker));

  worker->summary = hecto_block_summary_new ();
  return worker;
}

static void
worker_free (gpointer data)
{
  Worker *worker = data;

  hecto_block_summary_free (worker->summary);
  g_free (worker);
}

static gboolean
take_piece (gpointer data, GError **error)
{
  Worker *worker = data;
  gboolean was_taken = hecto_framer_next (worker->pipeline->framer, &worker->piece, error)
                       && worker->piece.type != HECTO_PIECE_NONE;

  worker->pipeline->has_header |= was_taken;
  return was_taken;
}

static gboolean
summarize_piece (gpointer data, GError **error)
{
  Worker *worker = data;

  hecto_progress_advance (worker->progress, worker->piece.size);
  return hecto_block_summary_fill (worker->summary, worker->pipeline->source, &worker->piece,
                                   error);
}

/* Damage may mean that a wrong size made one piece of several blocks, which are then taken singly.
 */
static gboolean
commit_piece (gpointer data, guint stage, GError **error)
{
  const Worker *worker = data;
  HectoPipeline *self = worker->pipeline;
  HectoBlockSummary *block_summary = worker->summary;
  g_autoptr (HectoFramer) framer =
      block_summary->damage.size > 0 ? hecto_framer_new_within (self->source, &block_summary->piece)
                                     : NULL;
  HectoPiece part;

  if (framer == NULL)
    return hecto_trace_builder_add (self->builder, block_summary, error);

  while (hecto_framer_next (framer, &part, error))
    {
      if (part.type == HECTO_PIECE_NONE)
        return TRUE;
      if (!hecto_block_summary_fill (block_summary, self->source, &part, error)
          || !hecto_trace_builder_add (self->builder, block_summary, error))
        break;
    }

  return FALSE;
}

gboolean
hecto_pipeline_feed (HectoPipeline *self, guint64 size, gboolean final, HectoProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  static const HectoOrderedMapClass class = { worker_new, take_piece, summarize_piece, commit_piece,
                                              worker_free };
  Worker prototype = { self, progress };
  guint64 n_new = size - hecto_framer_get_offset (self->framer);

  self->size = size;
  self->final = final;
  hecto_framer_set_size (self->framer, size, final);
  hecto_progress_start (progress, n_new);
  if (!hecto_map_in_order (&class, &prototype, 1, n_new / BYTES_PER_WORKER + 1, cancellable, error))
    return FALSE;

  /* A rerun may have overtaken the load, which would then be a mixture of two runs. */
  return !final || hecto_trace_builder_check_source (self->builder, error);
}

HectoTrace *
hecto_pipeline_snapshot (HectoPipeline *self)
{
  return self->has_header ? hecto_trace_builder_snapshot (self->builder, self->size, self->final)
                          : NULL;
}
