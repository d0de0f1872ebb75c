/* Reads the scheduler events of a log on all cores and feeds them to the builder. For a growing
 * log it reuses the pages of the earlier index, and reads only the events after them. */

#include "analysis/hecto-derived.h"
#include "analysis/threads/hecto-thread-index-private.h"

/* Reusing the earlier index */

static HectoSeries
find_gap_starts (HectoTrace *trace)
{
  HectoSeries gap_starts = HECTO_SERIES_OF (HectoGapStart);

  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      gsize n_gaps;
      const HectoRange *gaps = hecto_trace_get_gaps (trace, (HectoCap) cap, &n_gaps);

      for (gsize i = 0; i < n_gaps; i++)
        hecto_series_append (&gap_starts, HectoGapStart, (HectoGapStart){ gaps[i].from, cap });
      hecto_series_append (&gap_starts, HectoGapStart,
                           (HectoGapStart){ hecto_trace_get_cap_end (trace, (HectoCap) cap), cap });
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
  self->exit = hecto_exit_find (job->trace, job->cancellable);
  self->standstills = find_standstills (job->trace);
  self->gap_starts = find_gap_starts (job->trace);
  self->overlaps = HECTO_SERIES_OF (HectoOverlap);
  self->page_breaks = g_array_new (FALSE, FALSE, sizeof (HectoPageBreak));
  g_array_set_clear_func (self->page_breaks, clear_page_break);

  if (earlier != NULL)
    {
      HectoTime gap_start = find_first_other_gap_start (&self->gap_starts, &earlier->gap_starts);
      HectoTime standstill =
          find_first_other_standstill (&self->standstills, &earlier->standstills);

      keep_page_breaks (self, earlier, MIN (MIN (job->unchanged_before, standstill), gap_start));
      keep_overlaps (self, earlier);
    }

  self->state_log =
      hecto_state_log_new (earlier != NULL ? earlier->state_log : NULL, self->page_breaks->len);
  return self;
}

static void
free_thread_index (gpointer data)
{
  HectoThreadIndex *self = data;

  hecto_paged_array_clear (&self->infos);
  g_ptr_array_unref (self->state_log);
  hecto_families_clear (&self->families);
  g_array_unref (self->page_breaks);
  hecto_series_clear (&self->standstills);
  hecto_series_clear (&self->gap_starts);
  hecto_series_clear (&self->overlaps);
  g_free (self);
}

/* Reading */

typedef struct
{
  HectoThreadIndex *thread_index;
  HectoThreadIndexBuilder *builder;
} Pass;

static gpointer
worker_new (gpointer pass)
{
  return hecto_thread_events_new (hecto_thread_events_make_filter ());
}

static void
worker_commit (gpointer worker, gpointer pass)
{
  HectoSeries *events = &((HectoThreadEvents *) worker)->events;

  hecto_thread_index_builder_add (((Pass *) pass)->builder, events->data, events->length);
  hecto_series_truncate (events, 0);
}

static void
write_pages (gpointer pass)
{
  hecto_thread_index_builder_write (((Pass *) pass)->builder);
}

static HectoSlicePass
begin_scan (const HectoDerivedJob *job)
{
  static const HectoSliceScanClass class = { worker_new, hecto_thread_events_read, worker_commit,
                                             hecto_thread_events_free, write_pages };
  Pass *pass = g_new (Pass, 1);

  pass->thread_index = begin_thread_index (job);
  pass->builder = hecto_thread_index_builder_new (pass->thread_index, job->trace, job->earlier,
                                                  g_ascii_strtoull (job->variant, NULL, 10));
  return (
      HectoSlicePass){ &class,
                       pass,
                       hecto_thread_events_make_filter (),
                       { hecto_thread_index_builder_get_start (pass->builder), HECTO_TIME_MAX } };
}

static gpointer
end_scan (gpointer data, gboolean was_read)
{
  g_autofree Pass *pass = data;

  if (was_read)
    hecto_thread_index_builder_finish (pass->builder);
  hecto_thread_index_builder_free (pass->builder);
  if (!was_read)
    g_clear_pointer (&pass->thread_index, free_thread_index);

  return pass->thread_index;
}

static const HectoDerivation derivation = { NULL, free_thread_index, begin_scan, end_scan };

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
  return hecto_thread_index_get_paged (trace, HECTO_STATE_PAGE_CHANGES, progress, cancellable,
                                       error);
}

HectoDerivedRequest
hecto_thread_index_request (HectoTrace *trace)
{
  if (!hecto_thread_index_is_recorded (trace))
    return (HectoDerivedRequest){ 0 };

  return (HectoDerivedRequest){ &derivation, g_strdup (G_STRINGIFY (HECTO_STATE_PAGE_CHANGES)) };
}

const HectoThreadIndex *
hecto_thread_index_peek (HectoTrace *trace)
{
  return hecto_derived_peek_variant (&derivation, G_STRINGIFY (HECTO_STATE_PAGE_CHANGES), trace);
}

gboolean
hecto_thread_index_is_recorded (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_CREATE_THREAD) > 0
         || hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) > 0
         || hecto_trace_count_events (trace, HECTO_EVENT_STOP_THREAD) > 0;
}
