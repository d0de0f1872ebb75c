/* Encodes, decodes and searches the pages of a state log. The header describes the structure. */

#include "analysis/threads/hecto-state-log.h"

#include "base/hecto-varint.h"

#define CACHE_LINE_SIZE 64
#define LEAF_SIZE 64
#define MAX_LEAF_BYTES                                                                             \
  ((3 + 2 * HECTO_N_THREAD_STATES) * HECTO_MAX_VARINT_SIZE                                         \
   + LEAF_SIZE * (1 + 3 * HECTO_MAX_VARINT_SIZE))

/* A change is one byte for its states, and a varint for the time since the change before. If the
 * lowest bit of that varint is set, another follows with the growth of the runnable time in
 * standstills. FLAG_BIT in the byte marks a migration if the states are equal, and otherwise
 * announces a last varint with the partner. */
#define N_STATES (HECTO_THREAD_ABSENT + 1)
#define FLAG_BIT 0x80

G_STATIC_ASSERT ((N_STATES) * (N_STATES) <= FLAG_BIT);

typedef struct
{
  HectoTime time; /* of its first change */
  gsize offset;
} Leaf;

typedef struct
{
  guint32 key;
  guint32 first_leaf;
} Entry;

/* The entries are sorted by key. Entries and leaves each have one extra item at the end, which
 * tells where the last real one ends. */
struct _HectoPage
{
  HectoTime from;
  Entry *entries;
  gsize n_entries;
  Leaf *leaves;
  guint8 *bytes;
};

static void
clear_page (gpointer data)
{
  HectoPage *page = data;

  g_free (page->entries);
  g_free (page->leaves);
  g_free (page->bytes);
}

static void
unref_page (gpointer page)
{
  g_atomic_rc_box_release_full (page, clear_page);
}

HectoStateLog *
hecto_state_log_new (const HectoStateLog *earlier, guint n_pages)
{
  HectoStateLog *self = g_ptr_array_new_full (n_pages, unref_page);

  for (guint i = 0; i < n_pages; i++)
    g_ptr_array_add (self, g_atomic_rc_box_acquire (earlier->pdata[i]));

  return self;
}

static inline void
apply_change (HectoStateSums *running_sums, const HectoStateChange *change)
{
  running_sums->offsets[change->from] += change->time;
  running_sums->counts[change->from]--;
  running_sums->offsets[change->to] -= change->time;
  running_sums->counts[change->to]++;
  running_sums->since = change->from != change->to ? change->time : running_sums->since;
  running_sums->last = change->time;
}

/* Reading */

static inline const HectoPage *
get_page (const HectoStateLog *state_log, guint index)
{
  return state_log->pdata[index];
}

/* How many pages begin before @time. */
static guint
count_pages (const HectoStateLog *state_log, HectoTime time)
{
  guint count = 0;

  for (guint n_left = state_log->len; n_left > 0;)
    {
      guint half = (n_left + 1) / 2;
      gboolean is_before = get_page (state_log, count + half - 1)->from < time;

      count += is_before ? half : 0;
      n_left = is_before ? n_left - half : half - 1;
    }

  return count;
}

static const Entry *
find_entry (const HectoPage *page, guint32 key)
{
  const Entry *entry = page->entries;

  for (gsize count = page->n_entries; count > 1; count -= count / 2)
    entry += entry[count / 2].key <= key ? count / 2 : 0;

  return entry->key == key ? entry : NULL;
}

/* Replaces @change by the change that follows it, and returns where the one after that begins.
 * *@more_in_gc is for when the change is applied. */
G_ALWAYS_INLINE static inline const guint8 *
decode_change (const guint8 *at, HectoStateChange *change, guint64 *more_in_gc)
{
  guint code = *at++;
  guint64 step = hecto_read_varint (&at);

  change->from = (guint8) (code % FLAG_BIT / N_STATES);
  change->to = (guint8) (code % FLAG_BIT % N_STATES);
  change->is_migration = code >= FLAG_BIT && change->from == change->to;
  change->time += step >> 1;
  *more_in_gc = step & 1 ? hecto_read_varint (&at) : 0;
  change->partner = code >= FLAG_BIT && !change->is_migration
                        ? (HectoThreadId) hecto_read_varint (&at)
                        : HECTO_NO_THREAD;
  return at;
}

static inline void
read_change (HectoStateLogReader *self)
{
  self->at = decode_change (self->at, &self->next, &self->more_in_gc);
}

