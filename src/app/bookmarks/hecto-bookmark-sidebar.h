#pragma once

#include "app/bookmarks/hecto-mark-view.h"

G_BEGIN_DECLS

/* The Bookmarks page of the sidebar: the list, its search and its buttons. It edits only through
 * the window's actions. */
#define HECTO_TYPE_BOOKMARK_SIDEBAR (hecto_bookmark_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (HectoBookmarkSidebar, hecto_bookmark_sidebar, HECTO, BOOKMARK_SIDEBAR, AdwBin)

void hecto_bookmark_sidebar_set_session (HectoBookmarkSidebar *self, HectoSession *session);
HectoMarkView *hecto_bookmark_sidebar_get_view (HectoBookmarkSidebar *self);

/* Shows @problem above the list, or hides the notice if @problem is NULL. */
void hecto_bookmark_sidebar_set_problem (HectoBookmarkSidebar *self, const char *problem);

void hecto_bookmark_sidebar_search (HectoBookmarkSidebar *self, const char *text);

/* Asks for a new name for @bookmark. */
void hecto_bookmark_sidebar_ask_for_name (HectoBookmarkSidebar *self,
                                          const HectoBookmark *bookmark);

G_END_DECLS
