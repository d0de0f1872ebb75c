/* The functions with which a rule reports its finding, and measures time outside collections. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-idle-waits.h"
#include "report/findings/hecto-rule.h"

#define SPREAD_TAIL 0.05

gboolean
hecto_rule_context_has_idle_time (const HectoRuleContext *self)
{
  return self->summary->running.is_known && self->summary->idle.value >= HECTO_MIN_LOSS;
}

const HectoThreadIndex *
hecto_rule_context_get_threads (const HectoRuleContext *self, GError **error)
{
  HectoDerivedRequest requests[] = {
    hecto_thread_index_request (self->trace),
    hecto_intervals_request (self->trace, HECTO_DEFAULT_PREFIXES),
    hecto_rule_context_has_idle_time (self) ? hecto_idle_waits_request (self->trace, self->range)
                                            : (HectoDerivedRequest){ 0 },
  };

  if (!hecto_derived_share_scan (requests, G_N_ELEMENTS (requests), self->trace, self->progress,
                                 self->cancellable, error))
    return NULL;

  return hecto_thread_index_get (self->trace, self->progress, self->cancellable, error);
}

double
hecto_rule_context_get_share (const HectoRuleContext *self, HectoTime time)
{
  return MIN (1, (double) time / (double) self->own_time);
}

gboolean
hecto_collection_is_census (const HectoCollection *collection, HectoTrace *trace)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);

  /* A biography is written at exit. Until then, any major collection may have been a census. */
  if (hecto_heap_profile_is_empty (heap))
    return hecto_heap_profile_get_settings (heap)->breakdown == HECTO_BREAKDOWN_BIOGRAPHY
           && hecto_trace_is_major (trace, collection);

  return hecto_trace_took_census (trace, collection);
}

const HectoCollection *
hecto_collections_around (HectoTrace *trace, HectoRange range, gsize *count)
{
  gsize n_all, n_before, n_before_end;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &n_all);

  hecto_trace_get_collections (trace, (HectoRange){ 0, range.from }, &n_before);
  hecto_trace_get_collections (trace, (HectoRange){ 0, range.to }, &n_before_end);
  n_before -= n_before > 0;
  *count = MIN (n_all, n_before_end + 1) - n_before;
  return *count > 0 ? all + n_before : NULL;
}

static HectoTime
subtract_standstills (HectoTrace *trace, HectoRange range, gboolean only_censuses)
{
  HectoTime left = hecto_range_length (range);
  gsize count;
  const HectoCollection *collections = hecto_collections_around (trace, range, &count);

  for (gsize i = 0; i < count; i++)
    {
      HectoRange standstill = hecto_collection_get_standstill (&collections[i]);

      if (!only_censuses || hecto_collection_is_census (&collections[i], trace))
        left -= MIN (left, hecto_range_length (hecto_range_intersect (standstill, range)));
    }

  return left;
}

HectoTime
hecto_rule_context_get_mutator_time (const HectoRuleContext *self, HectoRange range)
{
  return subtract_standstills (self->trace, range, FALSE);
}

HectoTime
hecto_rules_get_census_time (HectoTrace *trace, HectoRange range)
{
  HectoRange within = hecto_range_intersect (range, hecto_trace_get_span (trace));

  return hecto_range_length (within) - subtract_standstills (trace, within, TRUE);
}

static gboolean
has_gap (HectoTrace *trace, HectoCap cap, HectoRange range)
{
  gsize n_gaps;
  const HectoRange *gaps = hecto_trace_get_gaps (trace, cap, &n_gaps);
  gsize low = 0;

  for (gsize high = n_gaps; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (gaps[middle].to <= range.from)
        low = middle + 1;
      else
        high = middle;
    }

  return low < n_gaps && gaps[low].from < range.to;
}

gboolean
hecto_rule_context_is_recorded (const HectoRuleContext *self, HectoRange range)
{
  for (guint cap = 0; self->summary->missing > 0 && cap < hecto_trace_get_n_caps (self->trace);
       cap++)
    if (has_gap (self->trace, (HectoCap) cap, range))
      return FALSE;

  return TRUE;
}

void
hecto_time_histogram_add (HectoTimeHistogram *self, HectoRange whole, HectoTime time, double amount)
{
  double place = (double) (time - MIN (time, whole.from)) / (double) hecto_range_length (whole);

  self->amounts[(gsize) MIN (place * HECTO_TIME_HISTOGRAM_COLUMNS,
                             HECTO_TIME_HISTOGRAM_COLUMNS - 1)] += amount;
}

HectoRange
hecto_time_histogram_find_bulk (const HectoTimeHistogram *self, HectoRange whole)
{
  gsize first = 0;
  gsize last = HECTO_TIME_HISTOGRAM_COLUMNS - 1;
  double tail = 0;
  double before = 0;
  double after = 0;

  for (gsize i = 0; i < HECTO_TIME_HISTOGRAM_COLUMNS; i++)
    tail += SPREAD_TAIL * self->amounts[i];
  while (first < last && before + self->amounts[first] < tail)
    before += self->amounts[first++];
  while (first < last && after + self->amounts[last] < tail)
    after += self->amounts[last--];

  return (HectoRange){ hecto_range_column_edge (whole, first, HECTO_TIME_HISTOGRAM_COLUMNS),
                       hecto_range_column_edge (whole, last + 1, HECTO_TIME_HISTOGRAM_COLUMNS) };
}

HectoFinding *
hecto_rule_report (HectoRuleContext *context, HectoRange range, double cost)
{
  HectoFinding *finding = g_new (HectoFinding, 1);

  *finding = (HectoFinding){
    .id = context->rule->id,
    .title = _ (context->rule->title),
    .range = hecto_range_intersect (range, context->range),
    .cost = CLAMP (cost, 0, 1),
    .evidence = context->rule->evidence,
    .thread = HECTO_NO_THREAD,
    .symptoms = g_ptr_array_new (),
    .explained_ids = g_ptr_array_new (),
  };
  g_ptr_array_add (context->findings->findings, finding);
  return finding;
}

void
hecto_finding_explains (HectoFinding *cause, const char *id)
{
  g_ptr_array_add (cause->explained_ids, (gpointer) id);
}

void
hecto_rule_suggest (HectoRuleContext *context, const char *sentence)
{
  g_ptr_array_add (context->findings->next_steps, g_strdup (sentence));
}

gconstpointer
hecto_rule_measure (HectoRuleContext *context, const HectoSharedMeasurement *measurement,
                    GError **error)
{
  gpointer result = g_datalist_get_data (&context->shared, measurement->name);

  if (result == NULL && (result = measurement->measure (context, error)) != NULL)
    g_datalist_set_data_full (&context->shared, measurement->name, result, measurement->free);

  return result;
}

guint64
hecto_collection_get_size (const HectoCollection *collection, HectoTrace *trace,
                           HectoMemoryGauge gauge)
{
  gsize n_samples;
  const HectoSample *samples =
      hecto_gauge_get_samples (hecto_trace_get_memory (trace, gauge),
                               (HectoRange){ collection->pause.from, HECTO_TIME_MAX }, &n_samples);

  return n_samples > 0 && hecto_trace_find_collection (trace, samples->time) == collection
             ? samples->value
             : 0;
}
