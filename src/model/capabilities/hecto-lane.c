/* Sums the activities of a capability for any range, and iterates over its spans.
 * hecto-lane-private.h describes the data structure. */

#include "model/capabilities/hecto-lane-private.h"
#include "model/series/hecto-time-set.h"

/* Zoomed out on a large log, every pixel needs memory that is in no cache. So edges are located
 * in batches, and what they need is fetched some columns ahead, which lets the waits overlap. */
#define BATCH_SIZE 256
#define CHANGES_AHEAD 8
#define LEAF_AHEAD 16

#define N_RECENT_THREADS 256

#define IDLE_4 HECTO_ACTIVITY_IDLE, HECTO_ACTIVITY_IDLE, HECTO_ACTIVITY_IDLE, HECTO_ACTIVITY_IDLE

G_STATIC_ASSERT (HECTO_STATE_RUNNING == 6 * 4);

const guint8 hecto_state_activities[HECTO_N_STATES] = {
  IDLE_4,
  IDLE_4,
  IDLE_4,
  IDLE_4,
  IDLE_4,
  IDLE_4,
  [HECTO_STATE_RUNNING] = HECTO_ACTIVITY_RUNNING,
  [HECTO_STATE_GC_WORK] = HECTO_ACTIVITY_GC_WORK,
  [HECTO_STATE_GC_SYNC] = HECTO_ACTIVITY_GC_WAIT,
  [HECTO_STATE_GC_START] = HECTO_ACTIVITY_GC_WAIT,
  [HECTO_STATE_GC_IDLE] = HECTO_ACTIVITY_GC_WAIT,
  [HECTO_STATE_GC_DONE] = HECTO_ACTIVITY_GC_WAIT,
};

static const struct
{
  HectoActivity from;
  HectoActivity to;
} moves[HECTO_N_CORRECTIONS] = {
  [HECTO_CORRECTION_STRAY_WORK] = { HECTO_ACTIVITY_GC_WORK, HECTO_ACTIVITY_IDLE },
  [HECTO_CORRECTION_STRAY_WAIT] = { HECTO_ACTIVITY_GC_WAIT, HECTO_ACTIVITY_IDLE },
  [HECTO_CORRECTION_CENSUS_WORK] = { HECTO_ACTIVITY_GC_WORK, HECTO_ACTIVITY_CENSUS },
  [HECTO_CORRECTION_CENSUS_WAIT] = { HECTO_ACTIVITY_GC_WAIT, HECTO_ACTIVITY_CENSUS },
  [HECTO_CORRECTION_DISABLED] = { HECTO_ACTIVITY_IDLE, HECTO_ACTIVITY_DISABLED },
};

HectoActivity
hecto_span_get_activity (const HectoSpan *self)
{
  if (self->is_census)
    return HECTO_ACTIVITY_CENSUS;

  switch (self->phase)
    {
    case HECTO_PHASE_DISABLED:
      return HECTO_ACTIVITY_DISABLED;
    case HECTO_PHASE_IDLE:
    case HECTO_PHASE_FOREIGN_CALL:
      return HECTO_ACTIVITY_IDLE;
    case HECTO_PHASE_RUNNING:
      return HECTO_ACTIVITY_RUNNING;
    case HECTO_PHASE_GC_WORK:
      return HECTO_ACTIVITY_GC_WORK;
    default:
      return HECTO_ACTIVITY_GC_WAIT;
    }
}

static HectoPhase
get_phase (guint state)
{
  static const HectoPhase phases[HECTO_N_STATES] = {
    [HECTO_STOP_FOREIGN_CALL] = HECTO_PHASE_FOREIGN_CALL,
    [HECTO_STATE_RUNNING] = HECTO_PHASE_RUNNING,
    [HECTO_STATE_GC_WORK] = HECTO_PHASE_GC_WORK,
    [HECTO_STATE_GC_SYNC] = HECTO_PHASE_GC_SYNC,
    [HECTO_STATE_GC_START] = HECTO_PHASE_GC_START,
    [HECTO_STATE_GC_IDLE] = HECTO_PHASE_GC_IDLE,
    [HECTO_STATE_GC_DONE] = HECTO_PHASE_GC_DONE,
  };

  return phases[state];
}

