/* The window's actions for bookmarks, which docs/window.md lists, and the toast that offers
 * to undo a removal. Edits go through a HectoBookmarkSync, which saves them. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/bookmarks/hecto-bookmark-sync.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-actions.h"

#define STATE_KEY "hecto-bookmark-actions"

/* The state of these actions, which the window holds under STATE_KEY. */
typedef struct
{
  HectoBookmarkSidebar *sidebar;
  HectoBookmarkSync *sync;
  char *unnamed;   /* the id of the bookmark that is being added, or NULL */
  GArray *removed; /* the bookmarks that Undo would restore, or NULL */
} State;

/* The key of the toast that offers to undo. */
static const char undo_offer;

static void
state_free (gpointer data)
{
  State *state = data;

  g_clear_pointer (&state->removed, g_array_unref);
  g_object_unref (state->sync);
  g_free (state->unnamed);
  g_free (state);
}

static State *
state_of (gpointer window)
{
  return g_object_get_data (window, STATE_KEY);
}

static HectoMarkView *
view_of (gpointer window)
{
  return hecto_bookmark_sidebar_get_view (state_of (window)->sidebar);
}

static const HectoBookmark *
find_bookmark (HectoWindow *self, const char *id)
{
  return hecto_bookmarks_find (hecto_session_get_bookmarks (hecto_window_get_session (self)), id);
}

static void
edit_one (HectoWindow *self, HectoBookmarkEdit edit, const char *id, HectoRange range,
          const char *name)
{
  g_autoptr (GArray) edited = hecto_bookmarks_new ();

  hecto_bookmarks_append (edited, id, range, name);
  hecto_bookmark_sync_edit (state_of (self)->sync, edit, edited);
}

/* Actions */

static void
add_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  State *state = state_of (self);
  HectoRange place;

  if (!hecto_session_get_place (hecto_window_get_session (self), &place))
    {
      hecto_toast (hecto_window_get_toasts (self),
                   _ ("Click or drag on the timeline to choose what to bookmark"));
      return;
    }

  g_free (state->unnamed);
  state->unnamed = g_uuid_string_random ();
  edit_one (self, HECTO_BOOKMARK_ADD, state->unnamed, place, NULL);
  hecto_window_show_sidebar_page (self, "bookmarks");
  hecto_bookmark_sidebar_search (state->sidebar, "");
}

static void
rename_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *id;
  g_autofree char *name = NULL;

  g_variant_get (parameter, "(&ss)", &id, &name);
  if (find_bookmark (self, id) != NULL && *g_strstrip (name) != '\0')
    edit_one (self, HECTO_BOOKMARK_RENAME, id, (HectoRange){ 0 }, name);
}

static void
rename_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GArray) selected = hecto_mark_view_dup_selected (view_of (self));

  hecto_window_show_sidebar_page (self, "bookmarks");
  hecto_bookmark_sidebar_ask_for_name (state_of (self)->sidebar, hecto_bookmarks_get (selected, 0));
}

static void
remove_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  const HectoBookmark *bookmark = find_bookmark (self, g_variant_get_string (id, NULL));

  if (bookmark != NULL)
    edit_one (self, HECTO_BOOKMARK_REMOVE, bookmark->id, bookmark->range, bookmark->name);
}

static void
remove_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GArray) selected = hecto_mark_view_dup_selected (view_of (self));

  hecto_bookmark_sync_edit (state_of (self)->sync, HECTO_BOOKMARK_REMOVE, selected);
}

static void
undo_remove_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_bookmark_sync_edit (state_of (self)->sync, HECTO_BOOKMARK_ADD, state_of (self)->removed);
}

static void
go_to_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  const HectoBookmark *bookmark = find_bookmark (self, g_variant_get_string (id, NULL));

  if (bookmark == NULL)
    return;

  hecto_session_go_to (hecto_window_get_session (self), bookmark->range);
  hecto_mark_view_select (view_of (self), bookmark->id);
}

static void
next_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_mark_view_step (view_of (self), TRUE);
}

static void
previous_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_mark_view_step (view_of (self), FALSE);
}

static void
search_cb (GSimpleAction *action, GVariant *text, gpointer self)
{
  hecto_window_show_sidebar_page (self, "bookmarks");
  hecto_bookmark_sidebar_search (state_of (self)->sidebar, g_variant_get_string (text, NULL));
}

/* These actions are enabled while a log is open. */
static const GActionEntry trace_actions[] = {
  { "add-bookmark", add_cb },
  { "rename-bookmark", rename_cb, "(ss)" },
  { "remove-bookmark", remove_cb, "s" },
  { "go-to-bookmark", go_to_cb, "s" },
  { "next-bookmark", next_cb },
  { "previous-bookmark", previous_cb },
  { "search-bookmarks", search_cb, "s" },
};

static const GActionEntry other_actions[] = {
  { "rename-selected-bookmark", rename_selected_cb },
  { "remove-selected-bookmarks", remove_selected_cb },
  { "undo-remove-bookmarks", undo_remove_cb },
  { "bookmarks", NULL, NULL, "@a(stts) []", hecto_window_read_only_cb },
  { "bookmark-rows", NULL, NULL, "uint64 0", hecto_window_read_only_cb },
  { "bookmark-problem", NULL, NULL, "''", hecto_window_read_only_cb },
};

static void
refresh_actions (HectoWindow *self)
{
  g_autoptr (GArray) selected = hecto_mark_view_dup_selected (view_of (self));
  gboolean is_ready = hecto_window_is_ready (self);

  hecto_window_enable_all (self, trace_actions, G_N_ELEMENTS (trace_actions), is_ready);
  hecto_window_enable (self, "rename-selected-bookmark", is_ready && selected->len == 1);
  hecto_window_enable (self, "remove-selected-bookmarks", is_ready && selected->len > 0);
  hecto_window_enable (self, "undo-remove-bookmarks", is_ready && state_of (self)->removed != NULL);
  hecto_window_set_action_state (
      self, "bookmark-rows", g_variant_new_uint64 (hecto_mark_view_get_n_rows (view_of (self))));
}

