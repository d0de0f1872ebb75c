/* Corrects what a lane says using facts from other capabilities: GC that lies outside any pause,
 * heap censuses, and disabled time. hecto-lane-private.h describes the result. */

#include "model/capabilities/hecto-lane-corrector.h"

#include "model/hecto-trace-private.h"
#include "model/series/hecto-time-set.h"

typedef struct
{
  HectoTime to; /* the key */
  HectoTime from;
} Standstill;

typedef struct
{
  HectoTime time; /* the key */
  gboolean enables;
} Switch;

typedef struct
{
  HectoSeries switches;

  /* As of the last snapshot. The disabled time is not kept, since it is cheap to find anew. */
  HectoSeries corrections[HECTO_CORRECTION_DISABLED];
  HectoTime lane_end;
  guint32 heap;
} Cap;

struct _HectoLaneCorrector
{
  GArray *caps;
  GHashTable *standstills; /* from a heap to a HectoSeries of Standstill */
  HectoSeries io_managers;

  HectoTime first_new_standstill;

  /* These fields are as of the last snapshot. */
  gsize n_censuses;
  HectoTime last_census;
  guint16 n_generations;
};

static void
clear_cap (gpointer data)
{
  Cap *cap = data;

  hecto_series_clear (&cap->switches);
  for (guint i = 0; i < G_N_ELEMENTS (cap->corrections); i++)
    hecto_series_clear (&cap->corrections[i]);
}

static void
free_series (gpointer series)
{
  hecto_series_clear (series);
  g_free (series);
}

HectoLaneCorrector *
hecto_lane_corrector_new (void)
{
  HectoLaneCorrector *self = g_new0 (HectoLaneCorrector, 1);

  self->caps = g_array_new (FALSE, FALSE, sizeof (Cap));
  g_array_set_clear_func (self->caps, clear_cap);
  self->standstills = g_hash_table_new_full (NULL, NULL, NULL, free_series);
  self->io_managers = HECTO_SERIES_OF (guint64);
  return self;
}

void
hecto_lane_corrector_free (HectoLaneCorrector *self)
{
  hecto_series_clear (&self->io_managers);
  g_hash_table_unref (self->standstills);
  g_array_unref (self->caps);
  g_free (self);
}

static Cap *
ensure_cap (HectoLaneCorrector *self, guint index)
{
  while (self->caps->len <= index)
    {
      Cap cap = { HECTO_SERIES_OF (Switch) };

      for (guint i = 0; i < G_N_ELEMENTS (cap.corrections); i++)
        cap.corrections[i] = HECTO_SERIES_OF (HectoExtent);
      g_array_append_val (self->caps, cap);
    }

  return &g_array_index (self->caps, Cap, index);
}

static HectoSeries *
ensure_standstills (HectoLaneCorrector *self, guint32 heap)
{
  HectoSeries *series = g_hash_table_lookup (self->standstills, GUINT_TO_POINTER (heap));

  if (series == NULL)
    {
      series = g_new (HectoSeries, 1);
      *series = HECTO_SERIES_OF (Standstill);
      g_hash_table_insert (self->standstills, GUINT_TO_POINTER (heap), series);
    }

  return series;
}

void
hecto_lane_corrector_add_switch (HectoLaneCorrector *self, const HectoEvent *event)
{
  guint64 cap = hecto_event_get_number (event, "cap");

  if (cap < HECTO_MAX_CAPS)
    hecto_series_append (&ensure_cap (self, (guint) cap)->switches, Switch,
                         (Switch){ event->time, event->tag != HECTO_EVENT_CAP_DISABLE });
}

void
hecto_lane_corrector_add_label (HectoLaneCorrector *self, HectoThreadId thread, const char *label)
{
  if (hecto_label_is_manager (label))
    hecto_series_append (&self->io_managers, guint64, thread);
}

void
hecto_lane_corrector_add_standstill (HectoLaneCorrector *self, guint32 heap, HectoRange range)
{
  hecto_series_append (ensure_standstills (self, heap), Standstill,
                       (Standstill){ range.to, range.from });
  self->first_new_standstill = MIN (self->first_new_standstill, range.from);
}

