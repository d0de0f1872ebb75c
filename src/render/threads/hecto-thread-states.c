/* Computes, draws and explains the share of each thread state in each column of pixels. */

#include "config.h"

#include "render/threads/hecto-thread-states.h"

#include <glib/gi18n.h>

#include "render/canvas/hecto-stacked-area.h"
#include "render/timeline/hecto-columns.h"
#include "render/timeline/hecto-gaps.h"
#include "report/hecto-units.h"

static void
summarize (HectoThreadSet set, const HectoTime *edges, gsize n_columns, HectoStateTimes *columns)
{
  if (set.family != NULL)
    hecto_family_sums_summarize (set.family_sums, set.family, edges, n_columns, columns);
  else
    hecto_thread_index_summarize (set.thread_index, set.thread, edges, n_columns, columns);
}

/* The layers are the states, and between the first two the runnable time that goes on GC. */
#define N_LAYERS (HECTO_N_THREAD_STATES + 1)
#define GC_LAYER HECTO_THREAD_RUNNABLE

static HectoThreadState
get_state (guint layer)
{
  return layer > GC_LAYER ? layer - 1 : layer;
}

static HectoTime
get_time (const HectoStateTimes *sum, guint layer)
{
  HectoTime time = sum->times[get_state (layer)];
  HectoTime in_gc = get_state (layer) == HECTO_THREAD_RUNNABLE ? MIN (sum->in_gc, time) : 0;

  return layer == GC_LAYER ? in_gc : time - in_gc;
}

static HectoLegendEntry
describe_layer (const HectoPalette *palette, guint layer)
{
  if (layer == GC_LAYER)
    return (HectoLegendEntry){ HECTO_SWATCH_FILL, hecto_cause_get_color (HECTO_CAUSE_GC, palette),
                               hecto_cause_get_title (HECTO_CAUSE_GC),
                               hecto_cause_get_meaning (HECTO_CAUSE_GC) };

  return (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->thread_states[get_state (layer)],
                             hecto_thread_state_get_label (get_state (layer)),
                             hecto_thread_state_get_meaning (get_state (layer)) };
}

HectoColor
hecto_cause_get_color (HectoCause cause, const HectoPalette *palette)
{
  for (HectoThreadState state = HECTO_N_THREAD_STATES; state-- > 0;)
    if (hecto_cause_from_state (state) == cause)
      return palette->thread_states[state];

  return cause == HECTO_CAUSE_GC ? palette->gc_work : palette->missing;
}

struct _HectoStateShares
{
  double most_threads;
  float values[]; /* [column * N_LAYERS + layer] */
};

HectoStateShares *
hecto_thread_states_query (HectoThreadSet set, const HectoDrawContext *context)
{
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  g_autofree HectoStateTimes *sums = g_new (HectoStateTimes, n_columns);
  HectoStateShares *shares = g_malloc (sizeof *shares + n_columns * N_LAYERS * sizeof (float));

  shares->most_threads = 1;
  summarize (set, columns.edges, n_columns, sums);
  for (gsize i = n_columns; i-- > 0;)
    {
      double length = (double) (columns.edges[i + 1] - columns.edges[i]);
      float *column = shares->values + i * N_LAYERS;
      double total = 0;

      /* A column of no length shows the nanosecond of the next column. The last column always
       * has a length. */
      if (length == 0)
        {
          memcpy (column, column + N_LAYERS, N_LAYERS * sizeof (float));
          continue;
        }

      for (guint layer = 0; layer < N_LAYERS; layer++)
        {
          column[layer] = (float) ((double) get_time (&sums[i], layer) / length);
          total += (double) get_time (&sums[i], layer);
        }
      shares->most_threads = MAX (shares->most_threads, ceil (total / length));
    }

  return shares;
}

void
hecto_thread_states_draw (const HectoStateShares *shares, const HectoDrawContext *context,
                          HectoBox bar)
{
  HectoColor colors[N_LAYERS];
  HectoStackedArea stack = { .n_columns = hecto_draw_context_get_n_columns (context),
                             .n_layers = N_LAYERS,
                             .colors = colors,
                             .values = shares->values,
                             .maximum = shares->most_threads,
                             .show_slivers = TRUE };

  for (guint layer = 0; layer < N_LAYERS; layer++)
    colors[layer] = describe_layer (context->canvas.palette, layer).color;

  hecto_canvas_fill (&context->canvas, bar, context->canvas.palette->trough);
  hecto_stacked_area_draw (&stack, &context->canvas, bar);
  hecto_gaps_draw (context, HECTO_NO_CAP, bar);
}

void
hecto_thread_states_explain (HectoTip *tip, HectoThreadSet set, HectoRange range)
{
  g_autofree char *when = hecto_format_range (range);
  HectoStateTimes sum;
  double total = 0;

  summarize (set, (HectoTime[]){ range.from, range.to }, 1, &sum);
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    total += (double) sum.times[state];

  hecto_tip_add (tip, "%s", when);
  if (set.family != NULL)
    {
      g_autofree char *mean = hecto_format_amount (total / (double) hecto_range_length (range));

      /* Translators: %s is a number of threads, such as 2.5 */
      hecto_tip_add (tip, _ ("Alive at once, on average: %s"), mean);
    }
  else if (total == 0)
    hecto_tip_add (tip, "%s", _ ("The thread did not exist at this time"));

  for (guint layer = 0; layer < N_LAYERS; layer++)
    if (get_time (&sum, layer) > 0)
      {
        g_autofree char *length = hecto_format_duration (get_time (&sum, layer));
        g_autofree char *share = hecto_format_percent ((double) get_time (&sum, layer) / total);

        /* Translators: such as "Runnable: 1.20 ms (12%)" */
        hecto_tip_add (tip, _ ("%s: %s (%s)"),
                       layer == GC_LAYER ? hecto_cause_get_title (HECTO_CAUSE_GC)
                                         : hecto_thread_state_get_label (get_state (layer)),
                       length, share);
      }
}

void
hecto_thread_states_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (context->trace);

  /* Only the states that occur are listed, so that the legend fits. */
  for (guint layer = 0; thread_index != NULL && layer < N_LAYERS; layer++)
    if (layer == GC_LAYER ? hecto_thread_index_has_time_in_gc (thread_index)
                          : hecto_thread_index_has_state (thread_index, get_state (layer)))
      hecto_legend_add (legend, describe_layer (context->canvas.palette, layer));

  hecto_gaps_fill_legend (context, legend);
}
