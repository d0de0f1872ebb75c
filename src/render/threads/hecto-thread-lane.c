/* Draws and explains the lane of one thread: its name, its pin and its states over time. */

#include "config.h"

#include "render/threads/hecto-thread-lane.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-spans.h"
#include "render/heap/hecto-band-colors.h"
#include "report/hecto-units.h"

/* A span that is narrower than this many ems has no label. */
#define MIN_LABELLED_WIDTH 2.5
#define INDENT 0.5

HectoBox
hecto_thread_lane_get_bar (HectoBox plot)
{
  double margin = plot.height >= 6 ? 1 : 0;

  return (HectoBox){ plot.x, plot.y + margin, plot.width, plot.height - 2 * margin };
}

static gboolean
is_pinned (HectoThreadId thread, const HectoDrawContext *context)
{
  return hecto_id_set_contains (context->view_options->pinned_threads, thread);
}

static gboolean
is_on_pin (const HectoDrawContext *context, double x)
{
  return x < hecto_draw_context_get_gutter (context, hecto_draw_context_get_plot (context, 0, 0)).x;
}

static void
draw_pin (const HectoCanvas *canvas, double x, double y, HectoColor color)
{
  cairo_t *cr = canvas->cr;

  cairo_save (cr);
  cairo_translate (cr, x, y);
  cairo_rotate (cr, G_PI_4);
  cairo_scale (cr, canvas->em, canvas->em);
  cairo_rectangle (cr, -0.13, -0.38, 0.26, 0.36);
  cairo_rectangle (cr, -0.25, -0.02, 0.5, 0.12);
  cairo_rectangle (cr, -0.04, 0.1, 0.08, 0.32);
  hecto_color_set_source (color, cr);
  cairo_fill (cr);
  cairo_restore (cr);
}

/* Labels often differ only at their ends, so one that is cut keeps the thread's id beside it. */
static void
draw_name (HectoThreadId thread, const HectoDrawContext *context, HectoBox box, HectoFont font)
{
  const HectoCanvas *canvas = &context->canvas;
  const char *label = hecto_trace_get_thread_label (context->trace, thread);
  g_autofree char *name = hecto_dup_thread_name (context->trace, thread);
  g_autofree char *id = g_strdup_printf (" %u", thread);
  gboolean is_whole =
      label == NULL || label[0] == '\0' || hecto_canvas_measure (canvas, font, name) <= box.width;

  if (!is_whole && hecto_canvas_measure (canvas, font, label) > box.width)
    box.width -=
        hecto_canvas_text (canvas, box, HECTO_ALIGN_END, font, canvas->palette->dim_text, id);

  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, font, canvas->palette->text,
                     is_whole ? name : label);
}

static void
draw_gutter (HectoThreadId thread, const HectoDrawContext *context, HectoBox plot,
             gboolean is_indented)
{
  const HectoCanvas *canvas = &context->canvas;
  const HectoPalette *palette = canvas->palette;
  gboolean is_chosen = thread == context->view_options->chosen_thread;
  HectoFont font = is_chosen ? HECTO_FONT_SMALL_BOLD : HECTO_FONT_SMALL;
  HectoBox box = hecto_draw_context_get_gutter (context, plot);

  if (is_chosen)
    hecto_canvas_fill (canvas, (HectoBox){ 0, plot.y, plot.x, plot.height },
                       hecto_color_fade (palette->chosen, 0.18));

  if (plot.height >= canvas->em && (context->is_on_screen || is_pinned (thread, context)))
    draw_pin (canvas, box.x * 0.55, plot.y + plot.height / 2,
              is_pinned (thread, context) ? palette->accent
                                          : hecto_color_fade (palette->text, 0.16));

  box.x += is_indented ? canvas->em * INDENT : 0;
  box.width -= is_indented ? canvas->em * INDENT : 0;
  draw_name (thread, context, box, font);
}

/* A period of a thread's lane in one colour. */
typedef struct
{
  HectoStateSpan span;
  gboolean is_gc; /* It is the part of a runnable span that lies in a standstill. */
} Period;

static gboolean
find_period (HectoThreadSet set, HectoTime time, Period *period)
{
  if (!hecto_thread_index_find_state_span (set.thread_index, set.thread, time, &period->span))
    return FALSE;

  period->is_gc = period->span.state == HECTO_THREAD_RUNNABLE
                  && hecto_thread_index_narrow_to_gc (set.thread_index, time, &(gsize){ 0 },
                                                      &period->span.range);
  return TRUE;
}

/* Returns the cause of @period if that says more than its state, and otherwise HECTO_N_CAUSES. */
static HectoCause
find_finer_cause (const Period *period, HectoTrace *trace)
{
  HectoCause cause = period->is_gc ? HECTO_CAUSE_GC : hecto_cause_from_span (trace, &period->span);

  return cause != hecto_cause_from_state (period->span.state) ? cause : HECTO_N_CAUSES;
}

