/* Pairs START and STOP messages into instances. Instances are stored in the order of their
 * starts, so each waits in its label's queue until it and all earlier ones are closed. */

#include "analysis/intervals/hecto-intervals-private.h"
#include "analysis/intervals/hecto-nesting.h"
#include "analysis/intervals/hecto-open-starts.h"

#define STILL_OPEN G_MAXUINT64

typedef struct
{
  GArray *queue;  /* of HectoPackedTimesRecord */
  guint n_done;   /* how many at the head of the queue are already stored */
  guint64 offset; /* the place of the first record in the queue */
} Waiting;

struct _HectoMatcher
{
  HectoIntervals *result;
  GArray *waiting; /* for each label */
  HectoOpenStarts *open;
  HectoNesting *nesting;
  HectoTime first_start; /* of the earliest START that it was given open */
};

static void
label_free (gpointer data)
{
  HectoLabel *label = data;

  g_free (label->text);
  hecto_packed_times_clear (&label->starts);
  hecto_packed_times_clear (&label->ends);
  g_clear_pointer (&label->unclosed, g_array_unref);
  g_array_unref (label->latest_ends);
  g_free (label);
}

void
hecto_intervals_free (gpointer data)
{
  HectoIntervals *self = data;

  g_hash_table_unref (self->ids);
  g_ptr_array_unref (self->labels);
  hecto_series_clear (&self->loose_ends);
  g_clear_pointer (&self->details, hecto_span_details_free);
  g_free (self);
}

static HectoLabelId
add_label (HectoMatcher *self, const char *text, HectoTime time, HectoPackedTimes starts,
           HectoPackedTimes ends)
{
  HectoLabel *label = g_new (HectoLabel, 1);
  Waiting waiting = { g_array_new (FALSE, FALSE, sizeof (HectoPackedTimesRecord)) };

  *label = (HectoLabel){
    g_strdup (text), time, starts, ends, NULL, g_array_new (FALSE, TRUE, sizeof (HectoTime))
  };
  g_ptr_array_add (self->result->labels, label);
  g_array_append_val (self->waiting, waiting);
  g_hash_table_insert (self->result->ids, label->text, GUINT_TO_POINTER (self->waiting->len));

  return self->waiting->len - 1;
}

HectoLabelId
hecto_matcher_name_label (HectoMatcher *self, const char *text, HectoTime time)
{
  HectoLabelId id = hecto_intervals_find_label (self->result, text);

  if (id != HECTO_NO_LABEL)
    return id;

  return add_label (self, text, time, hecto_packed_times_make (HECTO_N_START_VALUES),
                    hecto_packed_times_make (0));
}

/* Until the matcher finishes, the tree of latest ends holds only its leaves. */
static void
write_instance (HectoLabel *label, const HectoPackedTimesRecord *start)
{
  guint leaf = (guint) (label->starts.count / HECTO_PACKED_TIMES_LEAF_SIZE);
  HectoTime *latest_end;

  if (leaf == label->latest_ends->len)
    g_array_set_size (label->latest_ends, leaf + 1);

  latest_end = &g_array_index (label->latest_ends, HectoTime, leaf);
  *latest_end = MAX (*latest_end, start->time + start->values[HECTO_START_LENGTH]);
  hecto_packed_times_append (&label->starts, start);
}

static void
enqueue (HectoMatcher *self, HectoLabelId id, const HectoPackedTimesRecord *start)
{
  Waiting *waiting = &g_array_index (self->waiting, Waiting, id);

  if (start->values[HECTO_START_LENGTH] == STILL_OPEN)
    {
      hecto_open_starts_add (self->open, (HectoOpenStart){ id, start->values[HECTO_START_NUMBER],
                                                           start->values[HECTO_START_SENDER],
                                                           waiting->offset + waiting->queue->len });
      hecto_nesting_open (self->nesting, start->values[HECTO_START_SENDER]);
      self->first_start = MIN (self->first_start, start->time);
    }

  g_array_append_vals (waiting->queue, start, 1);
}

static void
write_closed (HectoLabel *label, Waiting *waiting)
{
  const HectoPackedTimesRecord *queue = &g_array_index (waiting->queue, HectoPackedTimesRecord, 0);

  while (waiting->n_done < waiting->queue->len
         && queue[waiting->n_done].values[HECTO_START_LENGTH] != STILL_OPEN)
    write_instance (label, &queue[waiting->n_done++]);

  if (waiting->n_done >= HECTO_PACKED_TIMES_LEAF_SIZE && waiting->n_done >= waiting->queue->len / 2)
    {
      g_array_remove_range (waiting->queue, 0, waiting->n_done);
      waiting->offset += waiting->n_done;
      waiting->n_done = 0;
    }
}

