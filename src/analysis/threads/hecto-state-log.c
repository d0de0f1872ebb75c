#include "analysis/threads/hecto-state-log.h"

#include "base/hecto-varint.h"

#define CACHE_LINE_SIZE 64
#define LEAF_SIZE 64
#define MAX_LEAF_BYTES                                                                             \
  ((2 + 2 * HECTO_N_THREAD_STATES) * HECTO_MAX_VARINT_SIZE                                         \
   + LEAF_SIZE * (1 + HECTO_MAX_VARINT_SIZE))

/* A change is one byte for its states, and a varint for the time since the change before. */
#define N_STATES (HECTO_THREAD_ABSENT + 1)
#define MIGRATION_BIT 0x80

G_STATIC_ASSERT ((N_STATES) * (N_STATES) <= MIGRATION_BIT);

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

/* Entries are by key. They and the leaves have one more at the end, to tell where the last ends. */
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

HectoJournal *
hecto_journal_new (const HectoJournal *earlier, guint n_pages)
{
  HectoJournal *self = g_ptr_array_new_full (n_pages, unref_page);

  for (guint i = 0; i < n_pages; i++)
    g_ptr_array_add (self, g_atomic_rc_box_acquire (earlier->pdata[i]));

  return self;
}

static inline void
apply_change (HectoBalance *balance, const HectoStateChange *change)
{
  balance->offsets[change->from] += change->time;
  balance->counts[change->from]--;
  balance->offsets[change->to] -= change->time;
  balance->counts[change->to]++;
  balance->since = change->from != change->to ? change->time : balance->since;
}

/* Reading */

static inline const HectoPage *
get_page (const HectoJournal *journal, guint index)
{
  return journal->pdata[index];
}

