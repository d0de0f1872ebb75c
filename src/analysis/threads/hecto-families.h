#pragma once

#include "analysis/threads/hecto-state-log.h"

/* The families of a log's threads. Each has a key, which it keeps as the log grows. */
typedef struct
{
  HectoStateLog *state_log;
  GArray *log_keys; /* by key */
  GPtrArray *names; /* by key */
  GHashTable *keys; /* by name */

  /* Once they have been ranked: */
  GArray *ranking;        /* of the HectoFamily for each key that has threads */
  guint32 *ranks;         /* by key */
  HectoThreadId *members; /* of one family after the other */
} HectoFamilies;

/* It has the keys of @earlier, which may be NULL, and the first @n_pages of its journal. */
HectoFamilies *hecto_families_new (const HectoFamilies *earlier, guint n_pages);
void hecto_families_free (HectoFamilies *self);

guint32 hecto_families_ensure_key (HectoFamilies *self, const char *label, gboolean runs_sparks);

/* Whether the last two arguments would still give @key to a thread that had @old_label. */
gboolean hecto_families_still_fits (const HectoFamilies *self, guint32 key, const char *old_label,
                                    const char *label, gboolean runs_sparks);

/* The last step in making @self. */
void hecto_thread_index_rank_families (HectoThreadIndex *self);
