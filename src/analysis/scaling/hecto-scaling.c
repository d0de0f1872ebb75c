/* Divides a range into phases, has its task graph built, and replays that on all cores. */

#include "analysis/scaling/hecto-scaling.h"

#include "analysis/scaling/hecto-replay.h"
#include "analysis/summary/hecto-summary.h"
#include "base/hecto-parallel.h"
#include "model/events/hecto-event-cursor.h"
#include "model/series/hecto-time-set.h"

#define MOST_CORES 64

typedef struct
{
  HectoTrace *trace;
  GArray *rows;        /* of HectoScaling */
  HectoTime known_end; /* where the log first lacks events */
  HectoSeries pauses;  /* a time set */
  HectoProgress *progress;
  GCancellable *cancellable;
} Measurement;

static HectoScaling *
row_at (const Measurement *self, guint index)
{
  return &g_array_index (self->rows, HectoScaling, index);
}

/* Rows */

static HectoTime
find_known_end (HectoTrace *trace, HectoRange range)
{
  HectoTime end = range.to;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      gsize n_gaps;
      const HectoRange *gaps = hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);

      for (gsize i = 0; i < n_gaps; i++)
        if (gaps[i].to > range.from)
          end = MIN (end, MAX (gaps[i].from, range.from));
    }

  return end;
}

static HectoRange
get_known_part (const Measurement *self, HectoRange range)
{
  return (HectoRange){ MIN (range.from, self->known_end), MIN (range.to, self->known_end) };
}

static void
add_row (Measurement *self, const char *marker, HectoRange range)
{
  HectoRange known = get_known_part (self, range);
  guint n_caps = hecto_trace_get_n_caps (self->trace);
  HectoScaling row = { marker, range, .pauses = hecto_time_set_get_overlap (&self->pauses, known),
                       .unknown = hecto_range_length (range) - hecto_range_length (known) };

  for (guint cap = 0; cap < n_caps; cap++)
    row.work = hecto_time_add_capped (
        row.work,
        hecto_lane_sum (hecto_trace_get_lane (self->trace, (HectoCap) cap), known).running);

  for (guint cores = 1; cores <= MAX (MOST_CORES, n_caps); cores++)
    if (cores == n_caps || (cores <= MOST_CORES && (cores & (cores - 1)) == 0))
      row.predictions[row.n_predictions++].cores = cores;

  g_array_append_val (self->rows, row);
}

static void
add_rows (Measurement *self, HectoRange range)
{
  gsize n_markers;
  const HectoMarker *markers = hecto_trace_get_markers (self->trace, range, &n_markers);

  add_row (self, NULL, range);
  for (gsize i = 0; n_markers > 0 && n_markers <= HECTO_MAX_PHASES && i <= n_markers; i++)
    {
      HectoRange phase = { i > 0 ? markers[i - 1].time : range.from,
                           i < n_markers ? markers[i].time : range.to };

      if (hecto_range_length (phase) > 0)
        add_row (self, i > 0 ? markers[i - 1].text : NULL, phase);
    }
}

/* When sparks were about */

typedef struct
{
  HectoTime time;
  guint64 created;
  guint64 remaining;
  gboolean has_seen_creation; /* since, in a log with events of single sparks */
} Sample;

typedef struct
{
  Sample *latest; /* of each capability */
  guint n_caps;
  HectoSeries ranges;
} Sparking;

static void
read_counters (const HectoEvent *event, gpointer data)
{
  Sparking *self = data;

  if (event->cap >= self->n_caps)
    return;

  Sample *before = &self->latest[event->cap];

  if (event->tag == HECTO_EVENT_SPARK_CREATE)
    {
      if (before->remaining == 0 && !before->has_seen_creation)
        before->time = event->time;
      before->has_seen_creation = TRUE;
      return;
    }

  Sample now = { event->time, hecto_event_get_number (event, "created"),
                 hecto_event_get_number (event, "remaining") };

  if (before->remaining > 0 || now.remaining > 0 || now.created != before->created)
    hecto_series_append (&self->ranges, HectoRange, (HectoRange){ before->time, now.time });
  *before = now;
}