static void
open_leaf (HectoStateLogReader *self, gsize index)
{
  const HectoPage *page = get_page (self->state_log, self->page);
  const Leaf *leaf = &page->leaves[index];
  const guint8 *in = page->bytes + leaf->offset;
  guint64 used = hecto_read_varint (&in);

  self->running_sums = (HectoStateSums){ .since = leaf->time - hecto_read_varint (&in) };
  self->running_sums.last = leaf->time;
  self->running_sums.in_gc = hecto_read_varint (&in);
  for (guint i = 0; used >> i != 0; i++)
    if (used >> i & 1)
      {
        self->running_sums.counts[i] = (guint32) hecto_read_varint (&in);
        self->running_sums.offsets[i] =
            hecto_read_varint (&in) - self->running_sums.counts[i] * leaf->time;
      }

  self->leaf = index;
  self->at = in;
  self->end = page->bytes + leaf[1].offset;
  self->has_next = TRUE;
  self->next.time = leaf->time;
  read_change (self);
  self->state = self->next.from;
}

/* Opens the key's first leaf on page @index or a later page. */
static void
turn_to_page (HectoStateLogReader *self, guint index)
{
  self->has_next = FALSE;
  for (; index < self->state_log->len
         && get_page (self->state_log, index)->from <= self->log_key.last;
       index++)
    {
      const Entry *entry = find_entry (get_page (self->state_log, index), self->log_key.key);

      if (entry != NULL)
        {
          self->page = index;
          self->end_leaf = entry[1].first_leaf;
          open_leaf (self, entry->first_leaf);
          return;
        }
    }
}

static inline void
advance (HectoStateLogReader *self)
{
  apply_change (&self->running_sums, &self->next);
  self->running_sums.in_gc += self->more_in_gc;
  self->state = self->next.to;

  if (G_LIKELY (self->at < self->end))
    read_change (self);
  else if (self->leaf + 1 < self->end_leaf)
    open_leaf (self, self->leaf + 1);
  else
    turn_to_page (self, self->page + 1);
}

void
hecto_state_log_reader_advance (HectoStateLogReader *self)
{
  advance (self);
}

/* Returns the last leaf from @leaf up to @end that begins before @time, or @leaf if there is
 * none. */
static inline gsize
find_leaf (const HectoPage *page, gsize leaf, gsize end, HectoTime time)
{
  for (gsize count = end - leaf; count > 1; count -= count / 2)
    leaf += page->leaves[leaf + count / 2].time < time ? count / 2 : 0;

  return leaf;
}

/* Moves to the last leaf that begins before @time. The current leaf must also begin before it. */
static void
skip_leaves (HectoStateLogReader *self, HectoTime time)
{
  guint old_page = self->page;
  gsize leaf = self->leaf;

  for (guint n = count_pages (self->state_log, MIN (time, self->log_key.last + 1));
       n > old_page + 1; n--)
    {
      const HectoPage *page = get_page (self->state_log, n - 1);
      const Entry *entry = find_entry (page, self->log_key.key);

      if (entry != NULL && page->leaves[entry->first_leaf].time < time)
        {
          self->page = n - 1;
          self->end_leaf = entry[1].first_leaf;
          leaf = entry->first_leaf;
          break;
        }
    }

  leaf = find_leaf (get_page (self->state_log, self->page), leaf, self->end_leaf, time);
  if (self->page != old_page || leaf != self->leaf)
    open_leaf (self, leaf);
}

/* Repeats advance() up to @time, but stops before the last change of the leaf. Drawing spends
 * most of its time here, so the position and the time are kept in local variables. */
static void
seek_in_leaf (HectoStateLogReader *self, HectoTime time)
{
  HectoStateChange change = self->next;
  HectoThreadState state = self->state;
  const guint8 *at = self->at;
  guint64 more_in_gc = self->more_in_gc;

  while (at < self->end && change.time < time)
    {
      apply_change (&self->running_sums, &change);
      state = change.to;
      self->running_sums.in_gc += more_in_gc;
      at = decode_change (at, &change, &more_in_gc);
    }

  self->next = change;
  self->state = state;
  self->at = at;
  self->more_in_gc = more_in_gc;
}

void
hecto_state_log_reader_seek (HectoStateLogReader *self, HectoTime time)
{
  if (self->has_next && self->next.time < time)
    {
      skip_leaves (self, time);
      seek_in_leaf (self, time);
    }

  while (self->has_next && self->next.time < time)
    advance (self);
}

void
hecto_state_log_reader_init (HectoStateLogReader *self, const HectoStateLog *state_log,
                             HectoStateLogKey log_key, HectoTime time)
{
  guint n_pages = count_pages (state_log, log_key.first + 1);

  *self = (HectoStateLogReader){ .state = HECTO_THREAD_ABSENT,
                                 .state_log = state_log,
                                 .log_key = log_key };
  turn_to_page (self, MAX (n_pages, 1) - 1);
  hecto_state_log_reader_seek (self, time);
}

