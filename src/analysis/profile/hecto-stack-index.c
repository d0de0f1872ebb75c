/* Numbers the sampled stacks depth first and keeps the numbers in a wavelet matrix, so that the
 * stack track can ask about any range.
 *
 * A lane's samples are cut into segments whose sizes are falling powers of two, so a growing log
 * keeps most of them. New stacks change the numbers of the old ones but not their order, and so a
 * segment stores for each sample only the rank of its stack among those of the segment. */

#include "analysis/profile/hecto-stack-index.h"

#include "analysis/hecto-derived.h"
#include "analysis/profile/hecto-profile-private.h"
#include "base/containers/hecto-wavelet.h"
#include "base/hecto-compare.h"

#define MIN_SEGMENT_SIZE 256

typedef struct
{
  gsize first; /* of the lane's samples */
  gsize count;
  HectoTime last_time;
  HectoStackId *stacks; /* by rank */
  guint32 n_stacks;
  HectoWavelet *ranks;
} Segment;

struct _HectoStackIndex
{
  const HectoProfile *profile;
  guint32 *numbers;     /* by stack */
  guint32 *sizes;       /* by stack, the size of its subtree */
  HectoStackId *stacks; /* by number */
  GPtrArray *lanes;     /* each is a GPtrArray of segments */
  guint32 runtime;      /* the numbers from this one on are the runtime's */

  /* This holds the three arrays, which a growing log keeps until it has a new stack. */
  GBytes *numbering;
};

static void
index_free (gpointer data)
{
  HectoStackIndex *self = data;

  g_bytes_unref (self->numbering);
  g_ptr_array_unref (self->lanes);
  g_free (self);
}

/* GC, IDLE and similar stacks lie directly under MAIN and call nothing. They get the highest
 * numbers, so that they are easy to leave out. */
static gboolean
is_numbered_last (const HectoStackIndex *self, const HectoCallStack *stacks, HectoStackId id)
{
  return stacks[id].is_runtime && stacks[id].parent == HECTO_ROOT_STACK && self->sizes[id] == 1;
}

static void
number_stacks (HectoStackIndex *self)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (self->profile, &n_stacks);
  /* numbers already given to each stack's descendants */
  g_autofree guint32 *given = g_new0 (guint32, n_stacks);

  self->numbers = g_new0 (guint32, 3 * n_stacks);
  self->sizes = self->numbers + n_stacks;
  self->stacks = self->sizes + n_stacks;
  self->numbering = g_bytes_new_take (self->numbers, 3 * n_stacks * sizeof (guint32));

  for (gsize id = n_stacks - 1; id > 0; id--)
    self->sizes[stacks[id].parent] += ++self->sizes[id];
  self->sizes[HECTO_ROOT_STACK]++;

  self->runtime = (guint32) n_stacks;
  for (HectoStackId id = 1; id < n_stacks; id++)
    {
      HectoStackId parent = stacks[id].parent;

      if (is_numbered_last (self, stacks, id))
        {
          self->numbers[id] = --self->runtime;
        }
      else
        {
          self->numbers[id] = self->numbers[parent] + 1 + given[parent];
          given[parent] += self->sizes[id];
        }

      self->stacks[self->numbers[id]] = id;
    }
}

/* Segments */

static const HectoProfileLane *
get_lane (const HectoStackIndex *self, guint lane)
{
  return &g_array_index (self->profile->lanes, HectoProfileLane, lane);
}

static void
clear_segment (gpointer segment)
{
  g_free (((Segment *) segment)->stacks);
  hecto_wavelet_free (((Segment *) segment)->ranks);
}

static void
unref_segment (gpointer segment)
{
  g_atomic_rc_box_release_full (segment, clear_segment);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return HECTO_COMPARE (*(const guint32 *) a, *(const guint32 *) b);
}

/* @ranks has an item for each stack, which is 0 before and afterwards. */
static Segment *
make_segment (const HectoStackIndex *self, const HectoSeries *all, gsize first, gsize count,
              guint32 *ranks)
{
  const HectoProfileSample *samples = &hecto_series_index (all, HectoProfileSample, first);
  Segment *segment = g_atomic_rc_box_new (Segment);
  g_autofree guint32 *values = g_new (guint32, count);
  guint32 n_stacks = 0;

  for (gsize i = 0; i < count; i++)
    if (ranks[samples[i].stack] == 0)
      {
        ranks[samples[i].stack] = 1;
        values[n_stacks++] = self->numbers[samples[i].stack];
      }

  qsort (values, n_stacks, sizeof *values, compare_numbers);
  *segment =
      (Segment){ first, count, samples[count - 1].time, g_new (HectoStackId, n_stacks), n_stacks };
  for (guint32 rank = 0; rank < n_stacks; rank++)
    ranks[segment->stacks[rank] = self->stacks[values[rank]]] = rank;

  for (gsize i = 0; i < count; i++)
    values[i] = ranks[samples[i].stack];
  for (guint32 rank = 0; rank < n_stacks; rank++)
    ranks[segment->stacks[rank]] = 0;

  segment->ranks = hecto_wavelet_new (values, count, n_stacks);
  return segment;
}

