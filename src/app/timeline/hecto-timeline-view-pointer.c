/* What mouse, touchpad and touchscreen do in the timeline. */

#include "app/hecto-keys.h"
#include "app/timeline/hecto-timeline-view-private.h"

#include <math.h>

#define DRAG_THRESHOLD 3
#define EDGE_REACH 4

/* What one notch of a wheel does, and how far fingers travel on a touchpad to zoom as much. */
#define NOTCH_ZOOM 1.4
#define NOTCH_PAGES 0.1
#define NOTCH_PIXELS 40

typedef struct
{
  int x;
  int width;
} Plot;

static Plot
get_plot (HectoTimelineView *self)
{
  Plot plot;

  hecto_timeline_get_plot (self->timeline, self->width, &plot.x, &plot.width);
  return plot;
}

/* The time at @x, or at the nearer end, when the plot shows @range. */
static HectoTime
time_in_range (HectoTimelineView *self, HectoRange range, double x)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);

  viewport.visible = range;
  HectoTime time = hecto_timeline_x_to_time (self->timeline, &viewport, x);

  return CLAMP (time, range.from, range.to);
}

static HectoTime
time_at (HectoTimelineView *self, double x)
{
  return time_in_range (self, hecto_session_get_visible_range (self->session), x);
}

static gboolean
shows_everything (HectoTimelineView *self)
{
  return hecto_range_equal (hecto_session_get_visible_range (self->session),
                            hecto_session_get_bounds (self->session));
}

/* Whether @x is on an edge of the selection; if so, @opposite is its other edge. */
static gboolean
find_selection_edge (HectoTimelineView *self, double x, HectoTime *opposite)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoRange selection;

  if (!hecto_session_get_selection (self->session, &selection))
    return FALSE;

  double to_start = fabs (hecto_timeline_time_to_x (self->timeline, &viewport, selection.from) - x);
  double to_end = fabs (hecto_timeline_time_to_x (self->timeline, &viewport, selection.to) - x);

  *opposite = to_start < to_end ? selection.to : selection.from;
  return MIN (to_start, to_end) <= EDGE_REACH;
}

/* Hover */

static const char *
choose_pointer_shape (HectoTimelineView *self)
{
  HectoTime opposite;

  if (self->drag.moved && self->drag.kind != HECTO_DRAG_CLICK)
    return self->drag.kind == HECTO_DRAG_PAN || self->drag.kind == HECTO_DRAG_SLIDE ? "grabbing"
                                                                                    : "col-resize";

  switch (hecto_timeline_view_hit_test (self, self->pointer.x, self->pointer.y).kind)
    {
    case HECTO_HIT_OVERVIEW:
      return shows_everything (self) ? "crosshair" : "grab";
    case HECTO_HIT_MARKER:
    case HECTO_HIT_HEADING:
    case HECTO_HIT_OPTIONS:
      return "pointer";
    case HECTO_HIT_RULER:
    case HECTO_HIT_TRACK:
      return find_selection_edge (self, self->pointer.x, &opposite) ? "col-resize" : NULL;
    case HECTO_HIT_NOTHING:
    case HECTO_HIT_GUTTER:
      break;
    }
  return NULL;
}

static gboolean
hover_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  HectoTimelineView *self = HECTO_TIMELINE_VIEW (widget);
  gboolean pointing = self->timeline != NULL && self->has_pointer;
  gboolean hovers = pointing && self->hovering && !self->drag.moved
                    && !gtk_widget_get_visible (GTK_WIDGET (self->menu));
  g_autoptr (HectoTip) tip = NULL;

  if (hovers)
    self->card_point = self->pointer;

  gboolean has_point = hovers || hecto_timeline_view_get_focus_point (self, &self->card_point);

  if (self->timeline != NULL && (self->must_point || !hovers))
    hecto_timeline_view_point (self, has_point ? &self->card_point : NULL);
  self->must_point = FALSE;

  if (has_point)
    tip = hecto_timeline_view_explain (self, self->card_point.x, self->card_point.y);
  if (tip != NULL && !hovers)
    hecto_tip_word_for_keys (tip);
  if (!self->drag.moved)
    hecto_timeline_view_describe (self);

  hecto_hover_card_set_tip (self->card, tip);
  gtk_widget_set_cursor_from_name (widget, pointing ? choose_pointer_shape (self) : NULL);
  gtk_widget_queue_allocate (widget);
  gtk_widget_queue_draw (widget);

  self->hover_tick = 0;
  return G_SOURCE_REMOVE;
}

void
hecto_timeline_view_queue_hover (HectoTimelineView *self)
{
  if (self->hover_tick == 0)
    self->hover_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), hover_tick_cb, NULL, NULL);
}

