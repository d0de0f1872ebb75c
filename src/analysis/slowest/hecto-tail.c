/* Divides the time of the slowest instances by cause, by nested label and by waker. */

#include <pthread.h>
#include <stdatomic.h>

#include "analysis/slowest/hecto-tail-choice.h"
#include "base/hecto-compare.h"
#include "base/hecto-parallel.h"

#define INSTANCES_PER_TURN 256

typedef struct
{
  HectoTail *tail;
  HectoTrace *trace;
  const HectoThreadIndex *index; /* NULL if the log has no threads */
  GHashTable *parts;             /* from a family or a label to its HectoTailPart */
} Measurement;

static HectoSlowInstance *
instance_at (const HectoTail *self, guint index)
{
  return &g_array_index (self->instances, HectoSlowInstance, index);
}

/* An instance that another thread ends, such as a stay in a queue, has no thread of its own. The
 * one that started it has gone on to other work, which does not explain it. */
static HectoThreadId
get_own_thread (const HectoInterval *instance)
{
  return instance->is_ended_elsewhere ? HECTO_NO_THREAD : instance->thread;
}

static HectoTailPart *
ensure_part (Measurement *self, HectoLabelId label, const HectoFamily *family)
{
  gpointer key = family != NULL ? (gpointer) family : GUINT_TO_POINTER (label);
  HectoTailPart *part = g_hash_table_lookup (self->parts, key);

  if (part == NULL)
    g_hash_table_insert (self->parts, key,
                         part = g_memdup2 (&(HectoTailPart){ label, family }, sizeof *part));

  return part;
}

static int
compare_parts (gconstpointer first, gconstpointer second)
{
  const HectoTailPart *a = first;
  const HectoTailPart *b = second;

  if (a->time != b->time)
    return a->time > b->time ? -1 : 1;

  if (a->family != NULL && b->family != NULL)
    return HECTO_COMPARE (a->family->first_thread, b->family->first_thread);

  return a->label != b->label ? HECTO_COMPARE (a->label, b->label)
                              : HECTO_COMPARE (a->family != NULL, b->family != NULL);
}

/* Moves the parts that have been gathered into @parts. */
static void
take_parts (Measurement *self, GArray *parts)
{
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->parts);
  for (gpointer part; g_hash_table_iter_next (&iter, NULL, &part);)
    g_array_append_vals (parts, part, 1);

  g_hash_table_remove_all (self->parts);
  g_array_sort (parts, compare_parts);
}

/* Causes and wakers */

static void
add_times (HectoCauseTimes *sum, const HectoCauseTimes *times)
{
  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    sum->times[cause] = hecto_time_add_capped (sum->times[cause], times->times[cause]);
}

/* Returns NULL if no thread woke it, or one that the log has nothing else of. */
static HectoTailPart *
find_waker (Measurement *self, const HectoCauseSpan *span)
{
  const HectoFamily *family = span->waker != HECTO_NO_THREAD
                                  ? hecto_thread_index_find_family (self->index, span->waker)
                                  : NULL;

  return family != NULL ? ensure_part (self, HECTO_NO_LABEL, family) : NULL;
}

/* Adds the part @range to @instance. Its waits count for their wakers @weight times. */
static void
add_part (Measurement *self, HectoCauseIter *iter, HectoSlowInstance *instance, HectoRange range,
          guint weight)
{
  HectoCauseSpan span;

  hecto_cause_iter_move (iter, get_own_thread (&instance->interval), range);
  while (hecto_cause_iter_next (iter, &span))
    {
      HectoTime length = hecto_range_length (span.range);
      HectoTailPart *waker = weight > 0 ? find_waker (self, &span) : NULL;
      HectoTime weighted;

      instance->causes.times[span.cause] += length;
      if (waker == NULL)
        continue;

      waker->time = g_uint64_checked_mul (&weighted, length, weight)
                        ? hecto_time_add_capped (waker->time, weighted)
                        : G_MAXUINT64;
      if (length > hecto_range_length (instance->longest_wait.range)
          || (length > 0 && length == hecto_range_length (instance->longest_wait.range)
              && span.range.from < instance->longest_wait.range.from))
        instance->longest_wait = span;
    }
}

static gboolean
lies_inside (const HectoInterval *inner, const HectoInterval *outer)
{
  return get_own_thread (inner) == get_own_thread (outer) && inner->range.from >= outer->range.from
         && inner->range.to <= outer->range.to;
}

