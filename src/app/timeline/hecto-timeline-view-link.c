/* Keeps the two timelines of a comparison folded and scrolled alike, as far as they have the
 * same tracks. */

#include "app/timeline/hecto-timeline-view-private.h"

static gboolean
has_linked_view (HectoTimelineView *self)
{
  return self->timeline != NULL && self->linked_view != NULL && self->linked_view->timeline != NULL;
}

void
hecto_timeline_view_fold_linked_view (HectoTimelineView *self)
{
  if (!has_linked_view (self))
    return;

  hecto_timeline_copy_folds (self->linked_view->timeline, self->timeline);
  hecto_timeline_view_invalidate (self->linked_view);
}

static void
scrolled_cb (HectoTimelineView *self)
{
  if (!has_linked_view (self) || self->keeps_linked_view_still)
    return;

  self->linked_view->keeps_linked_view_still = TRUE;
  gtk_adjustment_set_value (self->linked_view->adjustment,
                            hecto_timeline_match_y (self->linked_view->timeline, self->timeline,
                                                    hecto_timeline_view_get_scroll_y (self)));
  self->linked_view->keeps_linked_view_still = FALSE;
}

static void
follow (HectoTimelineView *self, HectoTimelineView *linked_view)
{
  g_set_weak_pointer (&self->linked_view, linked_view);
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
