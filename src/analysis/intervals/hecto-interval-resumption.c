/* Finds the earliest START that the new messages of a growing log close, by pairing them once on
 * trial. Only the instances from there on are stored again. */

#include "analysis/intervals/hecto-interval-resumption.h"

#include "analysis/intervals/hecto-open-starts.h"

static guint
count_unclosed (const HectoLabel *label)
{
  return label->unclosed != NULL ? label->unclosed->len : 0;
}

static const HectoUnclosed *
get_unclosed (const HectoLabel *label, guint index)
{
  return &g_array_index (label->unclosed, HectoUnclosed, index);
}

/* Returns how many of the first instances of @label ended before @time. Unless that is all, it
 * counts only whole leaves. */
static guint64
count_ended (const HectoLabel *label, HectoTime time)
{
  guint64 leaf = hecto_label_find_leaf_ending_after (label, 0, time);

  return leaf != G_MAXUINT64 ? leaf * HECTO_PACKED_TIMES_LEAF_SIZE : label->starts.count;
}

/* Appends the STARTs of @label before @time, from instance @first and unclosed START @next on. */
static void
list_starts (const HectoLabel *label, guint64 first, guint next, HectoTime time,
             HectoSeries *starts)
{
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&iter, &label->starts, first,
                                hecto_packed_times_rank (&label->starts, time));
  for (guint64 index = first;; index++)
    {
      for (; next < count_unclosed (label) && get_unclosed (label, next)->n_before <= index
             && get_unclosed (label, next)->start.time < time;
           next++)
        hecto_series_append (starts, HectoPackedTimesRecord, get_unclosed (label, next)->start);

      const HectoPackedTimesRecord *record = hecto_packed_times_iter_next (&iter);

      if (record == NULL)
        return;

      HectoPackedTimesRecord start = *record;

      if (start.time + start.values[HECTO_START_LENGTH] >= time)
        {
          start.values[HECTO_START_LENGTH] = HECTO_STILL_OPEN;
          start.values[HECTO_START_SENDER] &= ~HECTO_ENDED_ELSEWHERE;
        }
      hecto_series_append (starts, HectoPackedTimesRecord, start);
    }
}

/* In the trial, the place of a START is its index among the old STARTs of all labels, or higher. */
HectoResumption
hecto_resumption_make (const HectoIntervals *earlier, HectoTime time, const HectoSeries *messages)
{
  HectoResumption self = { earlier, time, time };
  HectoOpenStarts *open = hecto_open_starts_new ();
  HectoSeries old = HECTO_LARGE_SERIES_OF (HectoPackedTimesRecord);

  for (HectoLabelId id = 0; id < earlier->labels.length; id++)
    {
      const HectoLabel *label = hecto_intervals_label_at (earlier, id);
      gsize place = old.length;

      for (list_starts (label, count_ended (label, time), 0, time, &old); place < old.length;
           place++)
        {
          const guint64 *values = hecto_series_index (&old, HectoPackedTimesRecord, place).values;

          if (values[HECTO_START_LENGTH] == HECTO_STILL_OPEN)
            hecto_open_starts_add (open, (HectoOpenStart){ id, values[HECTO_START_NUMBER],
                                                           values[HECTO_START_SENDER], place });
        }
    }

  for (gsize i = 0; i < messages->length; i++)
    {
      const HectoIntervalMessage *message = &hecto_series_index (messages, HectoIntervalMessage, i);
      HectoOpenStart start = { message->label, message->number, message->sender, old.length + i };

      if (message->is_start)
        hecto_open_starts_add (open, start);
      else if (hecto_open_starts_take (open, &start) && start.place < old.length)
        self.first_closed = MIN (
            self.first_closed, hecto_series_index (&old, HectoPackedTimesRecord, start.place).time);
    }

  hecto_series_clear (&old);
  hecto_open_starts_free (open);
  return self;
}

