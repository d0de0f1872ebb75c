/* Answers for the extremes, mean and growth of a sampled quantity in any range. Over the samples
 * stands a tree in which a node holds the extremes and the area of the 16 nodes below it. Only
 * full nodes are stored, so the tree grows by appending, and any range of samples is covered by
 * at most 30 nodes of each level. */

#include "model/series/hecto-gauge-private.h"

#define FAN_OUT 16
#define BATCH_SIZE 256 /* of edges that are searched for together */

typedef struct
{
  guint64 min;
  guint64 max;
  double area; /* value times nanoseconds */
} Node;

#define EMPTY_NODE ((Node){ .min = G_MAXUINT64 })

void
hecto_gauge_init (HectoGauge *self)
{
  *self = (HectoGauge){ .samples = HECTO_LARGE_SERIES_OF (HectoSample) };
  for (guint level = 0; level < HECTO_GAUGE_HEIGHT; level++)
    self->levels[level] = HECTO_LARGE_SERIES_OF (Node);
}

void
hecto_gauge_clear (HectoGauge *self)
{
  hecto_series_clear (&self->samples);
  for (guint level = 0; level < HECTO_GAUGE_HEIGHT; level++)
    hecto_series_clear (&self->levels[level]);
}

static HectoSample
get_sample (const HectoGauge *self, gsize index)
{
  return hecto_series_index (&self->samples, HectoSample, index);
}

void
hecto_gauge_add (HectoGauge *self, HectoSample sample)
{
  hecto_series_append (&self->samples, HectoSample, sample);
}

void
hecto_gauge_set_last (HectoGauge *self, HectoSample sample)
{
  gsize length = self->samples.length;

  if (length > 0 && get_sample (self, length - 1).time == sample.time)
    hecto_series_truncate (&self->samples, length - 1);
  hecto_gauge_add (self, sample);
}

void
hecto_gauge_add_change (HectoGauge *self, HectoSample sample)
{
  if (self->samples.length > 0)
    {
      HectoSample last = get_sample (self, self->samples.length - 1);

      if (sample.value == last.value)
        {
          self->repeated_until = sample.time;
          return;
        }

      if (self->repeated_until > last.time)
        hecto_gauge_add (self, (HectoSample){ self->repeated_until, last.value });
    }

  self->repeated_until = 0;
  hecto_gauge_add (self, sample);
}

static Node
make_step (guint64 value, HectoTime length)
{
  return (Node){ value, value, (double) value * (double) length };
}

static void
merge (Node *into, Node node)
{
  *into = (Node){ MIN (into->min, node.min), MAX (into->max, node.max), into->area + node.area };
}

/* Height 0 has a node for the step from each sample to the next. */
static Node
get_node (const HectoGauge *self, guint height, gsize index)
{
  if (height > 0)
    return hecto_series_index (&self->levels[height - 1], Node, index);

  return make_step (get_sample (self, index).value,
                    get_sample (self, index + 1).time - get_sample (self, index).time);
}

static void
update_tree (HectoGauge *self)
{
  gsize n_unmoved = hecto_series_sort (&self->samples, NULL);
  gsize n_valid = MAX (n_unmoved, 1) - 1;
  gsize n_below = MAX (self->samples.length, 1) - 1;

  for (guint height = 0; height < HECTO_GAUGE_HEIGHT; height++)
    {
      HectoSeries *level = &self->levels[height];

      n_valid /= FAN_OUT;
      hecto_series_truncate (level, n_valid);

      while (level->length < n_below / FAN_OUT)
        {
          Node node = EMPTY_NODE;

          for (gsize i = 0; i < FAN_OUT; i++)
            merge (&node, get_node (self, height, level->length * FAN_OUT + i));
          hecto_series_append (level, Node, node);
        }

      n_below = level->length;
    }
}

HectoGauge
hecto_gauge_snapshot (HectoGauge *self)
{
  HectoGauge snapshot = { 0 };

  update_tree (self);

  snapshot.samples = hecto_series_snapshot (&self->samples);
  for (guint level = 0; level < HECTO_GAUGE_HEIGHT; level++)
    snapshot.levels[level] = hecto_series_snapshot (&self->levels[level]);

  return snapshot;
}

HectoGauge
hecto_gauge_continue (const HectoGauge *finished, HectoTime time)
{
  HectoGauge self = { hecto_series_continue (&finished->samples) };

  hecto_series_truncate (&self.samples, hecto_series_rank (&self.samples, time));
  for (guint level = 0; level < HECTO_GAUGE_HEIGHT; level++)
    self.levels[level] = hecto_series_continue (&finished->levels[level]);

  return self;
}

void
hecto_gauge_count_from_first_sample (HectoGauge *self)
{
  if (self->samples.length > 0)
    self->initial_value = get_sample (self, 0).value;
}

/* Combines the steps from sample @first to sample @last. */
static Node
sum_steps (const HectoGauge *self, gsize first, gsize last)
{
  Node sum = EMPTY_NODE;

  for (guint height = 0; first < last; height++)
    {
      while (first < last && (first % FAN_OUT != 0 || height == HECTO_GAUGE_HEIGHT))
        merge (&sum, get_node (self, height, first++));
      while (first < last && last % FAN_OUT != 0)
        merge (&sum, get_node (self, height, --last));

      first /= FAN_OUT;
      last /= FAN_OUT;
    }

  return sum;
}

