/* Finds the largest heap bands of any range quickly, from an index of their integrals. */

#include "analysis/heap/hecto-bands-private.h"
#include "analysis/hecto-derived.h"
#include "base/hecto-compare.h"

/* A block has this many entries for each band, so the index takes at most two bytes for each
 * entry. */
#define BLOCK_ENTRIES_PER_BAND 8
#define MIN_BLOCK_ENTRIES 4096

/* Every census in a range is given this many extra nanoseconds of weight. That decides the order
 * only where the profile has no length. */
#define INSTANT 1e-30

/* The integral of each band over blocks of censuses, in a binary tree. Running totals would be
 * simpler, but their differences can lose a small band that was once large. */
typedef struct
{
  GArray *starts; /* of gsize: the first census of each block, and the end of the last */
  guint n_blocks;
  gsize n_bands;
  double *nodes; /* node i sums 2i and 2i + 1; block b is node n_blocks + b */
} Index;

typedef struct
{
  double area;
  HectoBandId band;
} Candidate;

static gsize
get_start (const Index *index, guint block)
{
  return g_array_index (index->starts, gsize, block);
}

static void
add_censuses (double *areas, const HectoHeapSlice *slice, gsize first, gsize end)
{
  for (gsize i = first; i < end; i++)
    {
      const HectoHeapEntry *entries =
          hecto_heap_profile_get_entries (slice->heap, &slice->censuses[i]);
      guint32 n_entries = slice->censuses[i].n_entries;
      double weight =
          hecto_heap_slice_weigh (slice, i) + (slice->first <= i && i < slice->end ? INSTANT : 0);

      for (guint32 j = 0; j < n_entries; j++)
        areas[entries[j].band] += weight * (double) (gint64) entries[j].bytes;
    }
}

static void
add_node (double *areas, const Index *index, gsize node)
{
  const double *more = index->nodes + node * index->n_bands;

  for (gsize band = 0; band < index->n_bands; band++)
    areas[band] += more[band];
}

static GArray *
cut_into_blocks (const HectoHeapSlice *all, gsize block_entries)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (gsize));
  gsize n_entries = 0;

  g_array_append_val (starts, all->first);
  for (gsize end = 1; end <= all->n_censuses; end++)
    {
      n_entries += MAX (all->censuses[end - 1].n_entries, 1);
      if (n_entries >= block_entries)
        {
          g_array_append_val (starts, end);
          n_entries = 0;
        }
    }

  return starts;
}

static gpointer
make_index (const HectoDerivedJob *job, GError **error)
{
  HectoHeapSlice all = hecto_heap_slice (hecto_trace_get_heap (job->trace), HECTO_RANGE_ALL);
  Index *index = g_new (Index, 1);
  gsize n_bands = hecto_heap_profile_get_n_bands (all.heap);

  index->starts = cut_into_blocks (&all, MAX (BLOCK_ENTRIES_PER_BAND * n_bands, MIN_BLOCK_ENTRIES));
  index->n_blocks = index->starts->len - 1;
  index->n_bands = n_bands;
  index->nodes = g_new0 (double, 2 * n_bands * index->n_blocks);

  for (guint block = 0; block < index->n_blocks; block++)
    add_censuses (index->nodes + (index->n_blocks + block) * n_bands, &all,
                  get_start (index, block), get_start (index, block + 1));
  for (gsize node = 2 * (gsize) index->n_blocks; node-- > 2;)
    add_node (index->nodes + node / 2 * n_bands, index, node);

  return index;
}

static void
free_index (gpointer data)
{
  Index *index = data;

  g_array_unref (index->starts);
  g_free (index->nodes);
  g_free (index);
}

/* Returns how many of the index's blocks start before @census. */
static guint
count_starts (const Index *index, gsize census)
{
  guint low = 0;

  for (guint high = index->starts->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (get_start (index, middle) < census)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static void
integrate (double *areas, const HectoHeapSlice *slice, const Index *index)
{
  /* The first and the last census of the range count only in part, so no block may hold them. */
  guint first = count_starts (index, slice->first + 1);
  guint end = MAX (count_starts (index, slice->end), 1) - 1;

  if (first >= end)
    {
      add_censuses (areas, slice, slice->outer_first, slice->outer_end);
      return;
    }

  add_censuses (areas, slice, slice->outer_first, get_start (index, first));
  add_censuses (areas, slice, get_start (index, end), slice->outer_end);
  for (first += index->n_blocks, end += index->n_blocks; first < end; first /= 2, end /= 2)
    {
      if (first % 2 == 1)
        add_node (areas, index, first++);
      if (end % 2 == 1)
        add_node (areas, index, --end);
    }
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->area != second->area)
    return first->area > second->area ? -1 : 1;

  return HECTO_COMPARE (first->band, second->band);
}

static void
keep_largest (GArray *candidates, guint n_wanted)
{
  g_array_sort (candidates, compare_candidates);
  g_array_set_size (candidates, MIN (candidates->len, n_wanted));
}

/* Returns the @n_wanted largest bands. The candidates are sorted only when there are twice that
 * many, and a band that is smaller than those kept by the last sort is skipped. */
static GArray *
pick_largest (const double *areas, guint32 n_bands, guint n_wanted)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  GArray *bands = g_array_new (FALSE, FALSE, sizeof (HectoBandId));
  double threshold = 0;

  for (HectoBandId band = 0; band < n_bands && n_wanted > 0; band++)
    {
      if (areas[band] <= threshold)
        continue;

      g_array_append_vals (candidates, &(Candidate){ areas[band], band }, 1);
      if (candidates->len / 2 >= n_wanted)
        {
          keep_largest (candidates, n_wanted);
          threshold = g_array_index (candidates, Candidate, n_wanted - 1).area;
        }
    }

  keep_largest (candidates, n_wanted);
  for (guint i = 0; i < candidates->len; i++)
    g_array_append_val (bands, g_array_index (candidates, Candidate, i).band);

  return bands;
}

static const HectoDerivation derivation = { make_index, free_index };

void
hecto_bands_prepare (HectoTrace *trace)
{
  hecto_derived_get (&derivation, trace, NULL, NULL, NULL);
}

GArray *
hecto_bands_rank (HectoTrace *trace, HectoRange range, guint n_wanted, guint *n_all)
{
  HectoHeapSlice slice = hecto_heap_slice (hecto_trace_get_heap (trace), range);
  guint32 n_bands = hecto_heap_profile_get_n_bands (slice.heap);
  g_autofree double *areas = g_new0 (double, n_bands);
  guint n_present = 0;

  /* Making the index costs no more than ranking the whole run without it. */
  integrate (areas, &slice, hecto_derived_get (&derivation, trace, NULL, NULL, NULL));

  for (HectoBandId band = 0; band < n_bands; band++)
    n_present += areas[band] > 0;
  if (n_all != NULL)
    *n_all = n_present;

  return pick_largest (areas, n_bands, n_wanted);
}
