/* Pairs START and STOP messages into instances. Instances are stored in the order of their
 * starts, so each waits in its label's queue until it and all earlier ones are closed. The
 * queues are written out from time to time, because packing many instances at once is quicker. */

#include "analysis/intervals/hecto-interval-resumption.h"
#include "analysis/intervals/hecto-open-starts.h"

/* The queues are written after so many STOPs, and as many more as there are queues left over. */
#define STOPS_PER_WRITE 4096

G_STATIC_ASSERT (sizeof (HectoPackedTimesRecord) == (1 + HECTO_N_START_VALUES) * sizeof (guint64));

typedef struct
{
  HectoSeries queue; /* of HectoPackedTimesRecord */
  gsize n_done;      /* how many at the head of the queue are already stored */
  guint64 offset;    /* the place of the first record in the queue */
  HectoSeries ends;  /* the times that are not stored yet */
} Waiting;

struct _HectoMatcher
{
  HectoIntervals *result;
  GPtrArray *waiting;        /* for each label; NULL while it has nothing to store */
  HectoSeries waiting_ids;   /* of the other labels */
  HectoSeries spare_waiting; /* pointers to those that no label uses */
  gsize stops_until_write;
  HectoOpenStarts *open;
  HectoNesting *nesting;

  /* For a growing log, the messages from @resumed_at on are only collected until all are known. */
  const HectoIntervals *earlier;
  HectoTime resumed_at;
  HectoSeries collected;
  HectoLabelId n_earlier_labels; /* that it had seen by then */
};

void
hecto_intervals_free (gpointer data)
{
  HectoIntervals *self = data;

  for (HectoLabelId id = 0; id < self->labels.length; id++)
    {
      HectoLabel *label = hecto_intervals_label_at (self, id);

      hecto_packed_times_clear (&label->starts);
      hecto_packed_times_clear (&label->ends);
      if (label->unclosed != NULL)
        g_array_unref (label->unclosed);
      if (label->latest_ends != NULL)
        g_array_unref (label->latest_ends);
    }

  g_hash_table_unref (self->ids);
  hecto_series_clear (&self->labels);
  g_string_chunk_free (self->texts);
  hecto_series_clear (&self->loose_ends);
  g_clear_pointer (&self->details, hecto_span_details_free);
  g_free (self);
}

static HectoLabelId
add_label (HectoMatcher *self, const char *text, HectoTime time)
{
  char *copy = g_string_chunk_insert (self->result->texts, text);

  hecto_series_append (&self->result->labels, HectoLabel,
                       (HectoLabel){ copy, time, hecto_packed_times_make (HECTO_N_START_VALUES),
                                     hecto_packed_times_make (0) });
  g_ptr_array_add (self->waiting, NULL);
  g_hash_table_insert (self->result->ids, copy, GUINT_TO_POINTER (self->waiting->len));

  return self->waiting->len - 1;
}

HectoLabelId
hecto_matcher_name_label (HectoMatcher *self, const char *text, HectoTime time)
{
  HectoLabelId id = hecto_intervals_find_label (self->result, text);

  return id != HECTO_NO_LABEL ? id : add_label (self, text, time);
}

/* Until the matcher finishes, the tree of latest ends holds only the earlier leaves, and the
 * label's latest end is that of its last leaf. */
static void
close_leaf (HectoLabel *label)
{
  if (label->latest_ends == NULL)
    label->latest_ends = g_array_new (FALSE, TRUE, sizeof (HectoTime));

  g_array_append_val (label->latest_ends, label->latest_end);
  label->latest_end = 0;
}

static void
write_instances (HectoLabel *label, const HectoPackedTimesRecord *starts, gsize count)
{
  for (guint64 i = 0, index = label->starts.count; i < count; i++, index++)
    {
      if (index % HECTO_PACKED_TIMES_LEAF_SIZE == 0 && index > 0)
        close_leaf (label);
      label->latest_end =
          MAX (label->latest_end, starts[i].time + starts[i].values[HECTO_START_LENGTH]);
    }

  hecto_packed_times_append (&label->starts, (gconstpointer) starts, count);
}