/* @earlier is NULL, or the segments that the lane had before. */
static GPtrArray *
index_lane (const HectoStackIndex *self, const HectoSeries *samples, const GPtrArray *earlier,
            HectoTime unchanged_before, guint32 *ranks)
{
  GPtrArray *segments = g_ptr_array_new_with_free_func (unref_segment);

  for (gsize first = 0, count; first < samples->length; first += count)
    {
      Segment *old =
          earlier != NULL && segments->len < earlier->len ? earlier->pdata[segments->len] : NULL;

      count = samples->length - first;
      if (count > MIN_SEGMENT_SIZE)
        count = (gsize) 1 << (g_bit_storage (count) - 1);

      g_ptr_array_add (segments, old != NULL && old->first == first && old->count == count
                                         && old->last_time < unchanged_before
                                     ? g_atomic_rc_box_acquire (old)
                                     : make_segment (self, samples, first, count, ranks));
    }

  return segments;
}

/* Whether the stacks of @earlier have kept their ids and their order. */
static gboolean
continues (const HectoStackIndex *self, const HectoStackIndex *earlier)
{
  if (earlier == NULL || earlier->profile->lineage != self->profile->lineage)
    return FALSE;

  for (guint32 number = earlier->runtime; number < earlier->sizes[HECTO_ROOT_STACK]; number++)
    if (self->numbers[earlier->stacks[number]] < self->runtime)
      return FALSE;

  return TRUE;
}

/* The lanes of threads change places as they grow. Those of capabilities have no thread. */
static guint
get_lane_key (const HectoStackIndex *self, guint lane)
{
  return self->profile->frames != NULL ? get_lane (self, lane)->thread : lane;
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  const HectoProfile *profile =
      hecto_profile_get (job->trace, job->progress, job->cancellable, error);
  const HectoStackIndex *earlier = job->earlier;

  if (profile == NULL)
    return NULL;

  HectoStackIndex *self = g_new0 (HectoStackIndex, 1);
  g_autofree guint32 *ranks = g_new0 (guint32, profile->tree.stacks.length);
  g_autoptr (GHashTable) old_lanes = g_hash_table_new (NULL, NULL);

  gboolean has_same_stacks = earlier != NULL && earlier->profile->lineage == profile->lineage
                             && earlier->profile->tree.stacks.length == profile->tree.stacks.length;

  if (has_same_stacks)
    *self = *earlier;
  self->profile = profile;
  self->lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  if (has_same_stacks)
    g_bytes_ref (self->numbering);
  else
    number_stacks (self);

  if (continues (self, earlier))
    for (guint lane = 0; lane < earlier->lanes->len; lane++)
      g_hash_table_insert (old_lanes, GUINT_TO_POINTER (get_lane_key (earlier, lane)),
                           earlier->lanes->pdata[lane]);

  for (guint lane = 0; lane < hecto_profile_get_n_lanes (profile); lane++)
    {
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        {
          index_free (self);
          return NULL;
        }

      g_ptr_array_add (
          self->lanes,
          index_lane (self, &get_lane (self, lane)->samples,
                      g_hash_table_lookup (old_lanes, GUINT_TO_POINTER (get_lane_key (self, lane))),
                      job->unchanged_before, ranks));
    }

  return self;
}

static const HectoDerivation derivation = { compute, index_free };

const HectoStackIndex *
hecto_stack_index_get (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  return hecto_derived_get (&derivation, trace, progress, cancellable, error);
}

const HectoStackIndex *
hecto_stack_index_peek (HectoTrace *trace)
{
  return hecto_derived_peek (&derivation, trace);
}

/* Queries */

/* Returns how many of the segment's stacks have a number below @number. */
static guint32
find_rank (const HectoStackIndex *self, const Segment *segment, guint32 number)
{
  guint32 rank = 0;

  for (guint32 count = segment->n_stacks; count > 0; count /= 2)
    if (self->numbers[segment->stacks[rank + count / 2]] < number)
      rank += count-- / 2 + 1;

  return rank;
}

