#pragma once

#include "analysis/threads/hecto-state-log.h"

/* The families of a log's threads. Each family has a numeric key, which stays the same as the
 * log grows. */
typedef struct
{
  HectoStateLog *state_log;
  GArray *log_keys; /* by key */
  GPtrArray *names; /* by key */
  GHashTable *keys; /* by name */

  /* hecto_thread_index_rank_families() fills in the remaining fields. */
  HectoSeries ranking;    /* a HectoFamily for each key that has threads */
  guint32 *ranks;         /* by key */
  HectoThreadId *members; /* all threads, grouped by family */
} HectoFamilies;

/* Starts with the keys of @earlier, which may be NULL, and with the first @n_pages of its state
 * log. */
HectoFamilies *hecto_families_new (const HectoFamilies *earlier, guint n_pages);
void hecto_families_free (HectoFamilies *self);

guint32 hecto_families_ensure_key (HectoFamilies *self, const char *label, gboolean runs_sparks);

/* Whether a thread that was put in the family @key under @old_label still belongs there, now
 * that it has @label and @runs_sparks. */
gboolean hecto_families_still_fits (const HectoFamilies *self, guint32 key, const char *old_label,
                                    const char *label, gboolean runs_sparks);

/* Lists the threads of each family and orders the families by running time. This is the last
 * step in building a thread index. */
void hecto_thread_index_rank_families (HectoThreadIndex *self);

/* Returns whether the state log of families is written. */
gboolean hecto_families_keep_sums (void);
