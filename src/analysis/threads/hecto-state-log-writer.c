/* Queues the changes of each page, sorts them by key and encodes them. */

#include "analysis/threads/hecto-state-log-writer.h"

#include <pthread.h>

#include "analysis/threads/hecto-state-page.h"
#include "base/containers/hecto-spill.h"
#include "base/hecto-varint.h"

#define MIN_LEAF_SIZE 16
#define MAX_LEAF_SIZE 48
#define MAX_LEAF_BYTES                                                                             \
  ((4 + 2 * HECTO_N_THREAD_STATES) * HECTO_MAX_VARINT_SIZE                                         \
   + MAX_LEAF_SIZE * (1 + 3 * HECTO_MAX_VARINT_SIZE))

/* With fewer changes on a page, a key is as quick to read as to skip. */
#define MIN_TALLIED_CHANGES 64

#define ENTRIES_PER_BUCKET 2

/* With this many pages in the queue, the collecting thread helps to encode them. */
#define MAX_QUEUED 2

/* What one page is made from. */
typedef struct
{
  HectoSeries changes;
  HectoSeries new_keys;
} Draft;

/* A key that has changes on the page being written. */
typedef struct
{
  guint64 key;
  HectoStateLogKey *log_key;
} Member;

struct _HectoStateLogWriter
{
  HectoSeries new_keys; /* since the last page; only the collecting thread uses them */

  pthread_mutex_t queue_lock; /* guards the two queues of drafts */
  GQueue queued;
  GQueue spare;

  /* This lock guards the rest. The buffers are kept, because fresh memory costs as much as filling
   * it. */
  pthread_mutex_t encoding_lock;
  HectoStateLog *state_log;
  const HectoSeries *standstills;
  gboolean keeps_tallies;
  HectoSeries log_keys;
  HectoSeries sorted;
  HectoSeries members;
  HectoSeries entries;
  HectoSeries leaves;
  HectoSeries tallies;
  HectoSeries bytes;
};

/* Encoding */

static inline guint8 *
write_running_sums (guint8 *out, const HectoStateSums *running_sums, HectoTime time)
{
  HectoStateTimes sums = hecto_state_sums_sum_until (running_sums, time);
  guint used = 0;

  for (guint i = 0; i < HECTO_N_THREAD_STATES; i++)
    used |= (guint) (sums.times[i] > 0 || running_sums->counts[i] > 0) << i;

  out = hecto_write_varint (out, used);
  out = hecto_write_varint (out, time - running_sums->since);
  out = hecto_write_varint (out, running_sums->in_gc);
  for (guint i = 0; used >> i != 0; i++)
    if (used >> i & 1)
      out = hecto_write_varint (hecto_write_varint (out, running_sums->counts[i]), sums.times[i]);

  return out;
}

/* The state of encoding the changes of one key. */
typedef struct
{
  HectoStateSums running_sums;
  const HectoSeries *standstills;
  gsize rank;                /* among the standstills */
  HectoTime next_standstill; /* no time from the last change up to here lies in one */
} Encoder;

/* Returns the runnable time in standstills from the last change up to @time. */
static inline guint64
measure_in_gc (Encoder *self, HectoTime time)
{
  if (G_LIKELY (time <= self->next_standstill))
    return 0;

  guint32 n_runnable = self->running_sums.counts[HECTO_THREAD_RUNNABLE];
  HectoTime before =
      n_runnable > 0
          ? hecto_time_set_measure_from (self->standstills, self->running_sums.last, &self->rank)
          : 0;
  HectoTime after = hecto_time_set_measure_from (self->standstills, time, &self->rank);

  self->next_standstill = self->rank < self->standstills->length
                              ? hecto_series_index (self->standstills, HectoExtent, self->rank).from
                              : G_MAXUINT64;
  return n_runnable * (after - before);
}

