/* The rule heap-growth: some bands of the heap profile, or else the live data, keep growing. Its
 * cost is a share of the memory. */

#include "analysis/heap/hecto-band-leaks.h"
#include "analysis/heap/hecto-bands.h"
#include "base/hecto-trend.h"
#include "report/findings/hecto-rule-words.h"
#include "report/hecto-recipes.h"

#define MIB ((guint64) 1 << 20)

#define MIN_BAND_GROWTH MIB
#define MIN_BAND_SHARE 0.03

/* A band that adds less than this part of what the largest adds is not worth naming. */
#define MIN_SHARE_OF_LARGEST 0.01

/* Live data alone is weaker evidence than a band, so it has to grow by more. */
#define MIN_LIVE_GROWTH (8 * MIB)
#define MIN_LIVE_SAMPLES 4
#define MIN_CORRELATION 0.9
#define MIN_LATE_GROWTH 1.25

/* The runtime writes "<no location info>" or "<built-in>" where it knows no place in the source. */
static const char *
get_location (const HectoBand *band)
{
  return band->location != NULL && band->location[0] != '<' ? band->location : NULL;
}

static const char *
name_band (HectoRuleContext *context, const HectoBand *band)
{
  const char *name =
      FORMAT (_ ("“%s”"), hecto_rule_quote (context, hecto_band_shorten_label (band->label)));
  const char *location = get_location (band);

  return location != NULL && strstr (band->label, location) == NULL
             ? FORMAT ("%s (%s)", name, hecto_rule_quote (context, location))
             : name;
}

static const char *
advise_on_bands (HectoRuleContext *context, const char *location)
{
  const HectoProcess *process = hecto_trace_get_process (context->trace);
  HectoBreakdown breakdown =
      hecto_heap_profile_get_settings (hecto_trace_get_heap (context->trace))->breakdown;
  const char *general = _ ("Find what keeps this data, and evaluate it sooner or let go of it.");

  if (location != NULL)
    return FORMAT (_ ("Look at %s, and at what keeps the data made there. Evaluate it sooner, or "
                      "let go of it."),
                   hecto_rule_quote (context, location));
  if (breakdown == HECTO_BREAKDOWN_COST_CENTRE)
    return general;

  return FORMAT (
      "%s %s", general,
      hecto_process_is_at_least (process, 9, 2) && breakdown != HECTO_BREAKDOWN_INFO_TABLE
          ? _ ("To see where it is made, build with -finfo-table-map and run with +RTS -l -hi.")
          : _ ("To see where it is made, build with -prof -fprof-auto and run with +RTS -hc."));
}

static double
get_growth (const GArray *leaks, guint index)
{
  const HectoBandLeak *leak = &g_array_index (leaks, HectoBandLeak, index);

  return (double) (leak->to_bytes - leak->from_bytes);
}

static GArray *
drop_slight_leaks (GArray *leaks)
{
  while (leaks->len > 1
         && get_growth (leaks, leaks->len - 1) < MIN_SHARE_OF_LARGEST * get_growth (leaks, 0))
    g_array_set_size (leaks, leaks->len - 1);

  return leaks;
}

static gboolean
check_bands (HectoRuleContext *context, const HectoCensus *censuses, gsize n_censuses)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (context->trace);
  gsize n_judged;
  g_autoptr (GArray) leaks =
      drop_slight_leaks (hecto_band_leaks_find (heap, censuses, n_censuses, &n_judged));
  const char *names[HECTO_MAX_NAMED];
  HectoPlace place = { NULL };
  guint n_named = MIN (leaks->len, HECTO_MAX_NAMED);
  guint64 from = 0;
  guint64 to = 0;
  HectoFinding *finding;
  double share;

  for (guint i = 0; i < leaks->len; i++)
    {
      from += g_array_index (leaks, HectoBandLeak, i).from_bytes;
      to += g_array_index (leaks, HectoBandLeak, i).to_bytes;
    }
  if (n_named == 0 || to - from < MIN_BAND_GROWTH)
    return FALSE;

  share = (double) (to - from) / (double) censuses[n_judged - 1].total_bytes;
  if (share < MIN_BAND_SHARE)
    return FALSE;

  for (guint i = 0; i < n_named; i++)
    {
      const HectoBand *band =
          hecto_heap_profile_get_band (heap, g_array_index (leaks, HectoBandLeak, i).band);

      names[i] = name_band (context, band);
      if (place.location == NULL && get_location (band) != NULL)
        place = hecto_band_get_place (band);
    }

  finding = hecto_rule_report (
      context, (HectoRange){ censuses->time, censuses[n_judged - 1].time + 1 }, share);
  finding->figure = BYTES (to);
  finding->text =
      FORMAT (_ ("The heap held by %s grew steadily from %s to %s."),
              hecto_rule_list (context, names, n_named, leaks->len), BYTES (from), finding->figure);
  finding->advice = advise_on_bands (context, place.location);
  finding->place = place;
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

