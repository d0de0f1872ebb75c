/* Draws and explains the single runs, GC phases and foreign calls of a lane, where they are wide
 * enough to see. */

#include "config.h"

#include "render/capabilities/hecto-spans.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-activities.h"
#include "report/hecto-units.h"

/* In pixels. Where spans are too many to walk, the lane is probed at this distance. */
#define PROBE_STEP 16
#define MIN_BORDERED_WIDTH 5

static const struct
{
  const char *name;
  const char *meaning;
} phases[] = {
  [HECTO_PHASE_IDLE] = { N_ ("Idle"), N_ ("No Haskell thread ran on this capability") },
  [HECTO_PHASE_FOREIGN_CALL] = { N_ ("Foreign call"),
                                 N_ ("The capability was free to run other threads") },
  [HECTO_PHASE_DISABLED] = { N_ ("Disabled"),
                             N_ ("Not yet created, or switched off by setNumCapabilities") },
  [HECTO_PHASE_RUNNING] = { N_ ("Running"), NULL },
  [HECTO_PHASE_GC_WORK] = { N_ ("GC work"), N_ ("Collecting garbage") },
  [HECTO_PHASE_GC_SYNC] = { N_ ("GC sync"),
                            N_ ("Asked for a collection, and waiting for the others to stop") },
  [HECTO_PHASE_GC_START] = { N_ ("GC start"),
                             N_ ("Stopped, and waiting for the collection to begin") },
  [HECTO_PHASE_GC_IDLE] = { N_ ("GC idle"), N_ ("Out of work, and looking for more to copy") },
  [HECTO_PHASE_GC_DONE] = { N_ ("GC done"), N_ ("Done with its part, and waiting to go on") },
};

static const char *const stop_reasons[HECTO_STOP_UNKNOWN] = {
  [HECTO_STOP_NONE] = N_ ("The log does not say why it stopped"),
  [HECTO_STOP_HEAP_OVERFLOW] =
      N_ ("Stopped for more room to allocate (“heap overflow”), which is routine"),
  [HECTO_STOP_STACK_OVERFLOW] =
      N_ ("Stopped to grow its stack (“stack overflow”), which is routine"),
  [HECTO_STOP_YIELDING] = N_ ("Yielded to let other threads or the collector run"),
  [HECTO_STOP_BLOCKED] = N_ ("Blocked"),
  [HECTO_STOP_FINISHED] = N_ ("The thread finished"),
  [HECTO_STOP_FOREIGN_CALL] = N_ ("Left to make a foreign call"),
  [HECTO_STOP_MVAR] = N_ ("Blocked on an MVar"),
  [HECTO_STOP_BLACK_HOLE] =
      N_ ("Blocked on a value that another thread was evaluating (a black hole)"),
  [HECTO_STOP_READ] = N_ ("Blocked until it could read"),
  [HECTO_STOP_WRITE] = N_ ("Blocked until it could write"),
  [HECTO_STOP_DELAY] = N_ ("Went to sleep in threadDelay"),
  [HECTO_STOP_STM] = N_ ("Blocked in an STM transaction that retried"),
  [HECTO_STOP_DO_PROC] = N_ ("Blocked on an asynchronous procedure"),
  [HECTO_STOP_THROW_TO] = N_ ("Blocked in throwTo until the exception was received"),
  [HECTO_STOP_MVAR_READ] = N_ ("Blocked reading an MVar"),
  [HECTO_STOP_IO_COMPLETION] = N_ ("Blocked until input or output completed"),
};

static void
label_run (const HectoDrawContext *context, HectoThreadId thread, HectoBox box)
{
  const HectoCanvas *canvas = &context->canvas;
  g_autofree char *name = hecto_dup_thread_name (context->trace, thread);
  char number[16];

  if (hecto_canvas_try_label (canvas, box, canvas->palette->on_running, name))
    return;

  g_snprintf (number, sizeof number, "%u", thread);
  if (box.width >= canvas->em * 12)
    {
      g_autofree char *number_first = g_strdup_printf ("%s: %s", number, name);

      hecto_canvas_text (canvas, box, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL,
                         canvas->palette->on_running, number_first);
    }
  else
    hecto_canvas_try_label (canvas, box, canvas->palette->on_running, number);
}

static const char *
get_name (const HectoSpan *span)
{
  return span->is_census ? _ ("Heap census") : _ (phases[span->phase].name);
}

static HectoColor
get_label_color (const HectoPalette *palette, const HectoSpan *span)
{
  if (span->is_census)
    return palette->on_census;
  if (span->phase == HECTO_PHASE_DISABLED)
    return palette->text;
  if (span->phase == HECTO_PHASE_FOREIGN_CALL)
    return palette->on_foreign_call;

  return span->phase == HECTO_PHASE_GC_WORK ? palette->on_gc_work : palette->on_gc_wait;
}

static void
draw_span (const HectoDrawContext *context, const HectoSpan *span, HectoBox box)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox inside = hecto_box_inset (box, canvas->em * 0.25);

  if (span->phase == HECTO_PHASE_IDLE || box.width < MIN_BORDERED_WIDTH)
    return;

  if (span->phase == HECTO_PHASE_FOREIGN_CALL)
    hecto_canvas_fill (canvas, hecto_box_inset (box, 1), canvas->palette->foreign_call);
  else if (span->phase != HECTO_PHASE_DISABLED && span->range.from > context->axis.range.from)
    hecto_canvas_fill (canvas, (HectoBox){ box.x + 0.5, box.y, 0, box.height },
                       hecto_color_fade (canvas->palette->background, 0.55));

  if (inside.width < canvas->em * 1.2 || inside.height < canvas->em * 0.8)
    return;

  if (span->phase == HECTO_PHASE_RUNNING)
    label_run (context, span->thread, inside);
  else
    hecto_canvas_try_label (canvas, inside, get_label_color (canvas->palette, span),
                            get_name (span));
}

