/* Ranks the threads that have intervals, and finds their frames on the pages. */

#include "analysis/intervals/hecto-interval-page.h"
#include "analysis/intervals/hecto-intervals-private.h"
#include "base/hecto-compare.h"

struct _HectoIntervalStacks
{
  GPtrArray *pages;
  HectoSeries threads;
  HectoTime read_until; /* as for the intervals */
};

static void
stacks_free (gpointer data)
{
  HectoIntervalStacks *self = data;

  g_ptr_array_unref (self->pages);
  hecto_series_clear (&self->threads);
  g_free (self);
}

static inline const HectoIntervalPage *
get_page (const HectoIntervalStacks *self, guint index)
{
  return self->pages->pdata[index];
}

static int
compare_threads (gconstpointer first, gconstpointer second)
{
  const HectoThreadIntervals *a = first;
  const HectoThreadIntervals *b = second;

  if (a->time != b->time)
    return a->time > b->time ? -1 : 1;

  return HECTO_COMPARE (a->thread, b->thread);
}

/* Returns the threads of @self that are in the set @wanted, or with NULL all, in ranked order. */
static HectoSeries
add_up_threads (const HectoIntervalStacks *self, GHashTable *wanted)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL); /* each is an index plus one */
  HectoSeries threads = HECTO_LARGE_SERIES_OF (HectoThreadIntervals);

  for (guint i = 0; i < self->pages->len; i++)
    for (gsize j = 0; j < get_page (self, i)->n_threads; j++)
      {
        const HectoIntervalPageThread *part = &get_page (self, i)->threads[j];
        gpointer key = GUINT_TO_POINTER (part->thread);

        if (wanted != NULL && !g_hash_table_contains (wanted, key))
          continue;

        gsize number = GPOINTER_TO_SIZE (g_hash_table_lookup (numbers, key));

        if (number == 0)
          {
            hecto_series_append (
                &threads, HectoThreadIntervals,
                (HectoThreadIntervals){ part->thread, .extent = part->extent, .stacks = self });
            number = threads.length;
            g_hash_table_insert (numbers, key, GSIZE_TO_POINTER (number));
          }

        HectoThreadIntervals *thread =
            &hecto_series_index (&threads, HectoThreadIntervals, number - 1);

        thread->time += part->time;
        thread->extent.to = MAX (thread->extent.to, part->extent.to);
        thread->n_rows = MAX (thread->n_rows, part->n_rows);
      }

  if (threads.length > 0)
    qsort (threads.data, threads.length, sizeof (HectoThreadIntervals), compare_threads);
  return threads;
}

/* Adds the threads on those pages of @self that @other does not share to the set @threads. */
static void
find_changed_threads (const HectoIntervalStacks *self, const HectoIntervalStacks *other,
                      GHashTable *threads)
{
  for (guint i = 0; i < self->pages->len; i++)
    if (i >= other->pages->len || get_page (self, i) != get_page (other, i))
      for (gsize j = 0; j < get_page (self, i)->n_threads; j++)
        g_hash_table_add (threads, GUINT_TO_POINTER (get_page (self, i)->threads[j].thread));
}

/* The threads that have not changed since @earlier keep their order, and the others are merged in.
 */
static void
rank_threads_again (HectoIntervalStacks *self, const HectoIntervalStacks *earlier)
{
  g_autoptr (GHashTable) changed = g_hash_table_new (NULL, NULL);

  find_changed_threads (self, earlier, changed);
  find_changed_threads (earlier, self, changed);

  HectoSeries others = add_up_threads (self, changed);
  const HectoThreadIntervals *other = others.data;
  gsize n_left = others.length;

  for (gsize i = 0; i < earlier->threads.length; i++)
    {
      HectoThreadIntervals kept = hecto_series_index (&earlier->threads, HectoThreadIntervals, i);

      if (g_hash_table_contains (changed, GUINT_TO_POINTER (kept.thread)))
        continue;

      for (; n_left > 0 && compare_threads (other, &kept) < 0; n_left--)
        hecto_series_append (&self->threads, HectoThreadIntervals, *other++);
      kept.stacks = self;
      hecto_series_append (&self->threads, HectoThreadIntervals, kept);
    }

  hecto_series_append_all (&self->threads, other, n_left);
  hecto_series_clear (&others);
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  const HectoIntervals *intervals = hecto_intervals_get_for_job (job, error);
  const HectoIntervalStacks *earlier = job->earlier;

  if (intervals == NULL)
    return NULL;

  HectoIntervalStacks *self = g_new (HectoIntervalStacks, 1);
  HectoTime read_by_both = earlier != NULL ? MIN (earlier->read_until, intervals->read_until) : 0;

  self->pages =
      hecto_interval_pages_new (intervals, earlier != NULL ? earlier->pages : NULL,
                                MIN (job->unchanged_before, read_by_both), job->cancellable);
  self->read_until = intervals->read_until;
  self->threads = HECTO_LARGE_SERIES_OF (HectoThreadIntervals);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
    g_clear_pointer (&self, stacks_free);
  else if (earlier != NULL)
    rank_threads_again (self, earlier);
  else
    self->threads = add_up_threads (self, NULL);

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

const HectoThreadIntervals *
hecto_interval_stacks_get_threads (const HectoIntervalStacks *self, gsize *n_threads)
{
  *n_threads = self->threads.length;
  return self->threads.data;
}

/* Limits @iter to the frames of its thread on @page. */
static void
turn_to_page (HectoIntervalFrameIter *iter, const HectoIntervalPage *page)
{
  const HectoIntervalPageThread *entry = page->threads;

  for (gsize count = page->n_threads; count > 1; count -= count / 2)
    entry += entry[count / 2].thread <= iter->thread->thread ? count / 2 : 0;

  iter->at = iter->end =
      page->frames
      + (entry + 1 < page->threads + page->n_threads ? entry[1].first_frame : page->n_frames);
  if (entry->thread == iter->thread->thread && iter->row < entry->n_rows)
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
  const HectoIntervalStacks *self = iter->thread->stacks;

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
hecto_interval_frame_iter_begin (HectoIntervalFrameIter *iter, const HectoThreadIntervals *thread,
                                 guint row, HectoRange range)
{
  *iter = (HectoIntervalFrameIter){ thread, row, range.to };
  for (guint count = thread->stacks->pages->len; count > 1; count -= count / 2)
    if (get_page (thread->stacks, iter->next_page + count / 2)->period.from <= range.from)
      iter->next_page += count / 2;

  return hecto_interval_frame_iter_seek (iter, range.from);
}
