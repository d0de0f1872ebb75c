/* heap-growth and fragmentation. Their cost is a share of the memory. */

#include "analysis/heap/hecto-bands.h"
#include "base/hecto-trend.h"
#include "report/findings/hecto-rule.h"

#define MIB ((guint64) 1 << 20)

#define MIN_BAND_GROWTH MIB
#define MIN_BAND_SHARE 0.1

/* Live data alone is weaker evidence than a band, so it has to grow by more. */
#define MIN_LIVE_GROWTH (16 * MIB)
#define MIN_LIVE_SAMPLES 4
#define MIN_CORRELATION 0.9
#define MIN_LATE_GROWTH 1.25

/* The runtime keeps up to four times the live data on purpose, which leaves 75% unused. */
#define MIN_UNUSED_SHARE 0.8
#define MIN_UNUSED (32 * MIB)
#define MIN_FRAGMENTED_COLLECTIONS 3

static guint64
sum_bands (const HectoHeapProfile *heap, const HectoCensus *census, GHashTable *bands)
{
  const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, census);
  guint64 sum = 0;

  for (guint32 i = 0; i < census->n_entries; i++)
    if (g_hash_table_contains (bands, GUINT_TO_POINTER (entries[i].band)))
      sum += entries[i].bytes;

  return sum;
}

/* @rows have the likely leaks first. */
static gboolean
check_bands (HectoRuleContext *context, const GPtrArray *rows)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (context->trace);
  g_autoptr (GHashTable) leaks = g_hash_table_new (NULL, NULL);
  gsize n_censuses;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, context->range, &n_censuses);
  const HectoCensus *top = censuses;
  guint64 first, most = 0, peak = 1;
  HectoFindingData *data;
  double share;

  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];

      if (row->is_likely_leak)
        g_hash_table_add (leaks, GUINT_TO_POINTER (row->members[0]));
    }
  if (g_hash_table_size (leaks) == 0)
    return FALSE;

  for (gsize i = 0; i < n_censuses; i++)
    {
      guint64 bytes = sum_bands (heap, &censuses[i], leaks);

      peak = MAX (peak, censuses[i].total_bytes);
      if (bytes > most)
        {
          most = bytes;
          top = &censuses[i];
        }
    }

  first = sum_bands (heap, censuses, leaks);
  share = (double) (most - first) / (double) peak;
  if (most - first < MIN_BAND_GROWTH || share < MIN_BAND_SHARE)
    return FALSE;

  data = hecto_rule_context_report (context, HECTO_FINDING_HEAP_GROWTH,
                                    (HectoRange){ censuses->time, top->time + 1 }, share);
  data->growth.from_bytes = first;
  data->growth.to_bytes = most;

  /* A band that is steady but tiny is not worth naming before the others. */
  for (guint i = 0, n_leaks = g_hash_table_size (leaks); i < n_leaks; i++)
    {
      const HectoBandRow *row = rows->pdata[i];

      if (row->peak_bytes >= most / MAX (20, n_leaks) && data->growth.n_named < HECTO_MAX_NAMED)
        data->growth.bands[data->growth.n_named++] = row->members[0];
    }
  data->growth.n_bands = g_hash_table_size (leaks);
  return TRUE;
}

static double
correlate_with_time (const HectoSample *samples, gsize n_samples)
{
  HectoTrendAxis axis = { 0 };
  HectoTrend trend = { 0 };

  for (gsize i = 0; i < n_samples; i++)
    {
      double seconds = (double) (samples[i].time - samples->time) / (double) HECTO_SECOND;

      hecto_trend_axis_add (&axis, seconds);
      hecto_trend_add (&trend, seconds, (double) samples[i].value);
    }

  return hecto_trend_fit (&trend, &axis).correlation;
}

/* The most in the first two thirds of the time, with straight lines between the samples. */
static double
find_early_peak (const HectoSample *first, const HectoSample *last)
{
  HectoTime end = last->time - (last->time - first->time) / 3;
  double peak = (double) first->value;

  for (const HectoSample *from = first; from < last && from->time < end; from++)
    {
      const HectoSample *to = from + 1;
      double part =
          to->time > end ? (double) (end - from->time) / (double) (to->time - from->time) : 1;

      peak = MAX (peak, (1 - part) * (double) from->value + part * (double) to->value);
    }

  return peak;
}

/* The collection at exit finds even a leak gone, and a chain of thunks goes a little before it,
 * when the result is at last wanted. */
static gsize
count_before_release (const HectoRuleContext *context, const HectoSample *samples, gsize n_samples)
{
  HectoTime ending = hecto_range_column_edge (context->range, 4, 5);
  gsize count = n_samples;

  while (count > 1 && samples[count - 1].value < samples[count - 2].value
         && (count == n_samples || samples[count - 1].time >= ending))
    count--;

  return count;
}

