/* The window's commands for bookmarks, which docs/bookmarks.md lists. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-private.h"

/* The key of the toast that offers to undo. */
static const char undo_offer;

static HectoMarkView *
view_of (gpointer window)
{
  return hecto_bookmark_sidebar_get_view (HECTO_WINDOW (window)->bookmarks);
}

static const HectoBookmark *
find_bookmark (HectoWindow *self, const char *id)
{
  return hecto_bookmarks_find (hecto_session_get_bookmarks (self->session), id);
}

static void
edit_one (HectoWindow *self, HectoBookmarkEdit edit, const char *id, HectoRange range,
          const char *name)
{
  g_autoptr (GArray) subjects = hecto_bookmarks_new ();

  hecto_bookmarks_append (subjects, id, range, name);
  hecto_bookmark_sync_edit (self->bookmark_sync, edit, subjects);
}

/* Commands */

static void
add_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoWindow *self = user_data;
  g_autofree char *id = g_uuid_string_random ();
  HectoRange place;

  if (!hecto_session_get_place (self->session, &place))
    {
      hecto_toast (self->toasts, _ ("Click or drag on the timeline to choose what to bookmark"));
      return;
    }

  edit_one (self, HECTO_BOOKMARK_ADD, id, place, NULL);
  hecto_window_show_sidebar_page (self, "bookmarks");
  hecto_bookmark_sidebar_search (self->bookmarks, "");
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
rename_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoWindow *self = user_data;
  g_autoptr (GArray) selected = hecto_mark_view_dup_selected (view_of (self));

  hecto_window_show_sidebar_page (self, "bookmarks");
  hecto_bookmark_sidebar_ask_for_name (self->bookmarks, hecto_bookmarks_get (selected, 0));
}

static void
remove_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  const HectoBookmark *bookmark = find_bookmark (self, g_variant_get_string (id, NULL));

  if (bookmark != NULL)
    edit_one (self, HECTO_BOOKMARK_REMOVE, bookmark->id, bookmark->range, bookmark->name);
}

static void
remove_selected_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoWindow *self = user_data;
  g_autoptr (GArray) selected = hecto_mark_view_dup_selected (view_of (self));

  hecto_bookmark_sync_edit (self->bookmark_sync, HECTO_BOOKMARK_REMOVE, selected);
}

static void
undo_remove_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoWindow *self = user_data;

  hecto_bookmark_sync_edit (self->bookmark_sync, HECTO_BOOKMARK_ADD, self->removed_bookmarks);
}

static void
go_to_cb (GSimpleAction *action, GVariant *id, gpointer user_data)
{
  HectoWindow *self = user_data;
  const HectoBookmark *bookmark = find_bookmark (self, g_variant_get_string (id, NULL));

  if (bookmark == NULL)
    return;

  hecto_session_go_to (self->session, bookmark->range);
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
search_cb (GSimpleAction *action, GVariant *text, gpointer user_data)
{
  HectoWindow *self = user_data;

  hecto_window_show_sidebar_page (self, "bookmarks");
  hecto_bookmark_sidebar_search (self->bookmarks, g_variant_get_string (text, NULL));
}

/* Enabled while a log is on show. */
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
  { "bookmarks", NULL, NULL, "@a(stts) []", hecto_window_keep_state },
  { "bookmark-rows", NULL, NULL, "uint64 0", hecto_window_keep_state },
  { "bookmark-problem", NULL, NULL, "''", hecto_window_keep_state },
};

static void
enable (HectoWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)),
      enabled && hecto_window_get_status (self) == HECTO_WINDOW_READY);
}

void
hecto_window_refresh_bookmark_actions (HectoWindow *self)
{
  g_autoptr (GArray) selected = hecto_mark_view_dup_selected (view_of (self));

  for (gsize i = 0; i < G_N_ELEMENTS (trace_actions); i++)
    enable (self, trace_actions[i].name, TRUE);

  enable (self, "rename-selected-bookmark", selected->len == 1);
  enable (self, "remove-selected-bookmarks", selected->len > 0);
  enable (self, "undo-remove-bookmarks", self->removed_bookmarks != NULL);
  hecto_window_publish (self, "bookmark-rows",
                        g_variant_new_uint64 (hecto_mark_view_get_n_rows (view_of (self))));
}

/* Undo */

