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
 * tells where the last real one ends. */
struct _HectoPage
{
  HectoTime from;
  const HectoPageEntry *entries;
  gsize n_entries;
  const HectoPageLeaf *leaves;
  const HectoStateTally *tallies;
  const guint8 *bytes;
  GBytes *storage; /* holds the four arrays */
};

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