/* Returns the most live data in the first two thirds of the time, with straight lines between the
 * samples. */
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

/* Counts the samples before the final fall. The collection at exit finds even a leak gone, and a
 * chain of thunks goes a little earlier, when its result is needed. */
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

static const char *
ask_for_censuses (HectoRuleContext *context)
{
  context->findings->wants_heap_profile = TRUE;
  return hecto_heap_profile_is_empty (hecto_trace_get_heap (context->trace))
             ? hecto_recipe_for_heap_profile (context->trace)
             : hecto_recipe_for_more_censuses (context->trace);
}

/* A heap that is hardly larger than its allocation areas holds no leak worth looking for. */
static gboolean
has_large_heap (const HectoRuleContext *context)
{
  guint64 areas = hecto_trace_get_process (context->trace)->allocation_area_bytes
                  * hecto_trace_get_n_caps (context->trace);

  return context->summary->max_memory_bytes.value > areas + MIN_LIVE_GROWTH;
}

static void
check_live_data (HectoRuleContext *context)
{
  const HectoGauge *live = hecto_trace_get_memory (context->trace, HECTO_MEMORY_LIVE);
  gsize n_samples, n_later;
  const HectoSample *first = hecto_gauge_get_samples (live, context->range, &n_samples);
  const HectoSample *last;
  HectoFinding *finding;

  hecto_gauge_get_samples (live, (HectoRange){ context->range.to, HECTO_TIME_MAX }, &n_later);
  if (n_later == 0 && hecto_trace_get_state (context->trace) == HECTO_TRACE_COMPLETE)
    n_samples = count_before_release (context, first, n_samples);
  if (n_samples < MIN_LIVE_SAMPLES)
    {
      if (has_large_heap (context))
        hecto_rule_suggest (context,
                            FORMAT (_ ("There are too few major collections to tell whether "
                                       "memory leaks. A heap profile would tell. %s."),
                                    ask_for_censuses (context)));
      return;
    }

  last = &first[n_samples - 1];
  if (last->time < hecto_range_column_edge (context->range, 1, 2)
      || last->value - MIN (last->value, first->value) < MIN_LIVE_GROWTH
      || (double) last->value < MIN_LATE_GROWTH * find_early_peak (first, last)
      || correlate_with_time (first, n_samples) < MIN_CORRELATION)
    return;

  finding = hecto_rule_report (context, (HectoRange){ first->time, last->time + 1 },
                               (double) (last->value - first->value)
                                   / (double) context->summary->max_residency_bytes.value);
  finding->evidence = HECTO_EVIDENCE_MEMORY;
  finding->figure = BYTES (last->value);
  finding->text =
      FORMAT (_ ("Live data grew steadily from %s to %s."), BYTES (first->value), finding->figure);
  finding->advice = FORMAT (_ ("If it should not, a heap profile shows what grows. %s."),
                            ask_for_censuses (context));
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (context->trace);
  gsize n_censuses;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, context->range, &n_censuses);

  /* Enough censuses are better evidence than the live data, unless a filter hides part of it. */
  if (!check_bands (context, censuses, n_censuses)
      && (n_censuses < 2 * (gsize) HECTO_MIN_LEAK_CENSUSES
          || hecto_heap_profile_get_settings (heap)->filters != NULL))
    check_live_data (context);

  return TRUE;
}

const HectoRule hecto_rule_heap_growth = { "heap-growth", N_ ("The Heap Keeps Growing"),
                                           HECTO_EVIDENCE_HEAP, check };
