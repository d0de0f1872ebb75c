/* Measures the state times, runs, migrations and longest wait of every thread in a time range. */

#include <stdatomic.h>

#include "analysis/threads/hecto-thread-index-private.h"
#include "base/hecto-parallel.h"

#define THREADS_PER_TURN 8

typedef struct
{
  const HectoThreadIndex *thread_index;
  HectoRange range;
  GHashTable *overlaps; /* see sum_overlaps() */
  GCancellable *cancellable;
  GArray *figures;
  _Atomic gsize next;
} Measurement;

/* The runs with which a slice begins started before it, so they are not counted. */
static HectoStateTally
tally_changes (HectoStateLogReader *reader, HectoRange range, HectoTime slice_start)
{
  HectoStateTally tally = { .wait_start = range.from };

  if (hecto_range_contains (range, slice_start))
    {
      hecto_state_log_reader_tally (reader, slice_start, &tally);

      guint64 n_runs = tally.n_runs;

      hecto_state_log_reader_tally (reader, slice_start + 1, &tally);
      tally.n_runs = n_runs;
    }

  hecto_state_log_reader_tally (reader, range.to, &tally);
  return tally;
}

static void
measure_thread (const HectoThreadIndex *thread_index, HectoRange range, HectoThreadFigures *figures)
{
  const HectoThreadInfo *info = hecto_thread_index_find (thread_index, figures->thread);
  HectoTime end = MIN (range.to, thread_index->end);
  HectoStateLogReader reader;
  HectoStateTimes before;
  gsize rank = 0;

  hecto_state_log_reader_init (&reader, thread_index->state_log, hecto_thread_info_get_key (info),
                               range.from);
  before = hecto_state_sums_sum_until (&reader.running_sums, range.from);
  before.in_gc = hecto_state_sums_sum_in_gc (&reader.running_sums, range.from,
                                             &thread_index->standstills, &rank);

  HectoStateTally tally = tally_changes (&reader, range, thread_index->slice_start);

  /* The event that ends the thread's last state may be among those that a capability has not
   * flushed yet. */
  if (!reader.has_next)
    end = MIN (end, MAX (thread_index->flushed_until, MAX (info->last_change, range.from)));

  if (hecto_thread_state_is_waiting (reader.state))
    hecto_state_tally_offer_wait (&tally, (HectoRange){ tally.wait_start, end });

  figures->n_runs = tally.n_runs;
  figures->n_migrations = tally.n_migrations;
  figures->longest_wait = tally.longest_wait;
  figures->states = hecto_state_sums_sum_until (&reader.running_sums, end);
  for (guint i = 0; i < HECTO_N_THREAD_STATES; i++)
    figures->states.times[i] -= before.times[i];
  figures->states.in_gc =
      hecto_state_sums_sum_in_gc (&reader.running_sums, end, &thread_index->standstills, &rank)
      - before.in_gc;
}

static gpointer
work (gpointer data)
{
  Measurement *self = data;

  for (gsize first; (first = atomic_fetch_add (&self->next, THREADS_PER_TURN)) < self->figures->len
                    && !g_cancellable_is_cancelled (self->cancellable);)
    for (gsize i = first; i < MIN (first + THREADS_PER_TURN, self->figures->len); i++)
      {
        HectoThreadFigures *figures = &g_array_index (self->figures, HectoThreadFigures, i);
        const HectoTime *overlap =
            g_hash_table_lookup (self->overlaps, GUINT_TO_POINTER (figures->thread));

        measure_thread (self->thread_index, self->range, figures);
        if (overlap != NULL)
          figures->states.times[HECTO_THREAD_RUNNING] += *overlap;
      }

  return NULL;
}

/* Returns a table from each thread that has overlaps in @range to their total length there. */
static GHashTable *
sum_overlaps (const HectoThreadIndex *self, HectoRange range)
{
  GHashTable *sums = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (gsize i = 0; i < self->overlaps.length; i++)
    {
      HectoOverlap overlap = hecto_series_index (&self->overlaps, HectoOverlap, i);
      HectoTime length = hecto_range_length (hecto_range_intersect (overlap.range, range));
      HectoTime *sum = g_hash_table_lookup (sums, GUINT_TO_POINTER (overlap.thread));

      if (sum != NULL)
        *sum += length;
      else if (length > 0)
        g_hash_table_insert (sums, GUINT_TO_POINTER (overlap.thread),
                             g_memdup2 (&length, sizeof length));
    }

  return sums;
}

GArray *
hecto_thread_index_measure (const HectoThreadIndex *self, HectoRange range,
                            GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) figures = g_array_new (FALSE, FALSE, sizeof (HectoThreadFigures));
  g_autoptr (GHashTable) overlaps = sum_overlaps (self, range);
  Measurement measurement = { self, range, overlaps, cancellable, figures };

  for (gsize i = 0; i < self->infos.length && hecto_range_length (range) > 0; i++)
    {
      const HectoThreadInfo *info = hecto_thread_index_get_info (self, i);
      HectoRange lifetime = hecto_thread_info_get_lifetime (info, self);

      if ((lifetime.from < range.to && lifetime.to >= range.from)
          || g_hash_table_contains (overlaps, GUINT_TO_POINTER (info->id)))
        g_array_append_vals (figures, &(HectoThreadFigures){ info->id }, 1);
    }

  hecto_run_in_parallel (work, &measurement, figures->len / THREADS_PER_TURN + 1);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  return g_steal_pointer (&figures);
}