/* Counts the samples from @first to just before @end whose stacks have a number below @number. */
static gsize
count_below (const HectoStackIndex *self, const GPtrArray *segments, gsize first, gsize end,
             guint32 number)
{
  gsize count = 0;

  for (guint i = 0; i < segments->len; i++)
    {
      const Segment *segment = segments->pdata[i];
      gsize from = MAX (first, segment->first);
      gsize to = MIN (end, segment->first + segment->count);

      if (from < to)
        count += hecto_wavelet_count_below (segment->ranks, from - segment->first,
                                            to - segment->first, find_rank (self, segment, number));
    }

  return count;
}

/* Finds the median of samples that lie in several segments, by bisecting the numbers. */
static HectoStackId
find_typical_across (const HectoStackIndex *self, const GPtrArray *segments, gsize first, gsize end,
                     gboolean hides_runtime)
{
  gsize nth =
      (hides_runtime ? count_below (self, segments, first, end, self->runtime) : end - first) / 2;
  guint32 number = 0;

  for (guint32 count = self->sizes[HECTO_ROOT_STACK]; count > 1; count -= count / 2)
    if (count_below (self, segments, first, end, number + count / 2) <= nth)
      number += count / 2;

  return self->stacks[number];
}

/* Fills the columns that lie wholly in @segment. Column i has the samples from edges[i] on. */
static void
find_typical_within (const HectoStackIndex *self, const Segment *segment, const gsize *edges,
                     gsize n_columns, gboolean hides_runtime, HectoStackId *stacks)
{
  g_autofree HectoWaveletQuery *queries = g_new (HectoWaveletQuery, n_columns);
  guint32 runtime = find_rank (self, segment, self->runtime);
  gsize n_queries = 0;

  for (gsize i = 0; i < n_columns; i++)
    if (edges[i] < edges[i + 1])
      {
        gsize first = edges[i] - segment->first;
        gsize count = edges[i + 1] - edges[i];
        gsize n_counted = hides_runtime ? hecto_wavelet_count_below (segment->ranks, first,
                                                                     first + count, runtime)
                                        : count;

        queries[n_queries++] = (HectoWaveletQuery){ first, count, n_counted / 2 };
      }

  hecto_wavelet_select (segment->ranks, queries, n_queries);
  for (gsize i = n_columns; i-- > 0;)
    if (edges[i] < edges[i + 1])
      stacks[i] = segment->stacks[queries[--n_queries].value];
}

void
hecto_stack_index_find_typical (const HectoStackIndex *self, guint lane, const HectoTime *edges,
                                gsize n_columns, HectoProfileFlags flags, HectoStackId *stacks)
{
  gboolean hides_runtime = (flags & HECTO_PROFILE_HIDE_RUNTIME) != 0;

  for (gsize i = 0; i < n_columns; i++)
    stacks[i] = HECTO_NO_STACK;
  if (lane >= self->lanes->len)
    return;

  const HectoSeries *samples = &get_lane (self, lane)->samples;
  const GPtrArray *segments = self->lanes->pdata[lane];
  g_autofree gsize *ranks = g_new (gsize, n_columns + 1);
  gsize column = 0;

  hecto_series_rank_all (samples, edges, n_columns + 1, hecto_series_rank (samples, edges[0]),
                         ranks);
  for (guint i = 0; i < segments->len; i++)
    {
      const Segment *segment = segments->pdata[i];
      gsize end = segment->first + segment->count;
      gsize first = column;

      while (column < n_columns && ranks[column + 1] <= end)
        column++;
      if (column > first)
        find_typical_within (self, segment, ranks + first, column - first, hides_runtime,
                             stacks + first);

      if (column < n_columns && ranks[column] < end)
        {
          stacks[column] =
              find_typical_across (self, segments, ranks[column], ranks[column + 1], hides_runtime);
          column++;
        }
    }
}

gsize
hecto_stack_index_count (const HectoStackIndex *self, guint lane, HectoRange range,
                         HectoStackId stack)
{
  guint32 number = self->numbers[stack];

  if (lane >= self->lanes->len || range.from >= range.to)
    return 0;

  const GPtrArray *segments = self->lanes->pdata[lane];
  gsize first = hecto_series_rank (&get_lane (self, lane)->samples, range.from);
  gsize end = hecto_series_rank_from (&get_lane (self, lane)->samples, range.to, first);

  return count_below (self, segments, first, end, number + self->sizes[stack])
         - count_below (self, segments, first, end, number);
}
