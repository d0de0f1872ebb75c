/* Sums a gauge over the heaps of all processes in a log. */

#include "model/series/hecto-capset-gauge.h"

typedef struct
{
  HectoSample sample;
  guint32 capset;
  gboolean is_end;
} Change;

void
hecto_capset_gauge_init (HectoCapsetGauge *self)
{
  *self = (HectoCapsetGauge){ .others = HECTO_SERIES_OF (Change) };
  hecto_gauge_init (&self->first);
}

void
hecto_capset_gauge_clear (HectoCapsetGauge *self)
{
  hecto_gauge_clear (&self->first);
  hecto_series_clear (&self->others);
}

void
hecto_capset_gauge_add (HectoCapsetGauge *self, guint32 capset, HectoSample sample)
{
  if (hecto_gauge_is_empty (&self->first))
    self->first_capset = capset;

  if (capset == self->first_capset)
    {
      hecto_gauge_add (&self->first, sample);
      return;
    }

  hecto_series_append (&self->others, Change, (Change){ sample, capset });
  self->are_several = TRUE;
}

void
hecto_capset_gauge_end (HectoCapsetGauge *self, guint32 capset, HectoTime time)
{
  hecto_series_append (&self->others, Change, (Change){ { time, 0 }, capset, TRUE });
}

static HectoSeries
list_changes (const HectoCapsetGauge *self)
{
  HectoSeries all = HECTO_SERIES_OF (Change);

  for (gsize i = 0; i < self->first.samples.length; i++)
    hecto_series_append (
        &all, Change,
        (Change){ hecto_series_index (&self->first.samples, HectoSample, i), self->first_capset });
  for (gsize i = 0; i < self->others.length; i++)
    hecto_series_append (&all, Change, hecto_series_index (&self->others, Change, i));

  hecto_series_sort (&all, NULL);
  return all;
}

static HectoGauge
snapshot_total (const HectoCapsetGauge *self)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL); /* from capset to Change */
  HectoSeries changes = list_changes (self);
  HectoGauge gauge;
  HectoGauge snapshot;
  guint64 total = 0;

  hecto_gauge_init (&gauge);
  for (gsize i = 0; i < changes.length; i++)
    {
      Change *change = &hecto_series_index (&changes, Change, i);
      const Change *before = g_hash_table_lookup (latest, GUINT_TO_POINTER (change->capset));

      total += change->sample.value - (before != NULL ? before->sample.value : 0);
      g_hash_table_insert (latest, GUINT_TO_POINTER (change->capset), change);
      if (!change->is_end)
        hecto_gauge_add (&gauge, (HectoSample){ change->sample.time, total });
    }

  snapshot = hecto_gauge_snapshot (&gauge);
  hecto_gauge_clear (&gauge);
  hecto_series_clear (&changes);
  return snapshot;
}

HectoGauge
hecto_capset_gauge_snapshot (HectoCapsetGauge *self)
{
  return self->are_several ? snapshot_total (self) : hecto_gauge_snapshot (&self->first);
}
