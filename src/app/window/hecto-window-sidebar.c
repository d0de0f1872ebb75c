/* The window's actions for the sidebar and its search. The sidebar stands beside the timeline, or
 * slides over it in a narrow window. */

#include "app/window/hecto-window-private.h"

static void
set_show_sidebar_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoWindow *self = user_data;
  gboolean visible = g_variant_get_boolean (state);

  if (!visible)
    hecto_window_focus_timeline (self);

  gtk_widget_set_visible (self->sidebar, visible);
  gtk_revealer_set_reveal_child (self->sidebar_revealer, visible);
  g_simple_action_set_state (action, state);
}

static void
show_sidebar (HectoWindow *self, gboolean shows)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), "show-sidebar",
                                      g_variant_new_boolean (shows));
}

static void
narrow_changed_cb (HectoWindow *self)
{
  gboolean is_narrow = hecto_width_bin_is_narrow (self->width_bin);
  gboolean is_shown = gtk_widget_get_visible (self->sidebar);
  g_autoptr (GtkWidget) sidebar = g_object_ref (self->sidebar);

  /* It is hidden while it moves, which also takes the focus out of it. */
  if (is_shown)
    show_sidebar (self, FALSE);

  gtk_paned_set_end_child (self->sidebar_paned, NULL);
  gtk_revealer_set_child (self->sidebar_revealer, is_narrow ? sidebar : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar_revealer), is_narrow);

  if (is_narrow)
    self->had_sidebar = is_shown;
  else
    {
      gtk_paned_set_end_child (self->sidebar_paned, sidebar);
      show_sidebar (self, is_shown || self->had_sidebar);
    }
}

void
hecto_window_show_sidebar_page (HectoWindow *self, const char *name)
{
  show_sidebar (self, TRUE);
  gtk_stack_set_visible_child_name (self->sidebar_pages, name);
}

static void
set_sidebar_page_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoWindow *self = user_data;
  const char *name = g_variant_get_string (state, NULL);

  if (gtk_stack_get_child_by_name (self->sidebar_pages, name) != NULL)
    hecto_window_show_sidebar_page (self, name);
}

static void
publish_sidebar_page (HectoWindow *self)
{
  const char *name = gtk_stack_get_visible_child_name (self->sidebar_pages);

  if (name != NULL)
    hecto_window_set_action_state (self, "sidebar-page", g_variant_new_string (name));
}

HectoEventSidebar *
hecto_window_show_events (HectoWindow *self)
{
  hecto_window_show_sidebar_page (self, "events");
  return self->events;
}

static void
find_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_event_sidebar_focus_search (hecto_window_show_events (self));
}

static void
search_cb (GSimpleAction *action, GVariant *text, gpointer self)
{
  hecto_event_sidebar_search (hecto_window_show_events (self), g_variant_get_string (text, NULL));
}

static void
search_next_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_event_sidebar_search_next (hecto_window_show_events (self));
}

static void
search_previous_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_event_sidebar_search_previous (hecto_window_show_events (self));
}

static const GActionEntry actions[] = {
  { "show-sidebar", NULL, NULL, "true", set_show_sidebar_cb },
  { "sidebar-page", NULL, "s", "'events'", set_sidebar_page_cb },
  { "find", find_cb },
  { "search", search_cb, "s" },
  { "search-next", search_next_cb },
  { "search-previous", search_previous_cb },
  { "match-count", NULL, NULL, "uint64 0", hecto_window_read_only_cb },
};

static void
publish_match_count (HectoWindow *self)
{
  guint64 n_matches;

  g_object_get (self->events, "n-matches", &n_matches, NULL);
  hecto_window_set_action_state (self, "match-count", g_variant_new_uint64 (n_matches));
}

static void
status_changed_cb (HectoWindow *self)
{
  hecto_window_enable_all (self, actions, G_N_ELEMENTS (actions), hecto_window_is_ready (self));
}

void
hecto_window_add_sidebar_actions (HectoWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  hecto_window_watch (self, self->sidebar_pages, "notify::visible-child-name",
                      G_CALLBACK (publish_sidebar_page));
  hecto_window_watch (self, self->events, "notify::n-matches", G_CALLBACK (publish_match_count));
  hecto_window_watch (self, self->width_bin, "notify::is-narrow", G_CALLBACK (narrow_changed_cb));
  hecto_window_watch (self, hecto_window_get_log (self), "notify::status",
                      G_CALLBACK (status_changed_cb));
  status_changed_cb (self);
}
