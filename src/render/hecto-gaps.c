#include "config.h"

#include "render/hecto-gaps.h"

#include <glib/gi18n.h>

#include "render/hecto-units.h"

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

void
hecto_gaps_draw (const HectoFrame *frame, HectoCap cap, HectoBox box)
{
  const HectoCanvas *canvas = &frame->canvas;
  HectoTime pixel = hecto_time_axis_to_length (&frame->axis, 1);
  HectoRange rest = frame->axis.range;
  const HectoRange *gap;

  while (rest.from < rest.to && (gap = hecto_gaps_find (frame->trace, cap, rest)) != NULL)
    {
      HectoRange part = hecto_range_intersect (*gap, rest);

      hecto_canvas_hatch (canvas, hecto_time_axis_to_box (&frame->axis, part, box),
                          canvas->palette->missing);
      rest.from = MAX (part.to, part.from + pixel);
    }
}

HectoTip *
hecto_gaps_explain (HectoTrace *trace, HectoRange gap)
{
  g_autofree char *length = hecto_format_duration (hecto_range_length (gap));
  g_autofree char *range = hecto_format_range (gap);
  /* Translators: %s is a length of time */
  HectoTip *tip = hecto_tip_new (_ ("Missing from the log, %s"), length);

  hecto_tip_add (tip, "%s", range);
  hecto_tip_add (tip, "%s",
                 hecto_trace_get_state (trace) == HECTO_TRACE_DAMAGED
                     ? _ ("The log is damaged, and these events could not be read")
                     : _ ("These events were never written to the log"));
  hecto_tip_add (tip, "%s", _ ("The capability may have been busy"));
  tip->range = gap;

  return tip;
}

void
hecto_gaps_fill_legend (const HectoFrame *frame, GArray *legend)
{
  if (hecto_gaps_find (frame->trace, HECTO_NO_CAP, HECTO_RANGE_ALL) != NULL)
    hecto_legend_add (legend,
                      (HectoLegendEntry){ HECTO_SWATCH_HATCH, frame->canvas.palette->missing,
                                          _ ("Missing"), _ ("the log lacks these events") });
}
