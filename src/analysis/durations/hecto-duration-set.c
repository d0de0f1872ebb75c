/* Gives sparks, GC pauses, runs and intervals one interface, so that a histogram can count any
 * of them. Each kind of duration is one row of the table below. */

#include "config.h"

#include "analysis/durations/hecto-duration-set.h"

#include <glib/gi18n.h>

#include "analysis/durations/hecto-spark-durations.h"
#include "base/containers/hecto-series.h"

#define BATCH_SIZE 512

typedef struct
{
  HectoDurationSetFunc func;
  gpointer user_data;
  gsize length;
  HectoDurationItem members[BATCH_SIZE];
} Batch;

static inline gboolean
add (Batch *batch, HectoRange range, HectoThreadId thread, HectoCap cap)
{
  batch->members[batch->length++] =
      (HectoDurationItem){ range, hecto_range_length (range), thread, cap };
  if (batch->length < BATCH_SIZE)
    return TRUE;

  batch->length = 0;
  return batch->func (batch->members, BATCH_SIZE, batch->user_data);
}

static guint64
count_derived (const HectoDurationSet *self, HectoRange range)
{
  gsize count;

  hecto_series_slice (self->derived, range.from, range.to, &count);
  return count;
}

static void
walk_derived (const HectoDurationSet *self, HectoRange range, Batch *batch)
{
  gsize count;
  const HectoDurationItem *members =
      hecto_series_slice (self->derived, range.from, range.to, &count);

  for (gsize i = 0; i < count; i += BATCH_SIZE)
    {
      if (!batch->func (members + i, MIN (BATCH_SIZE, count - i), batch->user_data))
        return;
    }
}

static gboolean
records_pauses (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_GC_STATS) > 0;
}

static guint64
count_pauses (const HectoDurationSet *self, HectoRange range)
{
  gsize count;

  hecto_trace_get_collections (self->trace, range, &count);
  return count;
}

static void
walk_pauses (const HectoDurationSet *self, HectoRange range, Batch *batch)
{
  gsize count;
  const HectoCollection *collections = hecto_trace_get_collections (self->trace, range, &count);

  for (gsize i = 0; i < count; i++)
    {
      if (!add (batch, collections[i].pause, HECTO_NO_THREAD, collections[i].leader))
        return;
    }
}

static gboolean
records_runs (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) > 0;
}

static guint64
estimate_runs (const HectoDurationSet *self, HectoRange range)
{
  guint64 n_spans = 0;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    n_spans +=
        hecto_lane_estimate_spans (hecto_trace_get_lane (self->trace, (HectoCap) cap), range);

  return n_spans / 2;
}

static void
walk_runs (const HectoDurationSet *self, HectoRange range, Batch *batch)
{
  HectoTime slice_start = hecto_trace_get_slice_start (self->trace);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    {
      HectoSpanIter iter;
      HectoSpan span;

      hecto_span_iter_init (&iter, hecto_trace_get_lane (self->trace, (HectoCap) cap), range.from);
      while (hecto_span_iter_next (&iter, &span) && span.range.from < range.to)
        {
          if (span.phase == HECTO_PHASE_RUNNING && span.range.from >= range.from
              && span.range.from != slice_start
              && !add (batch, span.range, span.thread, (HectoCap) cap))
            return;
        }
    }
}

static HectoLabelId
get_first_label (const HectoDurationSet *self)
{
  return self->label != HECTO_NO_LABEL ? self->label : 0;
}

static HectoLabelId
get_end_label (const HectoDurationSet *self)
{
  return self->label != HECTO_NO_LABEL ? self->label + 1
                                       : hecto_intervals_get_n_labels (self->derived);
}

static guint64
count_intervals (const HectoDurationSet *self, HectoRange range)
{
  guint64 count = 0;

  for (HectoLabelId label = get_first_label (self); label < get_end_label (self); label++)
    count += hecto_intervals_rank (self->derived, label, range.to)
             - hecto_intervals_rank (self->derived, label, range.from);

  return count;
}