static inline void
write_leaf (HectoSeries *bytes, Encoder *encoder, const HectoStateChange *changes, gsize n_changes)
{
  HectoStateSums *running_sums = &encoder->running_sums;
  guint8 *start = hecto_series_reserve (bytes, MAX_LEAF_BYTES);
  guint8 *out = hecto_write_varint (start, changes->time - running_sums->last);

  running_sums->in_gc += measure_in_gc (encoder, changes->time);
  running_sums->last = changes->time;
  out = write_running_sums (out, running_sums, changes->time);

  for (gsize i = 0; i < n_changes; i++)
    {
      const HectoStateChange change = changes[i];
      gboolean has_partner = change.partner != HECTO_NO_THREAD && change.from != change.to;
      guint64 more_in_gc = measure_in_gc (encoder, change.time);

      *out++ = (guint8) (change.from * HECTO_N_PAGE_STATES + change.to
                         + (change.is_migration | has_partner) * HECTO_PAGE_FLAG_BIT);
      out = hecto_write_varint (out, (change.time - running_sums->last) << 1 | (more_in_gc > 0));
      if (G_UNLIKELY (more_in_gc > 0))
        {
          out = hecto_write_varint (out, more_in_gc);
          running_sums->in_gc += more_in_gc;
        }
      if (has_partner)
        out = hecto_write_varint (out, change.partner);

      hecto_state_sums_apply (running_sums, &change);
    }

  bytes->length += (gsize) (out - start);
}

/* Returns how many of @changes go into the next leaf. It ends at a long pause, because most times
 * that a reader seeks lie in those, and there the sums of the next leaf answer without decoding. */
static gsize
choose_leaf_size (const HectoStateChange *changes, gsize n_changes)
{
  gsize size = MIN_LEAF_SIZE;
  HectoTime longest = 0;

  if (n_changes <= 2 * MIN_LEAF_SIZE)
    return n_changes;

  for (gsize i = MIN_LEAF_SIZE; i < MIN (n_changes, MAX_LEAF_SIZE); i++)
    {
      HectoTime pause = changes[i].time - changes[i - 1].time;

      size = pause >= longest ? i : size;
      longest = MAX (longest, pause);
    }

  return size;
}

/* Sorts the changes by key with a counting sort. Afterwards the scratch field of each key holds
 * the index at which its changes end. */
static const HectoStateChange *
sort_changes (HectoStateLogWriter *self, const HectoSeries *changes)
{
  const HectoStateChange *unsorted = changes->data;
  HectoStateChange *sorted = hecto_series_reserve (&self->sorted, changes->length);
  HectoStateLogKey *log_keys = self->log_keys.data;
  guint32 n_before = 0;

  hecto_series_truncate (&self->members, 0);
  for (gsize i = 0; i < changes->length; i++)
    {
      HectoStateLogKey *log_key = &log_keys[unsorted[i].log_key];

      if (log_key->scratch++ == 0)
        hecto_series_append (&self->members, Member, (Member){ log_key->key, log_key });
    }

  hecto_series_sort (&self->members, NULL);
  for (gsize i = 0; i < self->members.length; i++)
    {
      HectoStateLogKey *log_key = hecto_series_index (&self->members, Member, i).log_key;
      guint32 count = log_key->scratch;

      log_key->scratch = n_before;
      n_before += count;
    }

  for (gsize i = 0; i < changes->length; i++)
    sorted[log_keys[unsorted[i].log_key].scratch++] = unsorted[i];

  return sorted;
}

/* Divides the keys of @page into buckets, and appends their array to the bytes. */
static void
write_buckets (HectoStateLogWriter *self, HectoPage *page)
{
  const HectoPageEntry *entries = self->entries.data;

  page->lowest_key = entries[0].key;
  page->highest_key = entries[page->n_entries - 1].key;

  guint64 span = page->highest_key - page->lowest_key;

  while (span >> page->bucket_bits > page->n_entries / ENTRIES_PER_BUCKET)
    page->bucket_bits++;

  guint32 index = 0;

  for (guint64 bucket = 0; bucket <= (span >> page->bucket_bits) + 1; bucket++)
    {
      while (index < page->n_entries && hecto_page_find_bucket (page, entries[index].key) < bucket)
        index++;
      hecto_series_append_all (&self->bytes, &index, sizeof index);
    }
}

