/* Counts durations into buckets on all cores, and finds exact percentiles without storing or
 * sorting the durations. The first pass divides every bucket into 4096 bins, which tells in
 * which bin each percentile lies. Each further pass divides only those bins again, until they
 * are one nanosecond wide. One pass is exact below 8 µs, two below 33 ms, and three below two
 * minutes. */

#include "analysis/durations/hecto-histogram.h"

#include <pthread.h>

#include "analysis/durations/hecto-duration-set.h"
#include "base/hecto-parallel.h"

#define BIN_BITS 12
#define N_BINS (1 << BIN_BITS)
#define N_PERCENTILES 3
#define USUAL_PASSES 2
#define MEMBERS_PER_SLICE 65536

/* The durations from @from up to from + 2^bits. */
typedef struct
{
  HectoTime from;
  guint bits;
} Window;

/* The search for one percentile, which is the duration in @window that has @n_shorter others of
 * that window before it. */
typedef struct
{
  Window window;
  guint64 n_shorter;
} Search;

/* One pass over the durations, which the workers share in slices of time. */
typedef struct
{
  const HectoDurationSet *members;
  HectoRange range;
  gsize n_slices;
  HectoProgress *progress;
  GCancellable *cancellable;
  Search searches[N_PERCENTILES];

  HectoDurationSetFunc func;
  _Atomic gsize next_slice;
  pthread_mutex_t lock;
  struct _Tally *sum;
} Pass;

/* What one worker has counted. */
typedef struct _Tally
{
  const Pass *pass;
  HectoBucket buckets[HECTO_N_BUCKETS];
  /* for each bucket, or in later passes for each search; NULL if all are 0 */
  guint64 *bins[HECTO_N_BUCKETS];
} Tally;

static Tally *
tally_new (const Pass *pass)
{
  Tally *self = g_new0 (Tally, 1);

  self->pass = pass;
  return self;
}

static void
tally_free (Tally *self)
{
  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    g_free (self->bins[i]);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tally, tally_free)

static inline guint64 *
ensure_bins (Tally *self, guint index)
{
  if (G_UNLIKELY (self->bins[index] == NULL))
    self->bins[index] = g_new0 (guint64, N_BINS);

  return self->bins[index];
}

static inline Window
get_bucket_window (guint index)
{
  return index == 0 ? (Window){ 0, 0 } : (Window){ (HectoTime) 1 << (index - 1), index - 1 };
}

static inline guint
get_bin_bits (Window window)
{
  return window.bits > BIN_BITS ? window.bits - BIN_BITS : 0;
}

/* Whether @a is listed before @b among the longest. Ties are broken, so that the result does not
 * depend on how the workers shared the slices. */
static inline gboolean
outranks (const HectoDurationItem *a, const HectoDurationItem *b)
{
  if (a->duration != b->duration)
    return a->duration > b->duration;

  if (a->range.from != b->range.from)
    return a->range.from < b->range.from;

  return a->cap != b->cap ? a->cap < b->cap : a->thread < b->thread;
}

static inline void
offer_longest (HectoBucket *bucket, const HectoDurationItem *member)
{
  guint at = bucket->n_longest;

  if (at < HECTO_MAX_LONGEST)
    bucket->n_longest++;
  else if (G_LIKELY (!outranks (member, &bucket->longest[--at])))
    return;

  for (; at > 0 && outranks (member, &bucket->longest[at - 1]); at--)
    bucket->longest[at] = bucket->longest[at - 1];
  bucket->longest[at] = *member;
}

static gboolean
count_in_buckets (const HectoDurationItem *members, gsize n_members, gpointer user_data)
{
  Tally *tally = user_data;

  for (gsize i = 0; i < n_members; i++)
    {
      HectoTime duration = members[i].duration;
      guint index = hecto_find_bucket (duration);
      Window window = get_bucket_window (index);
      HectoBucket *bucket = &tally->buckets[index];

      bucket->count++;
      bucket->total = hecto_time_add_capped (bucket->total, duration);
      offer_longest (bucket, &members[i]);
      ensure_bins (tally, index)[(duration - window.from) >> get_bin_bits (window)]++;
    }

  return !g_cancellable_is_cancelled (tally->pass->cancellable);
}

static gboolean
count_in_searches (const HectoDurationItem *members, gsize n_members, gpointer user_data)
{
  Tally *tally = user_data;

  for (guint search = 0; search < N_PERCENTILES; search++)
    {
      Window window = tally->pass->searches[search].window;
      guint64 *bins = ensure_bins (tally, search);

      for (gsize i = 0; window.bits > 0 && i < n_members; i++)
        {
          HectoTime offset = members[i].duration - window.from;

          if (G_UNLIKELY (offset >> window.bits == 0))
            bins[offset >> get_bin_bits (window)]++;
        }
    }

  return !g_cancellable_is_cancelled (tally->pass->cancellable);
}

static void
merge (Tally *sum, const Tally *part)
{
  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    {
      HectoBucket *bucket = &sum->buckets[i];

      bucket->count += part->buckets[i].count;
      bucket->total = hecto_time_add_capped (bucket->total, part->buckets[i].total);
      for (guint j = 0; j < part->buckets[i].n_longest; j++)
        offer_longest (bucket, &part->buckets[i].longest[j]);
      for (guint bin = 0; part->bins[i] != NULL && bin < N_BINS; bin++)
        ensure_bins (sum, i)[bin] += part->bins[i][bin];
    }
}

