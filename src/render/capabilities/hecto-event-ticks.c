/* Draws and explains the ticks that mark instant events in a capability's lane. */

#include "config.h"

#include "render/capabilities/hecto-event-ticks.h"

#include <glib/gi18n.h>

#include "eventlog/format/hecto-event-text.h"
#include "report/hecto-units.h"

/* Events are read back from the file, so only for a view with at most this many in a lane. */
#define MAX_EVENTS 1200
#define MAX_EXPLAINED 6
#define REACH 3 /* pixels */

gboolean
hecto_event_has_tick (const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_RUN_THREAD:
    case HECTO_EVENT_STOP_THREAD:
    case HECTO_EVENT_GC_START:
    case HECTO_EVENT_GC_END:
    case HECTO_EVENT_GC_WORK:
    case HECTO_EVENT_GC_IDLE:
    case HECTO_EVENT_GC_DONE:
      return FALSE;
    default:
      return TRUE;
    }
}

gboolean
hecto_event_ticks_get_events (const HectoDrawContext *context, HectoCap cap,
                              HectoCachedEvents *events)
{
  if (hecto_trace_estimate_events (context->trace, cap, context->axis.range) > MAX_EVENTS)
    return FALSE;

  *events = hecto_event_cache_get_events (context->event_cache, context->trace, 0, cap,
                                          context->axis.range);
  return TRUE;
}

void
hecto_event_ticks_draw (HectoDrawContext *context, HectoCap cap, HectoBox strip)
{
  HectoCachedEvents events;
  double free_from = 0;

  if (!hecto_event_ticks_get_events (context, cap, &events))
    return;

  for (const HectoEvent *event = events.begin; event < events.end; event++)
    {
      HectoKind kind = hecto_event_get_kind (event);
      double x = round (hecto_time_axis_to_x (&context->axis, event->time));

      if (x < free_from || !hecto_event_has_tick (event))
        continue;

      hecto_canvas_fill (&context->canvas, (HectoBox){ x, strip.y, 1, strip.height },
                         context->canvas.palette->kinds[kind]);
      context->ticked_kinds |= HECTO_KIND_BIT (kind);
      free_from = x + 2;
    }
}

HectoTip *
hecto_event_ticks_explain (const HectoDrawContext *context, HectoCap cap, double x)
{
  HectoRange near = hecto_time_axis_to_range (&context->axis, x - REACH, x + REACH);
  g_autoptr (GString) text = g_string_new (NULL);
  HectoCachedEvents events;
  HectoTip *tip = NULL;
  guint n_more = 0;

  if (!hecto_event_ticks_get_events (context, cap, &events) || !events.is_complete)
    return NULL;

  for (const HectoEvent *event = events.begin; event < events.end; event++)
    {
      if (event->time < near.from || event->time > near.to || !hecto_event_has_tick (event))
        continue;

      g_autofree char *time = hecto_format_time (event->time, 1);

      if (tip == NULL)
        tip = hecto_tip_new (_ ("Events on capability %u"), cap);

      if (tip->lines->len >= MAX_EXPLAINED)
        {
          n_more++;
          continue;
        }

      g_string_truncate (text, 0);
      hecto_event_append_text (event, text, HECTO_TEXT_ONE_LINE);
      hecto_tip_add (tip, _ ("%s: %s"), time, text->str);
    }

  if (n_more > 0)
    hecto_tip_add (tip, ngettext ("and %u more", "and %u more", n_more), n_more);

  return tip;
}

void
hecto_event_ticks_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  for (guint kind = 0; kind < HECTO_N_KINDS; kind++)
    if (context->ticked_kinds & HECTO_KIND_BIT (kind))
      hecto_legend_add (legend,
                        (HectoLegendEntry){ HECTO_SWATCH_TICK, context->canvas.palette->kinds[kind],
                                            hecto_kind_get_title ((HectoKind) kind), NULL });
}