/* Fills the time set @sparked with the times at which a pool may have held a spark. */
static gboolean
find_sparked_times (const Measurement *self, HectoSeries *sparked, GError **error)
{
  guint n_caps = hecto_trace_get_n_caps (self->trace);
  g_autofree Sample *latest = g_new0 (Sample, n_caps);
  Sparking sparking = { latest, n_caps, HECTO_SERIES_OF (HectoRange) };
  HectoEventFilter filter = { 0 };

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_SPARK_COUNTERS, HECTO_EVENT_SPARK_CREATE);

  gboolean was_read = hecto_for_each_event (self->trace, &filter, HECTO_RANGE_ALL, read_counters,
                                            &sparking, self->progress, self->cancellable, error);

  hecto_series_sort (&sparking.ranges, NULL);
  for (gsize i = 0; i < sparking.ranges.length; i++)
    hecto_time_set_add (sparked, hecto_series_index (&sparking.ranges, HectoRange, i));

  hecto_series_clear (&sparking.ranges);
  return was_read;
}

/* Returns how many sparks there were, if the log hides the work of some, and otherwise 0. It shows
 * that of a spark only if it has events of single sparks, and another thread ran this one. */
static guint64
count_sparks_if_hidden (HectoTrace *trace)
{
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, HECTO_RANGE_ALL);
  const guint64 *counts = summary->sparks.counts;

  return summary->has_sparks
                 && (hecto_trace_count_events (trace, HECTO_EVENT_SPARK_CREATE) == 0
                     || counts[HECTO_SPARK_CONVERTED] < counts[HECTO_SPARK_CREATED])
             ? MIN (counts[HECTO_SPARK_CREATED], G_MAXUINT32)
             : 0;
}

/* Replaying */

typedef struct
{
  const Measurement *measurement;
  const HectoTaskGraph *graph;
  HectoReplay *unlimited; /* of each row */
  gboolean is_unlimited;
  _Atomic guint next;
} Replays;

static void
replay (const Replays *self, guint index, guint prediction_index)
{
  HectoScaling *row = row_at (self->measurement, index);
  HectoPrediction *prediction =
      self->is_unlimited ? &row->span : &row->predictions[prediction_index];
  guint cores = self->is_unlimited ? HECTO_UNLIMITED_CORES : prediction->cores;
  HectoReplay result = self->unlimited[index];

  if (self->is_unlimited || cores < result.most_busy)
    result = hecto_task_graph_replay (
        self->graph,
        index > 0 ? &g_array_index (self->graph->phases, HectoGraphPhase, index - 1) : NULL, cores,
        self->measurement->cancellable);
  if (self->is_unlimited)
    self->unlimited[index] = result;

  /* Work that nothing waited for still takes cores. */
  prediction->elapsed =
      hecto_time_add_capped (MAX (result.elapsed, row->work / cores), row->pauses + row->unknown);
}

static gpointer
replay_some (gpointer data)
{
  Replays *self = data;
  guint per_row = self->is_unlimited ? 1 : row_at (self->measurement, 0)->n_predictions;

  for (guint i; (i = self->next++) < per_row * self->measurement->rows->len
                && !g_cancellable_is_cancelled (self->measurement->cancellable);)
    {
      replay (self, i / per_row, i % per_row);
      hecto_progress_advance (self->measurement->progress, !self->is_unlimited);
    }

  return NULL;
}

static void
replay_all (const Measurement *self, const HectoTaskGraph *graph)
{
  g_autofree HectoReplay *unlimited = g_new0 (HectoReplay, self->rows->len);
  guint64 n_replays = (guint64) self->rows->len * row_at (self, 0)->n_predictions;

  hecto_progress_start (self->progress, n_replays);
  hecto_run_in_parallel (replay_some, &(Replays){ self, graph, unlimited, TRUE }, self->rows->len);
  hecto_run_in_parallel (replay_some, &(Replays){ self, graph, unlimited, FALSE }, n_replays);
}

