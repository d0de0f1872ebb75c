/* Divides a range into phases, has its task graph built, and replays that on all cores. */

#include "analysis/scaling/hecto-scaling.h"

#include "analysis/hecto-derived.h"
#include "analysis/scaling/hecto-replay.h"
#include "analysis/summary/hecto-summary.h"
#include "base/hecto-parallel.h"
#include "model/events/hecto-event-cursor.h"
#include "model/series/hecto-time-set.h"

#define MOST_CORES 64

/* Each replay of a graph with this many nodes takes noticeable time. So once some number of cores
 * comes within a hundredth of the span, its time stands for all greater numbers. */
#define LARGE_GRAPH 1000000
#define NEGLIGIBLE_GAIN 100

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

/* The replays of one row, which has a step for each prediction. */
typedef struct
{
  HectoReplayPlan *plan;
  HectoTime span;
  HectoReplay results[HECTO_MAX_PREDICTIONS];
  _Atomic guint done; /* a bit for each step that has a result */
} RowReplays;

typedef struct
{
  const Measurement *measurement;
  const HectoTaskGraph *graph;
  RowReplays *rows;
  _Atomic guint next_plan;
  _Atomic guint next_step;
} Replays;

static gpointer
plan_some (gpointer data)
{
  Replays *self = data;

  for (guint i; (i = self->next_plan++) < self->measurement->rows->len;)
    {
      const HectoGraphPhase *phase =
          i > 0 ? &g_array_index (self->graph->phases, HectoGraphPhase, i - 1) : NULL;

      self->rows[i].plan = hecto_replay_plan_new (self->graph, phase);
      self->rows[i].span = phase != NULL ? phase->span : self->graph->span;
    }

  return NULL;
}

/* Returns the first finished step whose result also serves for @step, or else @step. The answer is
 * final once all earlier steps have ended, so results do not depend on which core was quicker. */
static guint
find_substitute (const Replays *self, guint index, guint step)
{
  const RowReplays *replays = &self->rows[index];
  HectoTime near_span = replays->span + replays->span / NEGLIGIBLE_GAIN;
  guint done = replays->done;

  for (guint fewer = 0; fewer < step; fewer++)
    if ((done >> fewer & 1)
        && (!replays->results[fewer].ran_short
            || (self->graph->nodes.length >= LARGE_GRAPH
                && replays->results[fewer].elapsed <= near_span)))
      return fewer;

  return step;
}

typedef struct
{
  const Replays *replays;
  guint row;
  guint step;
} Step;

/* A replay may begin before one on fewer cores has ended, whose result then makes it needless. */
static gboolean
is_wanted (gconstpointer data)
{
  const Step *self = data;

  return !g_cancellable_is_cancelled (self->replays->measurement->cancellable)
         && find_substitute (self->replays, self->row, self->step) == self->step;
}

static gpointer
replay_some (gpointer data)
{
  Replays *self = data;
  const HectoScaling *whole = row_at (self->measurement, 0);
  guint n_rows = self->measurement->rows->len;

  for (guint i; (i = self->next_step++) < whole->n_predictions * n_rows
                && !g_cancellable_is_cancelled (self->measurement->cancellable);)
    {
      Step step = { self, i % n_rows, i / n_rows };
      RowReplays *replays = &self->rows[step.row];

      if (is_wanted (&step))
        replays->results[step.step] = hecto_replay_plan_run (
            replays->plan, whole->predictions[step.step].cores, is_wanted, &step);
      if (is_wanted (&step))
        replays->done |= 1U << step.step;
      hecto_progress_advance (self->measurement->progress, 1);
    }

  return NULL;
}

static void
set_predictions (const Replays *self, guint index)
{
  HectoScaling *row = row_at (self->measurement, index);
  HectoTime kept = row->pauses + row->unknown;

  row->span.elapsed = hecto_time_add_capped (self->rows[index].span, kept);
  for (guint step = 0; step < row->n_predictions; step++)
    {
      HectoPrediction *prediction = &row->predictions[step];
      HectoTime replayed = self->rows[index].results[find_substitute (self, index, step)].elapsed;

      /* Work that nothing waited for still takes cores. */
      prediction->elapsed =
          hecto_time_add_capped (MAX (replayed, row->work / prediction->cores), kept);
    }
}

static void
replay_all (const Measurement *self, const HectoTaskGraph *graph)
{
  g_autofree RowReplays *rows = g_new0 (RowReplays, self->rows->len);
  guint64 n_steps = (guint64) self->rows->len * row_at (self, 0)->n_predictions;
  Replays replays = { self, graph, rows };

  hecto_progress_start (self->progress, n_steps);
  hecto_run_in_parallel (plan_some, &replays, self->rows->len);
  hecto_run_in_parallel (replay_some, &replays, n_steps);
  for (guint i = 0; i < self->rows->len; i++)
    {
      set_predictions (&replays, i);
      hecto_replay_plan_free (rows[i].plan);
    }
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
  HectoTaskGraph graph = { HECTO_LARGE_SERIES_OF (HectoNode), phases, &self->pauses, sparked,
                           (guint32) MIN (n_sparks + 1, G_MAXUINT16) };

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

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (HectoScaling));
  HectoTrace *trace = job->trace;
  HectoRange within = hecto_derived_job_get_range (job);
  Measurement self = { trace,
                       rows,
                       find_known_end (trace, within),
                       HECTO_SERIES_OF (HectoExtent),
                       job->progress,
                       job->cancellable };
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

GArray *
hecto_scaling_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                       GCancellable *cancellable, GError **error)
{
  static const HectoDerivation derivation = { compute, (GDestroyNotify) g_array_unref };
  HectoRange within = hecto_range_intersect (range, hecto_trace_get_event_span (trace));
  g_autofree char *variant = hecto_derived_range_to_variant (within);
  const GArray *rows =
      hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error);

  return rows != NULL ? g_array_copy ((GArray *) rows) : NULL;
}

HectoPrediction
hecto_scaling_get_prediction (const HectoScaling *self, guint cores)
{
  guint index = 0;

  while (index + 1 < self->n_predictions && self->predictions[index + 1].cores <= cores)
    index++;

  return self->predictions[index];
}
