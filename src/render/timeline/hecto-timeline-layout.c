/* Divides the height of a timeline's body among its tracks, and its width between their names and
 * their plots. */

#include "render/timeline/hecto-timeline-private.h"

/* These lengths are in ems. */
#define HEADING_HEIGHT 1.65
#define MIN_GUTTER_WIDTH 8.4
#define NAME_MARGINS 3.6
#define RIGHT_MARGIN 0.9

#define MAX_GUTTER_SHARE 0.25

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

void
hecto_timeline_measure_names (HectoTimeline *self)
{
  HectoCanvas canvas = hecto_canvas_make (NULL, NULL, self->typesetter, 1);

  self->name_width = 0;
  for (guint i = 0; i < self->rows->len; i++)
    {
      const HectoTrack *track = g_array_index (self->rows, HectoRow, i).track;
      g_autofree char *name =
          track->class->dup_name != NULL ? track->class->dup_name (track, self->trace) : NULL;

      if (name != NULL)
        self->name_width =
            MAX (self->name_width, hecto_canvas_measure (&canvas, HECTO_FONT_NAME, name));
    }
}

/* Compared timelines need the same scale, so their gutters do not follow their names. */
void
hecto_timeline_get_plot (HectoTimeline *self, int width, int *plot_x, int *plot_width)
{
  double wanted =
      self->baseline.trace == NULL ? self->name_width + hecto_timeline_ems (self, NAME_MARGINS) : 0;

  *plot_x = MAX ((int) MIN (wanted, width * MAX_GUTTER_SHARE),
                 hecto_timeline_ems (self, MIN_GUTTER_WIDTH));
  *plot_width = MAX (width - *plot_x - hecto_timeline_ems (self, RIGHT_MARGIN), 1);
}

static double
get_natural_height (const HectoTrack *track)
{
  return MAX (track->class->natural_height, track->min_height);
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
        natural += get_natural_height (group->tracks->pdata[j]);
    }

  if (self->room == 0 || natural == 0)
    return 1;

  return MAX (spare, 0) / (natural * hecto_typesetter_get_em (self->typesetter));
}

static double
find_track_height (HectoTimeline *self, const HectoTrack *track, double stretch)
{
  double em = hecto_typesetter_get_em (self->typesetter);
  double ems = get_natural_height (track) * stretch;

  if (!self->must_fit)
    ems = CLAMP (ems, MAX (track->class->min_height, track->min_height), track->class->max_height);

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
          double height = find_track_height (self, row.track, stretch);

          if (spare != 0 && isinf (row.track->class->max_height))
            {
              height = MAX (height + spare, find_track_height (self, row.track, 0));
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
