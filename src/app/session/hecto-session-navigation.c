/* Zooms and pans a session's visible range, and moves it to a given time or range. */

#include "app/session/hecto-session.h"

#include <math.h>

/* Shows @length nanoseconds that begin @lead before @time, or the nearest that the bounds allow. */
static void
show_around (HectoSession *self, HectoTime time, HectoTime lead, HectoTime length)
{
  HectoTime from = time - MIN (time, lead);

  hecto_session_set_visible_range (self, (HectoRange){ from, from + length });
}

/* Only lengths pass through floating point: a double cannot hold a late time to the nanosecond. */
static HectoTime
scale_length (HectoTime length, double factor)
{
  return (HectoTime) fmin (round ((double) length * factor), (double) HECTO_TIME_MAX);
}

void
hecto_session_zoom (HectoSession *self, double factor, HectoTime anchor)
{
  g_return_if_fail (HECTO_IS_SESSION (self));
  g_return_if_fail (factor > 0);

  HectoRange visible = hecto_session_get_visible_range (self);
  HectoTime old_length = hecto_range_length (visible);
  HectoTime length = scale_length (old_length, 1 / factor);

  /* At the closest zooms, a touchpad's small steps would all round to nothing. */
  if (length == old_length && factor != 1)
    length = factor > 1 ? length - 1 : length + 1;
  length = MAX (length, HECTO_MIN_VISIBLE_LENGTH);

  anchor = CLAMP (anchor, visible.from, visible.to);
  double share = (double) (anchor - visible.from) / (double) old_length;

  show_around (self, anchor, scale_length (length, share), length);
}

static HectoTime
find_anchor (HectoSession *self)
{
  HectoRange visible = hecto_session_get_visible_range (self);
  HectoTrace *trace = hecto_session_get_trace (self);
  HectoRange selected;
  HectoTime cursor;

  hecto_session_get_selection (self, &selected);
  selected = hecto_range_intersect (selected, visible);

  if (hecto_range_length (selected) > 0)
    return hecto_range_middle (selected);
  if (hecto_session_get_cursor (self, &cursor) && visible.from <= cursor && cursor <= visible.to)
    return cursor;
  if (hecto_session_keeps_to_end (self) && trace != NULL && hecto_trace_is_growing (trace))
    return visible.to;

  return hecto_range_middle (visible);
}

void
hecto_session_zoom_about_cursor (HectoSession *self, double factor)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  hecto_session_zoom (self, factor, find_anchor (self));
}

void
hecto_session_pan (HectoSession *self, double pages)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  HectoRange visible = hecto_session_get_visible_range (self);
  HectoTime length = hecto_range_length (visible);
  HectoTime distance = MAX (scale_length (length, fabs (pages)), 1);

  if (pages < 0)
    show_around (self, visible.from, distance, length);
  else if (pages > 0)
    show_around (self, visible.from + distance, 0, length);
}

static void
center_on (HectoSession *self, HectoTime time)
{
  HectoTime length = hecto_range_length (hecto_session_get_visible_range (self));

  show_around (self, time, length / 2, length);
}

void
hecto_session_reveal (HectoSession *self, HectoTime time)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  if (!hecto_range_contains (hecto_session_get_visible_range (self), time))
    center_on (self, time);
}

void
hecto_session_center (HectoSession *self)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  HectoRange place;

  if (hecto_session_get_place (self, &place))
    center_on (self, hecto_range_middle (place));
}

void
hecto_session_go_to (HectoSession *self, HectoRange place)
{
  g_return_if_fail (HECTO_IS_SESSION (self));

  HectoRange visible = hecto_session_get_visible_range (self);
  HectoTime length = hecto_range_length (place);
  HectoTime shown = MAX (hecto_range_length (visible), length + length / 5);

  g_object_freeze_notify (G_OBJECT (self));
  hecto_session_set_selection (self, place);
  if (hecto_session_get_selection (self, NULL))
    hecto_session_clear_cursor (self);
  else
    hecto_session_set_cursor (self, place.from);

  if (place.from < visible.from || place.to > visible.to)
    show_around (self, hecto_range_middle (place), shown / 2, shown);
  g_object_thaw_notify (G_OBJECT (self));
}

void
hecto_session_look_at (HectoSession *self, HectoRange place)
{
  HectoTime margin = MAX (hecto_range_length (place) / 2, HECTO_MIN_VISIBLE_LENGTH);

  hecto_session_set_visible_range (
      self, (HectoRange){ place.from - MIN (margin, place.from), place.to + margin });
  hecto_session_set_cursor (self, place.from);
}