static gpointer
work (gpointer data)
{
  Pass *pass = data;
  g_autoptr (Tally) tally = tally_new (pass);

  for (gsize i; !g_cancellable_is_cancelled (pass->cancellable)
                && (i = pass->next_slice++) < pass->n_slices;)
    {
      HectoRange slice = { hecto_range_column_edge (pass->range, i, pass->n_slices),
                           hecto_range_column_edge (pass->range, i + 1, pass->n_slices) };

      hecto_duration_set_walk (pass->members, slice, pass->func, tally);
      hecto_progress_advance (pass->progress, 1);
    }

  pthread_mutex_lock (&pass->lock);
  merge (pass->sum, tally);
  pthread_mutex_unlock (&pass->lock);
  return NULL;
}

static Tally *
run_pass (Pass *pass, HectoDurationSetFunc func, GError **error)
{
  g_autoptr (Tally) sum = tally_new (pass);

  pass->func = func;
  pass->next_slice = 0;
  pass->sum = sum;

  pthread_mutex_init (&pass->lock, NULL);
  hecto_run_in_parallel (work, pass, pass->n_slices);
  pthread_mutex_destroy (&pass->lock);

  if (g_cancellable_set_error_if_cancelled (pass->cancellable, error))
    return NULL;

  return g_steal_pointer (&sum);
}

/* Narrows the window of @search to the one of @bins that holds the percentile. */
static void
narrow (Search *search, const guint64 *bins)
{
  guint bits = get_bin_bits (search->window);
  HectoTime bin = 0;

  for (; search->window.bits > 0 && search->n_shorter >= bins[bin]; bin++)
    search->n_shorter -= bins[bin];

  search->window = (Window){ search->window.from + (bin << bits), bits };
}

static Search
begin_search (const Tally *tally, guint64 count, guint percent)
{
  Search search = { .n_shorter = (count * percent - 1) / 100 };
  guint index = 0;

  for (; search.n_shorter >= tally->buckets[index].count; index++)
    search.n_shorter -= tally->buckets[index].count;

  search.window = get_bucket_window (index);
  narrow (&search, tally->bins[index]);
  return search;
}

static gboolean
find_percentiles (HectoHistogram *self, Pass *pass, const Tally *first, GError **error)
{
  static const guint percents[N_PERCENTILES] = { 50, 90, 99 };
  Search *searches = pass->searches;

  for (guint i = 0; i < N_PERCENTILES; i++)
    searches[i] = begin_search (first, self->count, percents[i]);

  /* The highest percentile has the widest window. */
  while (searches[N_PERCENTILES - 1].window.bits > 0)
    {
      g_autoptr (Tally) tally = run_pass (pass, count_in_searches, error);

      if (tally == NULL)
        return FALSE;

      for (guint i = 0; i < N_PERCENTILES; i++)
        narrow (&searches[i], tally->bins[i]);
    }

  self->median = searches[0].window.from;
  self->p90 = searches[1].window.from;
  self->p99 = searches[2].window.from;
  return TRUE;
}

static void
take_buckets (HectoHistogram *self, const Tally *tally)
{
  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    {
      HectoBucket *bucket = &self->buckets[i];

      *bucket = tally->buckets[i];
      bucket->from = get_bucket_window (i).from;
      self->count += bucket->count;
      self->total = hecto_time_add_capped (self->total, bucket->total);
      if (bucket->count > 0)
        self->max = bucket->longest[0].duration;
    }
}

static HectoTime
sum_census_pauses (HectoTrace *trace, HectoRange range)
{
  gsize count;
  const HectoCollection *collections = hecto_trace_get_collections (trace, range, &count);
  HectoTime total = 0;

  for (gsize i = 0; i < count; i++)
    if (hecto_trace_took_census (trace, &collections[i]))
      total += hecto_range_length (collections[i].pause);

  return total;
}

HectoHistogram *
hecto_histogram_new (HectoTrace *trace, HectoDurationSource source, HectoRange range,
                     HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  HectoRange span = hecto_trace_get_span (trace);
  g_autofree HectoHistogram *self = g_new0 (HectoHistogram, 1);
  g_autoptr (Tally) tally = NULL;
  HectoDurationSet members;
  Pass pass = {
    .members = &members,
    .range = hecto_range_intersect (range, (HectoRange){ span.from, span.to + 1 }),
    .progress = progress,
    .cancellable = cancellable,
  };

  if (!hecto_duration_set_init (&members, trace, source, progress, cancellable, error))
    return NULL;

  pass.n_slices = hecto_duration_set_estimate (&members, pass.range) / MEMBERS_PER_SLICE + 1;
  hecto_progress_start (progress, USUAL_PASSES * pass.n_slices);

  tally = run_pass (&pass, count_in_buckets, error);
  if (tally == NULL)
    return NULL;

  self->kind = source.kind;
  self->label = g_intern_string (hecto_duration_set_get_label (&members));
  self->census_total = source.kind == HECTO_DURATIONS_GC ? sum_census_pauses (trace, range) : 0;
  take_buckets (self, tally);
  if (self->count > 0 && !find_percentiles (self, &pass, tally, error))
    return NULL;

  return g_steal_pointer (&self);
}
