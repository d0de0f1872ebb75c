/* The window's actions that move the view, and the helpers that the other features use for their
 * actions. GTK exports all actions over D-Bus, so scripts rely on their names and types, which
 * docs/dbus.md lists. */

#include "app/window/hecto-window-private.h"

#define ZOOM_FACTOR 2.0
#define PAN_PAGES 0.1
#define NO_CURSOR ((gint64) -1)

static GSimpleAction *
lookup_action (HectoWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

void
hecto_window_set_action_state (HectoWindow *self, const char *action, GVariant *state)
{
  g_simple_action_set_state (lookup_action (self, action), state);
}

void
hecto_window_enable (HectoWindow *self, const char *action, gboolean is_enabled)
{
  g_simple_action_set_enabled (lookup_action (self, action), is_enabled);
}

void
hecto_window_enable_all (HectoWindow *self, const GActionEntry *entries, gsize n_entries,
                         gboolean is_enabled)
{
  for (gsize i = 0; i < n_entries; i++)
    hecto_window_enable (self, entries[i].name, is_enabled);
}

void
hecto_window_read_only_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
}

void
hecto_window_watch (HectoWindow *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

static GVariant *
range_to_variant (HectoRange range)
{
  return g_variant_new ("(tt)", range.from, range.to);
}

static HectoRange
range_from_variant (GVariant *variant)
{
  HectoRange range;

  g_variant_get (variant, "(tt)", &range.from, &range.to);
  return (HectoRange){ MIN (range.from, HECTO_TIME_MAX), MIN (range.to, HECTO_TIME_MAX) };
}

static void
close_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close (self);
}

static void
zoom_in_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_zoom_about_cursor (hecto_window_get_session (self), ZOOM_FACTOR);
}

static void
zoom_out_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_zoom_about_cursor (hecto_window_get_session (self), 1 / ZOOM_FACTOR);
}

static void
zoom_fit_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoSession *session = hecto_window_get_session (self);

  hecto_session_set_visible_range (session, hecto_session_get_bounds (session));
}

static void
zoom_to_selection_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoRange selection;

  if (hecto_session_get_selection (hecto_window_get_session (self), &selection))
    hecto_session_set_visible_range (hecto_window_get_session (self), selection);
}

static void
pan_back_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_pan (hecto_window_get_session (self), -PAN_PAGES);
}

static void
pan_forward_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_pan (hecto_window_get_session (self), PAN_PAGES);
}

static void
go_to_start_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_reveal (hecto_window_get_session (self),
                        hecto_session_get_bounds (hecto_window_get_session (self)).from);
}

static void
go_to_end_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_reveal (hecto_window_get_session (self),
                        hecto_session_get_bounds (hecto_window_get_session (self)).to);
}

static void
go_to_cursor_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_session_center (hecto_window_get_session (self));
}

static void
clear_selection_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_view_options_restore (hecto_session_get_view_options (hecto_window_get_session (self)));
  hecto_session_clear (hecto_window_get_session (self));
}

static void
set_visible_range_cb (GSimpleAction *action, GVariant *range, gpointer self)
{
  hecto_session_set_visible_range (hecto_window_get_session (self), range_from_variant (range));
}

static void
set_selection_cb (GSimpleAction *action, GVariant *range, gpointer self)
{
  hecto_session_set_selection (hecto_window_get_session (self), range_from_variant (range));
}

static void
set_cursor_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  gint64 time = g_variant_get_int64 (state);

  if (time < 0)
    hecto_session_clear (hecto_window_get_session (self));
  else
    hecto_session_set_cursor (hecto_window_get_session (self),
                              MIN ((HectoTime) time, HECTO_TIME_MAX));
}

static void
choose_tracks_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_popover_popup (GTK_POPOVER (HECTO_WINDOW (self)->track_chooser));
}

static void
focus_timeline_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_window_focus_timeline (self);
}

static const GActionEntry window_actions[] = {
  { "close", close_cb },
};

/* These actions are enabled while a log is open. */
static const GActionEntry trace_actions[] = {
  { "zoom-in", zoom_in_cb },
  { "zoom-out", zoom_out_cb },
  { "zoom-fit", zoom_fit_cb },
  { "zoom-to-selection", zoom_to_selection_cb },
  { "pan-back", pan_back_cb },
  { "pan-forward", pan_forward_cb },
  { "go-to-start", go_to_start_cb },
  { "go-to-end", go_to_end_cb },
  { "go-to-cursor", go_to_cursor_cb },
  { "clear-selection", clear_selection_cb },
  { "visible-range", NULL, "(tt)", "(uint64 0, uint64 0)", set_visible_range_cb },
  { "selection", NULL, "(tt)", "(uint64 0, uint64 0)", set_selection_cb },
  { "cursor", NULL, "x", "int64 -1", set_cursor_cb },
  { "choose-tracks", choose_tracks_cb },
  { "focus-timeline", focus_timeline_cb },
};

static void
publish_view (HectoWindow *self)
{
  HectoRange selection;
  HectoTime cursor;
  gboolean has_selection = hecto_session_get_selection (self->session, &selection);
  gboolean is_ready = hecto_window_is_ready (self);
  gboolean has_cursor = hecto_session_get_cursor (self->session, &cursor);

  hecto_window_set_action_state (
      self, "visible-range", range_to_variant (hecto_session_get_visible_range (self->session)));
  hecto_window_set_action_state (
      self, "selection", range_to_variant (has_selection ? selection : (HectoRange){ 0, 0 }));
  hecto_window_set_action_state (self, "cursor",
                                 g_variant_new_int64 (has_cursor ? (gint64) cursor : NO_CURSOR));

  hecto_window_enable (self, "zoom-to-selection", is_ready && has_selection);
  hecto_window_enable (self, "go-to-cursor", is_ready && (has_selection || has_cursor));
}

static void
status_changed_cb (HectoWindow *self)
{
  hecto_window_enable_all (self, trace_actions, G_N_ELEMENTS (trace_actions),
                           hecto_window_is_ready (self));
  publish_view (self);
}

static void
add_view_option_actions (GActionMap *map, HectoViewOptions *view_options)
{
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (view_options), NULL);

  for (GParamSpec **property = properties; *property != NULL; property++)
    if (!G_IS_PARAM_SPEC_OBJECT (*property) && !G_IS_PARAM_SPEC_VARIANT (*property))
      {
        g_autoptr (GPropertyAction) action =
            g_property_action_new ((*property)->name, view_options, (*property)->name);

        g_action_map_add_action (map, G_ACTION (action));
      }
}

void
hecto_window_add_view_actions (HectoWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);

  g_action_map_add_action_entries (map, window_actions, G_N_ELEMENTS (window_actions), self);
  g_action_map_add_action_entries (map, trace_actions, G_N_ELEMENTS (trace_actions), self);
  add_view_option_actions (map, hecto_session_get_view_options (self->session));

  hecto_window_watch (self, self->session, "notify", G_CALLBACK (publish_view));
  hecto_window_watch (self, hecto_window_get_log (self), "notify::status",
                      G_CALLBACK (status_changed_cb));
  status_changed_cb (self);
}