/* Seeking with hints. When a large log is zoomed out, each pixel needs a leaf that is not in the
 * CPU's cache. The leaves for many times are therefore located together and prefetched, so that
 * the cache misses overlap. */

#define LEAVES_AHEAD 4
#define MAX_FETCHED_LEAVES 64

/* Inlining is forced because GCC drops a call to a function that only prefetches. */
G_ALWAYS_INLINE static inline void
fetch (gconstpointer from, gconstpointer to)
{
  for (const guint8 *at = from; at < (const guint8 *) to; at += CACHE_LINE_SIZE)
    __builtin_prefetch (at);
}

G_ALWAYS_INLINE static inline void
fetch_leaf (const HectoStateLog *state_log, HectoSeekHint seek_hint)
{
  if (seek_hint.leaf < seek_hint.end_leaf)
    {
      const HectoPage *page = get_page (state_log, seek_hint.page);
      const Leaf *leaf = &page->leaves[seek_hint.leaf];

      fetch (page->bytes + leaf[0].offset, page->bytes + leaf[1].offset);
    }
}

/* Returns a hint that points to the key's first leaf on the last of @n_pages. */
static HectoSeekHint
locate_on_page (const HectoStateLogReader *self, guint n_pages)
{
  const HectoPage *page = n_pages > 0 ? get_page (self->state_log, n_pages - 1) : NULL;
  const Entry *entry = page != NULL ? find_entry (page, self->log_key.key) : NULL;

  if (entry == NULL)
    return (HectoSeekHint){ 0 };

  fetch (&page->leaves[entry->first_leaf],
         &page->leaves[MIN (entry[1].first_leaf, entry->first_leaf + MAX_FETCHED_LEAVES) + 1]);
  return (HectoSeekHint){ n_pages - 1, entry->first_leaf, entry[1].first_leaf };
}

void
hecto_state_log_reader_plan (const HectoStateLogReader *self, const HectoTime *times, gsize n_times,
                             HectoSeekHint *seek_hints)
{
  const HectoStateLog *state_log = self->state_log;

  for (gsize i = 0; i < n_times;)
    {
      guint n_pages = count_pages (state_log, times[i]);
      HectoTime last = n_pages < state_log->len ? get_page (state_log, n_pages)->from : G_MAXUINT64;
      HectoSeekHint seek_hint = locate_on_page (self, n_pages);

      for (; i < n_times && times[i] <= last; i++)
        seek_hints[i] = seek_hint;
    }

  for (HectoSeekHint *seek_hint = seek_hints; seek_hint < seek_hints + n_times; seek_hint++)
    if (seek_hint->leaf < seek_hint->end_leaf)
      seek_hint->leaf = (guint32) find_leaf (get_page (state_log, seek_hint->page), seek_hint->leaf,
                                             seek_hint->end_leaf, times[seek_hint - seek_hints]);
}

void
hecto_state_log_reader_seek_hinted (HectoStateLogReader *self, const HectoSeekHint *seek_hints,
                                    gsize n_seek_hints, HectoTime time)
{
  HectoSeekHint seek_hint = seek_hints[0];

  fetch_leaf (self->state_log, seek_hints[MIN (LEAVES_AHEAD, n_seek_hints - 1)]);

  if (self->has_next && seek_hint.leaf < seek_hint.end_leaf
      && get_page (self->state_log, seek_hint.page)->leaves[seek_hint.leaf].time < time)
    {
      if (seek_hint.page > self->page
          || (seek_hint.page == self->page && seek_hint.leaf > self->leaf))
        {
          self->page = seek_hint.page;
          self->end_leaf = seek_hint.end_leaf;
          open_leaf (self, seek_hint.leaf);
        }
      seek_in_leaf (self, time);
    }

  hecto_state_log_reader_seek (self, time);
}

/* Writing */

static guint8 *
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