/* Only a column that one activity fills can lie inside a span that is worth drawing. */
static gboolean
is_uniform (const float *column)
{
  for (guint i = 0; i < HECTO_N_SHARES; i++)
    if (column[i] > 0 && column[i] < 1)
      return FALSE;

  return TRUE;
}

/* Finds the wide spans among millions at a cost that follows the pixels. */
static void
draw_wide_spans (const HectoDrawContext *context, HectoCap cap, HectoBox bar)
{
  const float *shares =
      hecto_activity_cache_get_lane (hecto_draw_context_get_activity_cache (context), cap);
  gsize n_columns = hecto_draw_context_get_n_columns (context);
  gsize step = (gsize) ceil (PROBE_STEP * context->canvas.scale);
  HectoTime drawn_to = 0;

  for (gsize i = step / 2; i < n_columns; i += step)
    {
      HectoTime time = hecto_range_column_edge (context->axis.range, i, n_columns);
      HectoSpanIter iter;
      HectoSpan span;
      HectoBox box;

      if (time < drawn_to || !is_uniform (shares + i * HECTO_N_SHARES))
        continue;

      hecto_span_iter_init (&iter, hecto_trace_get_lane (context->trace, cap), time + 1);
      if (!hecto_span_iter_next (&iter, &span))
        return;

      box = hecto_time_axis_to_box (&context->axis, span.range, bar);
      if (box.width >= PROBE_STEP)
        draw_span (context, &span, box);
      drawn_to = span.range.to;
    }
}

void
hecto_spans_draw (const HectoDrawContext *context, HectoCap cap, HectoBox bar)
{
  const HectoLane *lane = hecto_trace_get_lane (context->trace, cap);
  HectoSpanIter iter;
  HectoSpan span;

  if ((double) hecto_lane_estimate_spans (lane, context->axis.range) > bar.width / 2)
    {
      draw_wide_spans (context, cap, bar);
      return;
    }

  hecto_span_iter_init (&iter, lane, context->axis.range.from);
  while (hecto_span_iter_next (&iter, &span) && span.range.from < context->axis.range.to)
    draw_span (context, &span, hecto_time_axis_to_box (&context->axis, span.range, bar));
}

static void
explain_stop (HectoTip *tip, HectoTrace *trace, const HectoSpan *span)
{
  const char *reason = span->stop < HECTO_STOP_UNKNOWN ? stop_reasons[span->stop] : NULL;

  hecto_tip_add (tip, "%s", reason != NULL ? _ (reason) : _ ("Stopped for an unknown reason"));

  if (span->owner != HECTO_NO_THREAD)
    {
      g_autofree char *owner = hecto_dup_thread_name (trace, span->owner);

      /* Translators: %s names the thread that was evaluating the value */
      hecto_tip_add (tip, _ ("Waiting for: %s"), owner);
    }
}

static HectoTip *
explain_span (HectoTrace *trace, const HectoSpan *span)
{
  gboolean is_run = span->phase == HECTO_PHASE_RUNNING;
  g_autofree char *thread = hecto_dup_thread_name (trace, span->thread);
  g_autofree char *length = hecto_format_duration (hecto_range_length (span->range));
  g_autofree char *when = hecto_format_range (span->range);
  /* Translators: what happened and for how long, such as "GC work, 1.20 ms" */
  HectoTip *tip = hecto_tip_new (_ ("%s, %s"), is_run ? thread : get_name (span), length);

  tip->range = span->range;
  if (is_run || span->phase == HECTO_PHASE_FOREIGN_CALL)
    tip->thread = span->thread;
  hecto_tip_add (tip, "%s", when);

  if (span->phase == HECTO_PHASE_FOREIGN_CALL)
    /* Translators: %s names the thread that made a foreign call */
    hecto_tip_add (tip, _ ("Caller: %s"), thread);

  if (is_run)
    explain_stop (tip, trace, span);
  else
    hecto_tip_add (tip, "%s", _ (phases[span->phase].meaning));

  return tip;
}

gboolean
hecto_spans_find (HectoTrace *trace, HectoCap cap, HectoRange pixel, HectoSpan *span)
{
  HectoTime middle = hecto_range_middle (pixel);
  HectoSpanIter iter;

  hecto_span_iter_init (&iter, hecto_trace_get_lane (trace, cap), middle + 1);
  return hecto_span_iter_next (&iter, span) && hecto_range_contains (span->range, middle)
         && hecto_range_length (span->range) >= hecto_range_length (pixel);
}

HectoTip *
hecto_spans_explain (HectoTrace *trace, HectoCap cap, HectoRange pixel)
{
  HectoSpan span;
  HectoTip *tip;

  if (!hecto_spans_find (trace, cap, pixel, &span))
    return NULL;

  tip = explain_span (trace, &span);

  /* The wait for the others to stop comes just before the pause that it belongs to. */
  if (span.phase == HECTO_PHASE_GC_SYNC)
    pixel = (HectoRange){ span.range.to, span.range.to + 1 };
  hecto_activities_explain_collections (tip, trace, pixel);

  return tip;
}