/* The limit of the whole is the longest of its phases. */
static void
set_limits (const Measurement *self, const GArray *phases)
{
  HectoScaling *whole = row_at (self, 0);

  whole->limit = (HectoLimit){ 0 };
  for (guint i = 0; i < phases->len; i++)
    {
      HectoLimit limit = g_array_index (phases, HectoGraphPhase, i).limit;

      if (self->rows->len > 1)
        row_at (self, i + 1)->limit = limit;
      if (limit.time > whole->limit.time)
        whole->limit = limit;
    }

  for (HectoScaling *row = whole; row < whole + self->rows->len; row++)
    if (row->pauses > row->limit.time)
      row->limit = (HectoLimit){ row->range, row->pauses, HECTO_NO_THREAD, HECTO_LIMIT_GC };
}

/* Sets the elapsed times and the limits of all rows. */
static gboolean
predict (const Measurement *self, const HectoSeries *sparked, guint64 n_sparks, GError **error)
{
  g_autoptr (GArray) phases = g_array_new (FALSE, FALSE, sizeof (HectoGraphPhase));
  HectoTaskGraph graph = { HECTO_SERIES_OF (HectoNode), phases, &self->pauses, sparked,
                           n_sparks + 1 };

  for (guint i = self->rows->len > 1; i < self->rows->len; i++)
    g_array_append_vals (phases,
                         &(HectoGraphPhase){ get_known_part (self, row_at (self, i)->range) }, 1);

  gboolean is_built =
      hecto_task_graph_build (&graph, self->trace, self->progress, self->cancellable, error);

  if (is_built)
    {
      replay_all (self, &graph);
      set_limits (self, phases);
    }

  hecto_series_clear (&graph.nodes);
  return is_built && !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

/* A greedy schedule can be worse on more cores, but a program could leave those unused. */
static void
settle (HectoScaling *row, gboolean is_upper)
{
  HectoTime best = G_MAXUINT64;

  for (guint i = 0; i <= row->n_predictions; i++)
    {
      HectoPrediction *prediction = i < row->n_predictions ? &row->predictions[i] : &row->span;

      if (is_upper)
        prediction->upper = MIN (best, prediction->elapsed);
      prediction->elapsed = best = MIN (MIN (best, prediction->elapsed), prediction->upper);
    }
}

static gboolean
measure (Measurement *self, GError **error)
{
  guint64 n_sparks = count_sparks_if_hidden (self->trace);
  HectoSeries sparked = HECTO_SERIES_OF (HectoExtent);
  gboolean is_done = predict (self, NULL, 0, error);

  for (guint i = 0; i < self->rows->len; i++)
    settle (row_at (self, i), TRUE);

  if (is_done && n_sparks > 0)
    is_done =
        find_sparked_times (self, &sparked, error) && predict (self, &sparked, n_sparks, error);

  for (guint i = 0; i < self->rows->len; i++)
    settle (row_at (self, i), FALSE);

  hecto_series_clear (&sparked);
  return is_done;
}

GArray *
hecto_scaling_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (HectoScaling));
  HectoRange within = hecto_range_intersect (range, hecto_trace_get_event_span (trace));
  Measurement self = {
    trace,    rows,       find_known_end (trace, within), HECTO_SERIES_OF (HectoExtent),
    progress, cancellable
  };
  gsize n_collections;
  const HectoCollection *collections =
      hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_collections);

  for (gsize i = 0; i < n_collections; i++)
    hecto_time_set_add (&self.pauses, collections[i].pause);
  add_rows (&self, within);

  gboolean is_done = measure (&self, error);

  hecto_series_clear (&self.pauses);
  return is_done ? g_steal_pointer (&rows) : NULL;
}

HectoPrediction
hecto_scaling_get_prediction (const HectoScaling *self, guint cores)
{
  guint index = 0;

  while (index + 1 < self->n_predictions && self->predictions[index + 1].cores <= cores)
    index++;

  return self->predictions[index];
}
