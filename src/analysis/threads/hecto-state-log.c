/* Decodes and searches the pages of a state log. The header describes the structure. */

#include "analysis/threads/hecto-state-page.h"
#include "base/hecto-platform.h"
#include "base/hecto-varint.h"

static void
clear_page (gpointer page)
{
  g_bytes_unref (((HectoPage *) page)->storage);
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

/* Returns NULL if @key lies outside all buckets. */
static inline const guint32 *
find_bucket (const HectoPage *page, guint32 key)
{
  return key >= page->lowest_key && key <= page->highest_key
             ? &page->buckets[hecto_page_find_bucket (page, key)]
             : NULL;
}

static const HectoPageEntry *
find_entry (const HectoPage *page, guint32 key)
{
  const guint32 *bucket = find_bucket (page, key);

  if (bucket == NULL)
    return NULL;

  const HectoPageEntry *entry = &page->entries[bucket[0]];

  for (gsize count = bucket[1] - bucket[0]; count > 1; count -= count / 2)
    entry += entry[count / 2].key <= key ? count / 2 : 0;

  return entry->key == key ? entry : NULL;
}

/* The bytes of a page are followed by its leaves. */
G_STATIC_ASSERT (sizeof (HectoPageLeaf) >= HECTO_VARINT_PADDING);

/* Replaces @change by the change that follows it, and returns where the one after that begins.
 * *@more_in_gc is for when the change is applied. */
G_ALWAYS_INLINE static inline const guint8 *
decode_change (const guint8 *at, HectoStateChange *change, guint64 *more_in_gc)
{
  guint code = *at++;
  guint64 step = hecto_read_varint_if (&at, TRUE);

  change->from = (guint16) (code % HECTO_PAGE_FLAG_BIT / HECTO_N_PAGE_STATES);
  change->to = (guint16) (code % HECTO_PAGE_FLAG_BIT % HECTO_N_PAGE_STATES);
  change->is_migration = (code >= HECTO_PAGE_FLAG_BIT) & (change->from == change->to);
  change->time += step >> 1;
  *more_in_gc = step & 1 ? hecto_read_varint (&at) : 0;

  gboolean has_partner = (code >= HECTO_PAGE_FLAG_BIT) & (change->from != change->to);

  /* HECTO_NO_THREAD has all its bits set. */
  change->partner =
      (HectoThreadId) hecto_read_varint_if (&at, has_partner) | (HectoThreadId) (has_partner - 1);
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
  const HectoPageLeaf *leaf = &page->leaves[index];
  const guint8 *in = page->bytes + leaf->offset;
  HectoTime time = leaf->after + hecto_read_varint_if (&in, TRUE);
  guint64 used = hecto_read_varint (&in);

  self->running_sums = (HectoStateSums){ .since = time - hecto_read_varint_if (&in, TRUE) };
  self->running_sums.last = time;
  self->running_sums.in_gc = hecto_read_varint_if (&in, TRUE);
  for (guint i = 0; used >> i != 0; i++)
    if (used >> i & 1)
      {
        self->running_sums.counts[i] = (guint32) hecto_read_varint (&in);
        self->running_sums.offsets[i] =
            hecto_read_varint_if (&in, TRUE) - self->running_sums.counts[i] * time;
      }

  self->leaf = index;
  self->at = in;
  self->end = page->bytes + leaf[1].offset;
  self->has_next = TRUE;
  self->next.time = time;
  read_change (self);
  self->state = self->next.from;
}

guint32
hecto_state_log_read_entry (const HectoStateLog *self, guint page, gsize entry,
                            HectoSeries *changes)
{
  const HectoPageEntry *entries = get_page (self, page)->entries;
  HectoStateLogReader reader = { .state_log = self, .page = page };

  for (gsize leaf = entries[entry].first_leaf; leaf < entries[entry + 1].first_leaf; leaf++)
    {
      open_leaf (&reader, leaf);

      HectoStateChange change = reader.next;

      hecto_series_append (changes, HectoStateChange, change);
      for (const guint8 *at = reader.at; at < reader.end;)
        {
          at = decode_change (at, &change, &(guint64){ 0 });
          hecto_series_append (changes, HectoStateChange, change);
        }
    }

  return entries[entry].key;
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
      const HectoPageEntry *entry =
          find_entry (get_page (self->state_log, index), self->log_key.key);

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
  hecto_state_sums_apply (&self->running_sums, &self->next);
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

/* Returns the last leaf from @leaf up to @end that serves for @time, or @leaf if there is none. */
static inline gsize
find_leaf (const HectoPage *page, gsize leaf, gsize end, HectoTime time)
{
  for (gsize count = end - leaf; count > 1; count -= count / 2)
    leaf += page->leaves[leaf + count / 2].after < time ? count / 2 : 0;

  return leaf;
}

/* Opens the last leaf that serves for @time on page @first or a later one, if there is any. */
static gboolean
open_last_leaf (HectoStateLogReader *self, guint first, HectoTime time)
{
  for (guint n = count_pages (self->state_log, MIN (time, self->log_key.last + 1)); n > first; n--)
    {
      const HectoPage *page = get_page (self->state_log, n - 1);
      const HectoPageEntry *entry = find_entry (page, self->log_key.key);

      if (entry != NULL && page->leaves[entry->first_leaf].after < time)
        {
          self->page = n - 1;
          self->end_leaf = entry[1].first_leaf;
          open_leaf (self, find_leaf (page, entry->first_leaf, self->end_leaf, time));
          return TRUE;
        }
    }

  return FALSE;
}

/* Moves to the last leaf that serves for @time. The current leaf must also do so. */
static void
skip_leaves (HectoStateLogReader *self, HectoTime time)
{
  guint next_page = self->page + 1;

  if (next_page < self->state_log->len && get_page (self->state_log, next_page)->from < time
      && open_last_leaf (self, next_page, time))
    return;

  gsize leaf = find_leaf (get_page (self->state_log, self->page), self->leaf, self->end_leaf, time);

  if (leaf != self->leaf)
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
      hecto_state_sums_apply (&self->running_sums, &change);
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
  guint first = MAX (count_pages (state_log, log_key.first + 1), 1) - 1;

  *self = (HectoStateLogReader){ .state = HECTO_THREAD_ABSENT,
                                 .state_log = state_log,
                                 .log_key = log_key };
  if (!open_last_leaf (self, first, time))
    turn_to_page (self, first);
  hecto_state_log_reader_seek (self, time);
}

/* The last change before @time may lie many pages back. But the first one after it, if there is
 * any, is near the end of a growing log, and tells as much. */
HectoThreadState
hecto_state_log_rewind (const HectoStateLog *self, HectoStateLogKey *log_key, HectoTime time)
{
  HectoStateLogReader reader = { .state_log = self, .log_key = *log_key };

  if (log_key->last >= time)
    turn_to_page (&reader, count_pages (self, time));

  if (reader.has_next)
    log_key->last = get_page (self, reader.page)->leaves[reader.leaf].after;
  else
    hecto_state_log_reader_init (&reader, self, *log_key, time);

  return reader.state;
}

/* Tallies */

/* Skips the page that the reader has just turned to, if that ends by @time and has a tally. */
static void
skip_tallied_page (HectoStateLogReader *self, HectoTime time, HectoStateTally *sum)
{
  const HectoPage *page = get_page (self->state_log, self->page);
  guint32 number = find_entry (page, self->log_key.key)->tally;
  HectoTime end = self->page + 1 < self->state_log->len
                      ? get_page (self->state_log, self->page + 1)->from
                      : self->log_key.last + 1;

  if (number == 0 || end > time)
    return;

  const HectoStateTally *tally = &page->tallies[number - 1];

  sum->n_runs += tally->n_runs;
  sum->n_migrations += tally->n_migrations;
  hecto_state_tally_offer_wait (sum, (HectoRange){ sum->wait_start, tally->first_wait_end });
  hecto_state_tally_offer_wait (sum, tally->longest_wait);
  if (tally->wait_start != HECTO_TIME_MAX)
    sum->wait_start = tally->wait_start;
  hecto_state_log_reader_seek (self, end);
}

void
hecto_state_log_reader_tally (HectoStateLogReader *self, HectoTime time, HectoStateTally *tally)
{
  for (guint page = self->page; self->has_next && self->next.time < time;)
    if (self->page != page)
      {
        page = self->page;
        skip_tallied_page (self, time, tally);
      }
    else
      {
        hecto_state_tally_add (tally, &self->next);
        advance (self);
      }
}

/* Seeking with hints. When a large log is zoomed out, each pixel needs a leaf that is not in the
 * CPU's cache. The leaves for many times are therefore located together and prefetched, so that
 * the cache misses overlap. */

#define LEAVES_AHEAD 8
#define MAX_FETCHED_ENTRIES 32
#define MAX_FETCHED_LEAVES 64

/* Inlining is forced for the same reason as for hecto_prefetch(). */
G_ALWAYS_INLINE static inline void
fetch_leaf (const HectoStateLog *state_log, HectoSeekHint seek_hint)
{
  if (seek_hint.leaf < seek_hint.end_leaf)
    {
      const HectoPage *page = get_page (state_log, seek_hint.page);
      const HectoPageLeaf *leaf = &page->leaves[seek_hint.leaf];

      /* Mostly the sums at its start are all that is read. */
      hecto_prefetch (page->bytes + leaf->offset,
                      page->bytes + leaf->offset + HECTO_CACHE_LINE_SIZE + 1);
    }
}

G_ALWAYS_INLINE static inline void
fetch_entries (const HectoPage *page, guint32 key)
{
  const guint32 *bucket = find_bucket (page, key);

  if (bucket != NULL)
    hecto_prefetch (&page->entries[bucket[0]],
                    &page->entries[MIN (bucket[1], bucket[0] + MAX_FETCHED_ENTRIES) + 1]);
}

/* Returns a hint that points to the key's first leaf on the last of @n_pages. */
static HectoSeekHint
locate_on_page (const HectoStateLogReader *self, guint n_pages)
{
  if (n_pages == 0)
    return (HectoSeekHint){ 0 };

  const HectoPage *page = get_page (self->state_log, n_pages - 1);
  const HectoPageEntry *entry = find_entry (page, self->log_key.key);

  if (entry == NULL)
    return (HectoSeekHint){ 0 };

  hecto_prefetch (
      &page->leaves[entry->first_leaf],
      &page->leaves[MIN (entry[1].first_leaf, entry->first_leaf + MAX_FETCHED_LEAVES) + 1]);
  return (HectoSeekHint){ n_pages - 1, entry->first_leaf, entry[1].first_leaf };
}

void
hecto_state_log_reader_plan (const HectoStateLogReader *self, const HectoTime *times, gsize n_times,
                             HectoSeekHint *seek_hints)
{
  const HectoStateLog *state_log = self->state_log;
  guint n_pages = count_pages (state_log, times[0]);

  /* Each loop prefetches what the next one reads. At first a hint has only a count of pages. */
  for (gsize i = 0; i < n_times; i++)
    {
      if (n_pages < state_log->len && get_page (state_log, n_pages)->from < times[i])
        n_pages = count_pages (state_log, times[i]);
      if (n_pages > 0)
        __builtin_prefetch (find_bucket (get_page (state_log, n_pages - 1), self->log_key.key));
      seek_hints[i].page = n_pages;
    }

  for (gsize i = 0; i < n_times; i++)
    if (seek_hints[i].page > 0)
      fetch_entries (get_page (state_log, seek_hints[i].page - 1), self->log_key.key);

  for (gsize i = 0; i < n_times;)
    {
      n_pages = seek_hints[i].page;
      for (HectoSeekHint first = locate_on_page (self, n_pages);
           i < n_times && seek_hints[i].page == n_pages; i++)
        seek_hints[i] = first;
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
      && get_page (self->state_log, seek_hint.page)->leaves[seek_hint.leaf].after < time)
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
