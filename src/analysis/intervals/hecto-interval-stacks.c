/* Adds up the pages for each thread that has intervals, and finds its frames on them. */

#include "analysis/intervals/hecto-interval-page.h"
#include "analysis/intervals/hecto-intervals-private.h"
#include "analysis/threads/hecto-thread-array.h"

/* The figures that a thread had before a page was added, and that cannot be had by subtraction. */
typedef struct
{
  HectoTime end;
  guint n_rows;
} UndoRecord;

struct _HectoIntervalStacks
{
  GPtrArray *pages;
  HectoPagedArray threads; /* a thread array of HectoThreadIntervals; some may have no rows */
  HectoSeries undo;        /* one for each thread of each page, so that pages can be taken back */
  HectoTime read_until;    /* as for the intervals */
};

static void
stacks_free (gpointer data)
{
  HectoIntervalStacks *self = data;

  g_ptr_array_unref (self->pages);
  hecto_paged_array_clear (&self->threads);
  hecto_series_clear (&self->undo);
  g_free (self);
}

static inline const HectoIntervalPage *
get_page (const HectoIntervalStacks *self, guint index)
{
  return self->pages->pdata[index];
}

static HectoItemSummary
summarize_thread (gconstpointer item)
{
  const HectoThreadIntervals *thread = item;

  return (HectoItemSummary){ thread->extent, thread->time, thread->thread };
}

/* Takes the pages of @earlier from @first on out of the threads' figures, the last page first. */
static void
take_back_pages (HectoIntervalStacks *self, const HectoIntervalStacks *earlier, guint first)
{
  gsize n_undo = earlier->undo.length;

  for (guint i = earlier->pages->len; i-- > first;)
    for (gsize j = get_page (earlier, i)->n_threads; j-- > 0;)
      {
        const HectoIntervalPageThread *part = &get_page (earlier, i)->threads[j];
        HectoThreadIntervals *thread = hecto_thread_array_edit (&self->threads, part->thread);
        UndoRecord before = hecto_series_index (&earlier->undo, UndoRecord, --n_undo);

        thread->time -= part->time;
        thread->extent.to = before.end;
        thread->n_rows = before.n_rows;
      }

  self->undo = hecto_series_continue (&earlier->undo);
  hecto_series_truncate (&self->undo, n_undo);
}

/* Gives each thread on the pages from @first on an item. */
static void
add_threads (HectoIntervalStacks *self, guint first)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  HectoSeries threads = HECTO_SERIES_OF (guint64);

  for (guint i = first; i < self->pages->len; i++)
    for (gsize j = 0; j < get_page (self, i)->n_threads; j++)
      if (g_hash_table_add (listed, GUINT_TO_POINTER (get_page (self, i)->threads[j].thread)))
        hecto_series_append (&threads, guint64,
                             (guint64) get_page (self, i)->threads[j].thread << 32);

  hecto_series_sort (&threads, NULL);
  hecto_thread_array_make_room (&self->threads, &threads);
  for (gsize i = 0; i < threads.length; i++)
    hecto_thread_array_edit (&self->threads, hecto_series_index (&threads, guint64, i) >> 32);
  hecto_series_clear (&threads);
}

static void
add_pages (HectoIntervalStacks *self, guint first)
{
  add_threads (self, first);
  for (guint i = first; i < self->pages->len; i++)
    for (gsize j = 0; j < get_page (self, i)->n_threads; j++)
      {
        const HectoIntervalPageThread *part = &get_page (self, i)->threads[j];
        HectoThreadIntervals *thread = hecto_thread_array_edit (&self->threads, part->thread);

        hecto_series_append (&self->undo, UndoRecord,
                             (UndoRecord){ thread->extent.to, thread->n_rows });
        thread->time += part->time;
        thread->extent = (HectoRange){ thread->n_rows > 0 ? thread->extent.from : part->extent.from,
                                       MAX (thread->extent.to, part->extent.to) };
        thread->n_rows = MAX (thread->n_rows, part->n_rows);
      }
}

static void
add_up_threads (HectoIntervalStacks *self, const HectoIntervalStacks *earlier)
{
  static const HectoItemClass item_class = { sizeof (HectoThreadIntervals), summarize_thread };
  guint n_shared = 0;

  self->threads = hecto_paged_array_begin (&item_class, earlier != NULL ? &earlier->threads : NULL);
  if (earlier != NULL)
    {
      while (n_shared < MIN (self->pages->len, earlier->pages->len)
             && get_page (self, n_shared) == get_page (earlier, n_shared))
        n_shared++;
      take_back_pages (self, earlier, n_shared);
    }

  add_pages (self, n_shared);
  hecto_paged_array_finish (&self->threads);
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  const HectoIntervals *intervals = hecto_intervals_get_for_job (job, error);
  const HectoIntervalStacks *earlier = job->earlier;

  if (intervals == NULL)
    return NULL;

  HectoIntervalStacks *self = g_new0 (HectoIntervalStacks, 1);
  HectoTime read_by_both = earlier != NULL ? MIN (earlier->read_until, intervals->read_until) : 0;

  self->pages =
      hecto_interval_pages_new (intervals, earlier != NULL ? earlier->pages : NULL,
                                MIN (job->unchanged_before, read_by_both), job->cancellable);
  self->read_until = intervals->read_until;
  self->undo = HECTO_LARGE_SERIES_OF (UndoRecord);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
    g_clear_pointer (&self, stacks_free);
  else
    add_up_threads (self, earlier);

  return self;
}

