/* Joins the blocks of one capability into its lane, counters and collections, and notes where
 * blocks were lost. */

#include "model/capabilities/hecto-cap-builder.h"

/* How far the collection that a capability may be leading has come. */
typedef enum
{
  GC_NONE,
  GC_REQUESTED,
  GC_STARTED,
  GC_REPORTED,
} GcStage;

struct _HectoCapBuilder
{
  HectoLaneBuilder lane;
  gboolean fills_lane;
  HectoSparkTree sparks;
  HectoGauge allocation;
  HectoThreadId running;

  GcStage stage;
  HectoTime request_time;
  gboolean is_leader; /* by its request or its statistics; old logs have only the request */
  guint32 heap;
  HectoCollection collection;

  GArray *gaps;
  gboolean is_interrupted;
  guint64 n_orphans; /* as of the last piece */
  HectoRange last_block;
};

void
hecto_cap_data_clear (HectoCapData *self)
{
  hecto_lane_clear (&self->lane);
  hecto_spark_tree_clear (&self->sparks);
  hecto_gauge_clear (&self->allocation);
  hecto_series_clear (&self->gaps);
}

HectoCapBuilder *
hecto_cap_builder_new (gboolean fills_lane)
{
  HectoCapBuilder *self = g_new0 (HectoCapBuilder, 1);

  hecto_lane_builder_init (&self->lane);
  self->fills_lane = fills_lane;
  hecto_spark_tree_init (&self->sparks);
  hecto_gauge_init (&self->allocation);
  self->running = HECTO_NO_THREAD;
  self->gaps = g_array_new (FALSE, FALSE, sizeof (HectoRange));
  return self;
}

void
hecto_cap_builder_free (HectoCapBuilder *self)
{
  hecto_lane_builder_clear (&self->lane);
  hecto_spark_tree_clear (&self->sparks);
  hecto_gauge_clear (&self->allocation);
  g_array_unref (self->gaps);
  g_free (self);
}

HectoThreadId
hecto_cap_builder_get_running (const HectoCapBuilder *self)
{
  return self->running;
}

void
hecto_cap_builder_interrupt (HectoCapBuilder *self)
{
  hecto_lane_builder_interrupt (&self->lane);
  self->running = HECTO_NO_THREAD;
  self->stage = GC_NONE;
  self->is_interrupted = TRUE;
}

/* A block starts when the one before it has been written. If it starts much later, then the
 * block that lost its marker was this capability's. */
static gboolean
has_lost_block (const HectoCapBuilder *self, HectoRange block)
{
  HectoTime usual = hecto_range_length (self->last_block.to > 0 ? self->last_block : block);

  return hecto_range_length (block) == 0 || block.from > self->last_block.to + usual / 4;
}

void
hecto_cap_builder_begin_piece (HectoCapBuilder *self, const HectoBlockSummary *block_summary,
                               guint64 n_orphans)
{
  HectoRange block = block_summary->piece.block_times;

  if (block_summary->chunks.length == 0)
    return;

  if (n_orphans > self->n_orphans && has_lost_block (self, block))
    hecto_cap_builder_interrupt (self);

  if (self->is_interrupted)
    {
      HectoRange gap = { self->lane.lane.end, block_summary->span.from };

      g_array_append_val (self->gaps, gap);
    }

  self->is_interrupted = FALSE;
  self->n_orphans = n_orphans;
  self->last_block = block;
}

static void
report_collection (HectoCapBuilder *self, const HectoEvent *stats)
{
  HectoCollection *collection = &self->collection;

  collection->copied_bytes = hecto_event_get_number (stats, "copied");
  collection->slop_bytes = hecto_event_get_number (stats, "slop");
  collection->fragmentation_bytes = hecto_event_get_number (stats, "fragmentation");
  collection->par_total_bytes = hecto_event_get_number (stats, "par_total");
  collection->par_balanced_bytes = hecto_event_get_number (stats, "par_balanced");
  collection->n_threads = (guint32) hecto_event_get_number (stats, "threads");
  collection->generation = (guint16) hecto_event_get_number (stats, "generation");
  collection->leader = stats->cap;
  self->is_leader = TRUE;
  self->stage = GC_REPORTED;
}