/* A recursive function gives a chain of instances that each lie inside the one before. Each of
 * those builds on the next, so that no time is read twice. */
static void
divide_chain (Measurement *self, HectoCauseIter *iter, HectoSlowInstance *chain, gsize count,
              gboolean counts_wakers)
{
  for (gsize i = count; i-- > 0;)
    {
      HectoRange range = chain[i].interval.range;
      guint weight = counts_wakers ? (guint) i + 1 : 0;

      chain[i].longest_wait.waker = HECTO_NO_THREAD;
      if (i + 1 < count)
        {
          chain[i].causes = chain[i + 1].causes;
          chain[i].longest_wait = chain[i + 1].longest_wait;
          add_part (self, iter, &chain[i],
                    (HectoRange){ range.from, chain[i + 1].interval.range.from }, weight);
          range.from = chain[i + 1].interval.range.to;
        }

      add_part (self, iter, &chain[i], range, weight);
      chain[i].largest = hecto_cause_find_largest (chain[i].causes.times);
    }
}

typedef struct
{
  Measurement *measurement;
  GArray *instances;
  gboolean counts_wakers;
  GCancellable *cancellable;
  _Atomic gsize next;
  pthread_mutex_t lock; /* guards the parts of the measurement */
} Division;

static gboolean
continues_chain (const Division *self, gsize index)
{
  const HectoSlowInstance *all = (gpointer) self->instances->data;

  return index > 0 && index < self->instances->len
         && lies_inside (&all[index].interval, &all[index - 1].interval);
}

static void
merge_part (gpointer key, gpointer value, gpointer measurement)
{
  const HectoTailPart *part = value;
  HectoTailPart *sum = ensure_part (measurement, part->label, part->family);

  sum->time = hecto_time_add_capped (sum->time, part->time);
}

/* A chain belongs to the turn in which it begins. */
static gpointer
divide_some (gpointer data)
{
  Division *self = data;
  const Measurement *shared = self->measurement;
  g_autoptr (GHashTable) parts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Measurement own = { shared->tail, shared->trace, shared->index, parts };
  gsize count = self->instances->len;
  HectoCauseIter iter;

  hecto_cause_iter_init (&iter, own.trace, own.index, HECTO_NO_THREAD, (HectoRange){ 0 });
  for (gsize turn; (turn = atomic_fetch_add (&self->next, INSTANCES_PER_TURN)) < count
                   && !g_cancellable_is_cancelled (self->cancellable);)
    for (gsize first = turn; first < MIN (turn + INSTANCES_PER_TURN, count); first++)
      {
        gsize end = first + 1;

        if (continues_chain (self, first))
          continue;

        while (continues_chain (self, end))
          end++;
        divide_chain (&own, &iter, &g_array_index (self->instances, HectoSlowInstance, first),
                      end - first, self->counts_wakers);
      }

  pthread_mutex_lock (&self->lock);
  g_hash_table_foreach (parts, merge_part, self->measurement);
  pthread_mutex_unlock (&self->lock);
  return NULL;
}

/* Divides @instances, which are in the order of compare_places(), by cause. */
static void
divide_all (Measurement *self, GArray *instances, gboolean counts_wakers, GCancellable *cancellable)
{
  Division division = { self, instances, counts_wakers, cancellable,
                        .lock = PTHREAD_MUTEX_INITIALIZER };

  hecto_run_in_parallel (divide_some, &division, instances->len / INSTANCES_PER_TURN + 1);
  pthread_mutex_destroy (&division.lock);
}

static void
measure_causes (Measurement *self, GArray *typical, GCancellable *cancellable)
{
  HectoTail *tail = self->tail;

  divide_all (self, tail->instances, TRUE, cancellable);
  for (guint i = 0; i < tail->instances->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      HectoSlowInstance *instance = instance_at (tail, i);

      add_times (&tail->causes, &instance->causes);
      tail->total =
          hecto_time_add_capped (tail->total, hecto_range_length (instance->interval.range));
      tail->n_largest[instance->largest]++;
      tail->n_ended_elsewhere += instance->interval.is_ended_elsewhere;
      if (instance->longest_wait.waker != HECTO_NO_THREAD)
        find_waker (self, &instance->longest_wait)->count++;
    }
  take_parts (self, tail->wakers);

  divide_all (self, typical, FALSE, cancellable);
  for (; tail->n_typical < typical->len; tail->n_typical++)
    add_times (&tail->typical, &g_array_index (typical, HectoSlowInstance, tail->n_typical).causes);
}

