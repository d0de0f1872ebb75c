#pragma once

/* Each feature adds its own actions to the window, from a hecto-window-FEATURE.c, and keeps them up
 * to date by watching the session and the controllers. This is what those files may use. */

#include "app/bookmarks/hecto-bookmark-sidebar.h"
#include "app/events/hecto-event-sidebar.h"
#include "app/window/hecto-window.h"
#include "render/export/hecto-export.h"

G_BEGIN_DECLS

void hecto_window_add_view_actions (HectoWindow *self);
void hecto_window_add_sidebar_actions (HectoWindow *self);
void hecto_window_add_history_actions (HectoWindow *self);
void hecto_window_add_help_action (HectoWindow *self);
void hecto_window_add_load_actions (HectoWindow *self);
void hecto_window_add_compare_actions (HectoWindow *self);
void hecto_window_add_bookmark_actions (HectoWindow *self, HectoBookmarkSidebar *sidebar);
void hecto_window_add_thread_actions (HectoWindow *self);
void hecto_window_add_export_actions (HectoWindow *self);
void hecto_window_add_cut_actions (HectoWindow *self);
void hecto_window_add_report_actions (HectoWindow *self);
void hecto_window_add_source_actions (HectoWindow *self);
void hecto_window_add_record_actions (HectoWindow *self);
void hecto_window_remember_prefixes (HectoWindow *window);

/* Sets the state of an action without carrying it out. Takes a floating @state. */
void hecto_window_set_action_state (HectoWindow *self, const char *action, GVariant *state);

void hecto_window_enable (HectoWindow *self, const char *action, gboolean is_enabled);
void hecto_window_enable_all (HectoWindow *self, const GActionEntry *entries, gsize n_entries,
                              gboolean is_enabled);

/* The change_state function of an action whose state scripts may read but not set. */
void hecto_window_read_only_cb (GSimpleAction *action, GVariant *state, gpointer self);

/* Calls @callback, with the window as its first argument, whenever @object emits @signal. */
void hecto_window_watch (HectoWindow *self, gpointer object, const char *signal,
                         GCallback callback);

/* Returns whether a log is open and no other is loading. */
gboolean hecto_window_is_ready (HectoWindow *self);

AdwToastOverlay *hecto_window_get_toasts (HectoWindow *self);

/* Returns a picture of the timeline, or of both timelines in a comparison. */
HectoPicture *hecto_window_to_picture (HectoWindow *self);

/* Opens the sidebar at the page @name. */
void hecto_window_show_sidebar_page (HectoWindow *self, const char *name);

/* Opens the sidebar at the Events page, and returns that page. */
HectoEventSidebar *hecto_window_show_events (HectoWindow *self);

G_END_DECLS
