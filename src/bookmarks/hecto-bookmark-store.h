#pragma once

/* Bookmarks are stored in one file for each log; docs/window.md gives the format. Reading and
 * editing block. Any number of threads and processes may do both at once. */

#include "bookmarks/hecto-bookmark.h"
#include "model/hecto-trace.h"

G_BEGIN_DECLS

#define HECTO_MAX_BOOKMARKS 10000
#define HECTO_MAX_BOOKMARK_NAME 200 /* characters */

typedef enum
{
  HECTO_BOOKMARK_ERROR_CORRUPT,
  HECTO_BOOKMARK_ERROR_TOO_NEW,
  HECTO_BOOKMARK_ERROR_FULL,
} HectoBookmarkError;

#define HECTO_BOOKMARK_ERROR (hecto_bookmark_error_quark ())

GQuark hecto_bookmark_error_quark (void);

typedef enum
{
  HECTO_BOOKMARK_ADD,    /* needs a UUID as id; a NULL name gets a default */
  HECTO_BOOKMARK_RENAME, /* does not restore a bookmark that was removed meanwhile */
  HECTO_BOOKMARK_REMOVE,
} HectoBookmarkEdit;

/* Returns the path of the bookmark file of @trace, in the user's data folder. */
char *hecto_bookmark_store_dup_path (HectoTrace *trace);

/* Creates the folder of @path. */
gboolean hecto_bookmark_store_prepare (const char *path, GError **error);

/* Returns the sorted bookmarks in the file at @path. A file that does not exist holds none. */
GArray *hecto_bookmark_store_read (const char *path, GError **error);

/* Applies @edit, for each bookmark in @edited, to the present content of the file. Returns all
 * the bookmarks once they are on the disk. The file is left as it was if it cannot be read or if
 * the edit fails. */
GArray *hecto_bookmark_store_edit (const char *path, HectoBookmarkEdit edit, const GArray *edited,
                                   GError **error);

G_END_DECLS