static void
label_period (const Period *period, const HectoDrawContext *context, HectoBox bar)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox box = hecto_time_axis_to_box (&context->axis, period->span.range, bar);
  HectoColor color =
      period->is_gc ? canvas->palette->gc_work : canvas->palette->thread_states[period->span.state];
  HectoCause cause = find_finer_cause (period, context->trace);

  if (box.width >= canvas->em * MIN_LABELLED_WIDTH)
    hecto_canvas_try_label (canvas, hecto_box_inset (box, canvas->em * 0.25),
                            hecto_band_text_color (canvas->palette, color),
                            cause != HECTO_N_CAUSES
                                ? hecto_cause_get_title (cause)
                                : hecto_thread_state_get_label (period->span.state));
}

/* Probing finds the wide spans among millions at a cost that depends only on the pixels. */
static void
label_state_spans (HectoThreadSet set, const HectoDrawContext *context, HectoBox bar)
{
  HectoTime step =
      hecto_time_axis_to_length (&context->axis, context->canvas.em * MIN_LABELLED_WIDTH);

  for (HectoTime time = context->axis.range.from; time < context->axis.range.to;)
    {
      Period period = { 0 };

      if (find_period (set, time, &period))
        label_period (&period, context, bar);
      time = MAX (time + step, period.span.range.to);
    }
}

HectoStateShares *
hecto_thread_lane_query (HectoThreadId thread, const HectoDrawContext *context)
{
  return hecto_thread_states_query (
      (HectoThreadSet){ hecto_thread_index_peek (context->trace), NULL, thread }, context);
}

void
hecto_thread_lane_draw (HectoThreadId thread, const HectoStateShares *shares,
                        const HectoDrawContext *context, HectoBox plot, gboolean is_indented)
{
  HectoThreadSet set = { hecto_thread_index_peek (context->trace), NULL, thread };
  HectoBox bar = hecto_thread_lane_get_bar (plot);

  draw_gutter (thread, context, plot, is_indented);
  hecto_thread_states_draw (shares, context, bar);
  if (bar.height >= context->canvas.em * 0.8)
    label_state_spans (set, context, bar);
}

static void
explain_wait (HectoTip *tip, HectoTrace *trace, HectoWait wait)
{
  g_autofree char *owner = hecto_dup_thread_name (trace, wait.owner);
  g_autofree char *waker = hecto_dup_thread_name (trace, wait.state_span.waker);

  if (wait.owner != HECTO_NO_THREAD)
    hecto_tip_add (tip, _ ("Waiting for: %s"), owner);
  if (wait.state_span.waker != HECTO_NO_THREAD)
    /* Translators: %s names a thread */
    hecto_tip_add (tip, _ ("Woken by: %s"), waker);

  if (wait.owner != HECTO_NO_THREAD || wait.state_span.waker != HECTO_NO_THREAD)
    hecto_tip_add_hint (tip, _ ("Click, then press B to go to that thread"),
                        _ ("Press Space, then B to go to that thread"));
  else
    hecto_tip_add (tip, "%s", _ ("The log names no thread that ended this wait"));
}

static void
explain_period (HectoTip *tip, HectoTrace *trace, HectoThreadSet set, const Period *period)
{
  const HectoStateSpan *span = &period->span;
  HectoCause cause = find_finer_cause (period, trace);
  g_autofree char *length = hecto_format_duration (hecto_range_length (span->range));
  g_autofree char *when = hecto_format_range (span->range);

  tip->range = span->range;
  hecto_tip_add (tip, _ ("%s, %s"),
                 cause != HECTO_N_CAUSES ? hecto_cause_get_meaning (cause)
                                         : hecto_thread_state_get_meaning (span->state),
                 length);
  hecto_tip_add (tip, "%s", when);
  if (span->state >= HECTO_THREAD_BLOCKED_MVAR)
    explain_wait (
        tip, trace,
        (HectoWait){ *span, hecto_thread_index_find_owner (set.thread_index, set.thread, span) });
}

HectoTip *
hecto_thread_lane_explain (HectoThreadId thread, const HectoDrawContext *context, double x)
{
  HectoThreadSet set = { hecto_thread_index_peek (context->trace), NULL, thread };
  HectoRange range = hecto_draw_context_get_range_at (context, x);
  g_autofree char *name = hecto_dup_thread_name (context->trace, thread);
  HectoTip *tip = hecto_tip_new ("%s", name);
  Period period;

  tip->thread = thread;
  if (is_on_pin (context, x))
    hecto_tip_add (tip, "%s",
                   is_pinned (thread, context) ? _ ("Click to unpin")
                                               : _ ("Click to pin it above the families"));
  else if (x >= context->axis.x && find_period (set, hecto_range_middle (range), &period)
           && hecto_range_length (period.span.range) >= hecto_range_length (range))
    explain_period (tip, context->trace, set, &period);
  else
    hecto_thread_states_explain (tip, set, range);

  return tip;
}

gboolean
hecto_thread_lane_activate (HectoThreadId thread, const HectoDrawContext *context, double x,
                            HectoViewOptions *view_options)
{
  if (is_on_pin (context, x))
    hecto_view_options_toggle_id (view_options, "pinned-threads", thread);
  else
    hecto_view_options_set_thread (view_options, thread);

  /* A click in the plot is not reported as handled, so that it also sets the cursor. */
  return x < context->axis.x;
}
