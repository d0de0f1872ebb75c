/* Pairs the messages around the start of a slice, and lists the STOPs of the instances that cross
 * it. */

#include "analysis/intervals/hecto-unpaired-stops.h"

#define FIRST_LOOK_BACK HECTO_SECOND

HectoUnpairedStops *
hecto_unpaired_stops_new (void)
{
  HectoUnpairedStops self = { HECTO_SERIES_OF (HectoUnpairedStop), g_string_chunk_new (256) };

  return g_memdup2 (&self, sizeof self);
}

void
hecto_unpaired_stops_free (HectoUnpairedStops *self)
{
  hecto_series_clear (&self->items);
  g_string_chunk_free (self->labels);
  g_free (self);
}

void
hecto_unpaired_stops_add_loose_end (HectoUnpairedStops *self, const HectoIntervals *intervals,
                                    const HectoLooseEnd *end)
{
  const char *label = hecto_intervals_get_label (intervals, end->label);

  hecto_series_append (&self->items, HectoUnpairedStop,
                       (HectoUnpairedStop){ end->time, end->thread,
                                            g_string_chunk_insert_const (self->labels, label) });
}

typedef struct
{
  HectoUnpairedStops *stops;
  const HectoIntervals *intervals;
  HectoTime time;
} Edge;

static void
add_if_crossing (const HectoInterval *instance, gpointer data)
{
  const Edge *edge = data;
  HectoLooseEnd end = { instance->range.to, instance->label,
                        instance->is_ended_elsewhere ? HECTO_NO_THREAD : instance->thread };

  if (end.time >= edge->time)
    hecto_unpaired_stops_add_loose_end (edge->stops, edge->intervals, &end);
}

void
hecto_unpaired_stops_add_crossing (HectoUnpairedStops *self, const HectoIntervals *intervals,
                                   HectoLabelId label, HectoTime time)
{
  hecto_intervals_foreach (intervals, label, (HectoRange){ MAX (time, 1) - 1, time },
                           add_if_crossing, &(Edge){ self, intervals, time }, NULL);
}

static void
note_ended_elsewhere (const HectoInterval *instance, gpointer is_any)
{
  *(gboolean *) is_any |= instance->is_ended_elsewhere;
}

/* Whether each STOP from @time on has found a START of its own thread. */
static gboolean
pairs_within_threads (const HectoIntervals *intervals, HectoTime time)
{
  gsize n_ends;
  const HectoLooseEnd *ends =
      hecto_intervals_get_loose_ends (intervals, (HectoRange){ time, HECTO_TIME_MAX }, &n_ends);

  for (gsize i = 0; i < n_ends; i++)
    if (!ends[i].is_start)
      return FALSE;

  gboolean is_any_ended_elsewhere = FALSE;

  hecto_intervals_foreach (intervals, HECTO_NO_LABEL, HECTO_RANGE_ALL, note_ended_elsewhere,
                           &is_any_ended_elsewhere, NULL);
  return !is_any_ended_elsewhere;
}

/* Most instances are short and stay in their thread, and then a look at the last second before the
 * slice tells enough. Otherwise all messages before it are paired. */
HectoUnpairedStops *
hecto_unpaired_stops_find (HectoTrace *trace, HectoPrefixes prefixes, HectoRange range,
                           GCancellable *cancellable, GError **error)
{
  if (range.from <= hecto_trace_get_event_span (trace).from
      || !hecto_intervals_may_be_recorded (trace))
    return hecto_unpaired_stops_new ();

  /* A slice also has the messages at its very end. */
  HectoRange read = { range.from - MIN (range.from, FIRST_LOOK_BACK),
                      MIN (range.to + 1, HECTO_TIME_MAX) };
  g_autoptr (HectoIntervals) intervals = hecto_intervals_new_for_range (
      trace, prefixes, read.from > 0 ? HECTO_PAIR_WITHIN_THREADS : HECTO_PAIR_AS_USUAL, read,
      cancellable, error);

  if (intervals != NULL && read.from > 0 && !pairs_within_threads (intervals, range.from))
    {
      hecto_intervals_free (intervals);
      intervals = hecto_intervals_new_for_range (trace, prefixes, HECTO_PAIR_AS_USUAL,
                                                 (HectoRange){ 0, read.to }, cancellable, error);
    }
  if (intervals == NULL)
    return NULL;

  HectoUnpairedStops *self = hecto_unpaired_stops_new ();

  hecto_unpaired_stops_add_crossing (self, intervals, HECTO_NO_LABEL, range.from);
  hecto_series_sort (&self->items, NULL);
  return self;
}
