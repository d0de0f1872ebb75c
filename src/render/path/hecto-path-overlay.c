/* Each pixel shows the step of the path at its middle, so a frame costs the same for any path. */

#include "config.h"

#include "render/path/hecto-path-overlay.h"

#include <glib/gi18n.h>

#include "render/heap/hecto-band-colors.h"
#include "render/threads/hecto-thread-states.h"

#define DIMMING 0.78

/* Arrows that stand closer than this many ems would hide the lanes. */
#define MIN_ARROW_DISTANCE 0.9

/* A wait is drawn on the capability where its thread next runs, if that is within so many steps. */
#define MAX_LOOKAHEAD 8

/* The pixels that show one step. */
typedef struct
{
  gsize index;
  const HectoPathStep *step;
  HectoCap cap;
  double left;
  double right;
} Piece;

typedef struct
{
  HectoBox bar;
  HectoCap cap; /* HECTO_NO_CAP for the lane of a thread */
  HectoThreadId thread;
} Lane;

/* While a log grows, the path is of an earlier trace. A path of another log is not drawn. */
static const HectoPath *
get_path (const HectoDrawContext *context)
{
  const HectoPath *path = context->view_options->path;

  return path != NULL && hecto_trace_get_n_caps (path->trace) > 0
                 && g_str_equal (hecto_trace_get_fingerprint (path->trace),
                                 hecto_trace_get_fingerprint (context->trace))
             ? path
             : NULL;
}

/* Leaves *@cap as it is if the thread does not run soon. */
static void
find_cap (const HectoPath *path, gsize index, HectoTime time, HectoCap *cap)
{
  for (gsize i = index; i < MIN (index + MAX_LOOKAHEAD, path->steps.length); i++)
    {
      const HectoPathStep *step = hecto_path_get_step (path, i);

      if (step->cause == HECTO_CAUSE_RUNNING)
        {
          hecto_trace_find_cap (path->trace, step->thread, MAX (time, step->from), cap);
          return;
        }
    }
}

static GArray *
list_pieces (const HectoPath *path, const HectoTimeAxis *axis)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  HectoCap cap = 0;

  for (int column = 0; column < axis->width; column++)
    {
      double x = axis->x + column;
      HectoTime time = hecto_time_axis_to_time (axis, x + 0.5);

      if (!hecto_range_contains (path->range, time))
        continue;

      gsize index = hecto_path_find_step (path, time);

      if (pieces->len == 0 || g_array_index (pieces, Piece, pieces->len - 1).index != index)
        {
          find_cap (path, index, time, &cap);
          g_array_append_vals (pieces, &(Piece){ index, hecto_path_get_step (path, index), cap, x },
                               1);
        }
      g_array_index (pieces, Piece, pieces->len - 1).right = x + 1;
    }

  return pieces;
}

static gboolean
carries (const Lane *lane, const Piece *piece)
{
  return lane->cap != HECTO_NO_CAP ? lane->cap == piece->cap : lane->thread == piece->step->thread;
}

static void
draw_lane (const HectoDrawContext *context, const Lane *lane, const GArray *pieces)
{
  const HectoCanvas *canvas = &context->canvas;

  for (const Piece *piece = (gconstpointer) pieces->data;
       piece < (const Piece *) (gconstpointer) pieces->data + pieces->len; piece++)
    {
      HectoBox box = { piece->left, lane->bar.y, piece->right - piece->left, lane->bar.height };
      HectoColor color = hecto_cause_get_color (piece->step->cause, canvas->palette);
      g_autofree char *name = NULL;

      if (!carries (lane, piece))
        continue;

      hecto_canvas_fill (canvas, box, canvas->palette->background);
      hecto_canvas_fill (canvas, box, color);
      if (box.width < 3 * canvas->em)
        continue;

      if (piece->step->cause == HECTO_CAUSE_RUNNING && lane->cap != HECTO_NO_CAP)
        name = hecto_dup_thread_name (context->trace, piece->step->thread);
      hecto_canvas_try_label (canvas, hecto_box_inset (box, canvas->em * 0.4),
                              hecto_band_text_color (canvas->palette, color),
                              name != NULL ? name : hecto_cause_get_title (piece->step->cause));
    }
}