static void
walk_intervals (const HectoDurationSet *self, HectoRange range, Batch *batch)
{
  HectoInterval instances[BATCH_SIZE];

  for (HectoLabelId label = get_first_label (self); label < get_end_label (self); label++)
    {
      guint64 next = hecto_intervals_rank (self->derived, label, range.from);
      guint64 end = hecto_intervals_rank (self->derived, label, range.to);

      for (; next < end; next += BATCH_SIZE)
        {
          gsize count = hecto_intervals_get_instances (self->derived, label, next, instances,
                                                       MIN (BATCH_SIZE, end - next));

          for (gsize i = 0; i < count; i++)
            if (!add (batch, instances[i].range, instances[i].thread, HECTO_NO_CAP))
              return;
        }
    }
}

static const struct
{
  const char *name;
  gboolean (*is_recorded) (HectoTrace *trace);
  guint64 (*estimate) (const HectoDurationSet *self, HectoRange range);
  void (*walk) (const HectoDurationSet *self, HectoRange range, Batch *batch);
  const HectoDerivation *derivation; /* or NULL */
} kinds[HECTO_N_DURATION_KINDS] = {
  [HECTO_DURATIONS_SPARKS] = { "sparks", hecto_spark_durations_are_recorded, count_derived,
                               walk_derived, &hecto_spark_durations },
  [HECTO_DURATIONS_GC] = { "gc", records_pauses, count_pauses, walk_pauses },
  [HECTO_DURATIONS_RUNS] = { "runs", records_runs, estimate_runs, walk_runs },
  [HECTO_DURATIONS_INTERVALS] = { "intervals", hecto_intervals_may_be_recorded, count_intervals,
                                  walk_intervals },
};

const char *
hecto_duration_kind_get_name (HectoDurationKind kind)
{
  return kinds[kind].name;
}

gboolean
hecto_duration_kind_from_name (const char *name, HectoDurationKind *kind)
{
  for (guint i = 0; i < HECTO_N_DURATION_KINDS; i++)
    if (g_strcmp0 (name, kinds[i].name) == 0)
      {
        *kind = i;
        return TRUE;
      }

  return FALSE;
}

gboolean
hecto_duration_kind_is_recorded (HectoDurationKind kind, HectoTrace *trace)
{
  return kinds[kind].is_recorded (trace);
}

static gboolean
choose_label (HectoDurationSet *self, const char *label, GError **error)
{
  if (label == NULL || label[0] == '\0')
    return TRUE;

  self->label = hecto_intervals_find_label (self->derived, label);
  if (self->label == HECTO_NO_LABEL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("No interval has the label “%s”."),
                 label);

  return self->label != HECTO_NO_LABEL;
}

gboolean
hecto_duration_set_init (HectoDurationSet *self, HectoTrace *trace, HectoDurationSource source,
                         HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  const HectoDerivation *derivation = kinds[source.kind].derivation;

  *self = (HectoDurationSet){ trace, source.kind, .label = HECTO_NO_LABEL };
  if (source.kind == HECTO_DURATIONS_INTERVALS)
    {
      self->derived = hecto_intervals_get (trace, source.prefixes, progress, cancellable, error);
      return self->derived != NULL && choose_label (self, source.label, error);
    }

  if (derivation == NULL)
    return TRUE;

  self->derived = hecto_derived_get (derivation, trace, progress, cancellable, error);
  return self->derived != NULL;
}

const char *
hecto_duration_set_get_label (const HectoDurationSet *self)
{
  return self->label != HECTO_NO_LABEL ? hecto_intervals_get_label (self->derived, self->label)
                                       : NULL;
}

guint64
hecto_duration_set_estimate (const HectoDurationSet *self, HectoRange range)
{
  return kinds[self->kind].estimate (self, range);
}

void
hecto_duration_set_walk (const HectoDurationSet *self, HectoRange range, HectoDurationSetFunc func,
                         gpointer user_data)
{
  Batch batch = { func, user_data };

  kinds[self->kind].walk (self, range, &batch);
  if (batch.length > 0)
    func (batch.members, batch.length, user_data);
}