void
hecto_lane_init (HectoLane *self)
{
  *self = (HectoLane){
    .leaf_starts = HECTO_LARGE_SERIES_OF (HectoTime),
    .leaves = HECTO_LARGE_SERIES_OF (HectoLeaf),
    .changes = HECTO_LARGE_SERIES_OF (HectoChange),
    .details = HECTO_LARGE_SERIES_OF (guint8),
    .followings = HECTO_LARGE_SERIES_OF (HectoFollowing),
  };
}

void
hecto_lane_clear (HectoLane *self)
{
  hecto_series_clear (&self->leaf_starts);
  hecto_series_clear (&self->leaves);
  hecto_series_clear (&self->changes);
  hecto_series_clear (&self->details);
  hecto_series_clear (&self->followings);
  for (guint i = 0; i < HECTO_N_CORRECTIONS; i++)
    hecto_series_clear (&self->corrections[i]);
  hecto_series_clear (&self->io_managers);
}

HectoLane
hecto_lane_snapshot (const HectoLane *self)
{
  return (HectoLane){
    .leaf_starts = hecto_series_snapshot (&self->leaf_starts),
    .leaves = hecto_series_snapshot (&self->leaves),
    .changes = hecto_series_snapshot (&self->changes),
    .details = hecto_series_snapshot (&self->details),
    .end = self->end,
    .followings = hecto_series_snapshot (&self->followings),
    .open_following = self->open_following,
  };
}

const HectoFollowing *
hecto_lane_find_following (const HectoLane *self, HectoTime time)
{
  gsize n_ended = hecto_series_rank (&self->followings, time + 1);

  if (n_ended < self->followings.length)
    return &hecto_series_index (&self->followings, HectoFollowing, n_ended);

  return self->open_following.to > self->open_following.from ? &self->open_following : NULL;
}

static const HectoLeaf *
get_leaf (const HectoLane *self, gsize leaf)
{
  return &hecto_series_index (&self->leaves, HectoLeaf, leaf);
}

static HectoTime
get_leaf_start (const HectoLane *self, gsize leaf)
{
  return hecto_series_index (&self->leaf_starts, HectoTime, leaf);
}

/* How many changes the first @n_leaves hold. */
static gsize
count_changes (const HectoLane *self, gsize n_leaves)
{
  return n_leaves < self->leaves.length ? get_leaf (self, n_leaves)->first_change
                                        : self->changes.length;
}

/* A place in the lane that only moves forward, with the sums of all before it. */
typedef struct
{
  gsize n_leaves; /* it is in the last of these */
  const HectoChange *change;
  const HectoChange *last;
  HectoTime time;
  HectoTime sums[HECTO_ACTIVITY_IDLE + 1];
} Scan;

/* The sums before @time; @n_leaves start before it. */
G_ALWAYS_INLINE static inline HectoDurations
scan_to (Scan *scan, const HectoLane *self, gsize n_leaves, HectoTime time)
{
  const HectoChange *change;
  HectoActivity activity;
  HectoTime rest;

  if (n_leaves == 0)
    return (HectoDurations){ 0 };

  if (n_leaves != scan->n_leaves)
    {
      const HectoLeaf *leaf = get_leaf (self, n_leaves - 1);
      const HectoChange *changes = self->changes.data;

      *scan = (Scan){ n_leaves,
                      changes + leaf->first_change,
                      changes + count_changes (self, n_leaves) - 1,
                      get_leaf_start (self, n_leaves - 1),
                      { leaf->before[HECTO_ACTIVITY_RUNNING], leaf->before[HECTO_ACTIVITY_GC_WORK],
                        leaf->before[HECTO_ACTIVITY_GC_WAIT] } };
    }

  change = scan->change;
  rest = time - scan->time;

  for (; change < scan->last && change[1] >> HECTO_STATE_BITS < rest; change++)
    {
      HectoTime length = change[1] >> HECTO_STATE_BITS;

      scan->sums[hecto_state_activities[*change % HECTO_N_STATES]] += length;
      rest -= length;
    }

  scan->change = change;
  scan->time = time - rest;
  activity = hecto_state_activities[*change % HECTO_N_STATES];

  return (HectoDurations){
    scan->sums[HECTO_ACTIVITY_RUNNING] + (activity == HECTO_ACTIVITY_RUNNING ? rest : 0),
    scan->sums[HECTO_ACTIVITY_GC_WORK] + (activity == HECTO_ACTIVITY_GC_WORK ? rest : 0),
    scan->sums[HECTO_ACTIVITY_GC_WAIT] + (activity == HECTO_ACTIVITY_GC_WAIT ? rest : 0),
  };
}

