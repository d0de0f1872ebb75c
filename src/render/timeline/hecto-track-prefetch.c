#include "render/timeline/hecto-track-prefetch.h"

#include <stdatomic.h>

#include "base/hecto-parallel.h"

struct _HectoLookahead
{
  const GPtrArray *tracks;
  HectoFrame frame; /* a copy, because drawing changes the real one */
  HectoHelp help;
  _Atomic guint next;
  _Atomic gpointer answers[]; /* NULL until there is one, and once it is taken */
};

static gboolean
has_query (const HectoTrack *track)
{
  return track->class->query != NULL;
}

static gboolean
answer_next (HectoLookahead *self)
{
  guint index = self->next++;
  const HectoTrack *track;

  if (index >= self->tracks->len)
    return FALSE;

  track = self->tracks->pdata[index];
  if (has_query (track))
    self->answers[index] = track->class->query (track, &self->frame);
  return TRUE;
}

static gpointer
answer_all (gpointer data)
{
  while (answer_next (data))
    continue;

  return NULL;
}

HectoLookahead *
hecto_lookahead_start (const GPtrArray *tracks, const HectoFrame *frame)
{
  HectoLookahead *self = g_malloc0 (sizeof *self + tracks->len * sizeof (_Atomic gpointer));
  gboolean needs_total = FALSE;
  guint n_queries = 0;

  self->tracks = tracks;
  self->frame = (HectoFrame){ .trace = frame->trace,
                              .canvas.scale = frame->canvas.scale,
                              .axis = frame->axis };

  for (guint i = 0; i < tracks->len; i++)
    {
      const HectoTrack *track = tracks->pdata[i];

      n_queries += has_query (track);
      needs_total |= track->class->draws_total_shares;
    }
  hecto_help_call (&self->help, answer_all, self, n_queries);

  /* The shares are needed first, and the last call is the first to get help. */
  if (needs_total)
    hecto_shares_expect_total (hecto_frame_get_shares (frame));

  return self;
}

void
hecto_lookahead_free (HectoLookahead *self)
{
  hecto_help_dismiss (&self->help);
  for (guint i = 0; i < self->tracks->len; i++)
    g_free (self->answers[i]);
  g_free (self);
}

gpointer
hecto_lookahead_take (HectoLookahead *self, guint index)
{
  if (!has_query (self->tracks->pdata[index]))
    return NULL;

  /* While a helper is at it, the time goes into the rows below. */
  while (self->answers[index] == NULL)
    if (!answer_next (self))
      hecto_help_dismiss (&self->help);

  return atomic_exchange (&self->answers[index], NULL);
}
