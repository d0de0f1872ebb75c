/* Takes the instances of all labels in time order, a leaf at a time, and gives each its row. */

#include "analysis/intervals/hecto-interval-page.h"

#include "analysis/intervals/hecto-intervals-private.h"
#include "base/containers/hecto-spill.h"
#include "base/hecto-compare.h"

#define MIN_PAGE_FRAMES 32768
#define NO_ROW HECTO_MAX_INTERVAL_ROWS

/* Consecutive instances of a label, up to the end of a leaf. */
typedef struct
{
  HectoTime first_start; /* the key for sorting */
  HectoLabelId label;
  guint32 first;
} Batch;

typedef struct
{
  GPtrArray *pages;
  HectoTime from; /* of the next page */
  HectoSeries
      pending;        /* of frames that are not on a page yet, or are open at the end of the last */
  HectoSeries frames; /* of the page that is being made */
  HectoSeries threads;
} Builder;

static void
clear_page (gpointer page)
{
  g_bytes_unref (((HectoIntervalPage *) page)->frame_storage);
  g_bytes_unref (((HectoIntervalPage *) page)->thread_storage);
}

static void
unref_page (gpointer page)
{
  g_atomic_rc_box_release_full (page, clear_page);
}

/* Of two that start together, the longer lies around the other. */
static int
compare_frames (gconstpointer first, gconstpointer second)
{
  const HectoIntervalFrame *a = first;
  const HectoIntervalFrame *b = second;

  if (a->thread != b->thread)
    return HECTO_COMPARE (a->thread, b->thread);
  if (a->range.from != b->range.from)
    return HECTO_COMPARE (a->range.from, b->range.from);
  if (a->range.to != b->range.to)
    return HECTO_COMPARE (b->range.to, a->range.to);

  return a->label != b->label ? HECTO_COMPARE (a->label, b->label)
                              : HECTO_COMPARE (a->index, b->index);
}

/* Gives a row to those of one thread's sorted @frames that have none, and adds them to the page. */
static void
stack_thread (Builder *self, HectoIntervalFrame *frames, gsize n_frames)
{
  HectoIntervalPageThread thread = { .extent = frames->range,
                                     .thread = frames->thread,
                                     .first_frame = self->frames.length };
  HectoTime ends[HECTO_MAX_INTERVAL_ROWS] = { 0 };
  gsize places[HECTO_MAX_INTERVAL_ROWS + 1] = { 0 };
  guint n_open = 0;

  for (HectoIntervalFrame *frame = frames; frame < frames + n_frames; frame++)
    {
      while (n_open > 0 && ends[n_open - 1] <= frame->range.from)
        n_open--;

      if (frame->range.from >= self->from)
        {
          frame->row = n_open;
          thread.time += n_open == 0 ? hecto_range_length (frame->range) : 0;
        }
      if (frame->row == NO_ROW)
        continue;

      n_open = frame->row + 1;
      ends[frame->row] = frame->range.to;
      places[n_open]++;
      thread.extent.to = MAX (thread.extent.to, frame->range.to);
      thread.n_rows = MAX (thread.n_rows, n_open);
    }

  for (guint row = 0; row < thread.n_rows; row++)
    places[row + 1] += places[row];

  HectoIntervalFrame *by_row = hecto_series_push_many (&self->frames, places[thread.n_rows]);

  for (const HectoIntervalFrame *frame = frames; frame < frames + n_frames; frame++)
    if (frame->row != NO_ROW)
      by_row[places[frame->row]++] = *frame;
  hecto_series_append (&self->threads, HectoIntervalPageThread, thread);
}

static void
carry_over (Builder *self, const HectoIntervalPage *page)
{
  for (gsize i = 0; i < page->n_frames; i++)
    if (page->frames[i].range.to > page->period.to)
      hecto_series_append (&self->pending, HectoIntervalFrame, page->frames[i]);

  self->from = page->period.to;
}

static void
store_page (Builder *self, HectoTime to)
{
  HectoIntervalPage *page = g_atomic_rc_box_new0 (HectoIntervalPage);

  page->period = (HectoRange){ self->from, to };
  page->n_frames = self->frames.length;
  page->n_threads = self->threads.length;
  page->frame_storage = hecto_spill_copy (self->frames.data, page->n_frames * sizeof *page->frames);
  page->thread_storage =
      hecto_spill_copy (self->threads.data, page->n_threads * sizeof *page->threads);
  page->frames = g_bytes_get_data (page->frame_storage, NULL);
  page->threads = g_bytes_get_data (page->thread_storage, NULL);
  for (gsize i = 0; i < page->n_frames; i++)
    page->latest_end =
        MAX (page->latest_end, hecto_series_index (&self->frames, HectoIntervalFrame, i).range.to);

  g_ptr_array_add (self->pages, page);
  self->frames.length = self->threads.length = 0;
  carry_over (self, page);
}

