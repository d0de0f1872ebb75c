#include "model/load/hecto-pipeline.h"

#include <pthread.h>

#include "base/hecto-parallel.h"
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

/* Each worker takes a piece and a ticket, digests the piece, and stitches it when its ticket
 * comes up. The digest is then still in its core's cache, and only one per core is in memory. */
typedef struct
{
  HectoPipeline *pipeline;
  HectoProgress *progress;
  GCancellable *cancellable;

  pthread_mutex_t lock; /* guards the framer and what follows */
  pthread_cond_t turn_changed;
  guint64 n_tickets;
  guint64 turn;
  GError *error;
} Feed;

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

static gboolean
take_piece (Feed *feed, HectoPiece *piece, guint64 *ticket)
{
  gboolean taken;

  pthread_mutex_lock (&feed->lock);
  taken = feed->error == NULL
          && !g_cancellable_set_error_if_cancelled (feed->cancellable, &feed->error)
          && hecto_framer_next (feed->pipeline->framer, piece, &feed->error)
          && piece->type != HECTO_PIECE_NONE;
  *ticket = feed->n_tickets;
  feed->n_tickets += taken;
  feed->pipeline->has_header |= taken;
  pthread_mutex_unlock (&feed->lock);

  return taken;
}

static void
wait_for_turn (Feed *feed, guint64 ticket)
{
  pthread_mutex_lock (&feed->lock);
  while (feed->turn != ticket)
    pthread_cond_wait (&feed->turn_changed, &feed->lock);
  pthread_mutex_unlock (&feed->lock);
}

static void
end_turn (Feed *feed, GError **error)
{
  pthread_mutex_lock (&feed->lock);
  if (feed->error == NULL)
    feed->error = g_steal_pointer (error);
  feed->turn++;
  pthread_cond_broadcast (&feed->turn_changed);
  pthread_mutex_unlock (&feed->lock);
}

/* Damage may mean that a wrong size made one piece of several blocks, which are then taken singly.
 */
static gboolean
stitch (HectoPipeline *self, HectoBlockSummary *block_summary, GError **error)
{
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

static gpointer
work (gpointer data)
{
  Feed *feed = data;
  g_autoptr (HectoBlockSummary) block_summary = hecto_block_summary_new ();
  HectoPiece piece;
  guint64 ticket;

  while (take_piece (feed, &piece, &ticket))
    {
      g_autoptr (GError) error = NULL;
      gboolean was_read =
          hecto_block_summary_fill (block_summary, feed->pipeline->source, &piece, &error);

      wait_for_turn (feed, ticket);
      if (was_read)
        stitch (feed->pipeline, block_summary, &error);
      end_turn (feed, &error);

      hecto_progress_advance (feed->progress, piece.size);
    }

  return NULL;
}

gboolean
hecto_pipeline_feed (HectoPipeline *self, guint64 size, gboolean final, HectoProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  Feed feed = { self, progress, cancellable, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER };
  guint64 n_new = size - hecto_framer_get_offset (self->framer);

  self->size = size;
  self->final = final;
  hecto_framer_set_size (self->framer, size, final);
  hecto_progress_start (progress, n_new);
  hecto_run_in_parallel (work, &feed, n_new / BYTES_PER_WORKER + 1);

  pthread_cond_destroy (&feed.turn_changed);
  pthread_mutex_destroy (&feed.lock);

  /* A rerun may have overtaken the load, which would then be a mixture of two runs. */
  if (feed.error == NULL && final)
    hecto_trace_builder_check_source (self->builder, &feed.error);

  if (feed.error != NULL)
    g_propagate_error (error, feed.error);

  return feed.error == NULL;
}

HectoTrace *
hecto_pipeline_snapshot (HectoPipeline *self)
{
  return self->has_header ? hecto_trace_builder_snapshot (self->builder, self->size, self->final)
                          : NULL;
}