static void
add_loose_end (HectoMatcher *self, HectoTime time, HectoLabelId id, guint64 sender,
               gboolean is_start)
{
  hecto_series_append (&self->result->loose_ends, HectoLooseEnd,
                       (HectoLooseEnd){ time, id, hecto_sender_get_thread (sender), is_start });
}

void
hecto_matcher_add (HectoMatcher *self, const HectoIntervalMessage *message)
{
  HectoLabel *label = hecto_intervals_label_at (self->result, message->label);
  Waiting *waiting = &g_array_index (self->waiting, Waiting, message->label);
  HectoOpenStart stop = { message->label, message->number, message->sender };

  if (message->is_start)
    {
      enqueue (self, message->label,
               &(HectoPackedTimesRecord){ message->time,
                                          { STILL_OPEN, message->sender, message->number } });
    }
  else if (hecto_open_starts_take (self->open, &stop))
    {
      HectoPackedTimesRecord *start =
          &g_array_index (waiting->queue, HectoPackedTimesRecord, stop.place - waiting->offset);

      start->values[HECTO_START_LENGTH] = message->time - start->time;
      start->values[HECTO_START_NESTED] =
          hecto_nesting_close (self->nesting, start->values[HECTO_START_SENDER],
                               (HectoRange){ start->time, message->time });
      hecto_packed_times_append (&label->ends, &(HectoPackedTimesRecord){ message->time });
      write_closed (label, waiting);
    }
  else
    {
      add_loose_end (self, message->time, message->label, message->sender, FALSE);
    }
}

/* Resuming from an earlier result */

/* Queues the starts of @old again, from instance @first on, open or closed as they were at
 * @time. */
static void
requeue (HectoMatcher *self, HectoLabelId id, const HectoLabel *old, guint64 first, HectoTime time)
{
  guint n_unclosed = old->unclosed != NULL ? old->unclosed->len : 0;
  guint next = 0;
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&iter, &old->starts, first,
                                hecto_packed_times_rank (&old->starts, time));
  for (guint64 index = first;; index++)
    {
      const HectoPackedTimesRecord *record = hecto_packed_times_iter_next (&iter);

      for (; next < n_unclosed; next++)
        {
          const HectoUnclosed *unclosed = &g_array_index (old->unclosed, HectoUnclosed, next);

          if (unclosed->n_before > index || unclosed->start.time >= time)
            break;
          enqueue (self, id, &unclosed->start);
        }

      if (record == NULL)
        return;

      HectoPackedTimesRecord start = *record;

      if (start.time + start.values[HECTO_START_LENGTH] >= time)
        start.values[HECTO_START_LENGTH] = STILL_OPEN;
      enqueue (self, id, &start);
    }
}

static void
resume_label (HectoMatcher *self, const HectoLabel *old, HectoTime time)
{
  guint64 n_leaves = MIN (hecto_label_find_leaf_ending_after (old, 0, time),
                          old->starts.count / HECTO_PACKED_TIMES_LEAF_SIZE);
  HectoLabelId id;

  if (old->unclosed != NULL)
    n_leaves = MIN (n_leaves, g_array_index (old->unclosed, HectoUnclosed, 0).n_before
                                  / HECTO_PACKED_TIMES_LEAF_SIZE);

  id = add_label (
      self, old->text, old->first_seen,
      hecto_packed_times_copy_start (&old->starts, n_leaves * HECTO_PACKED_TIMES_LEAF_SIZE),
      hecto_packed_times_copy_start (&old->ends, hecto_packed_times_rank (&old->ends, time)));
  for (guint64 leaf = 0; leaf < n_leaves; leaf++)
    g_array_append_vals (hecto_intervals_label_at (self->result, id)->latest_ends,
                         &(HectoTime){ hecto_label_get_latest_end (old, leaf) }, 1);

  requeue (self, id, old, n_leaves * HECTO_PACKED_TIMES_LEAF_SIZE, time);
}

typedef struct
{
  HectoTime end; /* the key for sorting */
  HectoTime start;
  guint64 sender;
} Ended;

