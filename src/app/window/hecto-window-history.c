/* Back and Forward. A place counts as visited once the view has rested on it, so that the steps of
 * one zoom or drag do not each become a place. */

#include "app/window/hecto-window-actions.h"

#define STATE_KEY "hecto-history"
#define REST_MSEC 400
#define MAX_PLACES 100
#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

typedef struct
{
  HectoRange visible; /* HECTO_RANGE_ALL for the whole run, which may yet grow */
  HectoRange selection;
  HectoTime cursor;
  gboolean has_cursor;
  const char *tab; /* interned */
} Place;

typedef struct
{
  GArray *places;
  guint current;
  guint rest_source;
} History;

static History *
history_of (gpointer window)
{
  return g_object_get_data (window, STATE_KEY);
}

static void
free_history (gpointer data)
{
  History *history = data;

  g_clear_handle_id (&history->rest_source, g_source_remove);
  g_array_unref (history->places);
  g_free (history);
}

static Place
get_place (HectoWindow *self)
{
  HectoSession *session = hecto_window_get_session (self);
  g_autoptr (GVariant) tab =
      g_action_group_get_action_state (G_ACTION_GROUP (self), "details-page");
  Place place = { hecto_session_get_visible_range (session),
                  .tab = g_intern_string (g_variant_get_string (tab, NULL)) };

  if (hecto_range_equal (place.visible, hecto_session_get_bounds (session)))
    place.visible = HECTO_RANGE_ALL;
  hecto_session_get_selection (session, &place.selection);
  place.has_cursor = hecto_session_get_cursor (session, &place.cursor);
  return place;
}

/* Moving only the cursor, or scrolling with the end of a growing log, stays in the same place. */
static gboolean
has_left (HectoWindow *self)
{
  const History *history = history_of (self);
  const Place *last = &g_array_index (history->places, Place, history->current);
  HectoSession *session = hecto_window_get_session (self);
  Place place = get_place (self);
  gboolean is_scrolling =
      hecto_session_has_grown (session) && hecto_session_keeps_to_end (session)
      && hecto_range_length (place.visible) == hecto_range_length (last->visible);

  return !(is_scrolling || hecto_range_equal (place.visible, last->visible))
         || !hecto_range_equal (place.selection, last->selection) || place.tab != last->tab;
}

static void
refresh_actions (HectoWindow *self)
{
  const History *history = history_of (self);
  gboolean is_ready = hecto_window_is_ready (self);

  hecto_window_enable (self, "go-back", is_ready && (history->current > 0 || has_left (self)));
  hecto_window_enable (self, "go-forward",
                       is_ready && history->current + 1 < history->places->len && !has_left (self));
}

static void
note_place (gpointer self)
{
  History *history = history_of (self);

  g_clear_handle_id (&history->rest_source, g_source_remove);
  if (has_left (self))
    g_array_set_size (history->places, ++history->current + 1);
  g_array_index (history->places, Place, history->current) = get_place (self);

  if (history->places->len > MAX_PLACES)
    {
      g_array_remove_index (history->places, 0);
      history->current--;
    }
}

static void
moved_cb (HectoWindow *self)
{
  History *history = history_of (self);

  /* A window that has closed has no actions left to read. */
  if (!gtk_widget_get_realized (GTK_WIDGET (self)))
    return;

  g_clear_handle_id (&history->rest_source, g_source_remove);
  history->rest_source = g_timeout_add_once (REST_MSEC, note_place, self);
  refresh_actions (self);
}

static void
go (HectoWindow *self, int step)
{
  History *history = history_of (self);
  HectoSession *session = hecto_window_get_session (self);

  note_place (self);
  history->current += step;

  Place *place = &g_array_index (history->places, Place, history->current);

  g_object_freeze_notify (G_OBJECT (session));
  hecto_session_clear (session);
  hecto_session_set_visible_range (session, place->visible);
  hecto_session_set_selection (session, place->selection);
  if (place->has_cursor)
    hecto_session_set_cursor (session, place->cursor);
  g_object_thaw_notify (G_OBJECT (session));

  /* Setting the tab would also show a details pane that the user has hidden. */
  if (get_place (self).tab != place->tab)
    g_action_group_change_action_state (G_ACTION_GROUP (self), "details-page",
                                        g_variant_new_string (place->tab));

  /* A reload may have made the log too short for the place as it was. */
  *place = get_place (self);
  refresh_actions (self);
}

static void
back_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  go (self, -1);
}

static void
forward_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  go (self, 1);
}

static void
forget_places (HectoWindow *self)
{
  History *history = history_of (self);

  g_array_set_size (history->places, 1);
  g_array_index (history->places, Place, 0) = get_place (self);
  history->current = 0;
  refresh_actions (self);
}

static void
loaded_cb (HectoWindow *self, HectoTraceChange change)
{
  if (change == HECTO_TRACE_OPENED)
    forget_places (self);
}

static void
pressed_cb (GtkGesture *click, int n_presses, double x, double y, GAction *action)
{
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  g_action_activate (action, NULL);
}

static void
add_mouse_button (HectoWindow *self, guint button, const char *action)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), button);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  g_signal_connect_object (click, "pressed", G_CALLBACK (pressed_cb),
                           g_action_map_lookup_action (G_ACTION_MAP (self), action), 0);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

void
hecto_window_add_history_actions (HectoWindow *self)
{
  static const GActionEntry entries[] = { { "go-back", back_cb }, { "go-forward", forward_cb } };
  History *history = g_new0 (History, 1);

  history->places = g_array_new (FALSE, TRUE, sizeof (Place));
  g_object_set_data_full (G_OBJECT (self), STATE_KEY, history, free_history);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  add_mouse_button (self, BUTTON_BACK, "go-back");
  add_mouse_button (self, BUTTON_FORWARD, "go-forward");
  forget_places (self);

  hecto_window_watch (self, hecto_window_get_session (self), "notify", G_CALLBACK (moved_cb));
  hecto_window_watch (self, self, "action-state-changed::details-page", G_CALLBACK (moved_cb));
  hecto_window_watch (self, self, "unrealize", G_CALLBACK (note_place));
  hecto_window_watch (self, hecto_window_get_log (self), "loaded", G_CALLBACK (loaded_cb));
  hecto_window_watch (self, hecto_window_get_log (self), "notify::status",
                      G_CALLBACK (refresh_actions));
}
