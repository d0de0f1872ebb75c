/* Pairs START and STOP messages into instances. Instances are stored in the order of their
 * starts, so each waits in its label's queue until it and all earlier ones are closed. The
 * queues are written out from time to time, because packing many instances at once is quicker. */

#include "analysis/intervals/hecto-interval-resumption.h"
#include "analysis/intervals/hecto-open-starts.h"

/* The queues are written after so many STOPs, and as many more as there are queues left over. */
#define STOPS_PER_WRITE 4096

G_STATIC_ASSERT (sizeof (HectoPackedTimesRecord) == (1 + HECTO_N_START_VALUES) * sizeof (guint64));

typedef struct _HectoWaiting
{
  HectoSeries queue; /* of HectoPackedTimesRecord */
  gsize n_done;      /* how many at the head of the queue are already stored */
  guint64 offset;    /* the place of the first record in the queue */
  HectoSeries ends;  /* the times that are not stored yet */
} Waiting;

struct _HectoMatcher
{
  HectoIntervals *result;
  HectoSeries waiting_labels; /* pointers to those that have something to store */
  HectoSeries spare_waiting;  /* pointers to those that no label uses */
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
hecto_intervals_free (HectoIntervals *self)
{
  hecto_paged_array_clear (&self->labels);
  hecto_paged_array_clear (&self->ids);
  hecto_text_pool_unref (self->texts);
  hecto_series_clear (&self->loose_ends);
  g_clear_pointer (&self->details, hecto_span_details_free);
  g_free (self);
}

HectoLabelId
hecto_matcher_name_label (HectoMatcher *self, const char *text, HectoTime time)
{
  HectoPagedArray *labels = &self->result->labels;
  guint32 number;
  const char *copy = hecto_text_pool_number (self->result->texts, text, &number);
  HectoLabelId *id_plus_one = hecto_paged_array_edit (&self->result->ids, number);

  if (*id_plus_one == 0)
    {
      *(HectoLabel *) hecto_paged_array_edit (labels, labels->length) =
          hecto_label_make (copy, time);
      *id_plus_one = (HectoLabelId) labels->length;
    }

  return *id_plus_one - 1;
}

static Waiting *
add_waiting (HectoMatcher *self, HectoLabelId id)
{
  HectoLabel *label = hecto_paged_array_edit (&self->result->labels, id);
  HectoSeries *spare = &self->spare_waiting;
  Waiting fresh = { HECTO_LARGE_SERIES_OF (HectoPackedTimesRecord),
                    .ends = HECTO_SERIES_OF (HectoTime) };

  hecto_series_append (&self->waiting_labels, HectoLabel *, label);
  return label->waiting = spare->length > 0 ? hecto_series_index (spare, Waiting *, --spare->length)
                                            : g_memdup2 (&fresh, sizeof fresh);
}

static inline Waiting *
get_waiting (const HectoMatcher *self, HectoLabelId id)
{
  return ((const HectoLabel *) hecto_paged_array_get (&self->result->labels, id))->waiting;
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
  Waiting *waiting = get_waiting (self, id);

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
write_closed (HectoLabel *label)
{
  Waiting *waiting = label->waiting;
  HectoPackedTimesRecord *queue = waiting->queue.data;
  gsize first = waiting->n_done;

  while (waiting->n_done < waiting->queue.length
         && queue[waiting->n_done].values[HECTO_START_LENGTH] != HECTO_STILL_OPEN)
    waiting->n_done++;

  hecto_label_add_starts (label, queue + first, waiting->n_done - first);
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
  HectoLabel **labels = self->waiting_labels.data;
  gsize n_left = 0;

  for (gsize i = 0; i < self->waiting_labels.length; i++)
    {
      write_closed (labels[i]);
      if (labels[i]->waiting->queue.length > 0)
        labels[n_left++] = labels[i];
      else
        hecto_series_append (&self->spare_waiting, Waiting *,
                             g_steal_pointer (&labels[i]->waiting));
    }

  self->waiting_labels.length = n_left;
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

  Waiting *waiting = get_waiting (self, message->label);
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

/* Labels are numbered as they first appear, so those from before @time keep their ids. */
static void
forget_labels (HectoIntervals *self, HectoTime time)
{
  HectoLabelId count = (HectoLabelId) self->labels.length;

  for (; count > 0 && hecto_intervals_label_at (self, count - 1)->first_seen >= time; count--)
    {
      guint32 number =
          hecto_text_pool_find (self->texts, hecto_intervals_get_label (self, count - 1));

      *(HectoLabelId *) hecto_paged_array_edit (&self->ids, number) = 0;
    }

  hecto_paged_array_truncate (&self->labels, count);
}

HectoMatcher *
hecto_matcher_new (const HectoIntervals *earlier, HectoTime time)
{
  static const HectoItemClass id_class = { sizeof (HectoLabelId) };
  HectoIntervals *result = g_new (HectoIntervals, 1);
  HectoMatcher *self = g_new (HectoMatcher, 1);

  *result = (HectoIntervals){
    hecto_paged_array_begin (&hecto_label_class, earlier != NULL ? &earlier->labels : NULL),
    earlier != NULL ? hecto_text_pool_ref (earlier->texts) : hecto_text_pool_new (),
    hecto_paged_array_begin (&id_class, earlier != NULL ? &earlier->ids : NULL),
    HECTO_LARGE_SERIES_OF (HectoLooseEnd),
  };
  forget_labels (result, time);

  *self = (HectoMatcher){
    .result = result,
    .waiting_labels = HECTO_SERIES_OF (HectoLabel *),
    .spare_waiting = HECTO_SERIES_OF (Waiting *),
    .stops_until_write = STOPS_PER_WRITE,
    .open = hecto_open_starts_new (),
    .nesting = hecto_nesting_new (),
    .earlier = earlier,
    .resumed_at = time,
    .collected = HECTO_LARGE_SERIES_OF (HectoIntervalMessage),
    .n_earlier_labels = (HectoLabelId) result->labels.length,
  };
  return self;
}

/* Finishing */

/* Keeps all loose ends before the first START that changes, and the later STOPs. */
static void
keep_loose_ends (HectoMatcher *self, const HectoResumption *resumption)
{
  HectoSeries *kept = &self->result->loose_ends;
  gsize n_later;
  const HectoLooseEnd *later = hecto_intervals_get_loose_ends (
      self->earlier, (HectoRange){ resumption->first_changed, self->resumed_at }, &n_later);

  *kept = hecto_series_continue (&self->earlier->loose_ends);
  hecto_series_truncate (kept, hecto_series_rank (kept, resumption->first_changed));
  for (gsize i = 0; i < n_later; i++)
    if (!later[i].is_start)
      hecto_series_append (kept, HectoLooseEnd, later[i]);
}

/* Brings the matcher to the state that it had at the time of resuming. Returns the time from which
 * the loose ends lack the unclosed STARTs. */
static HectoTime
resume (HectoMatcher *self)
{
  HectoResumption resumption = hecto_resumption_make (self->earlier, self->n_earlier_labels,
                                                      self->resumed_at, &self->collected);
  HectoSeries starts = HECTO_LARGE_SERIES_OF (HectoPackedTimesRecord);

  for (gsize i = 0; i < resumption.labels.length; i++)
    {
      HectoLabelId id = hecto_series_index (&resumption.labels, HectoLabelId, i);

      hecto_resumption_continue_label (&resumption,
                                       hecto_paged_array_edit (&self->result->labels, id), &starts);
      for (gsize j = 0; j < starts.length; j++)
        enqueue (self, id, hecto_series_index (&starts, HectoPackedTimesRecord, j));
      if (--self->stops_until_write == 0)
        write_queues (self);
    }

  hecto_series_clear (&starts);
  hecto_resumption_restore_nesting (&resumption, self->nesting);
  keep_loose_ends (self, &resumption);
  hecto_resumption_clear (&resumption);
  return resumption.first_changed;
}

/* Stores all that waits, whether it has been closed or not. */
static void
drain (HectoLabel *label)
{
  Waiting *waiting = label->waiting;
  HectoPackedTimesRecord *queue = waiting->queue.data;
  HectoPackedTimesRecord unclosed[HECTO_PACKED_TIMES_LEAF_SIZE];
  gsize n_closed = waiting->n_done;
  gsize n_unclosed = 0;

  for (gsize i = waiting->n_done; i < waiting->queue.length; i++)
    {
      if (queue[i].values[HECTO_START_LENGTH] != HECTO_STILL_OPEN)
        {
          queue[n_closed++] = queue[i];
          continue;
        }

      unclosed[n_unclosed] = queue[i];
      unclosed[n_unclosed++].values[HECTO_UNCLOSED_RANK] =
          label->starts.count + n_closed - waiting->n_done;
      if (n_unclosed == G_N_ELEMENTS (unclosed))
        {
          hecto_label_add_unclosed (label, unclosed, n_unclosed);
          n_unclosed = 0;
        }
    }

  hecto_label_add_unclosed (label, unclosed, n_unclosed);
  waiting->queue.length = n_closed;
  write_closed (label);
  g_clear_pointer (&label->waiting, free_waiting);
}

static void
list_unclosed (HectoMatcher *self, HectoLabelId id, HectoTime from)
{
  const HectoPackedTimes *unclosed =
      hecto_label_get_unclosed (hecto_intervals_label_at (self->result, id));
  HectoPackedTimesIter iter;

  hecto_packed_times_iter_init (&iter, unclosed, hecto_packed_times_rank (unclosed, from),
                                unclosed->count);
  for (const HectoPackedTimesRecord *start; (start = hecto_packed_times_iter_next (&iter)) != NULL;)
    add_loose_end (self, start->time, id, start->values[HECTO_START_SENDER], TRUE);
}

HectoIntervals *
hecto_matcher_finish (HectoMatcher *self)
{
  HectoIntervals *result = self->result;
  HectoTime from = self->earlier != NULL ? resume (self) : 0;

  pair_messages (self, self->collected.data, self->collected.length);
  hecto_series_clear (&self->collected);
  for (gsize i = 0; i < self->waiting_labels.length; i++)
    drain (hecto_series_index (&self->waiting_labels, HectoLabel *, i));
  hecto_paged_array_finish (&result->labels);
  hecto_paged_array_finish (&result->ids);

  for (HectoLabelId id = 0;
       (id = hecto_intervals_find_used_since (result, id, from)) != HECTO_NO_LABEL; id++)
    list_unclosed (self, id, from);
  hecto_series_sort (&result->loose_ends, NULL);

  hecto_open_starts_free (self->open);
  hecto_nesting_free (self->nesting);
  for (gsize i = 0; i < self->spare_waiting.length; i++)
    free_waiting (hecto_series_index (&self->spare_waiting, Waiting *, i));
  hecto_series_clear (&self->spare_waiting);
  hecto_series_clear (&self->waiting_labels);
  g_free (self);
  return result;
}
