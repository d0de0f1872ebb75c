/* A kind of duration is one row of the table at the end. */

#include "analysis/hecto-members.h"

#include "analysis/hecto-spark-durations.h"
#include "model/hecto-series.h"

#define BATCH_SIZE 512

typedef struct
{
  HectoMembersFunc func;
  gpointer user_data;
  gsize length;
  HectoMember members[BATCH_SIZE];
} Batch;

static inline gboolean
add (Batch *batch, HectoRange range, HectoThreadId thread, HectoCap cap)
{
  batch->members[batch->length++] = (HectoMember){ range, hecto_range_length (range), thread, cap };
  if (batch->length < BATCH_SIZE)
    return TRUE;

  batch->length = 0;
  return batch->func (batch->members, BATCH_SIZE, batch->user_data);
}

static guint64
count_derived (const HectoMembers *self, HectoRange range)
{
  gsize count;

  hecto_series_slice (self->derived, range.from, range.to, &count);
  return count;
}

static void
walk_derived (const HectoMembers *self, HectoRange range, Batch *batch)
{
  gsize count;
  const HectoMember *members = hecto_series_slice (self->derived, range.from, range.to, &count);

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
count_pauses (const HectoMembers *self, HectoRange range)
{
  gsize count;

  hecto_trace_get_collections (self->trace, range, &count);
  return count;
}

static void
walk_pauses (const HectoMembers *self, HectoRange range, Batch *batch)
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
estimate_runs (const HectoMembers *self, HectoRange range)
{
  guint64 n_spans = 0;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    n_spans +=
        hecto_lane_estimate_spans (hecto_trace_get_lane (self->trace, (HectoCap) cap), range);

  return n_spans / 2;
}

static void
walk_runs (const HectoMembers *self, HectoRange range, Batch *batch)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (self->trace); cap++)
    {
      HectoSpanIter iter;
      HectoSpan span;

      hecto_span_iter_init (&iter, hecto_trace_get_lane (self->trace, (HectoCap) cap), range.from);
      while (hecto_span_iter_next (&iter, &span) && span.range.from < range.to)
        {
          if (span.phase == HECTO_PHASE_RUNNING && span.range.from >= range.from
              && !add (batch, span.range, span.thread, (HectoCap) cap))
            return;
        }
    }
}

static const struct
{
  const char *name;
  gboolean (*is_recorded) (HectoTrace *trace);
  guint64 (*estimate) (const HectoMembers *self, HectoRange range);
  void (*walk) (const HectoMembers *self, HectoRange range, Batch *batch);
  const HectoDerivation *derivation; /* or NULL */
} kinds[HECTO_N_DURATION_KINDS] = {
  [HECTO_DURATIONS_SPARKS] = { "sparks", hecto_spark_durations_are_recorded, count_derived,
                               walk_derived, &hecto_spark_durations },
  [HECTO_DURATIONS_GC] = { "gc", records_pauses, count_pauses, walk_pauses },
  [HECTO_DURATIONS_RUNS] = { "runs", records_runs, estimate_runs, walk_runs },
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

gboolean
hecto_members_init (HectoMembers *self, HectoTrace *trace, HectoDurationKind kind,
                    HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  *self = (HectoMembers){ trace, kind };
  if (kinds[kind].derivation == NULL)
    return TRUE;

  self->derived = hecto_derived_get (kinds[kind].derivation, trace, progress, cancellable, error);
  return self->derived != NULL;
}

guint64
hecto_members_estimate (const HectoMembers *self, HectoRange range)
{
  return kinds[self->kind].estimate (self, range);
}

void
hecto_members_walk (const HectoMembers *self, HectoRange range, HectoMembersFunc func,
                    gpointer user_data)
{
  Batch batch = { func, user_data };

  kinds[self->kind].walk (self, range, &batch);
  if (batch.length > 0)
    func (batch.members, batch.length, user_data);
}