/* The value once @n_samples have been taken. */
static guint64
get_value_after (const HectoGauge *self, gsize n_samples)
{
  return n_samples > 0 ? get_sample (self, n_samples - 1).value : self->initial_value;
}

const HectoSample *
hecto_gauge_get_samples (const HectoGauge *self, HectoRange range, gsize *n_samples)
{
  return hecto_series_slice (&self->samples, range.from, range.to, n_samples);
}

gboolean
hecto_gauge_is_empty (const HectoGauge *self)
{
  return self->samples.length == 0;
}

guint64
hecto_gauge_get_before (const HectoGauge *self, HectoTime time)
{
  return get_value_after (self, hecto_series_rank (&self->samples, time));
}

/* How many samples lie before each edge. */
static gsize *
rank_edges (const HectoGauge *self, const HectoTime *edges, gsize n_columns)
{
  gsize *ranks = g_new (gsize, n_columns + 1);

  ranks[0] = hecto_series_rank (&self->samples, edges[0]);
  for (gsize i = 0; i < n_columns; i += BATCH_SIZE)
    hecto_series_rank_all (&self->samples, edges + i + 1, MIN (BATCH_SIZE, n_columns - i), ranks[i],
                           ranks + i + 1);

  return ranks;
}

static guint64
find_peak (const HectoGauge *self, gsize first, gsize end)
{
  guint64 before_last;

  if (first == end)
    return 0;

  before_last = sum_steps (self, first, end - 1).max;
  return MAX (before_last, get_value_after (self, end));
}

guint64
hecto_gauge_get_peak (const HectoGauge *self, HectoRange range)
{
  gsize first = hecto_series_rank (&self->samples, range.from);

  return find_peak (self, first, hecto_series_rank_from (&self->samples, range.to, first));
}

void
hecto_gauge_summarize_peaks (const HectoGauge *self, const HectoTime *edges, gsize n_columns,
                             guint64 *columns)
{
  g_autofree gsize *ranks = rank_edges (self, edges, n_columns);

  for (gsize i = 0; i < n_columns; i++)
    columns[i] = find_peak (self, ranks[i], ranks[i + 1]);
}

/* The samples from @first to @end are those in @range. */
static HectoLevel
summarize_column (const HectoGauge *self, HectoRange range, gsize first, gsize end)
{
  guint64 entering = get_value_after (self, first);
  Node sum;

  if (first == end)
    return (HectoLevel){ entering, entering, (double) entering };

  sum = sum_steps (self, first, end - 1);
  merge (&sum, make_step (get_value_after (self, end), range.to - get_sample (self, end - 1).time));
  if (get_sample (self, first).time > range.from)
    merge (&sum, make_step (entering, get_sample (self, first).time - range.from));

  return (HectoLevel){ sum.min, sum.max, sum.area / (double) hecto_range_length (range) };
}

void
hecto_gauge_summarize (const HectoGauge *self, const HectoTime *edges, gsize n_columns,
                       HectoLevel *columns)
{
  g_autofree gsize *ranks = rank_edges (self, edges, n_columns);

  for (gsize i = 0; i < n_columns; i++)
    columns[i] =
        summarize_column (self, (HectoRange){ edges[i], edges[i + 1] }, ranks[i], ranks[i + 1]);
}

/* A running total at some time, in two parts so that a large total costs no precision. */
typedef struct
{
  guint64 sampled;
  double since;
} Total;

static Total
interpolate (const HectoGauge *self, HectoTime time, gsize n_before)
{
  HectoSample before;
  HectoSample after;

  if (n_before == 0 || n_before == self->samples.length)
    return (Total){ get_value_after (self, MIN (MAX (n_before, 1), self->samples.length)) };

  before = get_sample (self, n_before - 1);
  after = get_sample (self, n_before);
  if (after.value < before.value)
    return (Total){ before.value };

  return (Total){ before.value, (double) (after.value - before.value)
                                    * (double) (time - before.time)
                                    / (double) (after.time - before.time) };
}

void
hecto_gauge_summarize_growth (const HectoGauge *self, const HectoTime *edges, gsize n_columns,
                              double *columns)
{
  g_autofree gsize *ranks = rank_edges (self, edges, n_columns);
  Total start = interpolate (self, edges[0], ranks[0]);

  for (gsize i = 0; i < n_columns; i++)
    {
      Total end = interpolate (self, edges[i + 1], ranks[i + 1]);

      columns[i] = end.sampled < start.sampled
                       ? 0
                       : MAX (0, (double) (end.sampled - start.sampled) + end.since - start.since);
      start = end;
    }
}

guint64
hecto_gauge_get_growth (const HectoGauge *self, HectoRange range)
{
  guint64 start = hecto_gauge_get_before (self, range.from);
  guint64 end = hecto_gauge_get_before (self, range.to);

  return end > start ? end - start : 0;
}
