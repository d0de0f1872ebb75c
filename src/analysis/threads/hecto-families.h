#pragma once

#include "analysis/hecto-text-pool.h"
#include "analysis/threads/hecto-thread-index.h"
#include "base/containers/hecto-paged-array.h"

#define HECTO_NO_FAMILY 0

/* The families of a log's threads. Each family has a numeric key, which stays the same as the log
 * grows. Its members are a list through their HectoThreadInfos, in the order of their ids. */
typedef struct
{
  HectoTextPool *names;
  HectoPagedArray by_key; /* of HectoFamily; some have no threads */
  gsize count;            /* of those that have threads */
  gconstpointer ranking[HECTO_MAX_RANKED_FAMILIES];

  /* Only while threads are added: from a family's key to the last thread that it got between two
   * others. */
  GHashTable *last_inserted;
} HectoFamilies;

/* Starts with the families of @earlier, which may be NULL. */
HectoFamilies hecto_families_begin (const HectoFamilies *earlier);
void hecto_families_finish (HectoFamilies *self);
void hecto_families_clear (HectoFamilies *self);

guint32 hecto_families_ensure_key (HectoFamilies *self, const char *label, gboolean runs_sparks);

/* Moves @thread, which has an item in @infos, into the family of @key. Threads must be moved in the
 * order of their ids. */
void hecto_families_move_thread (HectoFamilies *self, HectoPagedArray *infos, HectoThreadId thread,
                                 guint32 key);