/* Inlining is forced because GCC drops a call to a function that only prefetches. */
G_ALWAYS_INLINE static inline void
fetch_leaf (const HectoLane *self, gsize n_leaves)
{
  if (n_leaves == 0)
    return;

  __builtin_prefetch (get_leaf (self, n_leaves - 1));
  __builtin_prefetch (&get_leaf (self, n_leaves)->first_change);
}

G_ALWAYS_INLINE static inline void
fetch_changes (const HectoLane *self, gsize n_leaves)
{
  const HectoChange *changes = self->changes.data;
  gsize first;
  gsize end;

  if (n_leaves == 0)
    return;

  first = count_changes (self, n_leaves - 1);
  end = count_changes (self, n_leaves);
  __builtin_prefetch (changes + first);
  __builtin_prefetch (changes + (first + end) / 2);
  __builtin_prefetch (changes + end - 1);
}

static void
summarize_changes (const HectoLane *self, const HectoTime *edges, gsize n_columns,
                   HectoDurations *columns)
{
  HectoTime start = MIN (edges[0], self->end);
  Scan scan = { 0 };
  HectoDurations before =
      scan_to (&scan, self, hecto_series_rank (&self->leaf_starts, start), start);

  for (gsize first = 0; first < n_columns; first += BATCH_SIZE)
    {
      const HectoTime *ends = edges + first + 1;
      gsize n_batch = MIN (BATCH_SIZE, n_columns - first);
      gsize n_leaves[BATCH_SIZE];

      hecto_series_rank_all (&self->leaf_starts, ends, n_batch, scan.n_leaves, n_leaves);

      for (gsize i = 0; i < n_batch; i++)
        {
          HectoDurations after;

          fetch_leaf (self, n_leaves[MIN (i + LEAF_AHEAD, n_batch - 1)]);
          fetch_changes (self, n_leaves[MIN (i + CHANGES_AHEAD, n_batch - 1)]);

          after = scan_to (&scan, self, n_leaves[i], MIN (ends[i], self->end));
          columns[first + i] =
              (HectoDurations){ after.running - before.running, after.gc_work - before.gc_work,
                                after.gc_wait - before.gc_wait };
          before = after;
        }
    }
}

static inline void
move_time (HectoDurations *column, HectoCorrection correction, HectoTime time)
{
  column->gc_work -= moves[correction].from == HECTO_ACTIVITY_GC_WORK ? time : 0;
  column->gc_wait -= moves[correction].from == HECTO_ACTIVITY_GC_WAIT ? time : 0;
  column->census += moves[correction].to == HECTO_ACTIVITY_CENSUS ? time : 0;
  column->disabled += moves[correction].to == HECTO_ACTIVITY_DISABLED ? time : 0;
}

static void
correct_columns (const HectoLane *self, HectoCorrection correction, const HectoTime *edges,
                 gsize n_columns, HectoDurations *columns)
{
  const HectoSeries *extents = &self->corrections[correction];
  gsize rank = hecto_series_rank (extents, edges[0]);
  HectoTime before;

  if (rank == extents->length)
    return;

  before = hecto_time_set_measure (extents, edges[0], rank);
  for (gsize first = 0; first < n_columns && rank < extents->length; first += BATCH_SIZE)
    {
      const HectoTime *ends = edges + first + 1;
      gsize n_batch = MIN (BATCH_SIZE, n_columns - first);
      gsize ranks[BATCH_SIZE];

      hecto_series_rank_all (extents, ends, n_batch, rank, ranks);

      for (gsize i = 0; i < n_batch; i++)
        {
          HectoTime after = hecto_time_set_measure (extents, ends[i], ranks[i]);

          move_time (&columns[first + i], correction, after - before);
          before = after;
          rank = ranks[i];
        }
    }
}