/* Puts the arrays behind the bytes, and all into one block that may leave memory. */
static HectoPage *
store_page (HectoStateLogWriter *self, HectoTime from)
{
  HectoPage *page = g_atomic_rc_box_new (HectoPage);
  gsize leaves_at = (self->bytes.length / sizeof (HectoPageLeaf) + 1) * sizeof (HectoPageLeaf);
  gsize tallies_at = leaves_at + self->leaves.length * sizeof (HectoPageLeaf);
  gsize entries_at = tallies_at + self->tallies.length * sizeof (HectoStateTally);
  gsize buckets_at = entries_at + self->entries.length * sizeof (HectoPageEntry);

  *page = (HectoPage){ .from = from, .n_entries = self->members.length };
  while (self->bytes.length < leaves_at)
    hecto_series_append (&self->bytes, guint8, 0);
  hecto_series_append_all (&self->bytes, self->leaves.data, tallies_at - leaves_at);
  hecto_series_append_all (&self->bytes, self->tallies.data, entries_at - tallies_at);
  hecto_series_append_all (&self->bytes, self->entries.data, buckets_at - entries_at);
  write_buckets (self, page);

  page->storage = hecto_spill_copy (self->bytes.data, self->bytes.length);
  page->bytes = g_bytes_get_data (page->storage, NULL);
  page->leaves = (gconstpointer) (page->bytes + leaves_at);
  page->tallies = (gconstpointer) (page->bytes + tallies_at);
  page->entries = (gconstpointer) (page->bytes + entries_at);
  page->buckets = (gconstpointer) (page->bytes + buckets_at);
  return page;
}

/* Returns the value for the entry of the key that has @changes. */
static guint32
add_tally (HectoStateLogWriter *self, const HectoStateChange *changes, gsize n_changes)
{
  HectoStateTally tally = HECTO_EMPTY_STATE_TALLY;

  if (!self->keeps_tallies || n_changes < MIN_TALLIED_CHANGES)
    return 0;

  for (gsize i = 0; i < n_changes; i++)
    hecto_state_tally_add (&tally, &changes[i]);
  hecto_series_append (&self->tallies, HectoStateTally, tally);
  return (guint32) self->tallies.length;
}

/* @page_rank is that of the start of the page among the standstills. */
static void
encode_key (HectoStateLogWriter *self, HectoStateLogKey *log_key, const HectoStateChange *changes,
            gsize n_changes, gsize page_rank)
{
  Encoder encoder = { .standstills = self->standstills, .rank = page_rank };

  if (log_key->first <= log_key->last)
    {
      HectoStateLogReader before;

      hecto_state_log_reader_init (&before, self->state_log, *log_key, HECTO_TIME_MAX);
      encoder.running_sums = before.running_sums;
      if (before.running_sums.counts[HECTO_THREAD_RUNNABLE] > 0)
        encoder.rank = 0;
    }

  log_key->first = MIN (log_key->first, changes->time);
  log_key->last = changes[n_changes - 1].time;
  hecto_series_append (&self->entries, HectoPageEntry,
                       (HectoPageEntry){ log_key->key, (guint32) self->leaves.length,
                                         add_tally (self, changes, n_changes) });

  for (gsize first = 0, size; first < n_changes; first += size)
    {
      size = choose_leaf_size (&changes[first], n_changes - first);
      hecto_series_append (&self->leaves, HectoPageLeaf,
                           (HectoPageLeaf){ encoder.running_sums.last, self->bytes.length });
      write_leaf (&self->bytes, &encoder, &changes[first], size);
    }
}

static void
encode_page (HectoStateLogWriter *self, const HectoSeries *changes)
{
  const HectoStateChange *sorted = sort_changes (self, changes);
  HectoTime from = hecto_series_index (changes, HectoStateChange, 0).time;
  gsize rank = hecto_series_rank (self->standstills, from);

  self->entries.length = self->leaves.length = self->tallies.length = self->bytes.length = 0;
  for (gsize i = 0, first = 0, end; i < self->members.length; i++, first = end)
    {
      HectoStateLogKey *log_key = hecto_series_index (&self->members, Member, i).log_key;

      end = log_key->scratch;
      log_key->scratch = 0;
      encode_key (self, log_key, &sorted[first], end - first, rank);
    }

  hecto_series_append (&self->entries, HectoPageEntry,
                       (HectoPageEntry){ 0, (guint32) self->leaves.length });
  hecto_series_append (&self->leaves, HectoPageLeaf, (HectoPageLeaf){ 0, self->bytes.length });
  g_ptr_array_add (self->state_log, store_page (self, from));
}

/* The queue */

static void
free_draft (gpointer data)
{
  Draft *draft = data;

  hecto_series_clear (&draft->changes);
  hecto_series_clear (&draft->new_keys);
  g_free (draft);
}