static void
motion_cb (HectoTimelineView *self, double x, double y)
{
  graphene_point_t pointer = GRAPHENE_POINT_INIT (x, y);

  /* GTK repeats the last motion after each layout, which would lead to another layout. */
  if (self->has_pointer && graphene_point_equal (&pointer, &self->pointer))
    return;

  self->pointer = pointer;
  self->has_pointer = TRUE;
  self->hovering = TRUE;
  self->must_point = TRUE;
  hecto_timeline_view_queue_hover (self);
}

static void
leave_cb (HectoTimelineView *self)
{
  self->has_pointer = FALSE;
  hecto_timeline_view_queue_hover (self);
}

/* Clicks */

static void
centre_on (HectoTimelineView *self, HectoTime time)
{
  HectoTime length = hecto_range_length (hecto_session_get_visible_range (self->session));
  HectoTime from = time - MIN (time, length / 2);

  hecto_session_set_visible_range (self->session, (HectoRange){ from, from + length });
}

static void
select_what_is_at (HectoTimelineView *self, double x, double y)
{
  g_autoptr (HectoTip) tip = hecto_timeline_view_explain (self, x, y);

  if (tip != NULL)
    hecto_session_set_selection (self->session, tip->range);
}

static void
click_time (HectoTimelineView *self, HectoTime time, double x, double y)
{
  HectoRange selection;
  gboolean in_selection = hecto_session_get_selection (self->session, &selection)
                          && hecto_range_contains (selection, time);

  if (self->n_presses > 1 && in_selection)
    hecto_session_set_visible_range (self->session, selection);
  else if (self->n_presses > 1)
    select_what_is_at (self, x, y);
  else
    {
      /* A click inside the selection keeps it, because it may be the start of a double click. */
      if (!in_selection)
        hecto_session_set_selection (self->session, (HectoRange){ 0 });
      hecto_session_set_cursor (self->session, time);
    }
}

static void
click_track (HectoTimelineView *self, const HectoDrag *drag, double x, double y)
{
  gboolean is_taken = hecto_timeline_view_activate (self, x, y, drag->has_shift);
  HectoRange selection;

  /* A double click in the selection zooms to it, even on a track that handles clicks itself. */
  if (is_taken
      && !(self->n_presses > 1 && hecto_session_get_selection (self->session, &selection)
           && hecto_range_contains (selection, drag->hit.time)))
    return;

  if (drag->has_shift && drag->anchor != drag->hit.time)
    hecto_session_set_selection (self->session,
                                 hecto_range_between (drag->anchor, time_at (self, x)));
  else
    click_time (self, drag->hit.time, x, y);
}

static void
click (HectoTimelineView *self, const HectoDrag *drag, double x, double y)
{
  HectoHit hit = drag->hit;

  switch (hit.kind)
    {
    case HECTO_HIT_OVERVIEW:
      centre_on (self, hit.time);
      break;
    case HECTO_HIT_HEADING:
      hecto_timeline_view_toggle_group (self, hit.group);
      break;
    case HECTO_HIT_OPTIONS:
      gtk_widget_activate_action (GTK_WIDGET (self), "win.choose-tracks", NULL);
      break;
    case HECTO_HIT_MARKER:
    case HECTO_HIT_RULER:
    case HECTO_HIT_TRACK:
      click_track (self, drag, x, y);
      break;
    case HECTO_HIT_GUTTER:
      hecto_timeline_view_activate (self, x, y, drag->has_shift);
      break;
    case HECTO_HIT_NOTHING:
      break;
    }
}

static void
pressed_cb (HectoTimelineView *self, int n_presses)
{
  self->n_presses = n_presses;
}

/* Drags */

static HectoDragKind
begin_in_overview (HectoTimelineView *self, HectoTime time)
{
  if (shows_everything (self))
    return HECTO_DRAG_FRAME;

  hecto_session_reveal (self->session, time);
  return HECTO_DRAG_SLIDE;
}

static HectoDragKind
begin_selecting (HectoTimelineView *self, double x)
{
  HectoTime anchor;

  if (find_selection_edge (self, x, &anchor)
      || (self->drag.has_shift && hecto_session_get_cursor (self->session, &anchor)))
    self->drag.anchor = anchor;
  return HECTO_DRAG_SELECT;
}

static HectoDragKind
begin_drag (HectoTimelineView *self, GtkGestureSingle *gesture, double x)
{
  HectoHit hit = self->drag.hit;

  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE)
    return HECTO_DRAG_PAN;
  if (gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY)
    return HECTO_DRAG_NONE;
  if (hit.kind == HECTO_HIT_OVERVIEW)
    return begin_in_overview (self, hit.time);
  if (hit.kind == HECTO_HIT_TRACK || hit.kind == HECTO_HIT_RULER || hit.kind == HECTO_HIT_MARKER)
    return begin_selecting (self, x);
  return HECTO_DRAG_CLICK;
}

