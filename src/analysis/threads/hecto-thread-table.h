/* The records that a pass keeps for threads, by their ids. A pass looks one up for each event, and
 * a program may have millions of threads, so this is built to miss the CPU's cache seldom.
 *
 * The runtime numbers its threads consecutively. So the low bits of an id choose a slot, and only
 * the few threads whose slot is taken go into a hash table. */

#pragma once

#include "analysis/threads/hecto-thread-events.h"
#include "base/containers/hecto-pool.h"
#include "base/hecto-platform.h"

typedef struct
{
  /*< private >*/
  HectoThreadId **slots;
  gsize mask;
  gsize count;
  GHashTable *others;
  HectoPool records;
} HectoThreadTable;

/* Each record begins with its HectoThreadId, and never moves. Its size must suit a HectoPool. */
HectoThreadTable hecto_thread_table_make (gsize record_size);
void hecto_thread_table_clear (HectoThreadTable *self);

/* Returns a copy of @record, whose thread must not be in the table yet. */
gpointer hecto_thread_table_add (HectoThreadTable *self, gconstpointer record);
void hecto_thread_table_remove (HectoThreadTable *self, gpointer record);

/* Calls @func for each record, in no particular order. */
void hecto_thread_table_foreach (const HectoThreadTable *self, GFunc func, gpointer user_data);

/* Returns NULL if the table does not have @thread. */
static inline gpointer
hecto_thread_table_find (const HectoThreadTable *self, HectoThreadId thread)
{
  HectoThreadId *record = self->slots[thread & self->mask];

  return G_LIKELY (record != NULL && *record == thread)
             ? record
             : g_hash_table_lookup (self->others, GUINT_TO_POINTER (thread));
}

/* A table of fewer threads stays in the cache. */
#define HECTO_MIN_PREFETCHED_THREADS 4096
#define HECTO_EVENTS_AHEAD ((gsize) 8)

/* Call this before each of @n_left events. It has the CPU fetch the slot of a later one, and the
 * record of a nearer one. Inlining is forced because GCC drops a call that only prefetches. */
G_ALWAYS_INLINE static inline void
hecto_thread_table_prefetch (const HectoThreadTable *self, const HectoThreadEvent *event,
                             gsize n_left)
{
  if (G_LIKELY (self->count < HECTO_MIN_PREFETCHED_THREADS) || n_left <= 2 * HECTO_EVENTS_AHEAD)
    return;

  const guint8 *record = (gpointer) self->slots[event[HECTO_EVENTS_AHEAD].thread & self->mask];

  __builtin_prefetch (&self->slots[event[2 * HECTO_EVENTS_AHEAD].thread & self->mask]);
  if (record != NULL)
    hecto_prefetch (record, record + self->records.item_size);
}
