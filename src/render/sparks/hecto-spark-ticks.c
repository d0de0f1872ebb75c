/* Draws and explains the ticks that mark single sparks when the view is zoomed in. */

#include "config.h"

#include "render/sparks/hecto-spark-ticks.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

/* Events are read back from the file, so a view may hold only this many for each capability, and
 * this many in all. */
#define MAX_EVENTS_PER_CAP 3000
#define MAX_EVENTS 40000
#define MAX_EXPLAINED_STEALS 4
#define REACH 3 /* pixels */

/* A tick is the index of an outcome, or one of these. Where ticks meet, the highest shows. */
enum
{
  NO_TICK = -1,
  STEAL = HECTO_N_SPARK_OUTCOMES,
  N_TICKS,
};

static int
get_tick (const HectoEvent *event, HectoSparkStage stage)
{
  if (event->tag == HECTO_EVENT_SPARK_STEAL && stage == HECTO_SPARK_CONVERSION)
    return STEAL;

  for (int i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
    if (event->tag == hecto_spark_outcomes[stage][i].event)
      return i;

  return NO_TICK;
}

gboolean
hecto_spark_ticks_are_recorded (HectoTrace *trace)
{
  for (guint stage = 0; stage < HECTO_N_SPARK_STAGES; stage++)
    for (guint i = 0; i < HECTO_N_SPARK_OUTCOMES; i++)
      if (hecto_trace_count_events (trace, hecto_spark_outcomes[stage][i].event) > 0)
        return TRUE;

  return hecto_trace_count_events (trace, HECTO_EVENT_SPARK_STEAL) > 0;
}

gboolean
hecto_spark_ticks_need_zoom (const HectoDrawContext *context, HectoCap cap)
{
  HectoCapRange caps = hecto_sparks_get_caps (context->trace, cap);
  guint64 n_events = 0;

  for (guint i = caps.first; i < caps.end; i++)
    n_events += hecto_trace_estimate_events (context->trace, (HectoCap) i, context->axis.range);

  return n_events > MIN ((caps.end - caps.first) * MAX_EVENTS_PER_CAP, MAX_EVENTS);
}

static HectoCachedEvents
get_events (const HectoDrawContext *context, HectoCap cap)
{
  return hecto_event_cache_get_events (context->event_cache, context->trace,
                                       HECTO_KIND_BIT (HECTO_KIND_SPARK), cap, context->axis.range);
}

static HectoColor
get_color (const HectoPalette *palette, HectoSparkStage stage, int tick)
{
  return tick == STEAL ? palette->spark_steal
                       : palette->sparks[hecto_spark_outcomes[stage][tick].counter];
}

void
hecto_spark_ticks_draw (const HectoDrawContext *context, HectoSparkStage stage, HectoCap cap,
                        HectoBox strip)
{
  gsize width = (gsize) strip.width;
  g_autofree guint *ticks = NULL; /* a bit for each, in each pixel */
  HectoCachedEvents events;

  if (hecto_spark_ticks_need_zoom (context, cap))
    return;

  events = get_events (context, cap);
  ticks = g_new0 (guint, width);
  for (const HectoEvent *event = events.begin; event < events.end; event++)
    {
      gsize x = (gsize) (hecto_time_axis_to_x (&context->axis, event->time) - strip.x);
      int tick = get_tick (event, stage);

      if (tick != NO_TICK)
        ticks[MIN (x, width - 1)] |= 1U << tick;
    }

  for (gsize x = 0; x < width; x++)
    if (ticks[x] != 0)
      hecto_canvas_fill (&context->canvas,
                         (HectoBox){ strip.x + (double) x, strip.y, 1, strip.height },
                         get_color (context->canvas.palette, stage, g_bit_nth_msf (ticks[x], -1)));
}

static char *
describe_steal (const HectoEvent *event)
{
  g_autofree char *time = hecto_format_time (event->time, 1);

  /* Translators: %s is a time */
  return g_strdup_printf (_ ("%s: capability %u stole from capability %u"), time, event->cap,
                          (guint) hecto_event_get_number (event, "victim"));
}

static HectoTip *
explain_counts (HectoSparkStage stage, const guint counts[N_TICKS], guint total, HectoRange when)
{
  g_autofree char *count = hecto_format_count (total);
  g_autofree char *time =
      when.from == when.to ? hecto_format_time (when.from, 1) : hecto_format_range (when);
  HectoTip *tip = hecto_tip_new (ngettext ("%s spark", "%s sparks", total), count);

  hecto_tip_add (tip, "%s", time);
  for (guint i = 0; i < N_TICKS; i++)
    {
      g_autofree char *number = hecto_format_count (counts[i]);

      if (counts[i] > 0)
        hecto_tip_add (tip, _ ("%s: %s"),
                       i == STEAL ? _ ("Stolen") : _ (hecto_spark_outcomes[stage][i].name), number);
    }

  return tip;
}

HectoTip *
hecto_spark_ticks_explain (const HectoDrawContext *context, HectoSparkStage stage, HectoCap cap,
                           double x)
{
  HectoRange near = hecto_time_axis_to_range (&context->axis, x - REACH, x + REACH);
  g_autoptr (GPtrArray) steals = g_ptr_array_new_with_free_func (g_free);
  guint counts[N_TICKS] = { 0 };
  guint total = 0;
  HectoRange when = { HECTO_TIME_MAX, 0 };
  HectoCachedEvents events;
  HectoTip *tip;

  if (hecto_spark_ticks_need_zoom (context, cap))
    return NULL;

  events = get_events (context, cap);
  for (const HectoEvent *event = events.begin; events.is_complete && event < events.end; event++)
    {
      int tick = get_tick (event, stage);

      if (tick == NO_TICK || event->time < near.from || event->time > near.to)
        continue;

      counts[tick]++;
      total++;
      when = (HectoRange){ MIN (when.from, event->time), event->time };
      if (tick == STEAL && steals->len < MAX_EXPLAINED_STEALS)
        g_ptr_array_add (steals, describe_steal (event));
    }

  if (total == 0)
    return NULL;

  tip = explain_counts (stage, counts, total, when);
  for (guint i = 0; i < steals->len; i++)
    hecto_tip_add (tip, "%s", (const char *) steals->pdata[i]);

  return tip;
}

void
hecto_spark_ticks_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  if (hecto_trace_count_events (context->trace, HECTO_EVENT_SPARK_STEAL) > 0)
    hecto_legend_add (
        legend, (HectoLegendEntry){ HECTO_SWATCH_TICK, context->canvas.palette->spark_steal,
                                    /* Translators: of sparks */
                                    _ ("Stolen"),
                                    _ ("converted by another capability; a tick when zoomed in") });
}