static void
write_leaf (HectoSeries *bytes, HectoStateSums *running_sums, const HectoStateChange *changes,
            gsize n_changes, const HectoSeries *standstills, gsize *rank)
{
  HectoTime time = changes[0].time;
  guint8 *start = hecto_series_reserve (bytes, MAX_LEAF_BYTES);
  HectoTime next_standstill = 0;
  guint8 *out;

  running_sums->in_gc = hecto_state_sums_sum_in_gc (running_sums, time, standstills, rank);
  running_sums->last = time;
  out = write_running_sums (start, running_sums, time);

  for (const HectoStateChange *change = changes; change < changes + n_changes; change++)
    {
      gboolean has_partner = change->partner != HECTO_NO_THREAD && change->from != change->to;
      guint64 more_in_gc = 0;

      if (G_UNLIKELY (change->time > next_standstill))
        {
          more_in_gc = hecto_state_sums_sum_in_gc (running_sums, change->time, standstills, rank)
                       - running_sums->in_gc;
          hecto_time_set_measure_from (standstills, change->time, rank);
          next_standstill = *rank < standstills->length
                                ? hecto_series_index (standstills, HectoExtent, *rank).from
                                : G_MAXUINT64;
        }

      *out++ = (guint8) (change->from * N_STATES + change->to
                         + (change->is_migration | has_partner) * FLAG_BIT);
      out = hecto_write_varint (out, (change->time - time) << 1 | (more_in_gc > 0));
      if (more_in_gc > 0)
        out = hecto_write_varint (out, more_in_gc);
      if (has_partner)
        out = hecto_write_varint (out, change->partner);

      apply_change (running_sums, change);
      running_sums->in_gc += more_in_gc;
      time = change->time;
    }

  bytes->length += (gsize) (out - start);
}

/* A key that has changes on the page being written. */
typedef struct
{
  guint64 key;
  HectoStateLogKey *log_key;
} Member;

/* Sorts the changes by key with a counting sort. Afterwards the scratch field of each key holds
 * the index at which its changes end. */
static HectoStateChange *
sort_changes (const HectoSeries *changes, HectoStateLogKey *log_keys, HectoSeries *members)
{
  const HectoStateChange *unsorted = changes->data;
  HectoStateChange *sorted = g_new (HectoStateChange, changes->length);
  guint32 n_before = 0;

  for (gsize i = 0; i < changes->length; i++)
    {
      HectoStateLogKey *log_key = &log_keys[unsorted[i].log_key];

      if (log_key->scratch++ == 0)
        hecto_series_append (members, Member, (Member){ log_key->key, log_key });
    }

  hecto_series_sort (members, NULL);
  for (gsize i = 0; i < members->length; i++)
    {
      HectoStateLogKey *log_key = hecto_series_index (members, Member, i).log_key;
      guint32 count = log_key->scratch;

      log_key->scratch = n_before;
      n_before += count;
    }

  for (gsize i = 0; i < changes->length; i++)
    sorted[log_keys[unsorted[i].log_key].scratch++] = unsorted[i];

  return sorted;
}

void
hecto_state_log_add_page (HectoStateLog *self, const HectoSeries *changes,
                          HectoStateLogKey *log_keys, const HectoSeries *standstills)
{
  HectoSeries members = HECTO_SERIES_OF (Member);
  HectoSeries leaves = HECTO_SERIES_OF (Leaf);
  HectoSeries bytes = HECTO_SERIES_OF (guint8);
  g_autofree HectoStateChange *sorted = sort_changes (changes, log_keys, &members);
  HectoPage *page = g_atomic_rc_box_new (HectoPage);
  gsize first = 0;

  page->from = hecto_series_index (changes, HectoStateChange, 0).time;
  page->n_entries = members.length;
  page->entries = g_new (Entry, members.length + 1);

  for (gsize i = 0; i < members.length; i++)
    {
      HectoStateLogKey *log_key = hecto_series_index (&members, Member, i).log_key;
      gsize end = log_key->scratch;
      HectoStateLogReader before;
      gsize rank = 0;

      hecto_state_log_reader_init (&before, self, *log_key, HECTO_TIME_MAX);
      *log_key = (HectoStateLogKey){ MIN (log_key->first, sorted[first].time), sorted[end - 1].time,
                                     log_key->key };
      page->entries[i] = (Entry){ log_key->key, (guint32) leaves.length };

      for (; first < end; first = MIN (first + LEAF_SIZE, end))
        {
          hecto_series_append (&leaves, Leaf, (Leaf){ sorted[first].time, bytes.length });
          write_leaf (&bytes, &before.running_sums, &sorted[first], MIN (LEAF_SIZE, end - first),
                      standstills, &rank);
        }
    }

  page->entries[members.length] = (Entry){ 0, (guint32) leaves.length };
  hecto_series_append (&leaves, Leaf, (Leaf){ 0, bytes.length });
  page->leaves = g_memdup2 (leaves.data, leaves.length * sizeof (Leaf));
  page->bytes = g_memdup2 (bytes.data, bytes.length);
  g_ptr_array_add (self, page);

  hecto_series_clear (&members);
  hecto_series_clear (&leaves);
  hecto_series_clear (&bytes);
}