/* How many pages begin before @time. */
static guint
count_pages (const HectoJournal *journal, HectoTime time)
{
  guint count = 0;

  for (guint n_left = journal->len; n_left > 0;)
    {
      guint half = (n_left + 1) / 2;
      gboolean is_before = get_page (journal, count + half - 1)->from < time;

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

/* Turns @change into the one after it. */
G_ALWAYS_INLINE static inline const guint8 *
decode_change (const guint8 *at, HectoStateChange *change)
{
  guint code = *at++;

  change->is_migration = code >= MIGRATION_BIT;
  change->from = (guint8) (code % MIGRATION_BIT / N_STATES);
  change->to = (guint8) (code % MIGRATION_BIT % N_STATES);
  change->time += hecto_read_varint (&at);
  return at;
}

static inline void
read_change (HectoJournalReader *self)
{
  self->at = decode_change (self->at, &self->next);
}

static void
open_leaf (HectoJournalReader *self, gsize index)
{
  const HectoPage *page = get_page (self->journal, self->page);
  const Leaf *leaf = &page->leaves[index];
  const guint8 *in = page->bytes + leaf->offset;
  guint64 used = hecto_read_varint (&in);

  self->balance = (HectoBalance){ .since = leaf->time - hecto_read_varint (&in) };
  for (guint i = 0; used >> i != 0; i++)
    if (used >> i & 1)
      {
        self->balance.counts[i] = (guint32) hecto_read_varint (&in);
        self->balance.offsets[i] = hecto_read_varint (&in) - self->balance.counts[i] * leaf->time;
      }

  self->leaf = index;
  self->at = in;
  self->end = page->bytes + leaf[1].offset;
  self->has_next = TRUE;
  self->next.time = leaf->time;
  read_change (self);
  self->state = self->next.from;
}

/* Opens the account's first leaf from page @index on. */
static void
turn_to_page (HectoJournalReader *self, guint index)
{
  self->has_next = FALSE;
  for (; index < self->journal->len && get_page (self->journal, index)->from <= self->account.last;
       index++)
    {
      const Entry *entry = find_entry (get_page (self->journal, index), self->account.key);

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
advance (HectoJournalReader *self)
{
  apply_change (&self->balance, &self->next);
  self->state = self->next.to;

  if (G_LIKELY (self->at < self->end))
    read_change (self);
  else if (self->leaf + 1 < self->end_leaf)
    open_leaf (self, self->leaf + 1);
  else
    turn_to_page (self, self->page + 1);
}

void
hecto_journal_reader_advance (HectoJournalReader *self)
{
  advance (self);
}

/* The last from @leaf to @end that begins before @time, or else @leaf. */
static inline gsize
find_leaf (const HectoPage *page, gsize leaf, gsize end, HectoTime time)
{
  for (gsize count = end - leaf; count > 1; count -= count / 2)
    leaf += page->leaves[leaf + count / 2].time < time ? count / 2 : 0;

  return leaf;
}

/* Goes to the last leaf that begins before @time, as the present one does. */
static void
skip_leaves (HectoJournalReader *self, HectoTime time)
{
  guint old_page = self->page;
  gsize leaf = self->leaf;

  for (guint n = count_pages (self->journal, MIN (time, self->account.last + 1)); n > old_page + 1;
       n--)
    {
      const HectoPage *page = get_page (self->journal, n - 1);
      const Entry *entry = find_entry (page, self->account.key);

      if (entry != NULL && page->leaves[entry->first_leaf].time < time)
        {
          self->page = n - 1;
          self->end_leaf = entry[1].first_leaf;
          leaf = entry->first_leaf;
          break;
        }
    }

  leaf = find_leaf (get_page (self->journal, self->page), leaf, self->end_leaf, time);
  if (self->page != old_page || leaf != self->leaf)
    open_leaf (self, leaf);
}

/* Does what advance() would, short of the leaf's last change. A frame spends its time here, so the
 * place and the time stay in registers. */
static void
seek_in_leaf (HectoJournalReader *self, HectoTime time)
{
  HectoStateChange change = self->next;
  HectoThreadState state = self->state;
  const guint8 *at = self->at;

  while (at < self->end && change.time < time)
    {
      apply_change (&self->balance, &change);
      state = change.to;
      at = decode_change (at, &change);
    }

  self->next = change;
  self->state = state;
  self->at = at;
}

void
hecto_journal_reader_seek (HectoJournalReader *self, HectoTime time)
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
hecto_journal_reader_init (HectoJournalReader *self, const HectoJournal *journal,
                           HectoAccount account, HectoTime time)
{
  guint n_pages = count_pages (journal, account.first + 1);

  *self =
      (HectoJournalReader){ .state = HECTO_THREAD_ABSENT, .journal = journal, .account = account };
  turn_to_page (self, MAX (n_pages, 1) - 1);
  hecto_journal_reader_seek (self, time);
}

/* Leaping. Zoomed out on a large log, each pixel needs a leaf that is in no cache. So the leaves
 * of many times are located together and fetched ahead, which lets the waits overlap. */

#define LEAVES_AHEAD 4
#define MAX_FETCHED_LEAVES 64

/* Inlined by force: GCC drops a call to a function that only prefetches. */
G_ALWAYS_INLINE static inline void
fetch (gconstpointer from, gconstpointer to)
{
  for (const guint8 *at = from; at < (const guint8 *) to; at += CACHE_LINE_SIZE)
    __builtin_prefetch (at);
}

G_ALWAYS_INLINE static inline void
fetch_leaf (const HectoJournal *journal, HectoLeap leap)
{
  if (leap.leaf < leap.end_leaf)
    {
      const HectoPage *page = get_page (journal, leap.page);
      const Leaf *leaf = &page->leaves[leap.leaf];

      fetch (page->bytes + leaf[0].offset, page->bytes + leaf[1].offset);
    }
}

/* To the account's first leaf on the last of @n_pages. */
static HectoLeap
locate_on_page (const HectoJournalReader *self, guint n_pages)
{
  const HectoPage *page = n_pages > 0 ? get_page (self->journal, n_pages - 1) : NULL;
  const Entry *entry = page != NULL ? find_entry (page, self->account.key) : NULL;

  if (entry == NULL)
    return (HectoLeap){ 0 };

  fetch (&page->leaves[entry->first_leaf],
         &page->leaves[MIN (entry[1].first_leaf, entry->first_leaf + MAX_FETCHED_LEAVES) + 1]);
  return (HectoLeap){ n_pages - 1, entry->first_leaf, entry[1].first_leaf };
}

void
hecto_journal_reader_plan (const HectoJournalReader *self, const HectoTime *times, gsize n_times,
                           HectoLeap *leaps)
{
  const HectoJournal *journal = self->journal;

  for (gsize i = 0; i < n_times;)
    {
      guint n_pages = count_pages (journal, times[i]);
      HectoTime last = n_pages < journal->len ? get_page (journal, n_pages)->from : G_MAXUINT64;
      HectoLeap leap = locate_on_page (self, n_pages);

      for (; i < n_times && times[i] <= last; i++)
        leaps[i] = leap;
    }

  for (HectoLeap *leap = leaps; leap < leaps + n_times; leap++)
    if (leap->leaf < leap->end_leaf)
      leap->leaf = (guint32) find_leaf (get_page (journal, leap->page), leap->leaf, leap->end_leaf,
                                        times[leap - leaps]);
}

void
hecto_journal_reader_leap (HectoJournalReader *self, const HectoLeap *leaps, gsize n_leaps,
                           HectoTime time)
{
  HectoLeap leap = leaps[0];

  fetch_leaf (self->journal, leaps[MIN (LEAVES_AHEAD, n_leaps - 1)]);

  if (self->has_next && leap.leaf < leap.end_leaf
      && get_page (self->journal, leap.page)->leaves[leap.leaf].time < time)
    {
      if (leap.page > self->page || (leap.page == self->page && leap.leaf > self->leaf))
        {
          self->page = leap.page;
          self->end_leaf = leap.end_leaf;
          open_leaf (self, leap.leaf);
        }
      seek_in_leaf (self, time);
    }

  hecto_journal_reader_seek (self, time);
}

/* Writing */

static guint8 *
write_balance (guint8 *out, const HectoBalance *balance, HectoTime time)
{
  HectoStateTimes sums = hecto_balance_sum_until (balance, time);
  guint used = 0;

  for (guint i = 0; i < HECTO_N_THREAD_STATES; i++)
    used |= (guint) (sums.times[i] > 0 || balance->counts[i] > 0) << i;

  out = hecto_write_varint (out, used);
  out = hecto_write_varint (out, time - balance->since);
  for (guint i = 0; used >> i != 0; i++)
    if (used >> i & 1)
      out = hecto_write_varint (hecto_write_varint (out, balance->counts[i]), sums.times[i]);

  return out;
}

static void
write_leaf (HectoSeries *bytes, HectoBalance *balance, const HectoStateChange *changes,
            gsize n_changes)
{
  HectoTime time = changes[0].time;
  guint8 *start = hecto_series_reserve (bytes, MAX_LEAF_BYTES);
  guint8 *out = write_balance (start, balance, time);

  for (gsize i = 0; i < n_changes; i++)
    {
      HectoStateChange change = changes[i];

      *out++ = (guint8) (change.from * N_STATES + change.to + change.is_migration * MIGRATION_BIT);
      out = hecto_write_varint (out, change.time - time);
      apply_change (balance, &change);
      time = change.time;
    }

  bytes->length += (gsize) (out - start);
}

/* An account that is on the page. */
typedef struct
{
  guint64 key;
  HectoAccount *account;
} Member;

/* A counting sort by account. The scratch of each member is left at the end of its changes. */
static HectoStateChange *
sort_changes (const HectoSeries *changes, HectoAccount *accounts, HectoSeries *members)
{
  const HectoStateChange *unsorted = changes->data;
  HectoStateChange *sorted = g_new (HectoStateChange, changes->length);
  guint32 n_before = 0;

  for (gsize i = 0; i < changes->length; i++)
    {
      HectoAccount *account = &accounts[unsorted[i].account];

      if (account->scratch++ == 0)
        hecto_series_append (members, Member, (Member){ account->key, account });
    }

  hecto_series_sort (members, NULL);
  for (gsize i = 0; i < members->length; i++)
    {
      HectoAccount *account = hecto_series_index (members, Member, i).account;
      guint32 count = account->scratch;

      account->scratch = n_before;
      n_before += count;
    }

  for (gsize i = 0; i < changes->length; i++)
    sorted[accounts[unsorted[i].account].scratch++] = unsorted[i];

  return sorted;
}

void
hecto_journal_add_page (HectoJournal *self, const HectoSeries *changes, HectoAccount *accounts)
{
  HectoSeries members = HECTO_SERIES_OF (Member);
  HectoSeries leaves = HECTO_SERIES_OF (Leaf);
  HectoSeries bytes = HECTO_SERIES_OF (guint8);
  g_autofree HectoStateChange *sorted = sort_changes (changes, accounts, &members);
  HectoPage *page = g_atomic_rc_box_new (HectoPage);
  gsize first = 0;

  page->from = hecto_series_index (changes, HectoStateChange, 0).time;
  page->n_entries = members.length;
  page->entries = g_new (Entry, members.length + 1);

  for (gsize i = 0; i < members.length; i++)
    {
      HectoAccount *account = hecto_series_index (&members, Member, i).account;
      gsize end = account->scratch;
      HectoJournalReader before;

      hecto_journal_reader_init (&before, self, *account, HECTO_TIME_MAX);
      *account = (HectoAccount){ MIN (account->first, sorted[first].time), sorted[end - 1].time,
                                 account->key };
      page->entries[i] = (Entry){ account->key, (guint32) leaves.length };

      for (; first < end; first = MIN (first + LEAF_SIZE, end))
        {
          hecto_series_append (&leaves, Leaf, (Leaf){ sorted[first].time, bytes.length });
          write_leaf (&bytes, &before.balance, &sorted[first], MIN (LEAF_SIZE, end - first));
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