/* Until the matcher finishes, a label has the latest end of each leaf but the last in a plain
 * array, and that of the last leaf apart. */
static void
keep_latest_ends (const HectoLabel *old, HectoLabel *label)
{
  guint64 n_leaves =
      (label->starts.count + HECTO_PACKED_TIMES_LEAF_SIZE - 1) / HECTO_PACKED_TIMES_LEAF_SIZE;

  if (n_leaves > 1)
    label->latest_ends = g_array_append_vals (
        g_array_new (FALSE, TRUE, sizeof (HectoTime)),
        &g_array_index (old->latest_ends, HectoTime, old->latest_ends->len / 2),
        (guint) n_leaves - 1);
  if (n_leaves > 0)
    label->latest_end = hecto_label_get_latest_end (old, n_leaves - 1);
}

void
hecto_resumption_continue_label (const HectoResumption *self, const HectoLabel *old,
                                 HectoLabel *label, HectoSeries *starts)
{
  guint64 n_kept = count_ended (old, self->time);
  guint n_unclosed = count_unclosed (old);

  /* An unclosed START must stay in its order among the instances that are stored again. */
  for (; n_unclosed > 0; n_unclosed--)
    {
      const HectoUnclosed *last = get_unclosed (old, n_unclosed - 1);

      if (last->start.time < self->first_closed && last->n_before <= n_kept)
        break;
      if (last->n_before < n_kept)
        n_kept = last->n_before - last->n_before % HECTO_PACKED_TIMES_LEAF_SIZE;
    }

  label->starts = hecto_packed_times_continue (&old->starts, n_kept);
  label->ends =
      hecto_packed_times_continue (&old->ends, hecto_packed_times_rank (&old->ends, self->time));
  keep_latest_ends (old, label);
  if (n_unclosed > 0)
    label->unclosed = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (HectoUnclosed)),
                                           old->unclosed->data, n_unclosed);

  starts->length = 0;
  list_starts (old, n_kept, n_unclosed, self->time, starts);
}

typedef struct
{
  HectoTime end; /* the key for sorting */
  HectoTime start;
  guint64 sender;
} Ended;

/* Appends the instances of @label that end in @range. */
static void
list_ended (const HectoLabel *label, HectoRange range, HectoSeries *ended)
{
  HectoPackedTimesRecord starts[HECTO_PACKED_TIMES_LEAF_SIZE];

  for (guint64 leaf = 0;
       (leaf = hecto_label_find_leaf_ending_after (label, leaf, range.from)) != G_MAXUINT64; leaf++)
    for (guint i = 0, count = hecto_packed_times_read_leaf (&label->starts, leaf, starts);
         i < count; i++)
      {
        Ended instance = { starts[i].time + starts[i].values[HECTO_START_LENGTH], starts[i].time,
                           starts[i].values[HECTO_START_SENDER] & ~HECTO_ENDED_ELSEWHERE };

        if (instance.start >= range.to)
          return;
        if (hecto_range_contains (range, instance.end))
          hecto_series_append (ended, Ended, instance);
      }
}

/* An instance that began before the first closed START counts too if it ended after it, because it
 * has claimed the instances inside it. */
void
hecto_resumption_restore_nesting (const HectoResumption *self, HectoNesting *nesting)
{
  HectoRange range = { self->first_closed, self->time };
  HectoSeries ended = HECTO_SERIES_OF (Ended);

  for (guint i = 0; range.from < range.to && i < self->earlier->labels.length; i++)
    list_ended (hecto_intervals_label_at (self->earlier, i), range, &ended);

  hecto_series_sort (&ended, NULL);
  for (gsize i = 0; i < ended.length; i++)
    {
      Ended instance = hecto_series_index (&ended, Ended, i);

      hecto_nesting_open (nesting, instance.sender);
      hecto_nesting_close (nesting, instance.sender, (HectoRange){ instance.start, instance.end });
    }
  hecto_series_clear (&ended);
}
