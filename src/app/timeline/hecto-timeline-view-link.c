/* The two timelines of a comparison show the same tracks as far as they can. */

#include "app/timeline/hecto-timeline-view-private.h"

static gboolean
has_twin (HectoTimelineView *self)
{
  return self->timeline != NULL && self->twin != NULL && self->twin->timeline != NULL;
}

void
hecto_timeline_view_fold_twin (HectoTimelineView *self)
{
  if (!has_twin (self))
    return;

  hecto_timeline_copy_folds (self->twin->timeline, self->timeline);
  hecto_timeline_view_invalidate (self->twin);
}

static void
scrolled_cb (HectoTimelineView *self)
{
  if (!has_twin (self) || self->keeps_twin_still)
    return;

  self->twin->keeps_twin_still = TRUE;
  gtk_adjustment_set_value (self->twin->adjustment,
                            hecto_timeline_match_y (self->twin->timeline, self->timeline,
                                                    hecto_timeline_view_get_scroll_y (self)));
  self->twin->keeps_twin_still = FALSE;
}

static void
follow (HectoTimelineView *self, HectoTimelineView *twin)
{
  g_set_weak_pointer (&self->twin, twin);
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (scrolled_cb), self,
                           G_CONNECT_SWAPPED);
}

void
hecto_timeline_view_link (HectoTimelineView *a, HectoTimelineView *b)
{
  g_return_if_fail (HECTO_IS_TIMELINE_VIEW (a) && HECTO_IS_TIMELINE_VIEW (b));

  follow (a, b);
  follow (b, a);
}
