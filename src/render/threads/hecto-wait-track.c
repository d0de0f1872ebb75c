/* The chosen thread, and under it the thread that it waited for at the cursor. In a window the
 * track keeps its room while empty, so that a click never moves the lanes under the pointer. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/capabilities/hecto-spans.h"
#include "render/threads/hecto-thread-lane.h"

typedef enum
{
  LANE_CHOSEN,
  LANE_AWAITED,
  N_LANES,
} Lane;

/* Each lane takes this share of the track's height. The rest is a gap for the arrow, and one
 * above the other tracks. */
#define LANE_SHARE 0.38
#define LANE_PITCH 0.5
#define HEIGHT_IN_LANES (1 / LANE_SHARE)

typedef struct
{
  HectoThreadId threads[N_LANES];
  gboolean has_wait;
  HectoWait wait;
} Link;

static Link
find_link (const HectoDrawContext *context)
{
  Link link = { { context->view_options->chosen_thread, HECTO_NO_THREAD } };

  link.has_wait = link.threads[LANE_CHOSEN] != HECTO_NO_THREAD
                  && context->focus_time != HECTO_NO_FOCUS_TIME
                  && hecto_wait_find (context->trace, link.threads[LANE_CHOSEN],
                                      context->focus_time, &link.wait);
  if (link.has_wait)
    link.threads[LANE_AWAITED] = hecto_wait_get_awaited (&link.wait);

  return link;
}

static HectoBox
get_lane_plot (HectoBox plot, Lane lane)
{
  return (HectoBox){ plot.x, plot.y + round (plot.height * LANE_PITCH * lane), plot.width,
                     round (plot.height * LANE_SHARE) };
}

static const char *
describe_absence (const Link *link, const HectoDrawContext *context, Lane lane)
{
  if (lane == LANE_CHOSEN)
    return _ ("Click a run or a thread’s lane, or press J, to choose a thread");
  if (link->threads[LANE_CHOSEN] == HECTO_NO_THREAD || context->focus_time == HECTO_NO_FOCUS_TIME)
    return _ ("Put the cursor where it was blocked to see which thread it waited for");

  return link->has_wait ? _ ("The log names no thread that ended this wait")
                        : _ ("The chosen thread had not been blocked by this time");
}

static void
draw_absence (const Link *link, const HectoDrawContext *context, HectoBox plot, Lane lane)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox bar = hecto_thread_lane_get_bar (plot);

  hecto_canvas_fill (canvas, bar, canvas->palette->heading);
  hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, plot), HECTO_ALIGN_START,
                     HECTO_FONT_SMALL, canvas->palette->dim_text,
                     /* Translators: both are about a thread */
                     lane == LANE_CHOSEN ? _ ("Chosen") : _ ("Waited for"));
  hecto_canvas_text (canvas, bar, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     describe_absence (link, context, lane));
}

/* Returns FALSE if there is no wait in view. */
static gboolean
outline_wait (const Link *link, const HectoDrawContext *context, HectoBox lane, HectoBox *box)
{
  HectoRange range = link->wait.state_span.range;

  if (!link->has_wait
      || hecto_range_length (hecto_range_intersect (range, context->axis.range)) == 0)
    return FALSE;

  *box = hecto_time_axis_to_box (&context->axis, range, lane);
  hecto_canvas_outline (&context->canvas, hecto_box_inset (*box, -1), 2,
                        context->canvas.palette->text);
  return TRUE;
}

/* The arrow stands where the wait ends, or as near to that as is in view. */
static void
draw_wait (const Link *link, const HectoDrawContext *context, HectoBox plot)
{
  HectoBox below = get_lane_plot (plot, LANE_AWAITED);
  HectoBox box;

  if (outline_wait (link, context, get_lane_plot (plot, LANE_CHOSEN), &box)
      && link->threads[LANE_AWAITED] != HECTO_NO_THREAD)
    hecto_canvas_arrow (&context->canvas, round (box.x + box.width), box.y + box.height / 2,
                        below.y + below.height / 2);
}

void
hecto_wait_track_mark_lane (const HectoDrawContext *context, HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  Link link = find_link (context);
  HectoBox wait;

  if (!outline_wait (&link, context, hecto_thread_lane_get_bar (plot), &wait)
      || link.threads[LANE_AWAITED] == HECTO_NO_THREAD)
    return;

  g_autofree char *name = hecto_dup_thread_name (context->trace, link.threads[LANE_AWAITED]);
  g_autofree char *text = g_strconcat ("→ ", name, NULL);
  double width =
      MIN (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, text) + canvas->em, plot.width / 3);
  HectoBox tag = { MIN (wait.x + wait.width, plot.x + plot.width - width), plot.y, width,
                   plot.height };

  hecto_canvas_fill_rounded (canvas, tag, 2, canvas->palette->text);
  hecto_canvas_text (canvas, tag, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->background,
                     text);
}

static void
wait_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  Link link = find_link (context);

  for (Lane lane = 0; lane < N_LANES; lane++)
    if (link.threads[lane] != HECTO_NO_THREAD)
      {
        g_autofree HectoStateShares *shares = hecto_thread_lane_query (link.threads[lane], context);

        hecto_thread_lane_draw (link.threads[lane], shares, context, get_lane_plot (plot, lane),
                                FALSE);
      }
    else if (context->is_on_screen)
      draw_absence (&link, context, get_lane_plot (plot, lane), lane);

  draw_wait (&link, context, plot);
  hecto_canvas_fill (&context->canvas, (HectoBox){ 0, plot.y + plot.height - 3, context->width, 1 },
                     context->canvas.palette->border);
}

static Lane
find_lane (HectoBox plot, double y)
{
  return y < get_lane_plot (plot, LANE_AWAITED).y ? LANE_CHOSEN : LANE_AWAITED;
}

static HectoTip *
wait_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  Link link = find_link (context);
  Lane lane = find_lane (plot, y);
  HectoThreadId thread = link.threads[lane];

  return thread != HECTO_NO_THREAD ? hecto_thread_lane_explain (thread, context, x)
                                   : hecto_tip_new ("%s", describe_absence (&link, context, lane));
}

static gboolean
wait_track_activate (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                     double y, gboolean adds, HectoViewOptions *view_options)
{
  HectoThreadId thread = find_link (context).threads[find_lane (plot, y)];

  return thread != HECTO_NO_THREAD && hecto_thread_lane_activate (thread, context, x, view_options);
}

static void
wait_track_list_parts (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                       GArray *points)
{
  for (Lane lane = 0; lane < N_LANES; lane++)
    {
      HectoBox box = get_lane_plot (plot, lane);

      g_array_append_vals (points, &(HectoPoint){ x, box.y + box.height / 2 }, 1);
    }
}

static const HectoTrackClass wait_track_class = {
  .min_height = HECTO_THREAD_LANE_MIN_HEIGHT * HEIGHT_IN_LANES,
  .natural_height = HECTO_THREAD_LANE_HEIGHT * HEIGHT_IN_LANES,
  .max_height = HECTO_THREAD_LANE_MAX_HEIGHT * HEIGHT_IN_LANES,
  .draw = wait_track_draw,
  .explain = wait_track_explain,
  .activate = wait_track_activate,
  .list_parts = wait_track_list_parts,
  .follows_focus_time = TRUE,
  .free = g_free,
};

HectoTrack *
hecto_wait_track_new (const HectoViewOptions *view_options)
{
  HectoTrack *self = hecto_track_new (&wait_track_class, HECTO_NO_CAP);

  self->is_only_on_screen = view_options->chosen_thread == HECTO_NO_THREAD;
  return self;
}
