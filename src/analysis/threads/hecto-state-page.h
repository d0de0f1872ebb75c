/* The layout of a page of a state log, which its reader and its writer share. */

#pragma once

#include "analysis/threads/hecto-state-log.h"

/* A change is one byte for its states, and a varint for the time since the change before. If the
 * lowest bit of that varint is set, another follows with the growth of the runnable time in
 * standstills. HECTO_PAGE_FLAG_BIT in the byte marks a migration if the states are equal, and
 * otherwise announces a last varint with the partner. */
#define HECTO_N_PAGE_STATES (HECTO_THREAD_ABSENT + 1)
#define HECTO_PAGE_FLAG_BIT 0x80

G_STATIC_ASSERT ((HECTO_N_PAGE_STATES) * (HECTO_N_PAGE_STATES) <= HECTO_PAGE_FLAG_BIT);

typedef struct
{
  HectoTime after; /* the time of the change before it, or 0; it serves for any later time */
  gsize offset;
} HectoPageLeaf;

typedef struct
{
  guint32 key;
  guint32 first_leaf;
  guint32 tally; /* its index plus one, or 0 if it has none */
} HectoPageEntry;

/* The entries are sorted by key. Entries and leaves each have one extra item at the end, which
 * tells where the last real one ends.
 *
 * A page may have a million entries, and a search among them would miss the cache at each step. So
 * the keys from the lowest on are divided into buckets of 2^bucket_bits, with a few entries each.
 */
struct _HectoPage
{
  HectoTime from;
  const HectoPageEntry *entries;
  gsize n_entries;
  const guint32 *buckets; /* the index of the first entry of each, and then the number of entries */
  guint32 lowest_key;
  guint32 highest_key;
  guint bucket_bits;
  const HectoPageLeaf *leaves;
  const HectoStateTally *tallies;
  const guint8 *bytes;
  GBytes *storage; /* holds the five arrays */
};

static inline guint64
hecto_page_find_bucket (const HectoPage *self, guint32 key)
{
  return (guint64) (key - self->lowest_key) >> self->bucket_bits;
}

static inline void
hecto_state_sums_apply (HectoStateSums *running_sums, const HectoStateChange *change)
{
  running_sums->offsets[change->from] += change->time;
  running_sums->counts[change->from]--;
  running_sums->offsets[change->to] -= change->time;
  running_sums->counts[change->to]++;
  running_sums->since = change->from != change->to ? change->time : running_sums->since;
  running_sums->last = change->time;
}