static void
end_collection (HectoCapBuilder *self, HectoTime time, HectoSeries *collections,
                HectoLaneCorrector *corrector)
{
  HectoCollection *collection = &self->collection;

  collection->pause.to = MAX (time, collection->pause.from);
  if (self->stage == GC_REPORTED)
    hecto_series_append (collections, HectoCollection, *collection);
  if (self->stage >= GC_STARTED && self->is_leader)
    hecto_lane_corrector_add_standstill (
        corrector, self->heap,
        (HectoRange){ collection->pause.from - collection->sync, collection->pause.to });

  self->stage = GC_NONE;
}

/* Events arrive in file order, in which a collection's statistics come before its end although
 * their time is later. */
static void
add_event (HectoCapBuilder *self, const HectoEvent *event, HectoSeries *collections,
           HectoLaneCorrector *corrector)
{
  switch (event->tag)
    {
    case HECTO_EVENT_REQUEST_SEQ_GC:
    case HECTO_EVENT_REQUEST_PAR_GC:
      self->request_time = event->time;
      self->stage = GC_REQUESTED;
      break;

    case HECTO_EVENT_GC_START:
      self->collection = (HectoCollection){ .pause.from = event->time };
      if (self->stage == GC_REQUESTED)
        self->collection.sync =
            hecto_range_length ((HectoRange){ self->request_time, event->time });
      self->is_leader = self->stage == GC_REQUESTED;
      self->stage = GC_STARTED;
      break;

    case HECTO_EVENT_GC_STATS:
      if (self->stage == GC_STARTED)
        report_collection (self, event);
      break;

    case HECTO_EVENT_GC_END:
      end_collection (self, event->time, collections, corrector);
      break;

    case HECTO_EVENT_SPARK_COUNTERS:
      hecto_spark_tree_add (&self->sparks, event);
      break;

    case HECTO_EVENT_HEAP_ALLOCATED:
      self->heap = (guint32) hecto_event_get_number (event, "capset");
      hecto_gauge_add_change (
          &self->allocation, (HectoSample){ event->time, hecto_event_get_number (event, "bytes") });
      break;

    default:
      break;
    }
}

void
hecto_cap_builder_add (HectoCapBuilder *self, const HectoBlockSummary *block_summary,
                       HectoSeries *collections, HectoLaneCorrector *corrector)
{
  const HectoRange *spark_span = block_summary->spark_spans.data;
  gboolean gc_phases =
      hecto_header_find_type (block_summary->piece.header, HECTO_EVENT_GC_WORK) != NULL;

  hecto_lane_builder_add (&self->lane, block_summary->transitions.data,
                          self->fills_lane ? block_summary->transitions.length : 0,
                          block_summary->span.to, gc_phases);

  hecto_spark_tree_add_activity (&self->sparks, *spark_span++);
  for (gsize i = 0; i < block_summary->notable_events.length; i++)
    {
      const HectoEvent *event = &hecto_series_index (&block_summary->notable_events, HectoEvent, i);

      add_event (self, event, collections, corrector);
      if (event->tag == HECTO_EVENT_SPARK_COUNTERS)
        hecto_spark_tree_add_activity (&self->sparks, *spark_span++);
    }

  if (block_summary->changes_thread)
    self->running = block_summary->running;
}

static void
add_gap (HectoSeries *gaps, HectoRange gap, HectoRange span)
{
  gap = hecto_range_intersect (gap, span);
  if (hecto_range_length (gap) > 0)
    hecto_series_append (gaps, HectoRange, gap);
}

HectoCapData
hecto_cap_builder_snapshot (HectoCapBuilder *self, HectoRange span, gboolean is_ended,
                            guint64 n_orphans)
{
  HectoCapData data = {
    hecto_lane_snapshot (&self->lane.lane),
    hecto_spark_tree_snapshot (&self->sparks),
    hecto_gauge_snapshot (&self->allocation),
    HECTO_SERIES_OF (HectoRange),
    self->heap,
  };

  for (guint i = 0; i < self->gaps->len; i++)
    add_gap (&data.gaps, g_array_index (self->gaps, HectoRange, i), span);

  if (!is_ended || self->is_interrupted || n_orphans > self->n_orphans)
    add_gap (&data.gaps, (HectoRange){ data.lane.end, span.to }, span);

  return data;
}
