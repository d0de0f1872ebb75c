/* Sorts all instances by thread and time, and gives each its row. */

#include "analysis/intervals/hecto-interval-stacks.h"

#include "analysis/intervals/hecto-intervals-private.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

struct _HectoIntervalStacks
{
  HectoIntervalFrame *frames;
  GArray *threads;
};

static void
stacks_free (gpointer data)
{
  HectoIntervalStacks *self = data;

  g_free (self->frames);
  g_array_unref (self->threads);
  g_free (self);
}

/* Of two that start together, the longer lies around the other. */
static int
compare_frames (gconstpointer first, gconstpointer second)
{
  const HectoIntervalFrame *a = first;
  const HectoIntervalFrame *b = second;

  if (a->thread != b->thread)
    return COMPARE (a->thread, b->thread);
  if (a->row != b->row)
    return COMPARE (a->row, b->row);

  return a->range.from != b->range.from ? COMPARE (a->range.from, b->range.from)
                                        : COMPARE (b->range.to, a->range.to);
}

static int
compare_threads (gconstpointer first, gconstpointer second)
{
  return COMPARE (((const HectoThreadIntervals *) second)->time,
                  ((const HectoThreadIntervals *) first)->time);
}

/* An instance that takes no time cannot be drawn, and is left out. */
static gsize
collect (HectoIntervalStacks *self, const HectoIntervals *intervals)
{
  gsize count = 0;
  HectoInterval batch[256];

  for (HectoLabelId label = 0; label < intervals->labels.length; label++)
    count += hecto_intervals_count (intervals, label);
  self->frames = g_new (HectoIntervalFrame, count + 1);

  count = 0;
  for (HectoLabelId label = 0; label < intervals->labels.length; label++)
    for (gsize first = 0, n_read; (n_read = hecto_intervals_get_instances (
                                       intervals, label, first, batch, G_N_ELEMENTS (batch)))
                                  > 0;
         first += n_read)
      for (gsize i = 0; i < n_read; i++)
        if (hecto_range_length (batch[i].range) > 0)
          self->frames[count++] =
              (HectoIntervalFrame){ batch[i].range, label, (guint32) (first + i), batch[i].thread };

  return count;
}

static HectoThreadIntervals
stack_thread (HectoIntervalFrame *frames, gsize n_frames)
{
  HectoThreadIntervals thread = { frames->thread, .frames = frames };
  HectoTime ends[HECTO_MAX_INTERVAL_ROWS];
  guint n_open = 0;

  for (; thread.n_frames < n_frames && frames[thread.n_frames].thread == thread.thread;
       thread.n_frames++)
    {
      HectoIntervalFrame *frame = &frames[thread.n_frames];

      while (n_open > 0 && ends[n_open - 1] <= frame->range.from)
        n_open--;

      frame->row = n_open;
      thread.time += n_open == 0 ? hecto_range_length (frame->range) : 0;
      if (n_open < HECTO_MAX_INTERVAL_ROWS)
        ends[n_open++] = frame->range.to;
      thread.n_rows = MAX (thread.n_rows, n_open);
    }

  qsort (frames, thread.n_frames, sizeof *frames, compare_frames);
  return thread;
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  const HectoIntervals *intervals = hecto_intervals_get_for_job (job, error);
  HectoIntervalStacks *self;
  gsize n_frames;

  if (intervals == NULL)
    return NULL;

  self = g_new (HectoIntervalStacks, 1);
  self->threads = g_array_new (FALSE, FALSE, sizeof (HectoThreadIntervals));
  n_frames = collect (self, intervals);
  qsort (self->frames, n_frames, sizeof *self->frames, compare_frames);

  for (gsize first = 0; first < n_frames;)
    {
      HectoThreadIntervals thread = stack_thread (self->frames + first, n_frames - first);

      g_array_append_val (self->threads, thread);
      first += thread.n_frames;
    }

  g_array_sort (self->threads, compare_threads);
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
  *n_threads = self->threads->len;
  return (gconstpointer) self->threads->data;
}

static inline gboolean
is_before (const HectoIntervalFrame *frame, guint row, HectoTime time)
{
  return frame->row < row || (frame->row == row && frame->range.to <= time);
}

static const HectoIntervalFrame *
bisect (const HectoThreadIntervals *self, gsize low, gsize high, guint row, HectoTime time)
{
  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (is_before (&self->frames[middle], row, time))
        low = middle + 1;
      else
        high = middle;
    }

  return low < self->n_frames && self->frames[low].row == row ? &self->frames[low] : NULL;
}

const HectoIntervalFrame *
hecto_thread_intervals_find (const HectoThreadIntervals *self, guint row, HectoTime time)
{
  return bisect (self, 0, self->n_frames, row, time);
}

const HectoIntervalFrame *
hecto_thread_intervals_find_next (const HectoThreadIntervals *self, const HectoIntervalFrame *frame,
                                  HectoTime time)
{
  gsize low = (gsize) (frame - self->frames);
  gsize step = 1;

  for (; low + step < self->n_frames && is_before (&self->frames[low + step], frame->row, time);
       step *= 4)
    low += step;

  return bisect (self, low, MIN (low + step, self->n_frames), frame->row, time);
}