/* Undo */

static void
forget_removed (HectoWindow *self)
{
  hecto_toast_withdraw (hecto_window_get_toasts (self), &undo_offer);
  g_clear_pointer (&state_of (self)->removed, g_array_unref);
  refresh_actions (self);
}

static char *
describe_removal (const GArray *removed)
{
  if (removed->len == 1)
    /* Translators: %s is the name of a bookmark. */
    return g_strdup_printf (_ ("“%s” removed"), hecto_bookmarks_get (removed, 0)->name);

  return g_strdup_printf (ngettext ("%'u bookmark removed", "%'u bookmarks removed", removed->len),
                          removed->len);
}

/* Removals made while the toast is still shown are added to it, so one Undo restores them all. */
static void
offer_undo (HectoWindow *self, const GArray *edited)
{
  GArray *removed = hecto_bookmarks_new ();
  g_autofree char *text = NULL;

  if (hecto_toast_is_offered (hecto_window_get_toasts (self), &undo_offer))
    hecto_bookmarks_merge (removed, state_of (self)->removed);
  hecto_bookmarks_merge (removed, edited);

  forget_removed (self);
  state_of (self)->removed = removed;
  refresh_actions (self);

  text = describe_removal (removed);
  hecto_toast_offer (
      hecto_window_get_toasts (self), &undo_offer, text,
      (HectoOffer){ _ ("_Undo"), "win.undo-remove-bookmarks", .seconds = HECTO_TOAST_SECONDS });
}

/* Signals of the HectoBookmarkSync */

static void
edited_cb (HectoWindow *self, HectoBookmarkEdit edit, const GArray *edited)
{
  State *state = state_of (self);
  const HectoBookmark *unnamed = find_bookmark (self, state->unnamed);

  if (edit == HECTO_BOOKMARK_ADD)
    hecto_mark_view_select (view_of (self), hecto_bookmarks_get (edited, 0)->id);

  if (unnamed != NULL)
    {
      hecto_bookmark_sidebar_ask_for_name (state->sidebar, unnamed);
      g_clear_pointer (&state->unnamed, g_free);
    }

  if (edit == HECTO_BOOKMARK_REMOVE)
    offer_undo (self, edited);
  else if (edited == state_of (self)->removed)
    forget_removed (self);
}

static void
show_problem (HectoWindow *self, const char *problem)
{
  hecto_bookmark_sidebar_set_problem (state_of (self)->sidebar, problem);
  hecto_window_set_action_state (self, "bookmark-problem",
                                 g_variant_new_string (problem != NULL ? problem : ""));
  if (problem != NULL)
    hecto_window_show_sidebar_page (self, "bookmarks");
}

static void
show_sync_problem (HectoWindow *self)
{
  show_problem (self, hecto_bookmark_sync_get_problem (state_of (self)->sync));
}

static void
failed_cb (HectoWindow *self, const char *message)
{
  show_problem (self, message);
  hecto_toast (hecto_window_get_toasts (self),
               _ ("The change to the bookmarks could not be saved"));
}

static void
publish_bookmarks (HectoWindow *self)
{
  const GArray *bookmarks = hecto_session_get_bookmarks (hecto_window_get_session (self));
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(stts)"));
  for (guint i = 0; i < bookmarks->len; i++)
    {
      const HectoBookmark *bookmark = hecto_bookmarks_get (bookmarks, i);

      g_variant_builder_add (&builder, "(stts)", bookmark->id, bookmark->range.from,
                             bookmark->range.to, bookmark->name);
    }

  hecto_window_set_action_state (self, "bookmarks", g_variant_builder_end (&builder));
}

void
hecto_window_add_bookmark_actions (HectoWindow *self, HectoBookmarkSidebar *sidebar)
{
  GActionMap *map = G_ACTION_MAP (self);
  HectoSession *session = hecto_window_get_session (self);
  State *state = g_new (State, 1);

  *state = (State){ .sidebar = sidebar, .sync = hecto_bookmark_sync_new (session) };
  g_object_set_data_full (G_OBJECT (self), STATE_KEY, state, state_free);
  hecto_bookmark_sidebar_set_session (sidebar, session);

  g_action_map_add_action_entries (map, trace_actions, G_N_ELEMENTS (trace_actions), self);
  g_action_map_add_action_entries (map, other_actions, G_N_ELEMENTS (other_actions), self);

  hecto_window_watch (self, hecto_window_get_log (self), "notify::status",
                      G_CALLBACK (refresh_actions));
  hecto_window_watch (self, session, "notify::bookmarks", G_CALLBACK (publish_bookmarks));
  hecto_window_watch (self, view_of (self), "changed", G_CALLBACK (refresh_actions));
  hecto_window_watch (self, state->sync, "edited", G_CALLBACK (edited_cb));
  hecto_window_watch (self, state->sync, "failed", G_CALLBACK (failed_cb));
  hecto_window_watch (self, state->sync, "log-changed", G_CALLBACK (forget_removed));

  /* The message about a failed edit is cleared when another edit succeeds or another log opens. */
  hecto_window_watch (self, state->sync, "edited", G_CALLBACK (show_sync_problem));
  hecto_window_watch (self, state->sync, "log-changed", G_CALLBACK (show_sync_problem));
  hecto_window_watch (self, state->sync, "problem-changed", G_CALLBACK (show_sync_problem));
  refresh_actions (self);
}