/* Puts the GC work in @range into the correction @of_work, and the GC wait into @of_wait. */
static void
correct_gc (HectoLane *lane, HectoRange range, HectoCorrection of_work, HectoCorrection of_wait)
{
  HectoSpanIter iter;
  HectoSpan span;

  if (range.from >= range.to)
    return;

  hecto_span_iter_init (&iter, lane, range.from);
  while (hecto_span_iter_next (&iter, &span) && span.range.from < range.to)
    {
      HectoActivity activity = hecto_span_get_activity (&span);

      if (activity == HECTO_ACTIVITY_GC_WORK || activity == HECTO_ACTIVITY_GC_WAIT)
        hecto_time_set_add (
            &lane->corrections[activity == HECTO_ACTIVITY_GC_WORK ? of_work : of_wait],
            hecto_range_intersect (span.range, range));
    }
}

/* Makes idle what @following holds outside its collection. If the leader's events are lost or yet
 * to come, the collection is only known to last until the follower was done. @rank is a place in
 * @standstills that moves forward with the followings. */
static void
clip_following (HectoLane *lane, const HectoFollowing *following, const HectoSeries *standstills,
                gsize *rank)
{
  Standstill own = { following->done, following->from };

  *rank = hecto_series_rank_from (standstills, following->from + 1, *rank);
  if (*rank < standstills->length
      && hecto_series_index (standstills, Standstill, *rank).from <= following->done)
    own = hecto_series_index (standstills, Standstill, *rank);

  correct_gc (lane, (HectoRange){ following->from, own.from }, HECTO_CORRECTION_STRAY_WORK,
              HECTO_CORRECTION_STRAY_WAIT);
  correct_gc (lane, (HectoRange){ own.to, following->done }, HECTO_CORRECTION_STRAY_WORK,
              HECTO_CORRECTION_STRAY_WAIT);
  hecto_time_set_add (&lane->corrections[HECTO_CORRECTION_STRAY_WAIT],
                      (HectoRange){ MAX (own.to, following->done), following->to });
}

static void
mark_censuses (HectoTrace *trace, HectoCapData *data, HectoTime from)
{
  gsize n_all;
  gsize n_before;
  const HectoCensus *censuses =
      hecto_heap_profile_get_censuses (&trace->heap, HECTO_RANGE_ALL, &n_all);

  /* The collection of the census before may reach beyond @from. */
  hecto_heap_profile_get_censuses (&trace->heap, (HectoRange){ 0, from }, &n_before);
  for (gsize i = n_before - (n_before > 0); i < n_all; i++)
    {
      const HectoCollection *collection = hecto_trace_find_collection (trace, censuses[i].time);

      if (collection != NULL && hecto_trace_took_census (trace, collection)
          && trace->caps[collection->leader].heap == data->heap)
        correct_gc (&data->lane,
                    (HectoRange){ collection->pause.from - collection->sync, collection->pause.to },
                    HECTO_CORRECTION_CENSUS_WORK, HECTO_CORRECTION_CENSUS_WAIT);
    }
}

/* Keeps the corrections that lie before @from, and finds the others anew. */
static void
correct_collections (HectoLaneCorrector *self, HectoTrace *trace, guint index, HectoTime from)
{
  Cap *cap = ensure_cap (self, index);
  HectoCapData *data = &trace->caps[index];
  HectoLane *lane = &data->lane;
  HectoSeries *standstills = ensure_standstills (self, data->heap);
  const HectoFollowing *following;
  gsize rank = 0;

  from = cap->heap == data->heap ? MIN (from, cap->lane_end) : 0;
  following = hecto_lane_find_following (lane, from);
  if (following != NULL)
    from = MIN (from, following->from);

  for (guint i = 0; i < G_N_ELEMENTS (cap->corrections); i++)
    {
      hecto_time_set_cut (&cap->corrections[i], from);
      lane->corrections[i] = cap->corrections[i];
    }

  hecto_series_sort (standstills, NULL);
  for (gsize i = hecto_series_rank (&lane->followings, from + 1); i < lane->followings.length; i++)
    clip_following (lane, &hecto_series_index (&lane->followings, HectoFollowing, i), standstills,
                    &rank);
  if (lane->open_following.to > lane->open_following.from)
    clip_following (lane, &lane->open_following, standstills, &rank);
  mark_censuses (trace, data, from);

  for (guint i = 0; i < G_N_ELEMENTS (cap->corrections); i++)
    {
      cap->corrections[i] = lane->corrections[i];
      lane->corrections[i] = hecto_series_snapshot (&cap->corrections[i]);
    }
  cap->lane_end = lane->end;
  cap->heap = data->heap;
}

