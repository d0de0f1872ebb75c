#include "config.h"

#include "render/threads/hecto-thread-lane.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-spans.h"
#include "render/heap/hecto-band-colors.h"
#include "report/hecto-units.h"

/* In ems. A narrower stretch has no label. */
#define MIN_LABELLED_WIDTH 2.5
#define INDENT 0.5

HectoBox
hecto_thread_lane_get_bar (HectoBox plot)
{
  double margin = plot.height >= 6 ? 1 : 0;

  return (HectoBox){ plot.x, plot.y + margin, plot.width, plot.height - 2 * margin };
}

static gboolean
is_pinned (HectoThreadId thread, const HectoFrame *frame)
{
  return hecto_choices_lists_id (frame->choices->pinned_threads, thread);
}

static gboolean
is_on_pin (const HectoFrame *frame, double x)
{
  return x < hecto_frame_get_gutter (frame, hecto_frame_get_plot (frame, 0, 0)).x;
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
draw_name (HectoThreadId thread, const HectoFrame *frame, HectoBox box, HectoFont font)
{
  const HectoCanvas *canvas = &frame->canvas;
  const char *label = hecto_trace_get_thread_label (frame->trace, thread);
  g_autofree char *name = hecto_dup_thread_name (frame->trace, thread);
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
draw_gutter (HectoThreadId thread, const HectoFrame *frame, HectoBox plot, gboolean is_indented)
{
  const HectoCanvas *canvas = &frame->canvas;
  const HectoPalette *palette = canvas->palette;
  gboolean is_chosen = thread == hecto_choices_get_thread (frame->choices);
  HectoFont font = is_chosen ? HECTO_FONT_SMALL_BOLD : HECTO_FONT_SMALL;
  HectoBox box = hecto_frame_get_gutter (frame, plot);

  if (is_chosen)
    hecto_canvas_fill (canvas, (HectoBox){ 0, plot.y, plot.x, plot.height },
                       hecto_color_fade (palette->chosen, 0.18));

  if (plot.height >= canvas->em && (frame->is_on_screen || is_pinned (thread, frame)))
    draw_pin (canvas, box.x * 0.55, plot.y + plot.height / 2,
              is_pinned (thread, frame) ? palette->accent : hecto_color_fade (palette->text, 0.16));

  box.x += is_indented ? canvas->em * INDENT : 0;
  box.width -= is_indented ? canvas->em * INDENT : 0;
  draw_name (thread, frame, box, font);
}

static void
label_stretch (const HectoStretch *stretch, const HectoFrame *frame, HectoBox bar)
{
  const HectoCanvas *canvas = &frame->canvas;
  HectoBox box = hecto_time_axis_to_box (&frame->axis, stretch->range, bar);

  if (box.width >= canvas->em * MIN_LABELLED_WIDTH)
    hecto_canvas_try_label (
        canvas, hecto_box_inset (box, canvas->em * 0.25),
        hecto_band_text_color (canvas->palette, canvas->palette->thread_states[stretch->state]),
        hecto_thread_state_get_label (stretch->state));
}

/* Probing finds the wide stretches among millions at a cost that follows the pixels. */
static void
label_stretches (HectoThreadSet set, const HectoFrame *frame, HectoBox bar)
{
  HectoTime step = hecto_time_axis_to_length (&frame->axis, frame->canvas.em * MIN_LABELLED_WIDTH);

  for (HectoTime time = frame->axis.range.from; time < frame->axis.range.to;)
    {
      HectoStretch stretch = { 0 };

      if (hecto_lives_find_stretch (set.lives, set.thread, time, &stretch))
        label_stretch (&stretch, frame, bar);
      time = MAX (time + step, stretch.range.to);
    }
}

HectoStateShares *
hecto_thread_lane_query (HectoThreadId thread, const HectoFrame *frame)
{
  return hecto_thread_states_query (
      (HectoThreadSet){ hecto_lives_peek (frame->trace), NULL, thread }, frame);
}

void
hecto_thread_lane_draw (HectoThreadId thread, const HectoStateShares *shares,
                        const HectoFrame *frame, HectoBox plot, gboolean is_indented)
{
  HectoThreadSet set = { hecto_lives_peek (frame->trace), NULL, thread };
  HectoBox bar = hecto_thread_lane_get_bar (plot);

  draw_gutter (thread, frame, plot, is_indented);
  hecto_thread_states_draw (shares, frame, bar);
  if (bar.height >= frame->canvas.em * 0.8)
    label_stretches (set, frame, bar);
}

static void
explain_cause (HectoTip *tip, HectoTrace *trace, HectoCause cause)
{
  g_autofree char *owner = hecto_dup_thread_name (trace, cause.owner);
  g_autofree char *waker = hecto_dup_thread_name (trace, cause.waker);

  if (cause.owner != HECTO_NO_THREAD)
    hecto_tip_add (tip, _ ("Waiting for: %s"), owner);
  if (cause.waker != HECTO_NO_THREAD)
    /* Translators: %s names a thread */
    hecto_tip_add (tip, _ ("Woken by: %s"), waker);

  if (cause.owner != HECTO_NO_THREAD || cause.waker != HECTO_NO_THREAD)
    hecto_tip_add_hint (tip, _ ("Click, then press B to go to that thread"),
                        _ ("Press Space, then B to go to that thread"));
  else
    hecto_tip_add (tip, "%s", _ ("The log names no thread that ended this wait"));
}

static void
explain_stretch (HectoTip *tip, HectoTrace *trace, HectoThreadId thread,
                 const HectoStretch *stretch)
{
  g_autofree char *length = hecto_format_duration (hecto_range_length (stretch->range));
  g_autofree char *when = hecto_format_range (stretch->range);

  tip->range = stretch->range;
  hecto_tip_add (tip, _ ("%s, %s"), hecto_thread_state_get_meaning (stretch->state), length);
  hecto_tip_add (tip, "%s", when);
  if (stretch->state >= HECTO_THREAD_BLOCKED_MVAR)
    explain_cause (tip, trace, hecto_stretch_find_cause (stretch, thread, trace));
}

HectoTip *
hecto_thread_lane_explain (HectoThreadId thread, const HectoFrame *frame, double x)
{
  HectoThreadSet set = { hecto_lives_peek (frame->trace), NULL, thread };
  HectoRange range = hecto_frame_get_range_at (frame, x);
  g_autofree char *name = hecto_dup_thread_name (frame->trace, thread);
  HectoTip *tip = hecto_tip_new ("%s", name);
  HectoStretch stretch;

  tip->thread = thread;
  if (is_on_pin (frame, x))
    hecto_tip_add (tip, "%s",
                   is_pinned (thread, frame) ? _ ("Click to unpin")
                                             : _ ("Click to pin it above the families"));
  else if (x >= frame->axis.x
           && hecto_lives_find_stretch (set.lives, thread, hecto_range_middle (range), &stretch)
           && hecto_range_length (stretch.range) >= hecto_range_length (range))
    explain_stretch (tip, frame->trace, thread, &stretch);
  else
    hecto_thread_states_explain (tip, set, range);

  return tip;
}

gboolean
hecto_thread_lane_activate (HectoThreadId thread, const HectoFrame *frame, double x,
                            HectoChoices *choices)
{
  if (is_on_pin (frame, x))
    hecto_choices_toggle_id (choices, "pinned-threads", thread);
  else
    hecto_choices_set_thread (choices, thread);

  /* In the plot, the click goes on to set the cursor. */
  return x < frame->axis.x;
}