static void
check_live_data (HectoRuleContext *context)
{
  const HectoGauge *live = hecto_trace_get_memory (context->trace, HECTO_MEMORY_LIVE);
  gsize n_samples, n_later;
  const HectoSample *first = hecto_gauge_get_samples (live, context->range, &n_samples);
  const HectoSample *last;
  HectoFindingData *data;

  hecto_gauge_get_samples (live, (HectoRange){ context->range.to, HECTO_TIME_MAX }, &n_later);
  if (n_later == 0 && hecto_trace_get_state (context->trace) == HECTO_TRACE_COMPLETE)
    n_samples = count_before_release (context, first, n_samples);
  if (n_samples < MIN_LIVE_SAMPLES)
    return;

  last = &first[n_samples - 1];
  if (last->time < hecto_range_column_edge (context->range, 1, 2)
      || last->value - MIN (last->value, first->value) < MIN_LIVE_GROWTH
      || (double) last->value < MIN_LATE_GROWTH * find_early_peak (first, last)
      || correlate_with_time (first, n_samples) < MIN_CORRELATION)
    return;

  data = hecto_rule_context_report (
      context, HECTO_FINDING_HEAP_GROWTH, (HectoRange){ first->time, last->time + 1 },
      (double) (last->value - first->value) / (double) context->summary->max_residency_bytes.value);
  data->growth.from_bytes = first->value;
  data->growth.to_bytes = last->value;
}

static gboolean
check_growth (HectoRuleContext *context, GError **error)
{
  g_autoptr (HectoBandTable) table = NULL;
  g_autoptr (GPtrArray) rows = NULL;

  table = hecto_band_table_new (context->trace, context->range, HECTO_GROUP_BY_BAND,
                                context->cancellable, error);
  if (table == NULL)
    return FALSE;

  rows = hecto_band_table_list (table, HECTO_BAND_ORDER_LEAK, FALSE, NULL);
  if (!check_bands (context, rows))
    check_live_data (context);
  return TRUE;
}

/* Major collections in a row, with the figures of the last. */
typedef struct
{
  HectoRange range;
  guint64 n_collections;
  guint64 heap_bytes;
  guint64 unused_bytes;
} Spell;

/* The runtime logs the heap's size just after a collection. 0 if it did not. */
static guint64
get_heap_size_after (HectoTrace *trace, const HectoCollection *collection)
{
  gsize n_samples;
  const HectoSample *samples =
      hecto_gauge_get_samples (hecto_trace_get_memory (trace, HECTO_MEMORY_HEAP_SIZE),
                               (HectoRange){ collection->pause.from, HECTO_TIME_MAX }, &n_samples);

  return n_samples > 0 && hecto_trace_find_collection (trace, samples->time) == collection
             ? samples->value
             : 0;
}

static void
check_fragmentation (HectoRuleContext *context)
{
  gsize count;
  const HectoCollection *collections =
      hecto_trace_get_collections (context->trace, context->range, &count);
  Spell spell = { 0 };
  Spell longest = { 0 };
  HectoFindingData *data;

  for (gsize i = 0; i < count; i++)
    {
      const HectoCollection *collection = &collections[i];
      guint64 unused = collection->fragmentation_bytes + collection->slop_bytes;
      guint64 size;

      if (!hecto_trace_is_major (context->trace, collection))
        continue;

      size = get_heap_size_after (context->trace, collection);
      if (unused < MIN_UNUSED || unused > size
          || (double) unused < MIN_UNUSED_SHARE * (double) size)
        {
          spell.n_collections = 0;
          continue;
        }

      if (spell.n_collections == 0)
        spell.range.from = collection->pause.from;
      spell = (Spell){
        { spell.range.from, collection->pause.to }, spell.n_collections + 1, size, unused
      };
      if (spell.n_collections > longest.n_collections)
        longest = spell;
    }

  if (longest.n_collections < MIN_FRAGMENTED_COLLECTIONS)
    return;

  data = hecto_rule_context_report (
      context, HECTO_FINDING_FRAGMENTATION, longest.range,
      (double) longest.unused_bytes
          / (double) MAX (longest.heap_bytes, context->summary->max_memory_bytes.value));
  data->fragmentation.heap_bytes = longest.heap_bytes;
  data->fragmentation.unused_bytes = longest.unused_bytes;
  data->fragmentation.n_collections = longest.n_collections;
}

gboolean
hecto_check_memory (HectoRuleContext *context, GError **error)
{
  check_fragmentation (context);
  return check_growth (context, error);
}