static Draft *
take_draft (HectoStateLogWriter *self, GQueue *queue)
{
  Draft *draft;

  pthread_mutex_lock (&self->queue_lock);
  draft = g_queue_pop_head (queue);
  pthread_mutex_unlock (&self->queue_lock);
  return draft;
}

/* Returns the new length of @queue. */
static guint
put_draft (HectoStateLogWriter *self, GQueue *queue, Draft *draft)
{
  guint length;

  pthread_mutex_lock (&self->queue_lock);
  g_queue_push_tail (queue, draft);
  length = queue->length;
  pthread_mutex_unlock (&self->queue_lock);
  return length;
}

/* Call this with the lock for encoding, which it releases. */
static void
encode_queued (HectoStateLogWriter *self)
{
  for (Draft *draft; (draft = take_draft (self, &self->queued)) != NULL;)
    {
      hecto_series_append_all (&self->log_keys, draft->new_keys.data, draft->new_keys.length);
      encode_page (self, &draft->changes);
      draft->changes.length = draft->new_keys.length = 0;
      put_draft (self, &self->spare, draft);
    }

  pthread_mutex_unlock (&self->encoding_lock);
}

HectoStateLogWriter *
hecto_state_log_writer_new (HectoStateLog *state_log, const HectoSeries *standstills,
                            gboolean keeps_tallies)
{
  HectoStateLogWriter *self = g_new (HectoStateLogWriter, 1);

  *self = (HectoStateLogWriter){
    .new_keys = HECTO_SERIES_OF (HectoStateLogKey),
    .queue_lock = PTHREAD_MUTEX_INITIALIZER,
    .encoding_lock = PTHREAD_MUTEX_INITIALIZER,
    .state_log = state_log,
    .standstills = standstills,
    .keeps_tallies = keeps_tallies,
    .log_keys = HECTO_LARGE_SERIES_OF (HectoStateLogKey),
    .sorted = HECTO_SERIES_OF (HectoStateChange),
    .members = HECTO_SERIES_OF (Member),
    .entries = HECTO_SERIES_OF (HectoPageEntry),
    .leaves = HECTO_SERIES_OF (HectoPageLeaf),
    .tallies = HECTO_SERIES_OF (HectoStateTally),
    .bytes = HECTO_SERIES_OF (guint8),
  };
  return self;
}

void
hecto_state_log_writer_free (HectoStateLogWriter *self)
{
  g_queue_clear_full (&self->queued, free_draft);
  g_queue_clear_full (&self->spare, free_draft);
  hecto_series_clear (&self->new_keys);
  hecto_series_clear (&self->log_keys);
  hecto_series_clear (&self->sorted);
  hecto_series_clear (&self->members);
  hecto_series_clear (&self->entries);
  hecto_series_clear (&self->leaves);
  hecto_series_clear (&self->tallies);
  hecto_series_clear (&self->bytes);
  pthread_mutex_destroy (&self->queue_lock);
  pthread_mutex_destroy (&self->encoding_lock);
  g_free (self);
}

void
hecto_state_log_writer_add_key (HectoStateLogWriter *self, HectoStateLogKey log_key)
{
  hecto_series_append (&self->new_keys, HectoStateLogKey, log_key);
}

void
hecto_state_log_writer_end_page (HectoStateLogWriter *self, HectoSeries *changes)
{
  Draft *draft = take_draft (self, &self->spare);
  Draft empty = { HECTO_SERIES_OF (HectoStateChange), HECTO_SERIES_OF (HectoStateLogKey) };

  if (draft != NULL)
    empty = *draft;
  else
    draft = g_new (Draft, 1);

  *draft = (Draft){ *changes, self->new_keys };
  *changes = empty.changes;
  self->new_keys = empty.new_keys;
  if (put_draft (self, &self->queued, draft) >= MAX_QUEUED)
    {
      pthread_mutex_lock (&self->encoding_lock);
      encode_queued (self);
    }
}

void
hecto_state_log_writer_work (HectoStateLogWriter *self)
{
  if (pthread_mutex_trylock (&self->encoding_lock) == 0)
    encode_queued (self);
}

const HectoStateLogKey *
hecto_state_log_writer_finish (HectoStateLogWriter *self)
{
  pthread_mutex_lock (&self->encoding_lock);
  encode_queued (self);
  hecto_series_append_all (&self->log_keys, self->new_keys.data, self->new_keys.length);
  self->new_keys.length = 0;
  return self->log_keys.data;
}
