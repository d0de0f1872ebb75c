/* What the keyboard does while the timeline has the focus. */

#include "app/hecto-keys.h"
#include "app/timeline/hecto-timeline-view-private.h"

#define KEY_ZOOM 2.0
#define KEY_PAGES 0.1
#define CURSOR_STEPS_IN_VIEW 50

typedef enum
{
  BACK = -1,
  NO_DIRECTION,
  FORTH,
} Direction;

static void
zoom (HectoTimelineView *self, Direction direction)
{
  hecto_session_zoom_about_cursor (self->session, direction == FORTH ? KEY_ZOOM : 1 / KEY_ZOOM);
}

static void
fit_all (HectoTimelineView *self, Direction direction)
{
  hecto_session_set_visible_range (self->session, hecto_session_get_bounds (self->session));
}

static void
fit_selection (HectoTimelineView *self, Direction direction)
{
  HectoRange selection;

  if (hecto_session_get_selection (self->session, &selection))
    hecto_session_set_visible_range (self->session, selection);
}

static void
pan (HectoTimelineView *self, Direction direction)
{
  hecto_session_pan (self->session, direction * KEY_PAGES);
}

static void
go_to_end (HectoTimelineView *self, Direction direction)
{
  HectoRange bounds = hecto_session_get_bounds (self->session);

  hecto_session_reveal (self->session, direction == FORTH ? bounds.to : bounds.from);
}

static void
clear (HectoTimelineView *self, Direction direction)
{
  self->drag = (HectoDrag){ HECTO_DRAG_NONE };
  hecto_timeline_view_focus_group (self, HECTO_NO_GROUP);
  hecto_view_options_restore (hecto_session_get_view_options (self->session));
  hecto_session_clear (self->session);
}

/* Returns the cursor if it is in view, and otherwise the middle of the view. */
static HectoTime
find_starting_point (HectoTimelineView *self)
{
  HectoRange visible = hecto_session_get_visible_range (self->session);
  HectoTime cursor;

  if (hecto_session_get_cursor (self->session, &cursor) && visible.from <= cursor
      && cursor <= visible.to)
    return cursor;
  return hecto_range_middle (visible);
}

/* Puts the cursor one step from @start, and returns where that is. */
static HectoTime
step_cursor (HectoTimelineView *self, HectoTime start, Direction direction)
{
  HectoRange visible = hecto_session_get_visible_range (self->session);
  HectoTime step = MAX (hecto_range_length (visible) / CURSOR_STEPS_IN_VIEW, 1);
  HectoTime cursor = direction == FORTH ? start + step : start - MIN (start, step);

  hecto_session_set_cursor (self->session, cursor);
  hecto_session_get_cursor (self->session, &cursor);
  hecto_session_reveal (self->session, cursor);
  return cursor;
}

static void
move_cursor (HectoTimelineView *self, Direction direction)
{
  step_cursor (self, find_starting_point (self), direction);
}

/* As in a text editor, the cursor is the edge of the selection that moves. */
static void
extend_selection (HectoTimelineView *self, Direction direction)
{
  HectoTime edge = find_starting_point (self);
  HectoTime anchor = edge;
  HectoRange selection;

  if (hecto_session_get_selection (self->session, &selection))
    {
      if (edge != selection.from && edge != selection.to)
        edge = direction == FORTH ? selection.to : selection.from;
      anchor = edge == selection.to ? selection.from : selection.to;
    }

  hecto_session_set_selection (self->session,
                               hecto_range_between (anchor, step_cursor (self, edge, direction)));
}

static void
scroll_page (HectoTimelineView *self, Direction direction)
{
  hecto_timeline_view_scroll_by (self,
                                 direction * gtk_adjustment_get_page_increment (self->adjustment));
}

/* Past the first and the last stop, the same keys scroll. */
static void
move_focus (HectoTimelineView *self, Direction direction)
{
  if (!hecto_timeline_view_step_focus (self, direction == FORTH))
    hecto_timeline_view_scroll_by (
        self, direction * gtk_adjustment_get_step_increment (self->adjustment));
}

static void
move_focus_to_heading (HectoTimelineView *self, Direction direction)
{
  int group = self->stop.group;

  if (direction == FORTH || self->stop.track == HECTO_HEADING)
    group += direction;
  if (group >= 0 && group < (int) hecto_timeline_get_n_groups (self->timeline))
    hecto_timeline_view_focus_group (self, group);
}

static void
activate (HectoTimelineView *self, Direction direction)
{
  hecto_timeline_view_activate_focus (self, FALSE);
}

static void
activate_and_add (HectoTimelineView *self, Direction direction)
{
  hecto_timeline_view_activate_focus (self, TRUE);
}

typedef struct
{
  const char *trigger;
  void (*run) (HectoTimelineView *self, Direction direction);
  Direction direction;
} Binding;

static const Binding bindings[] = {
  { "plus|equal|KP_Add|w", zoom, FORTH },
  { "minus|KP_Subtract|s", zoom, BACK },
  { "0|KP_0", fit_all },
  { "Return|KP_Enter", fit_selection },
  { "Left|KP_Left|a", pan, BACK },
  { "Right|KP_Right|d", pan, FORTH },
  { "Home|KP_Home", go_to_end, BACK },
  { "End|KP_End", go_to_end, FORTH },
  { "Escape", clear },
  { HECTO_PRIMARY "Left", move_cursor, BACK },
  { HECTO_PRIMARY "Right", move_cursor, FORTH },
  { "<Shift>Left", extend_selection, BACK },
  { "<Shift>Right", extend_selection, FORTH },
  { "Page_Up|KP_Page_Up", scroll_page, BACK },
  { "Page_Down|KP_Page_Down", scroll_page, FORTH },
  { "Up|KP_Up", move_focus, BACK },
  { "Down|KP_Down", move_focus, FORTH },
  { HECTO_PRIMARY "Up", move_focus_to_heading, BACK },
  { HECTO_PRIMARY "Down", move_focus_to_heading, FORTH },
  { "space", activate },
  { "<Shift>space", activate_and_add },
};

static gboolean
binding_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  HectoTimelineView *self = HECTO_TIMELINE_VIEW (widget);
  const Binding *binding = user_data;

  if (self->timeline == NULL)
    return GDK_EVENT_PROPAGATE;

  self->hovering = FALSE;
  hecto_timeline_view_queue_hover (self);
  binding->run (self, binding->direction);
  return GDK_EVENT_STOP;
}

void
hecto_timeline_view_add_key_bindings (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    {
      g_autoptr (GtkShortcut) shortcut =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (bindings[i].trigger),
                            gtk_callback_action_new (binding_cb, (gpointer) &bindings[i], NULL));

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}
