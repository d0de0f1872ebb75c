/* Moves the keyboard focus among the headings, tracks and parts of tracks in a timeline. */

#include "render/timeline/hecto-timeline-stops.h"

#include "render/timeline/hecto-timeline-private.h"

static int
count_tracks (HectoTimeline *self, int group)
{
  const HectoGroup *found = &g_array_index (self->groups, HectoGroup, group);

  return found->folded ? 0 : (int) found->tracks->len;
}

static HectoBox
find_row (HectoTimeline *self, const HectoDrawContext *context, HectoStop stop)
{
  const HectoRow *row = (const HectoRow *) self->rows->data;
  int y, height;

  if (stop.track == HECTO_HEADING)
    {
      hecto_timeline_get_group_heading (self, stop.group, &y, &height);
      return (HectoBox){ 0, y, context->width, height };
    }

  while ((int) row->group != stop.group)
    row++;
  return (HectoBox){ 0, row[stop.track].y, context->width, row[stop.track].height };
}

/* A HectoPoint for each part, and at least one. */
static GArray *
list_parts (HectoTimeline *self, const HectoDrawContext *context, HectoStop stop, double x)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (HectoPoint));
  HectoBox row = find_row (self, context, stop);

  if (stop.track != HECTO_HEADING)
    {
      HectoTrack *track =
          g_array_index (self->groups, HectoGroup, stop.group).tracks->pdata[stop.track];

      if (track->class->list_parts != NULL)
        track->class->list_parts (
            track, context, hecto_draw_context_get_plot (context, row.y, row.height), x, points);
    }

  if (points->len == 0)
    g_array_append_vals (points, &(HectoPoint){ x, row.y + floor (row.height / 2) }, 1);
  return points;
}

static int
find_last_part (HectoTimeline *self, const HectoDrawContext *context, HectoStop stop)
{
  g_autoptr (GArray) points = list_parts (self, context, stop, 0);

  return (int) points->len - 1;
}

static void
settle (HectoTimeline *self, const HectoDrawContext *context, HectoStop *stop)
{
  stop->track = MIN (stop->track, count_tracks (self, stop->group) - 1);

  int last_part = find_last_part (self, context, *stop);

  stop->part = MIN (stop->part, last_part);
}

static gboolean
step_down (HectoTimeline *self, const HectoDrawContext *context, HectoStop *stop)
{
  gboolean is_in_group = stop->group != HECTO_NO_GROUP;

  if (is_in_group && stop->part < find_last_part (self, context, *stop))
    stop->part++;
  else if (is_in_group && stop->track + 1 < count_tracks (self, stop->group))
    *stop = (HectoStop){ stop->group, stop->track + 1 };
  else if (stop->group + 1 < (int) self->groups->len)
    *stop = (HectoStop){ stop->group + 1, HECTO_HEADING };
  else
    return FALSE;

  return TRUE;
}

static gboolean
step_up (HectoTimeline *self, const HectoDrawContext *context, HectoStop *stop)
{
  if (stop->part > 0)
    stop->part--;
  else if (stop->track != HECTO_HEADING)
    *stop = (HectoStop){ stop->group, stop->track - 1, G_MAXINT };
  else if (stop->group > 0)
    *stop = (HectoStop){ stop->group - 1, G_MAXINT, G_MAXINT };
  else
    return FALSE;

  settle (self, context, stop);
  return TRUE;
}

gboolean
hecto_timeline_step (HectoTimeline *self, const HectoViewport *viewport, HectoStop *stop,
                     gboolean forth)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);

  if (stop->group != HECTO_NO_GROUP)
    settle (self, &context, stop);

  return forth ? step_down (self, &context, stop) : step_up (self, &context, stop);
}

static double
find_x (const HectoDrawContext *context, const HectoTime *cursor)
{
  const HectoTimeAxis *axis = &context->axis;

  if (cursor == NULL || *cursor < axis->range.from || *cursor > axis->range.to)
    return axis->x - 1;

  return fmin (hecto_time_axis_to_x (axis, *cursor), axis->x + axis->width - 0.5);
}

HectoStopPlace
hecto_timeline_place_stop (HectoTimeline *self, const HectoViewport *viewport, HectoStop *stop,
                           const HectoTime *cursor)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, NULL, viewport);

  g_assert (stop->group >= 0 && stop->group < (int) self->groups->len);
  settle (self, &context, stop);

  g_autoptr (GArray) points = list_parts (
      self, &context, *stop, find_x (&context, stop->track != HECTO_HEADING ? cursor : NULL));

  return (HectoStopPlace){ find_row (self, &context, *stop),
                           g_array_index (points, HectoPoint, stop->part) };
}
