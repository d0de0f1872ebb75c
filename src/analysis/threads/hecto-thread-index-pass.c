/* Reads the scheduler events of a log on all cores and feeds them to the builder. For a growing
 * log it reuses the pages of the earlier index, and reads only the events after them. */

#include "analysis/hecto-derived.h"
#include "analysis/threads/hecto-thread-index-private.h"
#include "model/events/hecto-slice-scan.h"

#define PAGE_CHANGES 65536

/* Reusing the earlier index */

static HectoSeries
find_gap_starts (HectoTrace *trace)
{
  HectoSeries gap_starts = HECTO_SERIES_OF (HectoGapStart);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      const HectoLane *lane = hecto_trace_get_lane (trace, (HectoCap) cap);
      gsize n_gaps;
      const HectoRange *gaps = hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);

      for (gsize i = 0; i < n_gaps; i++)
        hecto_series_append (&gap_starts, HectoGapStart, (HectoGapStart){ gaps[i].from, cap });
      hecto_series_append (&gap_starts, HectoGapStart,
                           (HectoGapStart){ hecto_lane_get_end (lane), cap });
    }

  hecto_series_sort (&gap_starts, NULL);
  return gap_starts;
}

static HectoTime
find_first_other_gap_start (const HectoSeries *these, const HectoSeries *those)
{
  const HectoGapStart none = { HECTO_TIME_MAX, 0 };

  for (gsize i = 0; i < MAX (these->length, those->length); i++)
    {
      HectoGapStart a = i < these->length ? hecto_series_index (these, HectoGapStart, i) : none;
      HectoGapStart b = i < those->length ? hecto_series_index (those, HectoGapStart, i) : none;

      if (a.time != b.time || a.cap != b.cap)
        return MIN (a.time, b.time);
    }

  return HECTO_TIME_MAX;
}

static HectoSeries
find_standstills (HectoTrace *trace)
{
  HectoSeries standstills = HECTO_SERIES_OF (HectoExtent);
  gsize count;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &count);

  for (gsize i = 0; i < count; i++)
    hecto_time_set_add (&standstills, hecto_collection_get_standstill (&all[i]));

  return standstills;
}

/* A collection is known only once it has ended, which may be after a page break within it. */
static HectoTime
find_first_other_standstill (const HectoSeries *these, const HectoSeries *those)
{
  const HectoExtent none = { HECTO_TIME_MAX, HECTO_TIME_MAX };

  for (gsize i = 0; i < MAX (these->length, those->length); i++)
    {
      HectoExtent a = i < these->length ? hecto_series_index (these, HectoExtent, i) : none;
      HectoExtent b = i < those->length ? hecto_series_index (those, HectoExtent, i) : none;

      if (a.from != b.from || a.to != b.to)
        return MIN (a.from, b.from);
    }

  return HECTO_TIME_MAX;
}

/* Returns the earliest creation of a thread whose family has changed. A new label moves a thread
 * to another family with its whole history, so the pages from then on must be built again. */
static HectoTime
find_first_regrouping (HectoTrace *trace, const HectoThreadIndex *earlier)
{
  HectoTime first = HECTO_TIME_MAX;

  for (gsize i = 0; i < earlier->n_threads; i++)
    {
      const HectoThreadInfo *info = hecto_thread_index_get_info (earlier, i);

      if (info->birth < first
          && !hecto_families_still_fits (earlier->families, info->family, info->label,
                                         hecto_trace_get_thread_label (trace, earlier->threads[i]),
                                         hecto_trace_is_spark_thread (trace, earlier->threads[i])))
        first = info->birth;
    }

  return first;
}

static void
clear_page_break (gpointer data)
{
  g_bytes_unref (((HectoPageBreak *) data)->running);
}

static void
keep_page_breaks (HectoThreadIndex *self, const HectoThreadIndex *earlier, HectoTime until)
{
  for (guint i = 0; i < earlier->page_breaks->len; i++)
    {
      HectoPageBreak page_break = g_array_index (earlier->page_breaks, HectoPageBreak, i);

      if (page_break.time > until)
        return;

      g_bytes_ref (page_break.running);
      g_array_append_val (self->page_breaks, page_break);
    }
}

/* No overlap reaches across a page break. */
static void
keep_overlaps (HectoThreadIndex *self, const HectoThreadIndex *earlier)
{
  const GArray *breaks = self->page_breaks;

  for (gsize i = 0; breaks->len > 0 && i < earlier->overlaps.length; i++)
    {
      HectoOverlap overlap = hecto_series_index (&earlier->overlaps, HectoOverlap, i);

      if (overlap.range.from < g_array_index (breaks, HectoPageBreak, breaks->len - 1).time)
        hecto_series_append (&self->overlaps, HectoOverlap, overlap);
    }
}

/* Returns an index that has no threads yet, but has the pages of the earlier index that are
 * still right. */
