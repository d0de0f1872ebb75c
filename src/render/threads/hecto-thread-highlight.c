/* Highlights the runs of the chosen thread on the lanes of the capabilities. */

#include "render/threads/hecto-thread-highlight.h"

#include "analysis/threads/hecto-waits.h"
#include "render/canvas/hecto-stacked-area.h"

/* Only this many of the state spans in one column are examined. */
#define MAX_STATE_SPANS 32
#define MARK_HEIGHT 0.35F

typedef struct
{
  guint32 column;
  HectoCap cap;
  gboolean fills_column;
} Sighting;

struct _HectoThreadHighlight
{
  HectoThreadId thread;
  HectoRange range;
  gsize n_columns;
  GArray *sightings;
};

HectoThreadHighlight *
hecto_thread_highlight_new (void)
{
  HectoThreadHighlight *self = g_new0 (HectoThreadHighlight, 1);

  self->sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  return self;
}

void
hecto_thread_highlight_free (HectoThreadHighlight *self)
{
  g_array_unref (self->sightings);
  g_free (self);
}

static void
search_column (HectoThreadHighlight *self, HectoTrace *trace, guint32 column, HectoCap *cap)
{
  HectoTime from = hecto_range_column_edge (self->range, column, self->n_columns);
  HectoTime to = MAX (hecto_range_column_edge (self->range, column + 1, self->n_columns), from + 1);
  HectoStateSpan state_spans[MAX_STATE_SPANS];
  gsize n_state_spans =
      hecto_thread_index_get_state_spans (hecto_thread_index_peek (trace), self->thread,
                                          (HectoRange){ from, to }, state_spans, MAX_STATE_SPANS);
  HectoCap noted = HECTO_NO_CAP;

  for (const HectoStateSpan *run = state_spans; run < state_spans + n_state_spans; run++)
    if (run->state == HECTO_THREAD_RUNNING
        && hecto_trace_find_cap (trace, self->thread, MAX (run->range.from, from), cap)
        && *cap != noted)
      {
        Sighting sighting = { column, *cap, run->range.from <= from && run->range.to >= to };

        g_array_append_val (self->sightings, sighting);
        noted = *cap;
      }
}

static void
update (HectoThreadHighlight *self, const HectoDrawContext *context)
{
  HectoThreadHighlight wanted = { context->view_options->chosen_thread, context->axis.range,
                                  hecto_draw_context_get_n_columns (context), self->sightings };
  HectoCap cap = 0;

  if (wanted.thread == self->thread && wanted.n_columns == self->n_columns
      && hecto_range_equal (wanted.range, self->range))
    return;

  *self = wanted;
  g_array_set_size (self->sightings, 0);
  for (guint32 column = 0; column < self->n_columns; column++)
    search_column (self, context->trace, column, &cap);
}

gboolean
hecto_thread_highlight_is_shown (const HectoDrawContext *context)
{
  return context->view_options->chosen_thread != HECTO_NO_THREAD
         && hecto_thread_index_peek (context->trace) != NULL;
}

void
hecto_thread_highlight_draw (const HectoDrawContext *context, HectoCap cap, HectoBox bar)
{
  HectoThreadHighlight *self = context->thread_highlight;
  g_autofree float *heights = NULL;

  if (!hecto_thread_highlight_is_shown (context))
    return;

  update (self, context);
  heights = g_new0 (float, self->n_columns);
  for (guint i = 0; i < self->sightings->len; i++)
    {
      const Sighting *sighting = &g_array_index (self->sightings, Sighting, i);

      if (sighting->cap == cap)
        heights[sighting->column] = sighting->fills_column ? 1 : MARK_HEIGHT;
    }

  hecto_stacked_area_draw (
      &(HectoStackedArea){ self->n_columns, 1, &context->canvas.palette->chosen, heights, 1 },
      &context->canvas, bar);
}