/* The instances that are open again must know of those that ended inside them before @time. */
static void
resume_nesting (HectoMatcher *self, const HectoIntervals *earlier, HectoTime time)
{
  HectoSeries ended = HECTO_SERIES_OF (Ended);

  for (guint i = 0; self->first_start < time && i < earlier->labels->len; i++)
    {
      const HectoPackedTimes *starts = &hecto_intervals_label_at (earlier, i)->starts;
      HectoPackedTimesIter iter;

      hecto_packed_times_iter_init (&iter, starts,
                                    hecto_packed_times_rank (starts, self->first_start),
                                    hecto_packed_times_rank (starts, time));
      for (const HectoPackedTimesRecord *start;
           (start = hecto_packed_times_iter_next (&iter)) != NULL;)
        if (start->time + start->values[HECTO_START_LENGTH] < time)
          hecto_series_append (&ended, Ended,
                               (Ended){ start->time + start->values[HECTO_START_LENGTH],
                                        start->time, start->values[HECTO_START_SENDER] });
    }

  hecto_series_sort (&ended, NULL);
  for (gsize i = 0; i < ended.length; i++)
    {
      Ended instance = hecto_series_index (&ended, Ended, i);

      hecto_nesting_open (self->nesting, instance.sender);
      hecto_nesting_close (self->nesting, instance.sender,
                           (HectoRange){ instance.start, instance.end });
    }
  hecto_series_clear (&ended);
}

HectoMatcher *
hecto_matcher_new (const HectoIntervals *earlier, HectoTime time)
{
  HectoMatcher *self = g_new (HectoMatcher, 1);

  self->result = g_new (HectoIntervals, 1);
  *self->result = (HectoIntervals){
    g_ptr_array_new_with_free_func (label_free),
    g_hash_table_new (g_str_hash, g_str_equal),
    HECTO_SERIES_OF (HectoLooseEnd),
  };
  self->waiting = g_array_new (FALSE, FALSE, sizeof (Waiting));
  self->open = hecto_open_starts_new ();
  self->nesting = hecto_nesting_new ();
  self->first_start = HECTO_TIME_MAX;
  if (earlier == NULL)
    return self;

  for (guint i = 0; i < earlier->labels->len; i++)
    if (hecto_intervals_label_at (earlier, i)->first_seen < time)
      resume_label (self, hecto_intervals_label_at (earlier, i), time);
  resume_nesting (self, earlier, time);

  gsize n_ends;
  const HectoLooseEnd *ends =
      hecto_intervals_get_loose_ends (earlier, (HectoRange){ 0, time }, &n_ends);

  for (gsize i = 0; i < n_ends; i++)
    if (!ends[i].is_start)
      hecto_series_append (&self->result->loose_ends, HectoLooseEnd, ends[i]);

  return self;
}

/* Finishing */

static void
drain (HectoMatcher *self, HectoLabelId id)
{
  HectoLabel *label = hecto_intervals_label_at (self->result, id);
  const Waiting *waiting = &g_array_index (self->waiting, Waiting, id);
  g_autoptr (GArray) queue = waiting->queue;

  for (guint i = waiting->n_done; i < queue->len; i++)
    {
      const HectoPackedTimesRecord *start = &g_array_index (queue, HectoPackedTimesRecord, i);

      if (start->values[HECTO_START_LENGTH] != STILL_OPEN)
        {
          write_instance (label, start);
          continue;
        }

      if (label->unclosed == NULL)
        label->unclosed = g_array_new (FALSE, FALSE, sizeof (HectoUnclosed));
      g_array_append_vals (label->unclosed, &(HectoUnclosed){ *start, label->starts.count }, 1);
      add_loose_end (self, start->time, id, start->values[HECTO_START_SENDER], TRUE);
    }
}

static void
build_latest_end_tree (HectoLabel *label)
{
  g_autoptr (GArray) leaves = label->latest_ends;
  guint width = leaves->len > 1 ? 1U << g_bit_storage (leaves->len - 1) : 1;
  HectoTime *nodes;

  label->latest_ends = g_array_sized_new (FALSE, TRUE, sizeof (HectoTime), 2 * width);
  g_array_set_size (label->latest_ends, width);
  g_array_append_vals (label->latest_ends, leaves->data, leaves->len);
  g_array_set_size (label->latest_ends, 2 * width);

  nodes = &g_array_index (label->latest_ends, HectoTime, 0);
  for (gsize node = width - 1; node > 0; node--)
    nodes[node] = MAX (nodes[2 * node], nodes[2 * node + 1]);
}

HectoIntervals *
hecto_matcher_finish (HectoMatcher *self)
{
  HectoIntervals *result = self->result;

  for (HectoLabelId id = 0; id < result->labels->len; id++)
    {
      drain (self, id);
      build_latest_end_tree (hecto_intervals_label_at (result, id));
    }
  hecto_series_sort (&result->loose_ends, NULL);

  hecto_open_starts_free (self->open);
  hecto_nesting_free (self->nesting);
  g_array_unref (self->waiting);
  g_free (self);
  return result;
}
