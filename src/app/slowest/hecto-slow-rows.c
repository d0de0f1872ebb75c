/* Draws the bars of slow instances, and goes to one. */

#include "app/slowest/hecto-slow-rows.h"

#include "app/table/hecto-bar-cell.h"
#include "render/threads/hecto-thread-states.h"

void
hecto_slow_row_decorate (const HectoTableResult *result, gconstpointer row,
                         const HectoPalette *palette, HectoColor *swatch, HectoCell *drawing)
{
  const HectoSlowInstance *slowest = (gconstpointer) result->measured->data;
  HectoBarPart parts[HECTO_N_CAUSES];

  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    parts[cause] =
        (HectoBarPart){ hecto_cause_get_title (cause), hecto_cause_get_color (cause, palette),
                        ((const HectoSlowInstance *) row)->causes.times[cause] };

  hecto_bar_cell_fill (drawing, parts, HECTO_N_CAUSES,
                       hecto_range_length (slowest->interval.range));
}

void
hecto_slow_rows_fill_legend (const HectoTableResult *result, const HectoPalette *palette,
                             GArray *legend)
{
  const HectoTail *tail = result != NULL ? result->context : NULL;

  for (HectoCause cause = 0; tail != NULL && cause < HECTO_N_CAUSES; cause++)
    if (tail->causes.times[cause] > 0)
      hecto_legend_add (legend, (HectoLegendEntry){ .color = hecto_cause_get_color (cause, palette),
                                                    .label = hecto_cause_get_title (cause) });
}

void
hecto_slow_row_show (const HectoSlowInstance *row, HectoSession *session)
{
  hecto_session_look_at (session, row->interval.range);
  if (row->longest_wait.waker != HECTO_NO_THREAD)
    hecto_session_set_cursor (session, row->longest_wait.range.from);

  hecto_view_options_set_thread (hecto_session_get_view_options (session), row->interval.thread);
  g_signal_emit_by_name (session, "group-wanted", hecto_group_threads.id);
}