static Waiting *
add_waiting (HectoMatcher *self, HectoLabelId id)
{
  HectoSeries *spare = &self->spare_waiting;
  Waiting fresh = { HECTO_LARGE_SERIES_OF (HectoPackedTimesRecord),
                    .ends = HECTO_SERIES_OF (HectoTime) };

  hecto_series_append (&self->waiting_ids, HectoLabelId, id);
  return self->waiting->pdata[id] = spare->length > 0
                                        ? hecto_series_index (spare, Waiting *, --spare->length)
                                        : g_memdup2 (&fresh, sizeof fresh);
}

static void
free_waiting (Waiting *waiting)
{
  hecto_series_clear (&waiting->queue);
  hecto_series_clear (&waiting->ends);
  g_free (waiting);
}

/* Inlining lets the compiler build @start where it belongs, instead of copying it there. */
G_ALWAYS_INLINE static inline void
enqueue (HectoMatcher *self, HectoLabelId id, HectoPackedTimesRecord start)
{
  Waiting *waiting = self->waiting->pdata[id];

  if (G_UNLIKELY (waiting == NULL))
    waiting = add_waiting (self, id);

  if (start.values[HECTO_START_LENGTH] == HECTO_STILL_OPEN)
    {
      hecto_open_starts_add (self->open,
                             (HectoOpenStart){ id, start.values[HECTO_START_NUMBER],
                                               start.values[HECTO_START_SENDER],
                                               waiting->offset + waiting->queue.length });
      hecto_nesting_open (self->nesting, start.values[HECTO_START_SENDER]);
    }

  hecto_series_append (&waiting->queue, HectoPackedTimesRecord, start);
}

/* Stores the ends, and the starts up to the first that is open. */
static void
write_closed (HectoLabel *label, Waiting *waiting)
{
  HectoPackedTimesRecord *queue = waiting->queue.data;
  gsize first = waiting->n_done;

  while (waiting->n_done < waiting->queue.length
         && queue[waiting->n_done].values[HECTO_START_LENGTH] != HECTO_STILL_OPEN)
    waiting->n_done++;

  write_instances (label, queue + first, waiting->n_done - first);
  hecto_packed_times_append (&label->ends, waiting->ends.data, waiting->ends.length);
  waiting->ends.length = 0;

  if (waiting->n_done > 0 && waiting->n_done >= waiting->queue.length / 4 * 3)
    {
      waiting->queue.length -= waiting->n_done;
      memmove (queue, queue + waiting->n_done, waiting->queue.length * sizeof *queue);
      waiting->offset += waiting->n_done;
      waiting->n_done = 0;
    }
}

static void
write_queues (HectoMatcher *self)
{
  HectoLabelId *ids = self->waiting_ids.data;
  gsize n_left = 0;

  for (gsize i = 0; i < self->waiting_ids.length; i++)
    {
      Waiting *waiting = self->waiting->pdata[ids[i]];

      write_closed (hecto_intervals_label_at (self->result, ids[i]), waiting);
      if (waiting->queue.length > 0)
        ids[n_left++] = ids[i];
      else
        hecto_series_append (&self->spare_waiting, Waiting *,
                             g_steal_pointer (&self->waiting->pdata[ids[i]]));
    }

  self->waiting_ids.length = n_left;
  self->stops_until_write = STOPS_PER_WRITE + n_left;
}

static void
add_loose_end (HectoMatcher *self, HectoTime time, HectoLabelId id, guint64 sender,
               gboolean is_start)
{
  hecto_series_append (&self->result->loose_ends, HectoLooseEnd,
                       (HectoLooseEnd){ time, id, hecto_sender_get_thread (sender), is_start });
}