static void
forget_removed (HectoWindow *self)
{
  hecto_toast_withdraw (self->toasts, &undo_offer);
  g_clear_pointer (&self->removed_bookmarks, g_array_unref);
  hecto_window_refresh_bookmark_actions (self);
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

/* While the toast shows, further removals join it. */
static void
offer_undo (HectoWindow *self, const GArray *subjects)
{
  GArray *removed = hecto_bookmarks_new ();
  g_autofree char *text = NULL;

  if (hecto_toast_is_offered (self->toasts, &undo_offer))
    hecto_bookmarks_merge (removed, self->removed_bookmarks);
  hecto_bookmarks_merge (removed, subjects);

  forget_removed (self);
  self->removed_bookmarks = removed;
  hecto_window_refresh_bookmark_actions (self);

  text = describe_removal (removed);
  hecto_toast_offer (
      self->toasts, &undo_offer, text,
      (HectoOffer){ _ ("_Undo"), "win.undo-remove-bookmarks", .seconds = HECTO_TOAST_SECONDS });
}

/* News from the keeper */

static void
edited_cb (HectoWindow *self, HectoBookmarkEdit edit, const GArray *subjects)
{
  if (edit == HECTO_BOOKMARK_ADD)
    hecto_mark_view_select (view_of (self), hecto_bookmarks_get (subjects, 0)->id);

  if (edit == HECTO_BOOKMARK_REMOVE)
    offer_undo (self, subjects);
  else if (subjects == self->removed_bookmarks)
    forget_removed (self);
}

static void
show_problem (HectoWindow *self, const char *problem)
{
  hecto_bookmark_sidebar_set_problem (self->bookmarks, problem);
  hecto_window_publish (self, "bookmark-problem",
                        g_variant_new_string (problem != NULL ? problem : ""));
  if (problem != NULL)
    hecto_window_show_sidebar_page (self, "bookmarks");
}

static void
show_sync_problem (HectoWindow *self)
{
  show_problem (self, hecto_bookmark_sync_get_problem (self->bookmark_sync));
}

static void
failed_cb (HectoWindow *self, const char *message)
{
  show_problem (self, message);
  hecto_toast (self->toasts, _ ("The change to the bookmarks could not be saved"));
}

static void
publish_bookmarks (HectoWindow *self)
{
  const GArray *bookmarks = hecto_session_get_bookmarks (self->session);
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(stts)"));
  for (guint i = 0; i < bookmarks->len; i++)
    {
      const HectoBookmark *bookmark = hecto_bookmarks_get (bookmarks, i);

      g_variant_builder_add (&builder, "(stts)", bookmark->id, bookmark->range.from,
                             bookmark->range.to, bookmark->name);
    }

  hecto_window_publish (self, "bookmarks", g_variant_builder_end (&builder));
}

static void
watch (HectoWindow *self, gpointer object, const char *signal, GCallback callback)
{
  g_signal_connect_object (object, signal, callback, self, G_CONNECT_SWAPPED);
}

void
hecto_window_init_bookmarks (HectoWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);

  self->bookmark_sync = hecto_bookmark_sync_new (self->session);
  hecto_bookmark_sidebar_set_session (self->bookmarks, self->session);

  g_action_map_add_action_entries (map, trace_actions, G_N_ELEMENTS (trace_actions), self);
  g_action_map_add_action_entries (map, other_actions, G_N_ELEMENTS (other_actions), self);

  watch (self, self->session, "notify::bookmarks", G_CALLBACK (publish_bookmarks));
  watch (self, view_of (self), "changed", G_CALLBACK (hecto_window_refresh_bookmark_actions));
  watch (self, self->bookmark_sync, "edited", G_CALLBACK (edited_cb));
  watch (self, self->bookmark_sync, "failed", G_CALLBACK (failed_cb));
  watch (self, self->bookmark_sync, "log-changed", G_CALLBACK (forget_removed));

  /* A failed edit is old news once one succeeds, or in another log. */
  watch (self, self->bookmark_sync, "edited", G_CALLBACK (show_sync_problem));
  watch (self, self->bookmark_sync, "log-changed", G_CALLBACK (show_sync_problem));
  watch (self, self->bookmark_sync, "problem-changed", G_CALLBACK (show_sync_problem));
}

void
hecto_window_dispose_bookmarks (HectoWindow *self)
{
  g_clear_pointer (&self->removed_bookmarks, g_array_unref);
  g_clear_object (&self->bookmark_sync);
}
