/* Answers questions about the instances of each label, once they have been matched. */

#include "analysis/intervals/hecto-intervals-private.h"

#define BATCH_SIZE 256

guint32
hecto_intervals_get_n_labels (const HectoIntervals *self)
{
  return (guint32) self->labels.length;
}

const char *
hecto_intervals_get_label (const HectoIntervals *self, HectoLabelId label)
{
  return hecto_intervals_label_at (self, label)->text;
}

HectoLabelId
hecto_intervals_find_label (const HectoIntervals *self, const char *text)
{
  guint32 number = hecto_text_pool_find (self->texts, text);

  /* Where the array has 0, this gives HECTO_NO_LABEL too. */
  return number < self->ids.length
             ? *(const HectoLabelId *) hecto_paged_array_get (&self->ids, number) - 1
             : HECTO_NO_LABEL;
}

HectoLabelId
hecto_intervals_find_used_since (const HectoIntervals *self, HectoLabelId label, HectoTime time)
{
  gsize found =
      hecto_paged_array_find_overlapping (&self->labels, label, (HectoRange){ time, G_MAXUINT64 });

  return found < self->labels.length ? (HectoLabelId) found : HECTO_NO_LABEL;
}

guint64
hecto_intervals_count (const HectoIntervals *self, HectoLabelId label)
{
  return hecto_intervals_label_at (self, label)->starts.count;
}

static HectoInterval
to_interval (const HectoPackedTimesRecord *start, HectoLabelId label)
{
  return (HectoInterval){
    { start->time, start->time + start->values[HECTO_START_LENGTH] },
    label,
    hecto_sender_get_thread (start->values[HECTO_START_SENDER]),
    start->values[HECTO_START_LENGTH] - start->values[HECTO_START_NESTED],
    start->values[HECTO_START_NUMBER],
    (start->values[HECTO_START_SENDER] & HECTO_ENDED_ELSEWHERE) != 0,
  };
}

gsize
hecto_intervals_get_instances (const HectoIntervals *self, HectoLabelId label, guint64 first,
                               HectoInterval *instances, gsize max_instances)
{
  const HectoPackedTimes *starts = &hecto_intervals_label_at (self, label)->starts;
  HectoPackedTimesIter iter;
  gsize count = 0;

  hecto_packed_times_iter_init (&iter, starts, first, MIN (starts->count, first + max_instances));
  for (const HectoPackedTimesRecord *start; (start = hecto_packed_times_iter_next (&iter)) != NULL;)
    instances[count++] = to_interval (start, label);

  return count;
}

void
hecto_intervals_get_lengths (const HectoIntervals *self, HectoLabelId label, guint64 first,
                             HectoTime *lengths, gsize count)
{
  hecto_packed_times_read_values (&hecto_intervals_label_at (self, label)->starts,
                                  HECTO_START_LENGTH, first, count, lengths);
}

HectoInterval
hecto_intervals_get_instance (const HectoIntervals *self, HectoLabelId label, guint64 index)
{
  HectoInterval instance = { .label = HECTO_NO_LABEL };

  hecto_intervals_get_instances (self, label, index, &instance, 1);
  return instance;
}

guint64
hecto_intervals_rank (const HectoIntervals *self, HectoLabelId label, HectoTime time)
{
  return hecto_packed_times_rank (&hecto_intervals_label_at (self, label)->starts, time);
}

gsize
hecto_intervals_get_overlapping (const HectoIntervals *self, HectoLabelId label, HectoRange range,
                                 HectoInterval *instances, gsize max_instances)
{
  const HectoLabel *stored = hecto_intervals_label_at (self, label);
  HectoPackedTimesRecord starts[HECTO_PACKED_TIMES_LEAF_SIZE];
  gsize count = 0;

  for (guint64 leaf = 0;
       (leaf = hecto_label_find_leaf_ending_after (stored, leaf, range.from)) != G_MAXUINT64;
       leaf++)
    {
      guint n_starts = hecto_packed_times_read_leaf (&stored->starts, leaf, starts);

      for (guint i = 0; i < n_starts; i++)
        {
          HectoInterval instance = to_interval (&starts[i], label);

          if (instance.range.from >= range.to || count == max_instances)
            return count;
          if (instance.range.to > range.from || instance.range.from >= range.from)
            instances[count++] = instance;
        }
    }

  return count;
}

void
hecto_intervals_foreach_open (const HectoIntervals *self, HectoLabelId label, HectoTime time,
                              HectoInstanceFunc func, gpointer data)
{
  for (gsize room = BATCH_SIZE, count = room; count == room;)
    {
      g_autofree HectoInterval *open = g_new (HectoInterval, room *= 4);

      count =
          hecto_intervals_get_overlapping (self, label, (HectoRange){ time, time + 1 }, open, room);
      for (gsize i = 0; count < room && i < count; i++)
        if (open[i].range.from < time && open[i].range.to > time)
          func (&open[i], data);
    }
}

void
hecto_intervals_foreach (const HectoIntervals *self, HectoLabelId label, HectoRange range,
                         HectoInstanceFunc func, gpointer data, GCancellable *cancellable)
{
  HectoInterval batch[BATCH_SIZE];

  if (label == HECTO_NO_LABEL)
    {
      for (HectoLabelId each = 0; each < hecto_intervals_get_n_labels (self); each++)
        hecto_intervals_foreach (self, each, range, func, data, cancellable);
      return;
    }

  guint64 next = hecto_intervals_rank (self, label, range.from);
  guint64 end = hecto_intervals_rank (self, label, range.to);

  if (next > 0)
    hecto_intervals_foreach_open (self, label, range.from, func, data);

  while (next < end && !g_cancellable_is_cancelled (cancellable))
    {
      gsize count =
          hecto_intervals_get_instances (self, label, next, batch, MIN (BATCH_SIZE, end - next));

      for (gsize i = 0; i < count; i++)
        func (&batch[i], data);
      next += count;
    }
}

void
hecto_intervals_summarize (const HectoIntervals *self, HectoLabelId label, const HectoTime *edges,
                           gsize n_columns, double *columns)
{
  const HectoLabel *stored = hecto_intervals_label_at (self, label);
  g_autofree guint64 *started = g_new (guint64, n_columns + 1);
  g_autofree guint64 *ended = g_new (guint64, n_columns + 1);

  /* The open time before an edge is the age of all starts, less that of all ends. */
  hecto_packed_times_sum_ages (&stored->starts, edges, n_columns + 1, started);
  hecto_packed_times_sum_ages (&stored->ends, edges, n_columns + 1, ended);
  for (gsize i = 0; i < n_columns; i++)
    columns[i] = (double) ((started[i + 1] - ended[i + 1]) - (started[i] - ended[i]));
}

const HectoLooseEnd *
hecto_intervals_get_loose_ends (const HectoIntervals *self, HectoRange range, gsize *n_ends)
{
  return hecto_series_slice (&self->loose_ends, range.from, range.to, n_ends);
}

const HectoSpanDetails *
hecto_intervals_get_details (const HectoIntervals *self)
{
  return self->details;
}
