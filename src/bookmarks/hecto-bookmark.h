#pragma once

#include "base/hecto-time.h"

G_BEGIN_DECLS

/* A time or a range of a log that the user has named. A bookmark owns its strings. */
typedef struct
{
  char *id;         /* unique, and kept through renaming */
  HectoRange range; /* empty for an instant */
  char *name;       /* one line, safe to show */
} HectoBookmark;

/* Returns an empty array of HectoBookmark. An array must not change once it is shared, so that
 * any thread may read it. */
GArray *hecto_bookmarks_new (void);

/* Appends a bookmark with copies of @id and @name. Either may be NULL. */
void hecto_bookmarks_append (GArray *self, const char *id, HectoRange range, const char *name);

/* Appends a copy of each bookmark in @others whose id is not yet in @self. */
void hecto_bookmarks_merge (GArray *self, const GArray *others);

/* Sorts by start, then by end, then by id. */
void hecto_bookmarks_sort (GArray *self);

/* Returns the bookmark with @id, or NULL. */
const HectoBookmark *hecto_bookmarks_find (const GArray *self, const char *id);

gboolean hecto_bookmarks_equal (const GArray *a, const GArray *b);

static inline const HectoBookmark *
hecto_bookmarks_get (const GArray *self, guint index)
{
  return &g_array_index (self, HectoBookmark, index);
}

G_END_DECLS