/* A disabled capability can still finish a run or join a collection, which counts as such. */
static void
add_idle_time (const HectoLane *lane, HectoRange range, HectoSeries *extents)
{
  HectoSpanIter iter;
  HectoSpan span;

  hecto_span_iter_init (&iter, lane, range.from);
  while (hecto_span_iter_next (&iter, &span) && span.range.from < range.to)
    {
      if (hecto_span_get_activity (&span) != HECTO_ACTIVITY_IDLE)
        {
          hecto_time_set_add (extents, (HectoRange){ range.from, span.range.from });
          range.from = MAX (range.from, span.range.to);
        }
    }

  hecto_time_set_add (extents, range);
}

/* What is missing from the log stays missing. @gap moves forward with the ranges. */
static void
add_disabled_range (const HectoCapData *data, HectoRange range, gsize *gap, HectoSeries *extents)
{
  const HectoRange *gaps = data->gaps.data;

  for (; *gap < data->gaps.length && gaps[*gap].from < range.to; (*gap)++)
    {
      add_idle_time (&data->lane, (HectoRange){ range.from, gaps[*gap].from }, extents);
      range.from = MAX (range.from, gaps[*gap].to);
      if (range.from >= range.to)
        return;
    }

  add_idle_time (&data->lane, range, extents);
}

/* Before its first switch a capability was the opposite of what that makes it. */
static HectoSeries
find_disabled_time (Cap *cap, const HectoCapData *data, HectoTime end)
{
  HectoSeries extents = HECTO_SERIES_OF (HectoExtent);
  HectoTime since = 0;
  gboolean is_disabled = FALSE;
  gsize gap = 0;

  hecto_series_sort (&cap->switches, NULL);
  for (gsize i = 0; i < cap->switches.length; i++)
    {
      Switch next = hecto_series_index (&cap->switches, Switch, i);

      if (next.enables && (is_disabled || i == 0))
        add_disabled_range (data, (HectoRange){ since, next.time }, &gap, &extents);
      if (!is_disabled)
        since = next.time;
      is_disabled = !next.enables;
    }

  if (is_disabled)
    add_disabled_range (data, (HectoRange){ since, end }, &gap, &extents);

  return extents;
}

/* Where the collection starts that took the first census which the last snapshot lacked. */
static HectoTime
take_new_censuses (HectoLaneCorrector *self, HectoTrace *trace)
{
  gsize count;
  const HectoCensus *censuses =
      hecto_heap_profile_get_censuses (&trace->heap, HECTO_RANGE_ALL, &count);
  gsize first = self->n_censuses;
  const HectoCollection *collection;

  if (count <= first)
    return HECTO_TIME_MAX;

  /* If the last known one has moved, then a new one lies somewhere before it. */
  if (first > 0 && censuses[first - 1].time != self->last_census)
    first = 0;

  self->n_censuses = count;
  self->last_census = censuses[count - 1].time;
  collection = hecto_trace_find_collection (trace, censuses[first].time);
  return collection != NULL ? collection->pause.from - collection->sync : 0;
}

void
hecto_lane_corrector_apply (HectoLaneCorrector *self, HectoTrace *trace)
{
  HectoTime first_new_census = take_new_censuses (self, trace);
  HectoTime from = MIN (first_new_census, self->first_new_standstill);
  const HectoCollection *before = from > 0 ? hecto_trace_find_collection (trace, from - 1) : NULL;

  /* A collection that arrives late can take a census over from the one before it. And only major
   * collections take censuses, which the heap's settings define and may do so late. */
  if (before != NULL)
    from = MIN (from, before->pause.from - before->sync);
  if (self->n_generations != trace->process.n_generations)
    from = 0;
  self->n_generations = trace->process.n_generations;

  hecto_series_sort (&self->io_managers, NULL);

  for (guint i = 0; i < trace->n_caps; i++)
    {
      HectoCapData *data = &trace->caps[i];

      correct_collections (self, trace, i, from);
      data->lane.corrections[HECTO_CORRECTION_DISABLED] =
          find_disabled_time (ensure_cap (self, i), data, trace->event_span.to);
      data->lane.io_managers = hecto_series_snapshot (&self->io_managers);
    }

  self->first_new_standstill = HECTO_TIME_MAX;
}
