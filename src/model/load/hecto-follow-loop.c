/* The loop of a follower's thread. It polls the input, feeds new bytes to the pipeline, starts
 * afresh when the program is run again, and reports each new trace or state. */

#include "model/load/hecto-follow-loop.h"

#include "base/hecto-error.h"
#include "eventlog/input/hecto-live-source.h"
#include "model/executable/hecto-band-naming.h"
#include "model/load/hecto-importer.h"
#include "model/load/hecto-loader.h"
#include "model/load/hecto-pipeline.h"

typedef enum
{
  STAGE_FEEDING,
  STAGE_LOADING_WHOLE, /* it is compressed or no eventlog, so it cannot be followed */
  STAGE_DONE,
} Stage;

typedef struct
{
  HectoFollowFunc func;
  gpointer user_data;
  HectoProgress *progress;
  GCancellable *cancellable;
  HectoLiveSource *live_source;
  const char *executable;
  HectoFollowUpdate update;
  guint n_runs; /* counts only runs that gave a trace */

  /* The current run. */
  HectoSource *source;
  HectoPipeline *pipeline;
  Stage stage;
  guint64 size;
  gboolean has_trace;
  HectoNamedBands named_bands;
} Loop;

static void
report (Loop *self, HectoFollowState state)
{
  self->update.state = state;
  self->func (&self->update, self->user_data);
  self->update.trace = NULL;
}

static void
take_trace (Loop *self, HectoTrace *trace)
{
  hecto_trace_name_new_bands (trace, self->executable, &self->named_bands);
  self->update.run = self->has_trace ? self->update.run : self->n_runs++;
  self->has_trace = TRUE;
  self->update.trace = trace;
}

static void
begin_run (Loop *self, HectoSource *source)
{
  g_clear_pointer (&self->pipeline, hecto_pipeline_free);
  g_clear_pointer (&self->source, hecto_source_unref);
  hecto_named_bands_clear (&self->named_bands);
  self->source = hecto_source_ref (source);
  self->pipeline = hecto_pipeline_new (source);
  self->stage = STAGE_FEEDING;
  self->size = 0;
  self->has_trace = FALSE;

  if (self->update.state != HECTO_FOLLOW_WAITING)
    report (self, HECTO_FOLLOW_WAITING);
}

static HectoTrace *
feed (Loop *self, const HectoLiveStatus *live_status, GError **error)
{
  g_autoptr (GError) feed_error = NULL;

  /* A file that had its end marker gains nothing when its writer leaves. */
  if (live_status->size == self->size
      && (!live_status->is_closed
          || (!live_status->is_stream && self->update.state == HECTO_FOLLOW_ENDED)))
    return NULL;

  self->size = live_status->size;
  if (hecto_pipeline_feed (self->pipeline, live_status->size, live_status->is_closed,
                           self->progress, self->cancellable, &feed_error))
    {
      self->stage = live_status->is_closed ? STAGE_DONE : STAGE_FEEDING;
      return hecto_pipeline_snapshot (self->pipeline);
    }

  self->stage = STAGE_DONE;
  if (g_error_matches (feed_error, HECTO_ERROR, HECTO_ERROR_NOT_A_LOG))
    self->stage = STAGE_LOADING_WHOLE;
  else
    g_propagate_error (error, g_steal_pointer (&feed_error));

  return NULL;
}

static gboolean
should_wait_for_more (const HectoLiveStatus *live_status)
{
  return live_status->is_stream && !live_status->is_closed
         && (live_status->size < HECTO_SNIFF_SIZE
             || hecto_importer_find (live_status->source) != &hecto_eventlog_importer
             || hecto_source_is_compressed (live_status->source));
}

static HectoTrace *
load_whole (Loop *self, const HectoLiveStatus *live_status, GError **error)
{
  g_autoptr (HectoSource) source = NULL;

  if (should_wait_for_more (live_status))
    return NULL;

  self->stage = STAGE_DONE;
  source = hecto_source_reopen (self->source, self->progress, self->cancellable, error);
  return source != NULL ? hecto_load_source (
             source, &(HectoLoadJob){ self->progress, self->cancellable }, error)
                        : NULL;
}

static gboolean
step (Loop *self, GError **error)
{
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GError) load_error = NULL;
  HectoLiveStatus live_status;

  if (!hecto_live_source_poll (self->live_source, &live_status, error))
    return FALSE;

  if (live_status.source != self->source)
    begin_run (self, live_status.source);
  if (self->stage == STAGE_FEEDING)
    trace = feed (self, &live_status, &load_error);
  if (self->stage == STAGE_LOADING_WHOLE)
    trace = load_whole (self, &live_status, &load_error);

  /* A rerun began meanwhile, and may have mixed its bytes in. The next poll starts afresh. */
  if (hecto_source_is_stale (self->source))
    return TRUE;

  if (trace != NULL)
    take_trace (self, g_steal_pointer (&trace));

  /* If the input failed, that is the cause of any error in loading. */
  if (hecto_live_source_has_failed (self->live_source))
    return hecto_live_source_poll (self->live_source, &live_status, error);

  if (load_error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&load_error));
      return FALSE;
    }

  /* After its end marker a stream that stays open may still restart. */
  if (self->update.trace != NULL)
    report (self,
            self->stage == STAGE_DONE
                    || (!live_status.is_stream && !hecto_trace_is_growing (self->update.trace))
                ? HECTO_FOLLOW_ENDED
                : HECTO_FOLLOW_FOLLOWING);

  return TRUE;
}

void
hecto_follow_loop_run (HectoInput *input, const char *executable, HectoFollowFunc func,
                       gpointer user_data, HectoProgress *progress, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoLiveSource) live_source = hecto_live_source_new (input, cancellable);
  Loop self = { func, user_data, progress, cancellable, live_source, executable };

  while (!g_cancellable_is_cancelled (cancellable) && step (&self, &error))
    hecto_live_source_wait (live_source);

  self.update.error = g_steal_pointer (&error);
  if (self.update.error != NULL)
    report (&self, HECTO_FOLLOW_FAILED);

  hecto_named_bands_clear (&self.named_bands);
  g_clear_pointer (&self.pipeline, hecto_pipeline_free);
  g_clear_pointer (&self.source, hecto_source_unref);
}
