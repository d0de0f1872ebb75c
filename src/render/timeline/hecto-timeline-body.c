/* Draws the scrolling part of a timeline, its headings and tracks, and finds what is under a
 * point in it. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/path/hecto-path-overlay.h"
#include "render/timeline/hecto-flags.h"
#include "render/timeline/hecto-ruler.h"
#include "render/timeline/hecto-timeline-private.h"
#include "render/timeline/hecto-track-prefetch.h"

#define OPTIONS_WIDTH 5.5 /* ems */

static GArray *
make_legend (const HectoGroup *group, const HectoDrawContext *context)
{
  GArray *legend = hecto_legend_new ();

  if (!group->folded && group->type->fill_legend != NULL)
    group->type->fill_legend (context, legend);

  return legend;
}

/* Returns the width of the button at the right end of the heading, or 0 if there is none. */
static int
get_options_width (HectoTimeline *self, const HectoGroup *group)
{
  return group->type->has_options && !group->folded && !self->must_fit
             ? hecto_timeline_ems (self, OPTIONS_WIDTH)
             : 0;
}

static void
draw_options_button (const HectoCanvas *canvas, HectoBox box)
{
  double margin = round (canvas->em * 0.15);

  box.y += margin;
  box.height -= 2 * margin;
  hecto_canvas_fill_rounded (canvas, box, canvas->em * 0.35,
                             hecto_color_fade (canvas->palette->text, 0.09));
  hecto_canvas_text (canvas, box, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->text,
                     _ ("Options…"));
}

static char *
describe_group (const HectoGroup *group, const HectoDrawContext *context)
{
  return group->type->describe != NULL ? group->type->describe (context->trace) : NULL;
}

static void
draw_heading (HectoTimeline *self, const HectoGroup *group, const HectoDrawContext *context,
              HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  g_autoptr (GArray) legend = make_legend (group, context);
  g_autofree char *description = describe_group (group, context);
  HectoBox box = hecto_draw_context_get_gutter (context, plot);
  int options_width = get_options_width (self, group);
  double taken;

  hecto_canvas_fill (canvas, (HectoBox){ 0, plot.y, context->width, plot.height },
                     canvas->palette->heading);
  hecto_canvas_expander (canvas, box.x * 0.55, plot.y + plot.height / 2, group->folded);

  box.width = plot.x + plot.width - box.x - options_width;
  if (options_width > 0)
    draw_options_button (canvas, (HectoBox){ box.x + box.width, box.y, options_width, box.height });

  taken = canvas->em
          + hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_HEADING,
                               canvas->palette->text, _ (group->type->title));
  if (description != NULL)
    {
      HectoBox rest = { box.x + taken, box.y, box.width - taken - canvas->em, box.height };

      taken += canvas->em
               + hecto_canvas_text (canvas, rest, HECTO_ALIGN_START, HECTO_FONT_SMALL,
                                    canvas->palette->dim_text, description);
    }
  hecto_legend_draw (legend, canvas,
                     (HectoBox){ box.x + taken, box.y, box.width - taken, box.height });
}

static gboolean
is_in_view (HectoBox row, int height)
{
  return row.height > 0 && row.y + row.height > 0 && row.y < height;
}

/* The part of @plot in which only the other run of a comparison goes on. It may have no width. */
static HectoBox
find_part_after_end (const HectoDrawContext *context, HectoBox plot)
{
  HectoTime end = hecto_draw_context_get_own_range (context).to;
  double right = plot.x + plot.width;

  plot.x = end < context->axis.range.to ? ceil (hecto_time_axis_to_x (&context->axis, end)) : right;
  plot.width = fmax (right - plot.x, 0);
  return plot;
}

static void
draw_row (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  HectoBox aftermath = find_part_after_end (context, plot);
  gboolean is_cut = aftermath.width > 0 && !track->class->is_never_cut;

  if (is_cut)
    hecto_canvas_push_clip (&context->canvas,
                            (HectoBox){ 0, plot.y - plot.height, aftermath.x, 3 * plot.height });
  track->class->draw (track, context, plot);
  if (is_cut)
    cairo_restore (context->canvas.cr);
}

/* Lists the tracks in view, and the HectoBox of each one's plot. */
static void
find_visible_rows (HectoTimeline *self, const HectoDrawContext *context, int scroll_y, int height,
                   GPtrArray *tracks, GArray *plots)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const HectoRow *row = &g_array_index (self->rows, HectoRow, i);
      HectoBox plot = hecto_draw_context_get_plot (context, row->y - scroll_y, row->height);

      if (is_in_view (plot, height))
        {
          g_ptr_array_add (tracks, row->track);
          g_array_append_val (plots, plot);
        }
    }
}

