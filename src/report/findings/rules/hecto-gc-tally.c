/* Goes through the collections of a range once, for all rules about them. */

#include "report/findings/rules/hecto-gc-tally.h"

static gboolean
count_if_long (HectoGcTally *self, HectoRange pause, const HectoCollection *collection)
{
  if (hecto_range_length (pause) < HECTO_LONG_PAUSE)
    return FALSE;

  self->n_long++;
  self->long_pause += hecto_range_length (pause);
  if (hecto_range_length (pause) > hecto_range_length (self->longest_pause))
    {
      self->longest_pause = pause;
      self->longest = collection;
    }

  return TRUE;
}

static void
count_collection (HectoGcTally *self, const HectoRuleContext *context,
                  const HectoCollection *collection)
{
  HectoRange wait = { hecto_collection_get_standstill (collection).from, collection->pause.from };
  HectoRange sync = hecto_range_intersect (wait, context->range);
  HectoRange pause = hecto_range_intersect (collection->pause, context->range);
  HectoTime length = hecto_range_length (pause);
  HectoThreadId caller = HECTO_NO_THREAD;
  HectoGcTotals *totals;

  self->sync += hecto_range_length (sync);
  if (hecto_range_length (sync) > hecto_range_length (self->longest_sync))
    self->longest_sync = sync;
  if (length == 0)
    return;

  totals = &self->by_trigger[hecto_collection_find_trigger (collection, context->trace, &caller)];
  totals->count++;
  totals->copied_bytes += collection->copied_bytes;
  totals->pause += length;
  totals->major_pause += hecto_trace_is_major (context->trace, collection) ? length : 0;
  totals->n_long += (guint64) count_if_long (self, pause, collection);
  totals->caller = caller;
  hecto_time_histogram_add (&totals->histogram, context->range, pause.from, (double) length / 2);
  hecto_time_histogram_add (&totals->histogram, context->range, pause.to, (double) length / 2);
}

static gpointer
measure (HectoRuleContext *context, GError **error)
{
  g_autofree HectoGcTally *self = g_new0 (HectoGcTally, 1);
  gsize count;
  const HectoCollection *collections =
      hecto_collections_around (context->trace, context->range, &count);
  const HectoNonmovingSpan *spans;

  for (gsize i = 0; i < count; i++)
    {
      if (g_cancellable_set_error_if_cancelled (context->cancellable, error))
        return NULL;
      if (!hecto_collection_is_census (&collections[i], context->trace))
        count_collection (self, context, &collections[i]);
    }

  spans = hecto_nonmoving_get_spans (hecto_trace_get_nonmoving (context->trace), context->range,
                                     &count);
  for (gsize i = 0; i < count; i++)
    if (spans[i].phase == HECTO_NONMOVING_SYNC)
      count_if_long (self, hecto_range_intersect (spans[i].range, context->range), NULL);

  return g_steal_pointer (&self);
}

const HectoSharedMeasurement hecto_gc_tally = { "gc-tally", measure, g_free };