static void
drag_begin_cb (HectoTimelineView *self, double x, double y, GtkGestureSingle *gesture)
{
  if (self->timeline == NULL)
    return;

  HectoHit hit = hecto_timeline_view_hit_test (self, x, y);
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  hecto_timeline_view_focus_group (self, HECTO_NO_GROUP);

  self->drag =
      (HectoDrag){ .hit = hit, .anchor = hit.time, .has_shift = (modifiers & GDK_SHIFT_MASK) != 0 };
  self->drag.kind = begin_drag (self, gesture, x);
  self->drag.visible = hecto_session_get_visible_range (self->session);
  self->drag.scroll_y = gtk_adjustment_get_value (self->adjustment);
}

/* Moves the range that was visible when the drag began by @pixels of a plot that shows @scale. */
static void
shift_view (HectoTimelineView *self, double pixels, HectoRange scale)
{
  HectoRange start = self->drag.visible;
  double shift =
      round (fabs (pixels) / get_plot (self).width * (double) hecto_range_length (scale));
  HectoTime distance = (HectoTime) fmin (shift, (double) HECTO_TIME_MAX);
  HectoTime from = pixels < 0 ? start.from - MIN (start.from, distance) : start.from + distance;

  hecto_session_set_visible_range (self->session,
                                   (HectoRange){ from, from + hecto_range_length (start) });
}

static void
drag_update_cb (HectoTimelineView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  HectoDrag *drag = &self->drag;
  double x;

  if (drag->kind == HECTO_DRAG_NONE || (!drag->moved && hypot (dx, dy) < DRAG_THRESHOLD))
    return;

  HectoRange bounds = hecto_session_get_bounds (self->session);

  drag->moved = TRUE;
  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  x += dx;

  switch (drag->kind)
    {
    case HECTO_DRAG_SELECT:
      hecto_session_set_selection (self->session,
                                   hecto_range_between (drag->anchor, time_at (self, x)));
      break;
    case HECTO_DRAG_FRAME:
      hecto_session_set_visible_range (
          self->session, hecto_range_between (drag->anchor, time_in_range (self, bounds, x)));
      break;
    case HECTO_DRAG_SLIDE:
      shift_view (self, dx, bounds);
      break;
    case HECTO_DRAG_PAN:
      shift_view (self, -dx, drag->visible);
      gtk_adjustment_set_value (self->adjustment, drag->scroll_y - dy);
      break;
    case HECTO_DRAG_NONE:
    case HECTO_DRAG_CLICK:
      break;
    }
}

static void
cancel_drag (HectoTimelineView *self)
{
  self->drag = (HectoDrag){ HECTO_DRAG_NONE };
  hecto_timeline_view_queue_hover (self);
}

static void
drag_end_cb (HectoTimelineView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  HectoDrag drag = self->drag;
  double x, y;

  cancel_drag (self);
  if (drag.kind == HECTO_DRAG_NONE || drag.kind == HECTO_DRAG_PAN || drag.moved)
    return;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  click (self, &drag, x, y);
}

/* Wheel and pinch */

static void
zoom_about_pointer (HectoTimelineView *self, double factor)
{
  gboolean in_overview = hecto_timeline_view_hit_test (self, self->pointer.x, self->pointer.y).kind
                         == HECTO_HIT_OVERVIEW;

  if (self->has_pointer && !in_overview)
    hecto_session_zoom (self->session, factor, time_at (self, self->pointer.x));
  else
    hecto_session_zoom_about_cursor (self->session, factor);
}

static gboolean
scroll_cb (HectoTimelineView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (self->timeline == NULL)
    return GDK_EVENT_PROPAGATE;

  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean notches = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double pages = notches ? NOTCH_PAGES : 1.0 / get_plot (self).width;
  double pixels = notches ? gtk_adjustment_get_step_increment (self->adjustment) : 1;

  if (modifiers & HECTO_PRIMARY_MASK)
    zoom_about_pointer (self, pow (NOTCH_ZOOM, notches ? -dy : -dy / NOTCH_PIXELS));
  else if (modifiers & GDK_SHIFT_MASK)
    hecto_session_pan (self->session, (dx + dy) * pages);
  else if (fabs (dx) > fabs (dy)) /* a touchpad gesture is never quite straight */
    hecto_session_pan (self->session, dx * pages);
  else
    hecto_timeline_view_scroll_by (self, dy * pixels);
  return GDK_EVENT_STOP;
}

static void
pinch_begin_cb (HectoTimelineView *self)
{
  cancel_drag (self);
  self->pinch_scale = 1;
}

static void
pinch_cb (HectoTimelineView *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (self->timeline == NULL || scale <= 0
      || !gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    return;

  hecto_session_zoom (self->session, scale / self->pinch_scale, time_at (self, x));
  self->pinch_scale = scale;
}

void
hecto_timeline_view_add_pointer_controllers (HectoTimelineView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *press = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  g_signal_connect_swapped (press, "pressed", G_CALLBACK (pressed_cb), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (cancel_drag), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (pinch_begin_cb), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinch_cb), self);

  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (press));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
}