void
hecto_timeline_draw_body (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport,
                          int scroll_y, int height)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, cr, viewport);
  HectoBox all = { 0, 0, context.width, height };
  HectoBox ruled =
      hecto_draw_context_get_plot (&context, 0, MIN (height, self->body_height - scroll_y));
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();
  g_autoptr (GArray) plots = g_array_new (FALSE, FALSE, sizeof (HectoBox));
  g_autoptr (HectoTrackPrefetch) track_prefetch = NULL;

  find_visible_rows (self, &context, scroll_y, height, tracks, plots);
  track_prefetch = hecto_track_prefetch_start (tracks, &context);

  hecto_canvas_push_clip (&context.canvas, all);
  hecto_canvas_fill (&context.canvas, all, viewport->palette->background);
  hecto_ruler_draw_grid (&context, ruled);
  hecto_flags_draw_lines (&context, ruled);
  if (find_part_after_end (&context, ruled).width > 0)
    hecto_canvas_fill (&context.canvas, find_part_after_end (&context, ruled),
                       hecto_color_fade (viewport->palette->text, 0.04));

  for (guint i = 0; i < tracks->len; i++)
    {
      g_autofree gpointer answer = hecto_track_prefetch_take (track_prefetch, i);

      context.answer = answer;
      draw_row (tracks->pdata[i], &context, g_array_index (plots, HectoBox, i));
      context.answer = NULL;
    }
  hecto_path_overlay_draw (&context, tracks, plots);

  for (guint i = 0; i < self->groups->len; i++)
    {
      const HectoGroup *group = &g_array_index (self->groups, HectoGroup, i);
      HectoBox plot = hecto_draw_context_get_plot (&context, group->y - scroll_y,
                                                   hecto_timeline_get_heading_height (self));

      if (is_in_view (plot, height))
        draw_heading (self, group, &context, plot);
    }
  cairo_restore (cr);
}

static const HectoRow *
find_row (HectoTimeline *self, double y)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const HectoRow *row = &g_array_index (self->rows, HectoRow, i);

      if (y >= row->y && y < row->y + row->height)
        return row;
    }

  return NULL;
}

HectoHit
hecto_timeline_hit_body (HectoTimeline *self, const HectoDrawContext *context, double x, double y)
{
  const HectoRow *row = find_row (self, y);
  double right = context->axis.x + context->axis.width;
  HectoHit hit = {
    .kind = x < context->axis.x ? HECTO_HIT_GUTTER : HECTO_HIT_TRACK,
    .time = hecto_time_axis_to_time (&context->axis, x),
    .cap = row != NULL ? row->track->cap : HECTO_NO_CAP,
  };

  for (guint i = 0; i < self->groups->len; i++)
    {
      const HectoGroup *group = &g_array_index (self->groups, HectoGroup, i);

      if (y < group->y)
        break;

      hit.group = i;
      if (y < group->y + hecto_timeline_get_heading_height (self))
        hit.kind = x < right && x >= right - get_options_width (self, group) ? HECTO_HIT_OPTIONS
                                                                             : HECTO_HIT_HEADING;
    }

  return hit;
}

static HectoTip *
explain_heading (const HectoGroup *group, const HectoDrawContext *context)
{
  g_autoptr (GArray) legend = make_legend (group, context);
  HectoTip *tip = hecto_tip_new ("%s", _ (group->type->title));
  g_autofree char *description = describe_group (group, context);

  if (description != NULL)
    hecto_tip_add (tip, "%s", description);

  for (guint i = 0; i < legend->len; i++)
    {
      const HectoLegendEntry *entry = &g_array_index (legend, HectoLegendEntry, i);

      if (entry->meaning != NULL)
        hecto_tip_add (tip, _ ("%s: %s"), entry->label, entry->meaning);
      else
        hecto_tip_add (tip, "%s", entry->label);
    }

  hecto_tip_add_fold_hint (tip, group->folded);
  return tip;
}

/* A run that has ended is not idle, so nothing is said of the time after that. */
static HectoTip *
explain_row (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x, double y)
{
  HectoDrawContext own = *context;

  if (track->class->is_never_cut)
    return track->class->explain (track, context, plot, x, y);

  if (x < plot.x)
    own.axis.range = hecto_draw_context_get_own_range (context);
  if (x >= find_part_after_end (context, plot).x || hecto_range_length (own.axis.range) == 0)
    return NULL;

  return track->class->explain (track, &own, plot, x, y);
}

HectoTip *
hecto_timeline_explain_body (HectoTimeline *self, const HectoDrawContext *context, double x,
                             double y)
{
  HectoHit hit = hecto_timeline_hit_body (self, context, x, y);
  const HectoRow *row = find_row (self, y);

  if (hit.kind == HECTO_HIT_HEADING)
    return explain_heading (&g_array_index (self->groups, HectoGroup, hit.group), context);

  if (row == NULL || row->track->class->explain == NULL
      || x >= context->axis.x + context->axis.width)
    return NULL;

  return explain_row (row->track, context,
                      hecto_draw_context_get_plot (context, row->y, row->height), x, y);
}

gboolean
hecto_timeline_activate (HectoTimeline *self, const HectoViewport *viewport, double x, double y,
                         gboolean adds, HectoViewOptions *view_options)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);
  /* A change of @view_options comes back as a new copy, while the track still reads this one. */
  g_autoptr (HectoViewOptions) before = g_object_ref (self->view_options);
  const HectoRow *row = find_row (self, y);

  return row != NULL && row->track->class->activate != NULL
         && row->track->class->activate (
             row->track, &context, hecto_draw_context_get_plot (&context, row->y, row->height), x,
             y, adds, view_options);
}

void
hecto_timeline_point (HectoTimeline *self, const HectoViewport *viewport, double x, double y,
                      HectoViewOptions *view_options)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);
  g_autoptr (HectoViewOptions) before = g_object_ref (self->view_options);
  const HectoRow *row = find_row (self, y);

  if (row == NULL || row->track->class != self->pointed)
    hecto_timeline_leave (self, view_options);
  if (row == NULL || row->track->class->point == NULL)
    return;

  self->pointed = row->track->class;
  self->pointed->point (row->track, &context,
                        hecto_draw_context_get_plot (&context, row->y, row->height), x, y,
                        view_options);
}

void
hecto_timeline_leave (HectoTimeline *self, HectoViewOptions *view_options)
{
  const HectoTrackClass *pointed = g_steal_pointer (&self->pointed);

  if (pointed != NULL)
    pointed->leave (view_options);
}