static HectoThreadIndex *
begin_thread_index (const HectoDerivedJob *job)
{
  const HectoThreadIndex *earlier = job->earlier;
  HectoThreadIndex *self = g_new0 (HectoThreadIndex, 1);

  self->slice_start = hecto_trace_get_slice_start (job->trace);
  self->end = hecto_trace_get_event_span (job->trace).to;
  self->flushed_until = self->end;
  for (guint cap = 0; cap < hecto_trace_get_n_caps (job->trace); cap++)
    self->flushed_until =
        MIN (self->flushed_until, hecto_trace_get_pending (job->trace, (HectoCap) cap).from);
  self->standstills = find_standstills (job->trace);
  self->gap_starts = find_gap_starts (job->trace);
  self->infos = HECTO_LARGE_SERIES_OF (HectoThreadInfo);
  self->overlaps = HECTO_SERIES_OF (HectoOverlap);
  self->page_breaks = g_array_new (FALSE, FALSE, sizeof (HectoPageBreak));
  g_array_set_clear_func (self->page_breaks, clear_page_break);

  if (earlier != NULL)
    {
      HectoTime gap_start = find_first_other_gap_start (&self->gap_starts, &earlier->gap_starts);
      HectoTime regrouping = find_first_regrouping (job->trace, earlier);
      HectoTime standstill =
          find_first_other_standstill (&self->standstills, &earlier->standstills);

      keep_page_breaks (self, earlier,
                        MIN (MIN (job->unchanged_before, standstill), MIN (gap_start, regrouping)));
      keep_overlaps (self, earlier);
    }

  self->state_log =
      hecto_state_log_new (earlier != NULL ? earlier->state_log : NULL, self->page_breaks->len);
  self->families =
      hecto_families_new (earlier != NULL ? earlier->families : NULL, self->page_breaks->len);
  return self;
}

static void
free_thread_index (gpointer data)
{
  HectoThreadIndex *self = data;

  g_free (self->threads);
  hecto_series_clear (&self->infos);
  g_ptr_array_unref (self->state_log);
  hecto_families_free (self->families);
  g_array_unref (self->page_breaks);
  hecto_series_clear (&self->standstills);
  hecto_series_clear (&self->gap_starts);
  hecto_series_clear (&self->overlaps);
  g_free (self);
}

/* Reading. A worker is the events of its slice. */

gpointer
hecto_thread_events_new (gpointer unused)
{
  return g_memdup2 (&HECTO_SERIES_OF (HectoThreadEvent), sizeof (HectoSeries));
}

void
hecto_thread_events_free (gpointer events)
{
  hecto_series_clear (events);
  g_free (events);
}

static void
worker_read (gpointer kept, const HectoEvent *events, guint n_events)
{
  HectoSeries *series = kept;
  HectoThreadEvent *first = hecto_series_reserve (series, n_events);
  HectoThreadEvent *next = first;

  for (const HectoEvent *event = events; event < events + n_events; event++)
    if (hecto_read_u32 (event->payload) != HECTO_NO_THREAD)
      *next++ = hecto_thread_event_make (event);
  series->length += (gsize) (next - first);
}

static void
worker_commit (gpointer data, gpointer builder)
{
  HectoSeries *events = data;

  hecto_thread_index_builder_add (builder, events->data, events->length);
  hecto_series_truncate (events, 0);
}

static void
write_pages (gpointer builder)
{
  hecto_thread_index_builder_write (builder);
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  static const HectoSliceScanClass class = { hecto_thread_events_new, worker_read, worker_commit,
                                             hecto_thread_events_free, write_pages };
  const HectoEventFilter filter = hecto_make_thread_event_filter ();
  HectoThreadIndex *thread_index = begin_thread_index (job);
  HectoThreadIndexBuilder *builder = hecto_thread_index_builder_new (
      thread_index, job->trace, job->earlier, g_ascii_strtoull (job->variant, NULL, 10));
  gboolean was_read = hecto_scan_slices (
      job->trace, &filter,
      (HectoRange){ hecto_thread_index_builder_get_start (builder), HECTO_TIME_MAX }, &class,
      builder, job->progress, job->cancellable, error);

  if (was_read)
    hecto_thread_index_builder_finish (builder);
  else
    g_clear_pointer (&thread_index, free_thread_index);

  hecto_thread_index_builder_free (builder);
  return thread_index;
}

static const HectoDerivation derivation = { compute, free_thread_index };

const HectoThreadIndex *
hecto_thread_index_get_paged (HectoTrace *trace, guint page_size, HectoProgress *progress,
                              GCancellable *cancellable, GError **error)
{
  g_autofree char *variant = g_strdup_printf ("%u", page_size);

  return hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error);
}

const HectoThreadIndex *
hecto_thread_index_get (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  return hecto_thread_index_get_paged (trace, PAGE_CHANGES, progress, cancellable, error);
}

void
hecto_thread_index_prefetch (HectoTrace *trace, GCancellable *cancellable)
{
  if (hecto_thread_index_is_recorded (trace))
    hecto_thread_index_get (trace, NULL, cancellable, NULL);
}

const HectoThreadIndex *
hecto_thread_index_peek (HectoTrace *trace)
{
  return hecto_derived_peek_variant (&derivation, G_STRINGIFY (PAGE_CHANGES), trace);
}

gboolean
hecto_thread_index_is_recorded (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_CREATE_THREAD) > 0
         || hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) > 0
         || hecto_trace_count_events (trace, HECTO_EVENT_STOP_THREAD) > 0;
}