void
hecto_lane_summarize (const HectoLane *self, const HectoTime *edges, gsize n_columns,
                      HectoDurations *columns)
{
  summarize_changes (self, edges, n_columns, columns);
  for (HectoCorrection i = 0; i < HECTO_N_CORRECTIONS; i++)
    correct_columns (self, i, edges, n_columns, columns);
}

HectoTime
hecto_lane_sum_collecting (const HectoLane *self, HectoRange range)
{
  const HectoTime edges[] = { range.from, MAX (range.from, range.to) };
  HectoDurations sum;

  summarize_changes (self, edges, 1, &sum);
  correct_columns (self, HECTO_CORRECTION_STRAY_WORK, edges, 1, &sum);
  return sum.gc_work;
}

HectoDurations
hecto_lane_sum (const HectoLane *self, HectoRange range)
{
  const HectoTime edges[] = { range.from, MAX (range.from, range.to) };
  HectoDurations sum;

  hecto_lane_summarize (self, edges, 1, &sum);
  return sum;
}

/* The last leaf that starts before @time, or the first. */
static gsize
find_leaf (const HectoLane *self, HectoTime time)
{
  gsize n_before = hecto_series_rank (&self->leaf_starts, time);

  return n_before > 0 ? n_before - 1 : 0;
}

guint64
hecto_lane_estimate_spans (const HectoLane *self, HectoRange range)
{
  return count_changes (self, find_leaf (self, MAX (range.from, range.to)) + 1)
         - count_changes (self, find_leaf (self, range.from));
}

static HectoThreadId
read_detail (HectoSpanIter *iter)
{
  HectoThreadId detail = 0;

  for (guint shift = 0;; shift += 7)
    {
      guint8 byte = hecto_series_index (&iter->lane->details, guint8, iter->detail++);

      detail |= (HectoThreadId) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return detail;
    }
}

/* Moves on to the next change; past the last, to the end of the lane. */
static inline void
read_change (HectoSpanIter *iter)
{
  const HectoLane *lane = iter->lane;
  HectoChange change;

  if (iter->change == lane->changes.length)
    {
      iter->time = lane->end;
      iter->state = HECTO_STATE_IDLE;
      iter->done = TRUE;
      return;
    }

  if (iter->change == count_changes (lane, iter->leaf))
    iter->time = get_leaf_start (lane, iter->leaf++);

  change = hecto_series_index (&lane->changes, HectoChange, iter->change++);
  iter->time += change >> HECTO_STATE_BITS;
  iter->state = change % HECTO_N_STATES;
  iter->thread = hecto_state_has_detail (iter->state) ? read_detail (iter) : HECTO_NO_THREAD;
}

static HectoSpan
make_idle_span (HectoRange range)
{
  return (HectoSpan){ range, HECTO_PHASE_IDLE, HECTO_NO_THREAD, .owner = HECTO_NO_THREAD };
}

void
hecto_span_iter_init (HectoSpanIter *iter, const HectoLane *lane, HectoTime from)
{
  *iter = (HectoSpanIter){ .lane = lane, .leaf = find_leaf (lane, from), .from = from };

  if (lane->leaves.length > 0)
    {
      iter->change = get_leaf (lane, iter->leaf)->first_change;
      iter->detail = get_leaf (lane, iter->leaf)->first_detail;
    }

  read_change (iter);
  iter->rest = make_idle_span ((HectoRange){ 0, iter->time });
  iter->has_rest = iter->is_outside = iter->leaf <= 1;
}

