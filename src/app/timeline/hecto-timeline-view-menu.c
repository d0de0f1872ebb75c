/* The timeline's context menu, whose commands work on the selection, or else on the cursor. */

#include "app/timeline/hecto-timeline-view-private.h"
#include "app/widgets/hecto-context-menu.h"

/* The tip of a run or of a thread's lane says which thread is under the pointer. */
static void
choose_thread_at (HectoTimelineView *self, double x, double y)
{
  g_autoptr (HectoTip) tip = hecto_timeline_view_explain (self, x, y);

  if (tip != NULL && tip->thread != HECTO_NO_THREAD)
    hecto_view_options_set_thread (hecto_session_get_view_options (self->session), tip->thread);
}

/* As in a text editor, a click inside the selection keeps it, and a click elsewhere moves the
 * cursor. */
static void
choose_subject (HectoTimelineView *self, graphene_point_t point)
{
  HectoHit hit = hecto_timeline_view_hit_test (self, point.x, point.y);
  HectoRange selection;

  if (hit.kind == HECTO_HIT_TRACK || hit.kind == HECTO_HIT_GUTTER)
    choose_thread_at (self, point.x, point.y);

  if ((hit.kind != HECTO_HIT_TRACK && hit.kind != HECTO_HIT_RULER && hit.kind != HECTO_HIT_MARKER)
      || (hecto_session_get_selection (self->session, &selection)
          && hecto_range_contains (selection, hit.time)))
    return;

  hecto_session_set_selection (self->session, (HectoRange){ 0 });
  hecto_session_set_cursor (self->session, hit.time);
}

static graphene_point_t
locate_subject (HectoTimelineView *self)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoRange place;
  HectoTime time;

  if (!hecto_session_get_place (self->session, &place))
    place = viewport.visible;

  time = CLAMP (hecto_range_middle (place), viewport.visible.from, viewport.visible.to);
  return GRAPHENE_POINT_INIT (hecto_timeline_time_to_x (self->timeline, &viewport, time),
                              hecto_timeline_get_head_height (self->timeline));
}

static gboolean
prepare (gpointer user_data, gboolean is_click, graphene_point_t *point)
{
  HectoTimelineView *self = user_data;

  if (self->timeline == NULL)
    return FALSE;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  hecto_timeline_view_queue_hover (self);

  if (is_click)
    choose_subject (self, *point);
  else
    *point = locate_subject (self);
  return TRUE;
}

void
hecto_timeline_view_add_menu (HectoTimelineView *self)
{
  self->menu = hecto_context_menu_attach (GTK_WIDGET (self), "timeline", prepare, self);
}

void
hecto_timeline_view_set_menu (HectoTimelineView *self, GMenuModel *menu)
{
  g_return_if_fail (HECTO_IS_TIMELINE_VIEW (self));

  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), menu);
}
