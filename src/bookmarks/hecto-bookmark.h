#pragma once

#include "base/hecto-time.h"

G_BEGIN_DECLS

/* A place in a log that the user has named. It owns its strings. */
typedef struct
{
  char *id;         /* unique, and kept through renaming */
  HectoRange range; /* empty for an instant */
  char *name;       /* one line, safe to show */
} HectoBookmark;

/* An empty array of HectoBookmark. Once shared it never changes, so any thread may read it. */
GArray *hecto_bookmarks_new (void);

/* Copies the strings. Either may be NULL. */
void hecto_bookmarks_append (GArray *self, const char *id, HectoRange range, const char *name);

/* Appends copies of those of @others whose id it lacks. */
void hecto_bookmarks_merge (GArray *self, const GArray *others);

/* By start, then end, then id. */
void hecto_bookmarks_sort (GArray *self);

/* NULL if there is none. */
const HectoBookmark *hecto_bookmarks_find (const GArray *self, const char *id);

gboolean hecto_bookmarks_equal (const GArray *a, const GArray *b);

static inline const HectoBookmark *
hecto_bookmarks_get (const GArray *self, guint index)
{
  return &g_array_index (self, HectoBookmark, index);
}

G_END_DECLS
