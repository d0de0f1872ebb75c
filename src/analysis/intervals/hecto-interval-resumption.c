/* Finds the earliest START that the new messages of a growing log close, by pairing them on
 * trial. Only the instances from there on are stored again. */

#include "analysis/intervals/hecto-interval-resumption.h"

#include "analysis/intervals/hecto-open-starts.h"

/* A label may have left a million STARTs open, but a STOP nearly always closes a recent one. So the
 * first trial has only a few of them, and each later one more. */
#define FIRST_TRIED_UNCLOSED 64
#define TRIAL_GROWTH 64

/* Returns how many of the first instances of @label ended before @time. Unless that is all, it
 * counts only whole leaves. */
static guint64
count_ended (const HectoLabel *label, HectoTime time)
{
  guint64 leaf = hecto_label_find_leaf_ending_after (label, 0, time);

  return leaf != G_MAXUINT64 ? leaf * HECTO_PACKED_TIMES_LEAF_SIZE : label->starts.count;
}

static HectoPackedTimesRecord
get_unclosed (const HectoLabel *label, guint64 index)
{
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&iter, hecto_label_get_unclosed (label), index, index + 1);
  return *hecto_packed_times_iter_next (&iter);
}

static void
append_start (HectoSeries *starts, HectoPackedTimesRecord start, gboolean is_open)
{
  if (is_open)
    {
      start.values[HECTO_START_LENGTH] = HECTO_STILL_OPEN;
      start.values[HECTO_START_SENDER] &= ~HECTO_ENDED_ELSEWHERE;
      start.values[HECTO_START_NESTED] = 0;
    }
  hecto_series_append (starts, HectoPackedTimesRecord, start);
}

/* Appends the STARTs of @label before @time, from instance @first and from unclosed START
 * @first_unclosed on. */
static void
list_starts (const HectoLabel *label, guint64 first, guint64 first_unclosed, HectoTime time,
             HectoSeries *starts)
{
  const HectoPackedTimes *all_unclosed = hecto_label_get_unclosed (label);
  HectoPackedTimesIter unclosed_iter;
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&unclosed_iter, all_unclosed, first_unclosed,
                                hecto_packed_times_rank (all_unclosed, time));
  hecto_packed_times_iter_init (&iter, &label->starts, first,
                                hecto_packed_times_rank (&label->starts, time));

  const HectoPackedTimesRecord *unclosed = hecto_packed_times_iter_next (&unclosed_iter);

  for (guint64 index = first;; index++)
    {
      for (; unclosed != NULL && unclosed->values[HECTO_UNCLOSED_RANK] <= index;
           unclosed = hecto_packed_times_iter_next (&unclosed_iter))
        append_start (starts, *unclosed, TRUE);

      const HectoPackedTimesRecord *record = hecto_packed_times_iter_next (&iter);

      if (record == NULL)
        return;

      append_start (starts, *record, record->time + record->values[HECTO_START_LENGTH] >= time);
    }
}

/* The trial */

static HectoSeries
list_labels (const HectoIntervals *earlier, HectoLabelId n_labels, HectoTime time,
             const HectoSeries *messages)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  HectoSeries labels = HECTO_SERIES_OF (HectoLabelId);

  for (HectoLabelId id = 0; (id = hecto_intervals_find_used_since (earlier, id, time)) < n_labels;
       id++)
    {
      g_hash_table_add (listed, GUINT_TO_POINTER (id));
      hecto_series_append (&labels, HectoLabelId, id);
    }

  for (gsize i = 0; i < messages->length; i++)
    {
      HectoLabelId id = hecto_series_index (messages, HectoIntervalMessage, i).label;

      if (id < n_labels && g_hash_table_add (listed, GUINT_TO_POINTER (id)))
        hecto_series_append (&labels, HectoLabelId, id);
    }

  return labels;
}

/* Returns the earliest start of an instance of @label that ends at or after @time, or else @time.
 */
static HectoTime
find_first_reopened (const HectoLabel *label, HectoTime time)
{
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&iter, &label->starts, count_ended (label, time),
                                label->starts.count);
  for (const HectoPackedTimesRecord *start; (start = hecto_packed_times_iter_next (&iter)) != NULL;)
    if (start->time + start->values[HECTO_START_LENGTH] >= time)
      return MIN (start->time, time);

  return time;
}

/* In a trial, the place of a START is its index among the old STARTs, or higher for a new one. */
typedef struct
{
  HectoOpenStarts *open;
  HectoSeries old;      /* of HectoPackedTimesRecord */
  GHashTable *horizons; /* from a label to the HectoTime of its last START that was left out */
} Trial;

static void
add_old_starts (Trial *trial, const HectoResumption *self, HectoLabelId id, guint64 max_unclosed)
{
  const HectoLabel *label = hecto_intervals_label_at (self->earlier, id);
  guint64 n_unclosed = hecto_packed_times_rank (hecto_label_get_unclosed (label), self->time);
  guint64 n_left_out = n_unclosed - MIN (n_unclosed, max_unclosed);
  gsize place = trial->old.length;

  if (n_left_out > 0)
    g_hash_table_insert (
        trial->horizons, GUINT_TO_POINTER (id),
        g_memdup2 (&(HectoTime){ get_unclosed (label, n_left_out - 1).time }, sizeof (HectoTime)));

  for (list_starts (label, count_ended (label, self->time), n_left_out, self->time, &trial->old);
       place < trial->old.length; place++)
    {
      const guint64 *values =
          hecto_series_index (&trial->old, HectoPackedTimesRecord, place).values;

      if (values[HECTO_START_LENGTH] == HECTO_STILL_OPEN)
        hecto_open_starts_add (trial->open, (HectoOpenStart){ id, values[HECTO_START_NUMBER],
                                                              values[HECTO_START_SENDER], place });
    }
}

