/* Transposes heap censuses with a counting sort, so that the values of one band can be read
 * without visiting the others. */

#include "analysis/heap/hecto-band-history.h"

typedef struct
{
  guint32 census;
  guint32 entry;
} Place;

struct _HectoBandHistory
{
  const HectoHeapProfile *heap;
  const HectoCensus *censuses;
  gsize n_censuses;
  gsize *starts; /* the places of band b lie from starts[b] to starts[b + 1] */
  Place *places;
};

HectoBandHistory *
hecto_band_history_new (const HectoHeapProfile *heap, const HectoCensus *censuses, gsize n_censuses)
{
  HectoBandHistory *self = g_new (HectoBandHistory, 1);
  gsize n_bands = hecto_heap_profile_get_n_bands (heap);
  gsize *starts = g_new0 (gsize, n_bands + 1);

  for (gsize i = 0; i < n_censuses; i++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, &censuses[i]);

      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        starts[entries[j].band]++;
    }

  /* Each start now holds the end of its band, and moves back as the band's places are filled in. */
  for (gsize band = 1; band <= n_bands; band++)
    starts[band] += starts[band - 1];

  *self = (HectoBandHistory){ heap, censuses, n_censuses, starts, g_new (Place, starts[n_bands]) };
  for (gsize i = 0; i < n_censuses; i++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, &censuses[i]);

      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        self->places[--starts[entries[j].band]] = (Place){ (guint32) i, j };
    }

  return self;
}

void
hecto_band_history_free (HectoBandHistory *self)
{
  g_free (self->starts);
  g_free (self->places);
  g_free (self);
}

void
hecto_band_history_sum (const HectoBandHistory *self, const HectoBandId *bands, guint n_bands,
                        guint64 *bytes)
{
  for (gsize i = 0; i < self->n_censuses; i++)
    bytes[i] = 0;

  for (guint i = 0; i < n_bands; i++)
    {
      for (gsize j = self->starts[bands[i]]; j < self->starts[bands[i] + 1]; j++)
        {
          Place place = self->places[j];
          const HectoHeapEntry *entries =
              hecto_heap_profile_get_entries (self->heap, &self->censuses[place.census]);

          bytes[place.census] = MIN (bytes[place.census] + entries[place.entry].bytes, G_MAXINT64);
        }
    }
}
