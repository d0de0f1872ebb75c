/* Groups the counts of the non-moving heap's segments into censuses, and keeps gauges of their
 * live bytes. */

#include "model/memory/hecto-segments-private.h"

/* The newer layout can state no larger size, and no segment could hold one. */
#define MAX_LOG_SIZE 15

void
hecto_segments_init (HectoSegments *self)
{
  *self = (HectoSegments){ .counts = HECTO_SERIES_OF (HectoSegmentCount),
                           .prunings = HECTO_SERIES_OF (HectoPruning) };
  hecto_gauge_init (&self->total);
  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    hecto_gauge_init (&self->classes[i]);
}

void
hecto_segments_clear (HectoSegments *self)
{
  hecto_series_clear (&self->counts);
  hecto_series_clear (&self->prunings);
  hecto_gauge_clear (&self->total);
  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    hecto_gauge_clear (&self->classes[i]);
}

static HectoBlockClass
classify (guint32 block_size)
{
  if (block_size <= 32)
    return HECTO_BLOCKS_TO_32;

  return block_size <= 256 ? HECTO_BLOCKS_TO_256 : HECTO_BLOCKS_LARGER;
}

/* A growing log may add to the last census after it was sampled, and the sample is then replaced.
 */
static void
sample_last_census (HectoSegments *self)
{
  guint64 bytes[HECTO_N_BLOCK_CLASSES] = { 0 };
  guint64 total = 0;
  gsize n_counts;
  const HectoSegmentCount *counts = hecto_segments_find_census (self, G_MAXUINT64, &n_counts);

  if (self->n_sampled == self->counts.length)
    return;

  for (gsize i = 0; i < n_counts; i++)
    bytes[classify (counts[i].block_size)] += hecto_segment_count_get_bytes (&counts[i]);

  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    {
      hecto_gauge_set_last (&self->classes[i], (HectoSample){ counts->time, bytes[i] });
      total += bytes[i];
    }
  hecto_gauge_set_last (&self->total, (HectoSample){ counts->time, total });
  self->n_sampled = self->counts.length;
}

/* Returns 0 if the event states an impossible size. */
static guint32
read_block_size (const HectoEvent *event)
{
  guint64 log_size = hecto_event_get_number (event, "log_size");

  if (hecto_event_has_field (event, "size"))
    return (guint32) hecto_event_get_number (event, "size");

  return log_size <= MAX_LOG_SIZE ? 1U << log_size : 0;
}

/* Nothing marks where a census begins, but its sizes ascend. */
static void
add_count (HectoSegments *self, const HectoEvent *event)
{
  HectoSegmentCount count = {
    event->time,
    read_block_size (event),
    (guint32) hecto_event_get_number (event, "active"),
    (guint32) hecto_event_get_number (event, "filled"),
    (guint32) hecto_event_get_number (event, "live"),
  };

  if (count.block_size == 0)
    return;

  if (self->counts.length > 0)
    {
      HectoSegmentCount last =
          hecto_series_index (&self->counts, HectoSegmentCount, self->counts.length - 1);

      if (count.time >= last.time && count.block_size > last.block_size)
        count.time = last.time;
      else if (count.time > last.time)
        sample_last_census (self);
      else
        return;
    }

  hecto_series_append (&self->counts, HectoSegmentCount, count);
}

void
hecto_segments_add_event (HectoSegments *self, const HectoEvent *event)
{
  if (event->tag == HECTO_EVENT_NONMOVING_HEAP_CENSUS)
    add_count (self, event);
  else if (event->tag == HECTO_EVENT_NONMOVING_PRUNED_SEGMENTS)
    hecto_series_append (&self->prunings, HectoPruning,
                         (HectoPruning){ event->time,
                                         (guint32) hecto_event_get_number (event, "pruned"),
                                         (guint32) hecto_event_get_number (event, "free") });
}

HectoSegments
hecto_segments_snapshot (HectoSegments *self)
{
  HectoSegments snapshot = { .counts = hecto_series_snapshot (&self->counts) };

  sample_last_census (self);
  hecto_series_sort (&self->prunings, NULL);

  snapshot.prunings = hecto_series_snapshot (&self->prunings);
  snapshot.total = hecto_gauge_snapshot (&self->total);
  for (guint i = 0; i < HECTO_N_BLOCK_CLASSES; i++)
    snapshot.classes[i] = hecto_gauge_snapshot (&self->classes[i]);

  return snapshot;
}

const HectoGauge *
hecto_segments_get_total (const HectoSegments *self)
{
  return &self->total;
}

const HectoGauge *
hecto_segments_get_class (const HectoSegments *self, HectoBlockClass class)
{
  g_return_val_if_fail (class < HECTO_N_BLOCK_CLASSES, NULL);

  return &self->classes[class];
}

const HectoSegmentCount *
hecto_segments_find_census (const HectoSegments *self, HectoTime time, gsize *n_counts)
{
  gsize rank = hecto_series_rank (&self->counts, time);
  HectoTime from =
      rank > 0 ? hecto_series_index (&self->counts, HectoSegmentCount, rank - 1).time : time;

  return hecto_series_slice (&self->counts, from, time, n_counts);
}

const HectoPruning *
hecto_segments_find_pruning (const HectoSegments *self, HectoTime time)
{
  gsize rank = hecto_series_rank (&self->prunings, time);

  return rank > 0 ? &hecto_series_index (&self->prunings, HectoPruning, rank - 1) : NULL;
}
