/* Divides the height of a timeline's body among its tracks. */

#include "render/timeline/hecto-timeline-private.h"

#define HEADING_HEIGHT 1.65 /* ems */

int
hecto_timeline_ems (HectoTimeline *self, double ems)
{
  return (int) lround (ems * hecto_typesetter_get_em (self->typesetter));
}

int
hecto_timeline_get_heading_height (HectoTimeline *self)
{
  return hecto_timeline_ems (self, HEADING_HEIGHT);
}

/* By how much the natural heights must grow to fill the room. */
static double
find_stretch (HectoTimeline *self)
{
  double natural = 0;
  int spare = self->room;

  for (guint i = 0; i < self->groups->len; i++)
    {
      const HectoGroup *group = &g_array_index (self->groups, HectoGroup, i);

      spare -= hecto_timeline_get_heading_height (self);
      if (group->folded)
        continue;

      spare -= 2 * hecto_timeline_ems (self, HECTO_GROUP_PADDING);
      for (guint j = 0; j < group->tracks->len; j++)
        natural += ((const HectoTrack *) group->tracks->pdata[j])->class->natural_height;
    }

  if (self->room == 0 || natural == 0)
    return 1;

  return MAX (spare, 0) / (natural * hecto_typesetter_get_em (self->typesetter));
}

static double
find_track_height (HectoTimeline *self, const HectoTrackClass *class, double stretch)
{
  double em = hecto_typesetter_get_em (self->typesetter);
  double ems = class->natural_height * stretch;

  if (!self->must_fit)
    ems = CLAMP (ems, class->min_height, class->max_height);

  /* Heights are whole pixels so that lanes look alike, except where lanes are squeezed below one
   * em. */
  return ems < 1 ? ems * em : floor (ems * em);
}

/* The first track without a maximum gets @spare more pixels, or gives up what it can. */
static void
place_rows (HectoTimeline *self, double stretch, int spare)
{
  int padding = hecto_timeline_ems (self, HECTO_GROUP_PADDING);
  double y = 0;

  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < self->groups->len; i++)
    {
      HectoGroup *group = &g_array_index (self->groups, HectoGroup, i);

      group->y = (int) y;
      y += hecto_timeline_get_heading_height (self);
      if (group->folded)
        continue;

      y += padding;
      for (guint j = 0; j < group->tracks->len; j++)
        {
          HectoRow row = { group->tracks->pdata[j], i, (int) y, 0 };
          double height = find_track_height (self, row.track->class, stretch);

          if (spare != 0 && isinf (row.track->class->max_height))
            {
              height = MAX (height + spare, find_track_height (self, row.track->class, 0));
              spare = 0;
            }

          y += height;
          row.height = (int) y - row.y;
          g_array_append_val (self->rows, row);
        }
      y += padding;
    }

  self->body_height = (int) y;
}

void
hecto_timeline_lay_out (HectoTimeline *self)
{
  double stretch = find_stretch (self);

  place_rows (self, stretch, 0);
  if (self->room > 0 && !self->must_fit)
    place_rows (self, stretch, self->room - self->body_height);
}