/* Returns FALSE if @stop might close a START that was left out. It cannot if its own sender has a
 * newer one. Otherwise this lowers *@first_closed to the START that it closes. */
static gboolean
try_stop (const Trial *trial, const HectoSeries *messages, const HectoIntervalMessage *stop,
          HectoTime *first_closed)
{
  const HectoTime *horizon = g_hash_table_lookup (trial->horizons, GUINT_TO_POINTER (stop->label));
  HectoOpenStart taken = { stop->label, stop->number, stop->sender };

  if (!hecto_open_starts_take (trial->open, &taken))
    return horizon == NULL;

  if (taken.place >= trial->old.length)
    return horizon == NULL
           || hecto_series_index (messages, HectoIntervalMessage, taken.place - trial->old.length)
                      .sender
                  == stop->sender;

  HectoPackedTimesRecord start =
      hecto_series_index (&trial->old, HectoPackedTimesRecord, taken.place);

  if (horizon != NULL
      && (start.time <= *horizon || start.values[HECTO_START_SENDER] != stop->sender))
    return FALSE;

  *first_closed = MIN (*first_closed, start.time);
  return TRUE;
}

/* Pairs @messages with at most the last @max_unclosed unclosed STARTs of each label, and returns
 * whether those were enough. */
static gboolean
run_trial (HectoResumption *self, const HectoSeries *messages, guint64 max_unclosed)
{
  Trial trial = { hecto_open_starts_new (), HECTO_LARGE_SERIES_OF (HectoPackedTimesRecord),
                  g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  gboolean is_certain = TRUE;

  for (gsize i = 0; i < self->labels.length; i++)
    add_old_starts (&trial, self, hecto_series_index (&self->labels, HectoLabelId, i),
                    max_unclosed);

  for (gsize i = 0; is_certain && i < messages->length; i++)
    {
      const HectoIntervalMessage *message = &hecto_series_index (messages, HectoIntervalMessage, i);

      if (message->is_start)
        hecto_open_starts_add (trial.open,
                               (HectoOpenStart){ message->label, message->number, message->sender,
                                                 trial.old.length + i });
      else
        is_certain = try_stop (&trial, messages, message, &self->first_changed);
    }

  g_hash_table_unref (trial.horizons);
  hecto_series_clear (&trial.old);
  hecto_open_starts_free (trial.open);
  return is_certain;
}

HectoResumption
hecto_resumption_make (const HectoIntervals *earlier, HectoLabelId n_labels, HectoTime time,
                       const HectoSeries *messages)
{
  HectoResumption self = { earlier, time, time, list_labels (earlier, n_labels, time, messages) };

  for (gsize i = 0; i < self.labels.length; i++)
    {
      const HectoLabel *label =
          hecto_intervals_label_at (earlier, hecto_series_index (&self.labels, HectoLabelId, i));

      self.first_changed = MIN (self.first_changed, find_first_reopened (label, time));
    }

  for (guint64 max_unclosed = FIRST_TRIED_UNCLOSED; !run_trial (&self, messages, max_unclosed);)
    max_unclosed *= TRIAL_GROWTH;

  return self;
}

void
hecto_resumption_clear (HectoResumption *self)
{
  hecto_series_clear (&self->labels);
}

/* Going on */

void
hecto_resumption_continue_label (const HectoResumption *self, HectoLabel *label,
                                 HectoSeries *starts)
{
  guint64 n_kept = count_ended (label, self->time);
  const HectoPackedTimes *unclosed = hecto_label_get_unclosed (label);
  guint64 n_unclosed = hecto_packed_times_rank (unclosed, self->first_changed);

  /* An unclosed START must stay in its order among the instances that are stored again. */
  if (n_unclosed < unclosed->count)
    {
      guint64 rank = get_unclosed (label, n_unclosed).values[HECTO_UNCLOSED_RANK];

      if (rank < n_kept)
        n_kept = rank - rank % HECTO_PACKED_TIMES_LEAF_SIZE;
    }
  while (n_unclosed > 0
         && get_unclosed (label, n_unclosed - 1).values[HECTO_UNCLOSED_RANK] > n_kept)
    n_unclosed--;

  starts->length = 0;
  list_starts (label, n_kept, n_unclosed, self->time, starts);
  hecto_label_continue (label, n_kept, self->time, n_unclosed);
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

/* An instance that began before the first changed START counts too if it ended after it, because it
 * has claimed the instances inside it. */
void
hecto_resumption_restore_nesting (const HectoResumption *self, HectoNesting *nesting)
{
  HectoRange range = { self->first_changed, self->time };
  HectoSeries ended = HECTO_SERIES_OF (Ended);

  for (HectoLabelId id = 0;
       range.from < range.to
       && (id = hecto_intervals_find_used_since (self->earlier, id, range.from)) != HECTO_NO_LABEL;
       id++)
    list_ended (hecto_intervals_label_at (self->earlier, id), range, &ended);

  hecto_series_sort (&ended, NULL);
  for (gsize i = 0; i < ended.length; i++)
    {
      Ended instance = hecto_series_index (&ended, Ended, i);

      hecto_nesting_open (nesting, instance.sender);
      hecto_nesting_close (nesting, instance.sender, (HectoRange){ instance.start, instance.end });
    }
  hecto_series_clear (&ended);
}
