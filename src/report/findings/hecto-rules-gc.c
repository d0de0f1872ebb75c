/* gc-heavy, long-pause and gc-sync. */

#include "analysis/threads/hecto-waits.h"
#include "report/findings/hecto-rule.h"

#define MIN_PAUSE_SHARE 0.25
#define MIN_SYNC_SHARE 0.1
/* Three frames of a screen, and most of what a request may usually take. */
#define LONG_PAUSE (50 * HECTO_MILLISECOND)

/* Of the collections that the program itself caused. Times are clipped to the range. */
typedef struct
{
  guint64 count;
  guint64 copied_bytes;
  HectoTime pause;
  HectoTime major_pause;
  HectoTimeHistogram histogram;

  guint64 n_long;
  HectoTime long_pause;
  HectoRange longest_pause;
  const HectoCollection *longest;

  HectoTime sync;
  HectoRange longest_sync;
} Tally;

static void
count_if_long (Tally *self, HectoRange pause, const HectoCollection *collection)
{
  if (hecto_range_length (pause) < LONG_PAUSE)
    return;

  self->n_long++;
  self->long_pause += hecto_range_length (pause);
  if (hecto_range_length (pause) > hecto_range_length (self->longest_pause))
    {
      self->longest_pause = pause;
      self->longest = collection;
    }
}

static void
count_collection (Tally *self, const HectoRuleContext *context, const HectoCollection *collection)
{
  HectoRange standstill = hecto_collection_get_standstill (collection);
  HectoRange pause = hecto_range_intersect (collection->pause, context->range);
  HectoRange sync = hecto_range_intersect ((HectoRange){ standstill.from, collection->pause.from },
                                           context->range);
  HectoTime length = hecto_range_length (pause);

  self->sync += hecto_range_length (sync);
  if (hecto_range_length (sync) > hecto_range_length (self->longest_sync))
    self->longest_sync = sync;
  if (length == 0)
    return;

  self->count++;
  self->copied_bytes += collection->copied_bytes;
  self->pause += length;
  if (hecto_trace_is_major (context->trace, collection))
    self->major_pause += length;
  hecto_time_histogram_add (&self->histogram, context->range, pause.from, (double) length / 2);
  hecto_time_histogram_add (&self->histogram, context->range, pause.to, (double) length / 2);
  count_if_long (self, pause, collection);
}

static void
count_all (Tally *self, const HectoRuleContext *context)
{
  gsize count;
  const HectoCollection *collections =
      hecto_collections_around (context->trace, context->range, &count);
  const HectoNonmovingSpan *spans;

  for (gsize i = 0; i < count; i++)
    if (!hecto_collection_is_census (&collections[i], context->trace))
      count_collection (self, context, &collections[i]);

  spans = hecto_nonmoving_get_spans (hecto_trace_get_nonmoving (context->trace), context->range,
                                     &count);
  for (gsize i = 0; i < count; i++)
    if (spans[i].phase == HECTO_NONMOVING_SYNC)
      count_if_long (self, hecto_range_intersect (spans[i].range, context->range), NULL);
}

static void
check_total (HectoRuleContext *context, const Tally *tally)
{
  double share = hecto_rule_context_get_share (context, tally->pause);
  HectoFindingData *data;

  if (share < MIN_PAUSE_SHARE || tally->pause < HECTO_MIN_LOSS)
    return;

  data = hecto_rule_context_report (
      context, HECTO_FINDING_GC_HEAVY,
      hecto_time_histogram_find_bulk (&tally->histogram, context->range), share);
  data->gc_heavy.count = tally->count;
  data->gc_heavy.copied_bytes = tally->copied_bytes;
  data->gc_heavy.total = tally->pause;
  data->gc_heavy.share = share;
  data->gc_heavy.is_mostly_major = tally->major_pause > tally->pause / 2;
}

static void
check_longest (HectoRuleContext *context, const Tally *tally)
{
  HectoFindingData *data;

  if (tally->n_long == 0)
    return;

  data = hecto_rule_context_report (context, HECTO_FINDING_LONG_PAUSE, tally->longest_pause,
                                    hecto_rule_context_get_share (context, tally->long_pause));
  data->long_pause.count = tally->n_long;
  data->long_pause.longest = tally->longest;
}

static void
check_sync (HectoRuleContext *context, const Tally *tally)
{
  HectoRange longest = tally->longest_sync;
  HectoTime near_end = longest.to - hecto_range_length (longest) / 10 - 1;
  double share = hecto_rule_context_get_share (context, tally->sync);
  HectoFindingData *data;

  if ((share < MIN_SYNC_SHARE || tally->sync < HECTO_MIN_LOSS)
      && hecto_range_length (longest) < LONG_PAUSE)
    return;

  data = hecto_rule_context_report (context, HECTO_FINDING_GC_SYNC, longest, share);
  data->gc_sync.total = tally->sync;
  data->gc_sync.share = share;
  data->gc_sync.laggard = HECTO_NO_CAP;

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    {
      HectoThreadId thread = hecto_trace_find_runner (context->trace, (HectoCap) cap, near_end);

      if (thread != HECTO_NO_THREAD)
        {
          data->gc_sync.laggard = (HectoCap) cap;
          data->thread = thread;
        }
    }
}

gboolean
hecto_check_collections (HectoRuleContext *context, GError **error)
{
  Tally tally = { 0 };

  count_all (&tally, context);
  check_total (context, &tally);
  check_longest (context, &tally);
  check_sync (context, &tally);
  return TRUE;
}
