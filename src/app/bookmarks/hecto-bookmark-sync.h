#pragma once

#include "app/session/hecto-session.h"
#include "bookmarks/hecto-bookmark-store.h"

G_BEGIN_DECLS

/* Keeps a session's bookmarks equal to the file of its log, whoever changes that. Unlike a
 * HectoLatestTask it drops no job: edits are saved in order, even if the window closes meanwhile.
 *
 * Signals:
 *   log-changed ()                        the session has another run, or none
 *   problem-changed ()                    the file has become readable or unreadable
 *   edited (guint edit, GArray *edited)   an edit is on the disk, and in the session
 *   failed (const char *message)          an edit was not made
 */
#define HECTO_TYPE_BOOKMARK_SYNC (hecto_bookmark_sync_get_type ())
G_DECLARE_FINAL_TYPE (HectoBookmarkSync, hecto_bookmark_sync, HECTO, BOOKMARK_SYNC, GObject)

HectoBookmarkSync *hecto_bookmark_sync_new (HectoSession *session);

/* Queues @edit of the bookmarks in @edited, and keeps a reference to that array. The session
 * must have a trace. */
void hecto_bookmark_sync_edit (HectoBookmarkSync *self, HectoBookmarkEdit edit, GArray *edited);

/* Returns why the bookmark file cannot be read, or NULL. */
const char *hecto_bookmark_sync_get_problem (HectoBookmarkSync *self);

G_END_DECLS