static const HectoDerivation derivation = { compute, stacks_free };

const HectoIntervalStacks *
hecto_interval_stacks_get (HectoTrace *trace, HectoPrefixes prefixes, HectoProgress *progress,
                           GCancellable *cancellable, GError **error)
{
  g_autofree char *variant = hecto_prefixes_to_variant (prefixes);

  return hecto_derived_get_variant (&derivation, variant, trace, progress, cancellable, error);
}

const HectoIntervalStacks *
hecto_interval_stacks_peek (HectoTrace *trace, HectoPrefixes prefixes)
{
  g_autofree char *variant = hecto_prefixes_to_variant (prefixes);

  return hecto_derived_peek_variant (&derivation, variant, trace);
}

gsize
hecto_interval_stacks_rank_threads (const HectoIntervalStacks *self, HectoRange range,
                                    const HectoThreadIntervals **threads, gsize max_threads)
{
  return hecto_paged_array_rank (&self->threads, range, (gconstpointer *) threads, max_threads);
}

const HectoThreadIntervals *
hecto_interval_stacks_find_thread (const HectoIntervalStacks *self, HectoThreadId thread)
{
  const HectoThreadIntervals *found = hecto_thread_array_find (&self->threads, thread);

  return found != NULL && found->n_rows > 0 ? found : NULL;
}

/* Limits @iter to the frames of its thread on @page. */
static void
turn_to_page (HectoIntervalFrameIter *iter, const HectoIntervalPage *page)
{
  const HectoIntervalPageThread *entry = page->threads;

  for (gsize count = page->n_threads; count > 1; count -= count / 2)
    entry += entry[count / 2].thread <= iter->thread ? count / 2 : 0;

  iter->at = iter->end =
      page->frames
      + (entry + 1 < page->threads + page->n_threads ? entry[1].first_frame : page->n_frames);
  if (entry->thread == iter->thread && iter->row < entry->n_rows)
    iter->at = page->frames + entry->first_frame;
}

static inline gboolean
is_before (const HectoIntervalFrame *frame, guint row, HectoTime time)
{
  return frame->row < row || (frame->row == row && frame->range.to <= time);
}

/* Returns whether the current page has the frame. It is faster the nearer that is. */
static gboolean
seek_on_page (HectoIntervalFrameIter *iter, HectoTime time)
{
  gsize step = 1;

  for (; step < (gsize) (iter->end - iter->at) && is_before (iter->at + step, iter->row, time);
       step *= 4)
    iter->at += step;

  for (gsize count = MIN (step, (gsize) (iter->end - iter->at)); count > 0; count /= 2)
    if (is_before (iter->at + count / 2, iter->row, time))
      iter->at += count-- / 2 + 1;

  return iter->at < iter->end && iter->at->row == iter->row;
}

const HectoIntervalFrame *
hecto_interval_frame_iter_seek (HectoIntervalFrameIter *iter, HectoTime time)
{
  const HectoIntervalStacks *self = iter->stacks;

  while (iter->at == NULL || !seek_on_page (iter, time))
    {
      while (iter->next_page < self->pages->len
             && get_page (self, iter->next_page)->period.to <= time)
        iter->next_page++;
      if (iter->next_page == self->pages->len
          || get_page (self, iter->next_page)->period.from >= iter->until)
        return NULL;

      turn_to_page (iter, get_page (self, iter->next_page++));
    }

  return iter->at->range.from < iter->until ? iter->at : NULL;
}

const HectoIntervalFrame *
hecto_interval_frame_iter_begin (HectoIntervalFrameIter *iter, const HectoIntervalStacks *stacks,
                                 HectoThreadId thread, guint row, HectoRange range)
{
  *iter = (HectoIntervalFrameIter){ stacks, thread, row, range.to };
  for (guint count = stacks->pages->len; count > 1; count -= count / 2)
    if (get_page (stacks, iter->next_page + count / 2)->period.from <= range.from)
      iter->next_page += count / 2;

  return hecto_interval_frame_iter_seek (iter, range.from);
}
