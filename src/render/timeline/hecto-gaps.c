/* Draws and explains the periods for which a log has no events. */

#include "config.h"

#include "render/timeline/hecto-gaps.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

static const HectoRange *
find_in_lane (HectoTrace *trace, HectoCap cap, HectoRange range)
{
  gsize n_gaps;
  const HectoRange *gaps = hecto_trace_get_gaps (trace, cap, &n_gaps);
  gsize low = 0;
  gsize high = n_gaps;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (gaps[middle].to <= range.from)
        low = middle + 1;
      else
        high = middle;
    }

  return low < n_gaps && gaps[low].from < range.to ? &gaps[low] : NULL;
}

const HectoRange *
hecto_gaps_find (HectoTrace *trace, HectoCap cap, HectoRange range)
{
  const HectoRange *first = NULL;

  if (cap != HECTO_NO_CAP)
    return find_in_lane (trace, cap, range);

  for (guint i = 0; i < hecto_trace_get_n_caps (trace); i++)
    {
      const HectoRange *gap = find_in_lane (trace, (HectoCap) i, range);

      if (gap != NULL && (first == NULL || gap->from < first->from))
        first = gap;
    }

  return first;
}

gboolean
hecto_gaps_is_pending (HectoTrace *trace, HectoRange gap)
{
  return hecto_trace_is_growing (trace) && gap.to == hecto_trace_get_event_span (trace).to;
}

void
hecto_gaps_draw (const HectoDrawContext *context, HectoCap cap, HectoBox box)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoTime pixel = hecto_time_axis_to_length (&context->axis, 1);
  HectoRange rest = context->axis.range;
  const HectoRange *gap;

  while (rest.from < rest.to && (gap = hecto_gaps_find (context->trace, cap, rest)) != NULL)
    {
      HectoRange part = hecto_range_intersect (*gap, rest);
      HectoBox area = hecto_time_axis_to_box (&context->axis, part, box);

      if (hecto_gaps_is_pending (context->trace, *gap))
        hecto_canvas_stipple (canvas, area, canvas->palette->dim_text);
      else
        hecto_canvas_hatch (canvas, area, canvas->palette->missing);
      rest.from = MAX (part.to, part.from + pixel);
    }
}

static const char *
get_cause (HectoTrace *trace, HectoRange gap)
{
  if (hecto_gaps_is_pending (trace, gap))
    return _ ("The program has not flushed these events yet");

  return hecto_trace_get_state (trace) == HECTO_TRACE_DAMAGED
             ? _ ("The log is damaged, and these events could not be read")
             : _ ("These events were never written to the log");
}

HectoTip *
hecto_gaps_explain (HectoTrace *trace, HectoRange gap)
{
  g_autofree char *length = hecto_format_duration (hecto_range_length (gap));
  g_autofree char *range = hecto_format_range (gap);
  HectoTip *tip = hecto_gaps_is_pending (trace, gap)
                      /* Translators: %s is a length of time */
                      ? hecto_tip_new (_ ("Not yet known, %s"), length)
                      /* Translators: %s is a length of time */
                      : hecto_tip_new (_ ("Missing from the log, %s"), length);

  hecto_tip_add (tip, "%s", range);
  hecto_tip_add (tip, "%s", get_cause (trace, gap));
  hecto_tip_add (tip, "%s", _ ("The capability may have been busy"));
  tip->range = gap;

  return tip;
}

void
hecto_gaps_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  gboolean has_lost = FALSE;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    {
      const HectoRange *first = find_in_lane (context->trace, (HectoCap) cap, HECTO_RANGE_ALL);

      has_lost |= first != NULL && !hecto_gaps_is_pending (context->trace, *first);
    }

  if (hecto_trace_is_growing (context->trace))
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_STIPPLE, context->canvas.palette->dim_text,
                                          _ ("Not yet known"),
                                          _ ("the program has not flushed these events") });
  if (has_lost)
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_HATCH, context->canvas.palette->missing,
                                          _ ("Missing"), _ ("the log lacks these events") });
}
