#include "render/threads/hecto-thread-highlight.h"

#include "analysis/threads/hecto-waits.h"
#include "render/canvas/hecto-stacked-area.h"

/* Of a column's stretches, only the first are looked at. */
#define MAX_STRETCHES 32
#define MARK_HEIGHT 0.35F

typedef struct
{
  guint32 column;
  HectoCap cap;
  gboolean fills_column;
} Sighting;

struct _HectoWhereabouts
{
  HectoThreadId thread;
  HectoRange range;
  gsize n_columns;
  GArray *sightings;
};

HectoWhereabouts *
hecto_whereabouts_new (void)
{
  HectoWhereabouts *self = g_new0 (HectoWhereabouts, 1);

  self->sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  return self;
}

void
hecto_whereabouts_free (HectoWhereabouts *self)
{
  g_array_unref (self->sightings);
  g_free (self);
}

/* Threads seldom move, so the search begins at the @cap where it was seen last. */
static gboolean
find_cap (HectoTrace *trace, HectoThreadId thread, HectoTime time, HectoCap *cap)
{
  guint n_caps = hecto_trace_get_n_caps (trace);

  for (guint i = 0; i < n_caps; i++, *cap = (HectoCap) ((*cap + 1U) % n_caps))
    if (hecto_trace_find_runner (trace, *cap, time) == thread)
      return TRUE;

  return FALSE;
}

static void
search_column (HectoWhereabouts *self, HectoTrace *trace, guint32 column, HectoCap *cap)
{
  HectoTime from = hecto_range_column_edge (self->range, column, self->n_columns);
  HectoTime to = MAX (hecto_range_column_edge (self->range, column + 1, self->n_columns), from + 1);
  HectoStretch stretches[MAX_STRETCHES];
  gsize n_stretches = hecto_lives_get_stretches (
      hecto_lives_peek (trace), self->thread, (HectoRange){ from, to }, stretches, MAX_STRETCHES);
  HectoCap noted = HECTO_NO_CAP;

  for (const HectoStretch *run = stretches; run < stretches + n_stretches; run++)
    if (run->state == HECTO_THREAD_RUNNING
        && find_cap (trace, self->thread, MAX (run->range.from, from), cap) && *cap != noted)
      {
        Sighting sighting = { column, *cap, run->range.from <= from && run->range.to >= to };

        g_array_append_val (self->sightings, sighting);
        noted = *cap;
      }
}

static void
update (HectoWhereabouts *self, const HectoFrame *frame)
{
  HectoWhereabouts wanted = { hecto_choices_get_thread (frame->choices), frame->axis.range,
                              hecto_frame_get_n_columns (frame), self->sightings };
  HectoCap cap = 0;

  if (wanted.thread == self->thread && wanted.n_columns == self->n_columns
      && hecto_range_equal (wanted.range, self->range))
    return;

  *self = wanted;
  g_array_set_size (self->sightings, 0);
  for (guint32 column = 0; column < self->n_columns; column++)
    search_column (self, frame->trace, column, &cap);
}

gboolean
hecto_whereabouts_are_shown (const HectoFrame *frame)
{
  return hecto_choices_get_thread (frame->choices) != HECTO_NO_THREAD
         && hecto_lives_peek (frame->trace) != NULL;
}

void
hecto_whereabouts_draw (const HectoFrame *frame, HectoCap cap, HectoBox bar)
{
  HectoWhereabouts *self = frame->whereabouts;
  g_autofree float *heights = NULL;

  if (!hecto_whereabouts_are_shown (frame))
    return;

  update (self, frame);
  heights = g_new0 (float, self->n_columns);
  for (guint i = 0; i < self->sightings->len; i++)
    {
      const Sighting *sighting = &g_array_index (self->sightings, Sighting, i);

      if (sighting->cap == cap)
        heights[sighting->column] = sighting->fills_column ? 1 : MARK_HEIGHT;
    }

  hecto_stack_draw (&(HectoStack){ self->n_columns, 1, &frame->canvas.palette->chosen, heights, 1 },
                    &frame->canvas, bar);
}
