/* Runs the queries of the visible tracks on other cores while earlier tracks are being painted. */

#include "render/timeline/hecto-track-prefetch.h"

#include <stdatomic.h>

#include "base/hecto-parallel.h"

struct _HectoTrackPrefetch
{
  const GPtrArray *tracks;
  HectoDrawContext context; /* a copy, because drawing changes the real one */
  HectoParallelJob parallel_job;
  _Atomic guint next;
  _Atomic gpointer answers[]; /* NULL until there is one, and once it is taken */
};

static gboolean
has_query (const HectoTrack *track)
{
  return track->class->query != NULL;
}

static gboolean
answer_next (HectoTrackPrefetch *self)
{
  guint index = self->next++;
  const HectoTrack *track;

  if (index >= self->tracks->len)
    return FALSE;

  track = self->tracks->pdata[index];
  if (has_query (track))
    self->answers[index] = track->class->query (track, &self->context);
  return TRUE;
}

static gpointer
answer_all (gpointer data)
{
  while (answer_next (data))
    continue;

  return NULL;
}

HectoTrackPrefetch *
hecto_track_prefetch_start (const GPtrArray *tracks, const HectoDrawContext *context)
{
  HectoTrackPrefetch *self = g_malloc0 (sizeof *self + tracks->len * sizeof (_Atomic gpointer));
  gboolean needs_total = FALSE;
  guint n_queries = 0;

  self->tracks = tracks;
  self->context = (HectoDrawContext){ .trace = context->trace,
                                      .view_options = context->view_options,
                                      .canvas.scale = context->canvas.scale,
                                      .axis = context->axis };

  for (guint i = 0; i < tracks->len; i++)
    {
      const HectoTrack *track = tracks->pdata[i];

      n_queries += has_query (track);
      needs_total |= track->class->draws_total_shares;
    }
  hecto_parallel_job_start (&self->parallel_job, answer_all, self, n_queries);

  /* The activity columns are needed first, and the job that is started last is the first to get
   * threads. */
  if (needs_total)
    hecto_activity_cache_expect_total (hecto_draw_context_get_activity_cache (context));

  return self;
}

void
hecto_track_prefetch_free (HectoTrackPrefetch *self)
{
  hecto_parallel_job_join (&self->parallel_job);
  for (guint i = 0; i < self->tracks->len; i++)
    g_free (self->answers[i]);
  g_free (self);
}

gpointer
hecto_track_prefetch_take (HectoTrackPrefetch *self, guint index)
{
  if (!has_query (self->tracks->pdata[index]))
    return NULL;

  /* While another thread works on this answer, this one works on the rows below. */
  while (self->answers[index] == NULL)
    if (!answer_next (self))
      hecto_parallel_job_join (&self->parallel_job);

  return atomic_exchange (&self->answers[index], NULL);
}