static const Lane *
find_lane (const GArray *lanes, const Piece *piece, gboolean of_thread)
{
  for (guint i = 0; i < lanes->len; i++)
    {
      const Lane *lane = &g_array_index (lanes, Lane, i);

      if ((lane->cap == HECTO_NO_CAP) == of_thread && carries (lane, piece))
        return lane;
    }

  return NULL;
}

static void
draw_arrows (const HectoCanvas *canvas, const GArray *lanes, const GArray *pieces,
             gboolean of_threads)
{
  double last_x = -INFINITY;

  for (guint i = 1; i < pieces->len; i++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, i);

      if (piece[-1].step->thread == piece->step->thread
          || piece->left - last_x < canvas->em * MIN_ARROW_DISTANCE)
        continue;

      const Lane *from = find_lane (lanes, piece - 1, of_threads);
      const Lane *to = find_lane (lanes, piece, of_threads);
      gsize next = piece[-1].index + 1;

      /* An arrow must stand for one wake-up, so no third thread may lie in between. */
      while (next < MIN (piece->index, piece[-1].index + MAX_LOOKAHEAD)
             && (piece->step - (piece->index - next))->thread == piece[-1].step->thread)
        next++;
      while (next < MIN (piece->index, piece[-1].index + MAX_LOOKAHEAD)
             && (piece->step - (piece->index - next))->thread == piece->step->thread)
        next++;
      if (from == NULL || to == NULL || next < piece->index)
        continue;

      last_x = piece->left;
      hecto_canvas_arrow (canvas, last_x,
                          from != to ? from->bar.y + from->bar.height / 2 : to->bar.y,
                          to->bar.y + to->bar.height / 2);
    }
}

void
hecto_path_overlay_draw (const HectoDrawContext *context, const GPtrArray *tracks,
                         const GArray *plots)
{
  const HectoPath *path = get_path (context);

  if (path == NULL)
    return;

  g_autoptr (GArray) pieces = list_pieces (path, &context->axis);
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (Lane));

  for (guint i = 0; i < tracks->len; i++)
    {
      const HectoTrack *track = tracks->pdata[i];
      HectoBox plot = g_array_index (plots, HectoBox, i);
      Lane lane = { .cap = track->cap, .thread = HECTO_NO_THREAD };

      if (track->class->get_lane == NULL)
        continue;

      lane.bar = track->class->get_lane (track, context, plot, &lane.thread);
      hecto_canvas_fill (&context->canvas, plot,
                         hecto_color_fade (context->canvas.palette->background, DIMMING));
      draw_lane (context, &lane, pieces);
      g_array_append_val (lanes, lane);
    }

  draw_arrows (&context->canvas, lanes, pieces, FALSE);
  draw_arrows (&context->canvas, lanes, pieces, TRUE);
}

gboolean
hecto_path_overlay_fill_legend (const HectoDrawContext *context, GArray *legend)
{
  const HectoPath *path = get_path (context);

  if (path == NULL)
    return FALSE;

  g_autoptr (GArray) pieces = list_pieces (path, &context->axis);
  gboolean occurs[HECTO_N_CAUSES] = { 0 };

  for (guint i = 0; i < pieces->len; i++)
    occurs[g_array_index (pieces, Piece, i).step->cause] = TRUE;

  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_TICK, context->canvas.palette->text,
                                        _ ("Wake-up or fork"),
                                        _ ("the critical path goes on in another thread") });
  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    if (occurs[cause])
      hecto_legend_add (
          legend, (HectoLegendEntry){
                      HECTO_SWATCH_FILL, hecto_cause_get_color (cause, context->canvas.palette),
                      hecto_cause_get_title (cause), hecto_cause_get_meaning (cause) });

  return TRUE;
}