static inline void
add_stop (HectoMatcher *self, const HectoIntervalMessage *message)
{
  HectoOpenStart stop = { message->label, message->number, message->sender };

  if (G_UNLIKELY (!hecto_open_starts_take (self->open, &stop)))
    {
      add_loose_end (self, message->time, message->label, message->sender, FALSE);
      return;
    }

  Waiting *waiting = self->waiting->pdata[message->label];
  HectoPackedTimesRecord *start =
      &hecto_series_index (&waiting->queue, HectoPackedTimesRecord, stop.place - waiting->offset);

  start->values[HECTO_START_LENGTH] = message->time - start->time;
  start->values[HECTO_START_NESTED] = hecto_nesting_close (
      self->nesting, start->values[HECTO_START_SENDER], (HectoRange){ start->time, message->time });
  if (start->values[HECTO_START_SENDER] != message->sender)
    start->values[HECTO_START_SENDER] |= HECTO_ENDED_ELSEWHERE;
  hecto_series_append (&waiting->ends, HectoTime, message->time);
  if (G_UNLIKELY (--self->stops_until_write == 0))
    write_queues (self);
}

static void
pair_messages (HectoMatcher *self, const HectoIntervalMessage *messages, gsize count)
{
  for (const HectoIntervalMessage *message = messages; count-- > 0; message++)
    if (message->is_start)
      enqueue (self, message->label,
               (HectoPackedTimesRecord){ message->time,
                                         { HECTO_STILL_OPEN, message->sender, message->number } });
    else
      add_stop (self, message);
}

void
hecto_matcher_add_all (HectoMatcher *self, const HectoIntervalMessage *messages, gsize count)
{
  if (self->earlier != NULL)
    hecto_series_append_all (&self->collected, messages, count);
  else
    pair_messages (self, messages, count);
}

void
hecto_matcher_add (HectoMatcher *self, const HectoIntervalMessage *message)
{
  hecto_matcher_add_all (self, message, 1);
}

HectoMatcher *
hecto_matcher_new (const HectoIntervals *earlier, HectoTime time)
{
  HectoMatcher *self = g_new (HectoMatcher, 1);

  self->result = g_new (HectoIntervals, 1);
  *self->result = (HectoIntervals){
    HECTO_LARGE_SERIES_OF (HectoLabel),
    g_string_chunk_new (4096),
    g_hash_table_new (g_str_hash, g_str_equal),
    HECTO_LARGE_SERIES_OF (HectoLooseEnd),
  };
  self->waiting = g_ptr_array_new ();
  self->waiting_ids = HECTO_SERIES_OF (HectoLabelId);
  self->stops_until_write = STOPS_PER_WRITE;
  self->spare_waiting = HECTO_SERIES_OF (Waiting *);
  self->open = hecto_open_starts_new ();
  self->nesting = hecto_nesting_new ();
  self->earlier = earlier;
  self->resumed_at = time;
  self->n_earlier_labels = 0;
  self->collected = HECTO_LARGE_SERIES_OF (HectoIntervalMessage);

  /* Labels are numbered as they first appear, so those from before @time keep their ids. */
  while (earlier != NULL && self->n_earlier_labels < earlier->labels.length)
    {
      const HectoLabel *old = hecto_intervals_label_at (earlier, self->n_earlier_labels);

      if (old->first_seen >= time)
        break;

      add_label (self, old->text, old->first_seen);
      self->n_earlier_labels++;
    }

  return self;
}

/* Finishing */

