#pragma once

#include "analysis/threads/hecto-state-log.h"

/* The families of a log's threads. Each family has a numeric key, which stays the same as the
 * log grows. */
typedef struct
{
  GPtrArray *names; /* by key */
  GHashTable *keys; /* by name */

  /* hecto_thread_index_rank_families() fills in the remaining fields. */
  HectoSeries ranking;    /* a HectoFamily for each key that has threads */
  guint32 *ranks;         /* by key */
  HectoThreadId *members; /* all threads, grouped by family */
} HectoFamilies;

/* Starts with the keys of @earlier, which may be NULL. */
HectoFamilies *hecto_families_new (const HectoFamilies *earlier);
void hecto_families_free (HectoFamilies *self);

guint32 hecto_families_ensure_key (HectoFamilies *self, const char *label, gboolean runs_sparks);

/* The family of @key must have threads. */
static inline HectoFamily *
hecto_families_get (const HectoFamilies *self, guint32 key)
{
  return &hecto_series_index (&self->ranking, HectoFamily, self->ranks[key]);
}

/* Whether each key of @earlier stands for the same family in @self. */
gboolean hecto_families_keep_keys_of (const HectoFamilies *self, const HectoFamilies *earlier);

/* Lists the threads of each family and orders the families by running time. This is the last
 * step in building a thread index. @earlier is NULL, or has the same changes before @start. */
void hecto_thread_index_rank_families (HectoThreadIndex *self, const HectoThreadIndex *earlier,
                                       HectoTime start);

/* Sets the total of each family, as a part of that step. */
void hecto_thread_index_add_up_families (const HectoThreadIndex *self,
                                         const HectoThreadIndex *earlier, HectoTime start);
