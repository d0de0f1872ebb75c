/* The context menu of a row in the event list. */

#include "app/events/hecto-event-menu.h"

#include "app/widgets/hecto-context-menu.h"

typedef struct
{
  HectoEventView *view;
  HectoFilterBar *filter_bar;
  HectoSession *session;
  GActionMap *actions;

  /* These two fields describe the row that the menu was opened on. */
  HectoCap cap;
  HectoThreadId thread;
} Menu;

/* The cursor is already at the row, but a selection would be bookmarked instead of it, so that
 * is cleared. */
static void
bookmark_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Menu *menu = user_data;

  hecto_session_set_selection (menu->session, (HectoRange){ 0 });
  gtk_widget_activate_action (GTK_WIDGET (menu->view), "win.add-bookmark", NULL);
}

static void
only_thread_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Menu *menu = user_data;

  hecto_filter_bar_set_thread (menu->filter_bar, menu->thread);
}

static void
only_cap_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Menu *menu = user_data;

  hecto_filter_bar_set_cap (menu->filter_bar, menu->cap);
}

static void
show_all_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  Menu *menu = user_data;

  hecto_filter_bar_clear (menu->filter_bar);
}

static void
enable (Menu *menu, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (menu->actions, name)),
                               enabled);
}

static gboolean
prepare (gpointer user_data, gboolean is_click, graphene_point_t *point)
{
  Menu *menu = user_data;
  const HectoEventLine *line = hecto_event_view_get_current_line (menu->view);
  HectoEventFilter filter = hecto_filter_bar_get_filter (menu->filter_bar);

  menu->cap = line != NULL ? line->cap : HECTO_NO_CAP;
  menu->thread = line != NULL ? line->thread : HECTO_NO_THREAD;

  enable (menu, "bookmark", line != NULL);
  enable (menu, "only-thread", menu->thread != HECTO_NO_THREAD && !filter.by_thread);
  enable (menu, "only-cap", menu->cap != HECTO_NO_CAP && !filter.by_cap);
  enable (menu, "show-all", filter.kinds != 0 || filter.by_cap || filter.by_thread);

  if (!is_click)
    *point = hecto_event_view_locate_current_row (menu->view);
  return TRUE;
}

void
hecto_event_menu_attach (HectoEventView *view, HectoFilterBar *filter_bar, HectoSession *session)
{
  static const GActionEntry entries[] = {
    { "bookmark", bookmark_cb },
    { "only-thread", only_thread_cb },
    { "only-cap", only_cap_cb },
    { "show-all", show_all_cb },
  };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  Menu *menu = g_new (Menu, 1);

  *menu = (Menu){ view, filter_bar, session, G_ACTION_MAP (actions) };
  g_object_set_data_full (G_OBJECT (view), "hecto-event-menu", menu, g_free);
  g_action_map_add_action_entries (menu->actions, entries, G_N_ELEMENTS (entries), menu);
  gtk_widget_insert_action_group (GTK_WIDGET (view), "event", G_ACTION_GROUP (actions));
  hecto_context_menu_attach (GTK_WIDGET (view), "events", prepare, menu);
}