/* Brings the matcher to the state that it had at the time of resuming. */
static void
resume (HectoMatcher *self)
{
  const HectoIntervals *earlier = self->earlier;
  HectoResumption resumption = hecto_resumption_make (earlier, self->resumed_at, &self->collected);
  HectoSeries starts = HECTO_LARGE_SERIES_OF (HectoPackedTimesRecord);
  gsize n_ends;
  const HectoLooseEnd *ends =
      hecto_intervals_get_loose_ends (earlier, (HectoRange){ 0, self->resumed_at }, &n_ends);

  for (HectoLabelId id = 0; id < self->n_earlier_labels; id++)
    {
      hecto_resumption_continue_label (&resumption, hecto_intervals_label_at (earlier, id),
                                       hecto_intervals_label_at (self->result, id), &starts);
      for (gsize i = 0; i < starts.length; i++)
        enqueue (self, id, hecto_series_index (&starts, HectoPackedTimesRecord, i));
      if (--self->stops_until_write == 0)
        write_queues (self);
    }

  hecto_series_clear (&starts);
  hecto_resumption_restore_nesting (&resumption, self->nesting);
  for (gsize i = 0; i < n_ends; i++)
    if (!ends[i].is_start)
      hecto_series_append (&self->result->loose_ends, HectoLooseEnd, ends[i]);
}

static void
drain (HectoMatcher *self, HectoLabelId id)
{
  HectoLabel *label = hecto_intervals_label_at (self->result, id);
  Waiting *waiting = self->waiting->pdata[id];

  for (write_closed (label, waiting); waiting->n_done < waiting->queue.length;
       write_closed (label, waiting))
    {
      const HectoPackedTimesRecord *start =
          &hecto_series_index (&waiting->queue, HectoPackedTimesRecord, waiting->n_done++);

      if (label->unclosed == NULL)
        label->unclosed = g_array_new (FALSE, FALSE, sizeof (HectoUnclosed));
      g_array_append_vals (label->unclosed, &(HectoUnclosed){ *start, label->starts.count }, 1);
    }

  free_waiting (waiting);
}

static void
list_unclosed (HectoMatcher *self, HectoLabelId id)
{
  const GArray *unclosed = hecto_intervals_label_at (self->result, id)->unclosed;

  for (guint i = 0; unclosed != NULL && i < unclosed->len; i++)
    {
      const HectoPackedTimesRecord *start = &g_array_index (unclosed, HectoUnclosed, i).start;

      add_loose_end (self, start->time, id, start->values[HECTO_START_SENDER], TRUE);
    }
}

static void
build_latest_end_tree (HectoLabel *label)
{
  close_leaf (label);

  g_autoptr (GArray) leaves = label->latest_ends;
  guint width = 1U << g_bit_storage (leaves->len - 1);
  HectoTime *nodes;

  label->latest_ends = g_array_sized_new (FALSE, TRUE, sizeof (HectoTime), 2 * width);
  g_array_set_size (label->latest_ends, width);
  g_array_append_vals (label->latest_ends, leaves->data, leaves->len);
  g_array_set_size (label->latest_ends, 2 * width);

  nodes = &g_array_index (label->latest_ends, HectoTime, 0);
  for (gsize node = width - 1; node > 0; node--)
    nodes[node] = MAX (nodes[2 * node], nodes[2 * node + 1]);
  label->latest_end = nodes[1];
}

HectoIntervals *
hecto_matcher_finish (HectoMatcher *self)
{
  HectoIntervals *result = self->result;

  if (self->earlier != NULL)
    resume (self);
  pair_messages (self, self->collected.data, self->collected.length);
  hecto_series_clear (&self->collected);

  for (HectoLabelId id = 0; id < result->labels.length; id++)
    {
      if (self->waiting->pdata[id] != NULL)
        drain (self, id);
      list_unclosed (self, id);
      if (hecto_intervals_label_at (result, id)->latest_ends != NULL)
        build_latest_end_tree (hecto_intervals_label_at (result, id));
    }
  hecto_series_sort (&result->loose_ends, NULL);

  hecto_open_starts_free (self->open);
  hecto_nesting_free (self->nesting);
  for (gsize i = 0; i < self->spare_waiting.length; i++)
    free_waiting (hecto_series_index (&self->spare_waiting, Waiting *, i));
  hecto_series_clear (&self->spare_waiting);
  hecto_series_clear (&self->waiting_ids);
  g_ptr_array_unref (self->waiting);
  g_free (self);
  return result;
}