/* Nested labels */

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const HectoInterval *a = first;
  const HectoInterval *b = second;

  if (get_own_thread (a) != get_own_thread (b))
    return HECTO_COMPARE (get_own_thread (a), get_own_thread (b));

  return HECTO_COMPARE (a->range.from, b->range.from);
}

/* The slow instances are in the order of compare_places(). Only the last that starts before
 * @instance on its thread can take it, so that it counts once. */
static void
add_if_nested (const HectoInterval *instance, gpointer data)
{
  Measurement *self = data;
  guint index = 0;

  for (guint count = self->tail->instances->len; count > 1; count -= count / 2)
    index +=
        compare_places (instance_at (self->tail, index + count / 2), instance) <= 0 ? count / 2 : 0;

  const HectoInterval *outer = &instance_at (self->tail, index)->interval;

  if (!lies_inside (instance, outer) || get_own_thread (instance) == HECTO_NO_THREAD
      || hecto_range_equal (instance->range, outer->range))
    return;

  HectoTailPart *part = ensure_part (self, instance->label, NULL);

  part->time = hecto_time_add_capped (part->time, instance->self_time);
  part->count++;
}

static void
measure_nesting (Measurement *self, GCancellable *cancellable)
{
  HectoTail *tail = self->tail;
  HectoRange extent = { HECTO_TIME_MAX, 0 };
  HectoTailPart rest = { HECTO_NO_LABEL, .time = tail->total };

  /* Most instances have nothing inside, and then no other label need be read. */
  for (guint i = 0; i < tail->instances->len; i++)
    {
      const HectoInterval *interval = &instance_at (tail, i)->interval;

      if (interval->self_time < hecto_range_length (interval->range))
        extent = (HectoRange){ MIN (extent.from, interval->range.from),
                               MAX (extent.to, interval->range.to) };
    }

  if (hecto_range_length (extent) > 0)
    hecto_intervals_foreach (tail->intervals, HECTO_NO_LABEL, extent, add_if_nested, self,
                             cancellable);
  take_parts (self, tail->nested);

  /* Intervals that overlap without nesting count the same time twice, so the smallest yield. */
  for (guint i = 0; i < tail->nested->len; i++)
    {
      HectoTailPart *part = &g_array_index (tail->nested, HectoTailPart, i);

      part->time = MIN (part->time, rest.time);
      rest.time -= part->time;
    }
  g_array_append_val (tail->nested, rest);
  g_array_sort (tail->nested, compare_parts);
}

/* The whole */

static int
compare_lengths (gconstpointer first, gconstpointer second)
{
  const HectoRange a = ((const HectoInterval *) first)->range;
  const HectoRange b = ((const HectoInterval *) second)->range;

  if (hecto_range_length (a) != hecto_range_length (b))
    return hecto_range_length (a) > hecto_range_length (b) ? -1 : 1;

  return HECTO_COMPARE (a.from, b.from);
}

HectoTail *
hecto_tail_new (HectoTrace *trace, const HectoTailQuery *query, HectoProgress *progress,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoTail) self = g_atomic_rc_box_new (HectoTail);
  g_autoptr (GHashTable) parts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Measurement measurement = { self, trace, .parts = parts };

  *self = (HectoTail){
    .intervals = hecto_intervals_get (trace, query->prefixes, progress, cancellable, error),
    .label = query->label,
    .instances = g_array_new (FALSE, FALSE, sizeof (HectoSlowInstance)),
    .nested = g_array_new (FALSE, FALSE, sizeof (HectoTailPart)),
    .wakers = g_array_new (FALSE, FALSE, sizeof (HectoTailPart)),
  };
  if (self->intervals == NULL)
    return NULL;

  g_autoptr (GArray) typical = hecto_tail_choose (self, query, cancellable);

  if (self->n_all > 0 && hecto_thread_index_is_recorded (trace))
    {
      measurement.index = hecto_thread_index_get (trace, progress, cancellable, error);
      if (measurement.index == NULL)
        return NULL;
    }

  g_array_sort (self->instances, compare_places);
  g_array_sort (typical, compare_places);
  measure_causes (&measurement, typical, cancellable);
  measure_nesting (&measurement, cancellable);
  g_array_sort (self->instances, compare_lengths);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

static void
clear (gpointer data)
{
  HectoTail *self = data;

  g_array_unref (self->instances);
  g_array_unref (self->nested);
  g_array_unref (self->wakers);
}

void
hecto_tail_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}
