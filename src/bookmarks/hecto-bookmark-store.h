#pragma once

/* The files that keep bookmarks, one for each log; docs/bookmarks.md gives the format. Reading and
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
  HECTO_BOOKMARK_ADD,    /* needs a UUID as id; a NULL name is made up */
  HECTO_BOOKMARK_RENAME, /* does not bring back one that was removed meanwhile */
  HECTO_BOOKMARK_REMOVE,
} HectoBookmarkEdit;

/* Where the bookmarks of @trace are kept, in the user's data folder. */
char *hecto_bookmark_store_dup_path (HectoTrace *trace);

/* Makes the folder of @path. */
gboolean hecto_bookmark_store_prepare (const char *path, GError **error);

/* The bookmarks, sorted. A file that does not exist holds none. */
GArray *hecto_bookmark_store_read (const char *path, GError **error);

/* Does @edit to each of @subjects in what the file holds by now, and returns all the bookmarks once
 * they are on the disk. A failure leaves the file as it was, as does one that cannot be read. */
GArray *hecto_bookmark_store_edit (const char *path, HectoBookmarkEdit edit, const GArray *subjects,
                                   GError **error);

G_END_DECLS
