/* Computes the lowest, mean and highest size of every band in each fifth of the censuses, in one
 * pass, and judges from those which bands keep growing. */

#include "analysis/heap/hecto-band-leaks.h"

#include "base/hecto-compare.h"

#define N_PARTS HECTO_MIN_LEAK_CENSUSES

/* Each later part must add at least this share of the band's mean growth for a part. */
#define MIN_STEP 0.25

typedef struct
{
  guint64 lowest[N_PARTS];
  guint64 highest[N_PARTS];
  double mean[N_PARTS];
  gsize n_present; /* in the censuses of the part being read */
  guint64 first;
  guint64 last;
} Envelope;

/* Leaves out the final fall of the heap, if that takes no more than the last third. */
static gsize
count_before_release (const HectoCensus *censuses, gsize n_censuses)
{
  guint64 peak = 0;
  gsize count = n_censuses;

  for (gsize i = 0; i < n_censuses; i++)
    peak = MAX (peak, censuses[i].total_bytes);
  while (censuses[count - 1].total_bytes < peak - peak / 20)
    count--;

  return count >= n_censuses - n_censuses / 3 ? count : n_censuses - n_censuses / 10;
}

static void
add_part (Envelope *envelopes, const HectoHeapProfile *heap, const HectoCensus *censuses,
          gsize n_censuses, guint part)
{
  for (const HectoCensus *census = censuses; census < censuses + n_censuses; census++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, census);

      for (const HectoHeapEntry *entry = entries; entry < entries + census->n_entries; entry++)
        {
          Envelope *self = &envelopes[entry->band];

          self->lowest[part] =
              self->n_present++ > 0 ? MIN (self->lowest[part], entry->bytes) : entry->bytes;
          self->highest[part] = MAX (self->highest[part], entry->bytes);
          self->mean[part] += (double) entry->bytes / (double) n_censuses;
          if (part == 0 && census == censuses)
            self->first = entry->bytes;
          if (part == N_PARTS - 1 && census == censuses + n_censuses - 1)
            self->last = entry->bytes;
        }
    }

  /* A band that a census lacks was empty then. */
  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    {
      if (envelopes[band].n_present < n_censuses)
        envelopes[band].lowest[part] = 0;
      envelopes[band].n_present = 0;
    }
}

/* The first part is not judged, because a program sets up its lasting data there. */
static gboolean
keeps_growing (const Envelope *self)
{
  const guint last = N_PARTS - 1;
  double growth = self->mean[last] - self->mean[1];

  for (guint part = 1; part < last; part++)
    if (self->mean[part + 1] - self->mean[part] < MIN_STEP * growth / (last - 1))
      return FALSE;

  return growth > 0 && self->last > self->first && self->highest[last] > self->highest[last - 1]
         && (double) self->lowest[last] - (double) self->lowest[1] >= growth / 2;
}

static int
compare_growth (gconstpointer first, gconstpointer second)
{
  const HectoBandLeak *a = first;
  const HectoBandLeak *b = second;
  guint64 a_growth = a->to_bytes - a->from_bytes;
  guint64 b_growth = b->to_bytes - b->from_bytes;

  return HECTO_COMPARE (b_growth, a_growth);
}

static GArray *
find_in (const HectoHeapProfile *heap, const HectoCensus *censuses, gsize n_censuses,
         guint64 *growth)
{
  GArray *leaks = g_array_new (FALSE, FALSE, sizeof (HectoBandLeak));
  g_autofree Envelope *envelopes = NULL;

  *growth = 0;
  if (n_censuses < N_PARTS)
    return leaks;

  envelopes = g_new0 (Envelope, hecto_heap_profile_get_n_bands (heap));
  for (guint part = 0; part < N_PARTS; part++)
    {
      gsize first = n_censuses * part / N_PARTS;

      add_part (envelopes, heap, censuses + first, n_censuses * (part + 1) / N_PARTS - first, part);
    }

  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    if (keeps_growing (&envelopes[band]))
      {
        g_array_append_vals (
            leaks, &(HectoBandLeak){ band, envelopes[band].first, envelopes[band].last }, 1);
        *growth += envelopes[band].last - envelopes[band].first;
      }

  g_array_sort (leaks, compare_growth);
  return leaks;
}

GArray *
hecto_band_leaks_find (const HectoHeapProfile *heap, const HectoCensus *censuses, gsize n_censuses,
                       gsize *n_judged)
{
  gsize n_early = n_censuses - n_censuses / 10;
  g_autoptr (GArray) leaks = NULL;
  g_autoptr (GArray) early_leaks = NULL;
  guint64 growth, early_growth;

  *n_judged = n_censuses > 0 ? count_before_release (censuses, n_censuses) : 0;
  leaks = find_in (heap, censuses, *n_judged, &growth);
  if (*n_judged <= n_early)
    return g_steal_pointer (&leaks);

  /* The whole heap need not fall when a leak is let go: a chain of thunks turns into a stack of
   * about its size. So the censuses are also judged without their last tenth. */
  early_leaks = find_in (heap, censuses, n_early, &early_growth);
  if (early_growth <= growth)
    return g_steal_pointer (&leaks);

  *n_judged = n_early;
  return g_steal_pointer (&early_leaks);
}
