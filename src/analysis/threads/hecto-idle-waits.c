/* Reads the scheduler events on all cores for the replay that measures idle waits. For a growing
 * log it keeps that replay, and the next update goes on with it. */

#include "analysis/threads/hecto-idle-waits.h"

#include "analysis/threads/hecto-idle-replay.h"

/* The replay of a growing log stops at the end of the last collection, because the next is known
 * only once it has ended. If that is longer ago than this, it stops this long before the end. */
#define MAX_LAG HECTO_SECOND

/* What a replay has taken from its trace besides the events of the capabilities. Those before its
 * end are final, because it stops where the first capability has not written yet. */
typedef struct
{
  HectoTime start;
  guint64 n_caps;
  guint64 n_cap_changes;
  guint64 n_collections; /* that were requested before the end of the replay */
} Basis;

typedef struct
{
  HectoIdleWaits waits;
  HectoIdleReplay *replay; /* is kept only for a growing log */
  gboolean is_growing;
  HectoTime end;
  Basis basis;
} Measurement;

static HectoEventFilter
make_filter (void)
{
  HectoEventFilter filter = hecto_thread_events_make_filter ();

  hecto_event_filter_add_tags (&filter, HECTO_EVENT_CAP_CREATE, HECTO_EVENT_CAP_ENABLE,
                               HECTO_EVENT_CAP_DISABLE);
  return filter;
}

static gpointer
worker_new (gpointer measurement)
{
  return hecto_thread_events_new (make_filter ());
}

static void
worker_commit (gpointer worker, gpointer measurement)
{
  HectoSeries *events = &((HectoThreadEvents *) worker)->events;

  hecto_idle_replay_add (((Measurement *) measurement)->replay, events->data, events->length);
  hecto_series_truncate (events, 0);
}

static HectoRange
cut_at_first_gap (HectoTrace *trace, HectoRange range)
{
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      gsize n_gaps;
      const HectoRange *gaps = hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);

      if (n_gaps > 0)
        range = hecto_range_intersect (range, (HectoRange){ 0, gaps[0].from });
    }

  return range;
}

static HectoTime
find_settled_end (HectoTrace *trace, HectoRange range)
{
  HectoTime end = range.to - MIN (MAX_LAG, hecto_range_length (range));
  gsize count;
  const HectoCollection *all =
      hecto_trace_get_collections (trace, (HectoRange){ 0, range.to }, &count);

  while (count > 0 && all[count - 1].pause.to > range.to)
    count--;

  return count > 0 ? MAX (end, all[count - 1].pause.to) : end;
}

static Basis
find_basis (HectoTrace *trace, HectoRange range)
{
  gsize n_all, n_before;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_all);

  hecto_trace_get_collections (trace, (HectoRange){ 0, range.to }, &n_before);
  n_before += n_before < n_all && hecto_collection_get_standstill (&all[n_before]).from < range.to;
  return (Basis){ range.from, hecto_trace_get_n_caps (trace),
                  hecto_trace_count_events (trace, HECTO_EVENT_CAP_CREATE)
                      + hecto_trace_count_events (trace, HECTO_EVENT_CAP_ENABLE)
                      + hecto_trace_count_events (trace, HECTO_EVENT_CAP_DISABLE),
                  n_before };
}

/* Whether threads do the same job is judged by their whole lives, of which a growing log has only a
 * part. So a log that has ended is replayed from its start, and then gives what its file gives. */
static gboolean
can_resume (const Measurement *earlier, HectoTrace *trace, HectoRange range)
{
  if (earlier == NULL || earlier->replay == NULL || !hecto_trace_is_growing (trace)
      || earlier->end > range.to)
    return FALSE;

  Basis basis = find_basis (trace, (HectoRange){ range.from, earlier->end });

  return memcmp (&basis, &earlier->basis, sizeof basis) == 0;
}

static HectoSlicePass
begin_scan (const HectoDerivedJob *job)
{
  static const HectoSliceScanClass class = { worker_new, hecto_thread_events_read, worker_commit,
                                             hecto_thread_events_free };
  HectoTrace *trace = job->trace;
  const Measurement *earlier = job->earlier;
  Measurement *self = g_new0 (Measurement, 1);
  HectoRange range =
      cut_at_first_gap (trace, hecto_range_intersect (hecto_derived_job_get_range (job),
                                                      hecto_trace_get_event_span (trace)));

  self->is_growing = hecto_trace_is_growing (trace);
  if (self->is_growing)
    range.to = find_settled_end (trace, range);
  if (!can_resume (earlier, trace, range))
    earlier = NULL;

  self->replay = hecto_idle_replay_new (trace, range, earlier != NULL ? earlier->replay : NULL);
  self->end = range.to;
  self->basis = find_basis (trace, range);
  return (HectoSlicePass){
    &class, self, make_filter (), { earlier != NULL ? earlier->end : 0, range.to }
  };
}

static void
free_measurement (gpointer data)
{
  Measurement *self = data;

  g_clear_pointer (&self->replay, hecto_idle_replay_free);
  g_free (self);
}

static gpointer
end_scan (gpointer data, gboolean was_read)
{
  Measurement *self = data;

  self->waits = hecto_idle_replay_stop (self->replay);
  if (!self->is_growing)
    g_clear_pointer (&self->replay, hecto_idle_replay_free);
  if (!was_read)
    g_clear_pointer (&self, free_measurement);

  return self;
}

static const HectoDerivation derivation = { NULL, free_measurement, begin_scan, end_scan };

/* All ranges that reach the end are alike, so that the next update finds this one. */
HectoDerivedRequest
hecto_idle_waits_request (HectoTrace *trace, HectoRange range)
{
  if (range.to >= hecto_trace_get_event_span (trace).to)
    range.to = HECTO_TIME_MAX;

  return (HectoDerivedRequest){ &derivation, hecto_derived_range_to_variant (range) };
}

HectoIdleWaits *
hecto_idle_waits_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                          GCancellable *cancellable, GError **error)
{
  g_autofree char *variant = hecto_idle_waits_request (trace, range).variant;
  const Measurement *measurement =
      hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error);

  return measurement != NULL ? g_memdup2 (&measurement->waits, sizeof measurement->waits) : NULL;
}
