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
    hecto_thread_index_summarize_family (set.thread_index, set.family, edges, n_columns, columns);
  else
    hecto_thread_index_summarize (set.thread_index, set.thread, edges, n_columns, columns);
}

struct _HectoStateShares
{
  double most_threads;
  float values[]; /* [column * HECTO_N_THREAD_STATES + state] */
};

HectoStateShares *
hecto_thread_states_query (HectoThreadSet set, const HectoDrawContext *context)
{
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  g_auto (HectoColumns) columns = hecto_columns_make (context->axis.range, n_columns);
  g_autofree HectoStateTimes *sums = g_new (HectoStateTimes, n_columns);
  HectoStateShares *shares =
      g_malloc (sizeof *shares + n_columns * HECTO_N_THREAD_STATES * sizeof (float));

  shares->most_threads = 1;
  summarize (set, columns.edges, n_columns, sums);
  for (gsize i = n_columns; i-- > 0;)
    {
      double length = (double) (columns.edges[i + 1] - columns.edges[i]);
      float *column = shares->values + i * HECTO_N_THREAD_STATES;
      double total = 0;

      /* A column of no length shows the nanosecond of the next column. The last column always
       * has a length. */
      if (length == 0)
        {
          memcpy (column, column + HECTO_N_THREAD_STATES, HECTO_N_THREAD_STATES * sizeof (float));
          continue;
        }

      for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
        {
          column[state] = (float) ((double) sums[i].times[state] / length);
          total += (double) sums[i].times[state];
        }
      shares->most_threads = MAX (shares->most_threads, ceil (total / length));
    }

  return shares;
}

void
hecto_thread_states_draw (const HectoStateShares *shares, const HectoDrawContext *context,
                          HectoBox bar)
{
  HectoStackedArea stack = { .n_columns = hecto_draw_context_get_n_columns (context),
                             .n_layers = HECTO_N_THREAD_STATES,
                             .colors = context->canvas.palette->thread_states,
                             .values = shares->values,
                             .maximum = shares->most_threads,
                             .show_slivers = TRUE };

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

  for (HectoThreadState state = 0; state < HECTO_N_THREAD_STATES; state++)
    if (sum.times[state] > 0)
      {
        g_autofree char *length = hecto_format_duration (sum.times[state]);
        g_autofree char *share = hecto_format_percent ((double) sum.times[state] / total);

        /* Translators: such as "Runnable: 1.20 ms (12%)" */
        hecto_tip_add (tip, _ ("%s: %s (%s)"), hecto_thread_state_get_label (state), length, share);
      }
}

void
hecto_thread_states_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_peek (context->trace);
  gsize n_families = 0;
  const HectoFamily *families =
      thread_index != NULL ? hecto_thread_index_get_families (thread_index, &n_families) : NULL;

  for (HectoThreadState state = 0; state < HECTO_N_THREAD_STATES; state++)
    {
      gsize family = 0;

      /* Only the states that occur, so that the legend fits. */
      while (family < n_families && families[family].total.times[state] == 0)
        family++;
      if (family < n_families)
        hecto_legend_add (legend, (HectoLegendEntry){ HECTO_SWATCH_FILL,
                                                      context->canvas.palette->thread_states[state],
                                                      hecto_thread_state_get_label (state),
                                                      hecto_thread_state_get_meaning (state) });
    }

  hecto_gaps_fill_legend (context, legend);
}