/* Makes a page of the pending frames that begin before @to, if there are any. */
static void
end_page (Builder *self, HectoTime to)
{
  HectoIntervalFrame *pending = self->pending.data;
  gsize n_pending = self->pending.length;

  if (n_pending == 0 || to <= self->from)
    return;

  qsort (pending, n_pending, sizeof *pending, compare_frames);
  self->pending.length = 0;
  for (gsize first = 0, end; first < n_pending; first = end)
    {
      HectoThreadId thread = pending[first].thread;

      for (end = first;
           end < n_pending && pending[end].thread == thread && pending[end].range.from < to;)
        end++;
      if (end > first)
        stack_thread (self, pending + first, end - first);
      while (end < n_pending && pending[end].thread == thread)
        pending[self->pending.length++] = pending[end++];
    }

  if (self->frames.length > 0)
    store_page (self, to);
}

/* An instance that takes no time cannot be drawn, and is left out. */
static void
add_batch (Builder *self, const HectoIntervals *intervals, const Batch *batch)
{
  HectoInterval instances[HECTO_PACKED_TIMES_LEAF_SIZE];
  gsize count = hecto_intervals_get_instances (intervals, batch->label, batch->first, instances,
                                               HECTO_PACKED_TIMES_LEAF_SIZE
                                                   - batch->first % HECTO_PACKED_TIMES_LEAF_SIZE);

  for (guint32 i = 0; i < count; i++)
    if (hecto_range_length (instances[i].range) > 0)
      hecto_series_append (&self->pending, HectoIntervalFrame,
                           (HectoIntervalFrame){ instances[i].range, batch->label, batch->first + i,
                                                 instances[i].thread, NO_ROW });
}

static HectoSeries
list_batches (const HectoIntervals *intervals, HectoTime from)
{
  HectoSeries batches = HECTO_LARGE_SERIES_OF (Batch);

  for (HectoLabelId label = 0;
       (label = hecto_intervals_find_used_since (intervals, label, from)) != HECTO_NO_LABEL;
       label++)
    for (guint64 first = hecto_intervals_rank (intervals, label, from);
         first < MIN (hecto_intervals_count (intervals, label), G_MAXUINT32);
         first += HECTO_PACKED_TIMES_LEAF_SIZE - first % HECTO_PACKED_TIMES_LEAF_SIZE)
      hecto_series_append (
          &batches, Batch,
          (Batch){ hecto_intervals_get_instance (intervals, label, first).range.from, label,
                   (guint32) first });

  hecto_series_sort (&batches, NULL);
  return batches;
}

/* An instance that has ended since changes the rows from its start on. */
static void
keep_pages (Builder *self, const HectoIntervals *intervals, const GPtrArray *earlier,
            HectoTime unchanged_before)
{
  HectoRange changed = { MAX (unchanged_before, 1) - 1, HECTO_TIME_MAX };
  HectoTime until = unchanged_before;
  HectoInterval first;

  for (HectoLabelId label = 0;
       (label = hecto_intervals_find_used_since (intervals, label, changed.from)) != HECTO_NO_LABEL;
       label++)
    if (hecto_intervals_get_overlapping (intervals, label, changed, &first, 1) > 0)
      until = MIN (until, first.range.from);

  for (guint i = 0; i < earlier->len; i++)
    {
      HectoIntervalPage *page = earlier->pdata[i];

      if (page->period.to > until || page->latest_end >= unchanged_before)
        break;
      g_ptr_array_add (self->pages, g_atomic_rc_box_acquire (page));
    }

  if (self->pages->len > 0)
    carry_over (self, self->pages->pdata[self->pages->len - 1]);
}

GPtrArray *
hecto_interval_pages_new (const HectoIntervals *intervals, const GPtrArray *earlier,
                          HectoTime unchanged_before, GCancellable *cancellable)
{
  Builder self = { g_ptr_array_new_with_free_func (unref_page), 0,
                   HECTO_SERIES_OF (HectoIntervalFrame), HECTO_SERIES_OF (HectoIntervalFrame),
                   HECTO_SERIES_OF (HectoIntervalPageThread) };

  if (earlier != NULL)
    keep_pages (&self, intervals, earlier, unchanged_before);

  HectoSeries batches = list_batches (intervals, self.from);
  gsize page_size = MIN_PAGE_FRAMES;

  for (gsize i = 0; i < batches.length && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const Batch *batch = &hecto_series_index (&batches, Batch, i);

      /* Pages grow with what stays pending, so that no frame is sorted often. */
      if (self.pending.length >= page_size)
        {
          end_page (&self, batch->first_start);
          page_size = MAX (MIN_PAGE_FRAMES, 2 * self.pending.length);
        }
      add_batch (&self, intervals, batch);
    }

  end_page (&self, G_MAXUINT64);
  hecto_series_clear (&batches);
  hecto_series_clear (&self.pending);
  hecto_series_clear (&self.frames);
  hecto_series_clear (&self.threads);
  return self.pages;
}