/* The next span by the capability's own events. */
static gboolean
read_span (HectoSpanIter *iter, HectoSpan *span)
{
  while (!iter->done)
    {
      *span = (HectoSpan){
        .range.from = iter->time,
        .phase = get_phase (iter->state),
        .thread = iter->state == HECTO_STOP_BLACK_HOLE ? HECTO_NO_THREAD : iter->thread,
        .owner = HECTO_NO_THREAD,
      };

      read_change (iter);
      span->range.to = iter->time;

      if (span->phase == HECTO_PHASE_RUNNING && iter->state < HECTO_STATE_IDLE)
        span->stop = iter->state;
      if (span->stop == HECTO_STOP_BLACK_HOLE && iter->thread != 0)
        span->owner = iter->thread;

      if (span->range.to >= iter->from)
        return TRUE;
    }

  return FALSE;
}

static gboolean
is_io_manager (const HectoLane *self, HectoThreadId thread)
{
  gsize count;

  hecto_series_slice (&self->io_managers, thread, (guint64) thread + 1, &count);
  return count > 0;
}

/* Applies the corrections that hold at the start of @span, and ends it where they change. */
static void
correct_span (const HectoLane *self, HectoSpan *span)
{
  if (span->phase == HECTO_PHASE_FOREIGN_CALL && is_io_manager (self, span->thread))
    *span = make_idle_span (span->range);

  for (HectoCorrection i = 0; i < HECTO_N_CORRECTIONS && span->range.from < span->range.to; i++)
    {
      const HectoExtent *next = moves[i].from == hecto_span_get_activity (span)
                                    ? hecto_time_set_find (&self->corrections[i], span->range.from)
                                    : NULL;

      if (next == NULL)
        continue;

      if (next->from > span->range.from)
        {
          span->range.to = MIN (span->range.to, next->from);
          continue;
        }

      span->range.to = MIN (span->range.to, next->to);
      if (moves[i].to == HECTO_ACTIVITY_CENSUS)
        span->is_census = TRUE;
      else
        *span = make_idle_span (span->range);
      if (moves[i].to == HECTO_ACTIVITY_DISABLED)
        span->phase = HECTO_PHASE_DISABLED;
    }
}

gboolean
hecto_span_iter_next (HectoSpanIter *iter, HectoSpan *span)
{
  while (iter->has_rest || !iter->is_past_end)
    {
      if (!iter->has_rest)
        {
          iter->is_outside = iter->is_past_end = !read_span (iter, &iter->rest);
          if (iter->is_past_end)
            iter->rest = make_idle_span ((HectoRange){ iter->lane->end, HECTO_TIME_MAX });
        }

      *span = iter->rest;
      correct_span (iter->lane, span);
      iter->rest.range.from = span->range.to;
      iter->has_rest = span->range.to < iter->rest.range.to;

      if (span->range.to >= iter->from
          && (!iter->is_outside || span->phase == HECTO_PHASE_DISABLED))
        return TRUE;
    }

  return FALSE;
}

void
hecto_lane_add_up_runs (const HectoLane *self, HectoTime start, HectoRunningFunc func,
                        gpointer user_data)
{
  HectoThreadId threads[N_RECENT_THREADS] = { 0 };
  HectoTime times[N_RECENT_THREADS] = { 0 };
  HectoSpanIter iter;

  for (hecto_span_iter_init (&iter, self, start); !iter.done;)
    {
      HectoThreadId thread = iter.thread;
      HectoTime from = MAX (iter.time, start);
      gboolean is_run = iter.state == HECTO_STATE_RUNNING;
      guint slot = thread % N_RECENT_THREADS;

      read_change (&iter);
      if (!is_run || iter.time <= from)
        continue;

      if (G_UNLIKELY (threads[slot] != thread))
        {
          if (times[slot] > 0)
            func (threads[slot], times[slot], user_data);
          threads[slot] = thread;
          times[slot] = 0;
        }
      times[slot] += iter.time - from;
    }

  for (guint slot = 0; slot < N_RECENT_THREADS; slot++)
    if (times[slot] > 0)
      func (threads[slot], times[slot], user_data);
}
