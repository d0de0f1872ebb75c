/* The accessors of a heap profile, and the names and flags of its breakdowns. */

#include "config.h"

#include "model/heap/hecto-heap-profile-private.h"

#include <glib/gi18n.h>

static const struct
{
  const char *flag;
  const char *name;
} breakdowns[HECTO_N_BREAKDOWNS] = {
  /* Translators: this and the next nine say what a heap profile is broken down by. */
  [HECTO_BREAKDOWN_UNKNOWN] = { NULL, N_ ("unknown") },
  [HECTO_BREAKDOWN_COST_CENTRE] = { "-hc", N_ ("cost centre") },
  [HECTO_BREAKDOWN_MODULE] = { "-hm", N_ ("module") },
  [HECTO_BREAKDOWN_DESCRIPTION] = { "-hd", N_ ("closure description") },
  [HECTO_BREAKDOWN_TYPE] = { "-hy", N_ ("type description") },
  [HECTO_BREAKDOWN_RETAINER] = { "-hr", N_ ("retainer") },
  [HECTO_BREAKDOWN_BIOGRAPHY] = { "-hb", N_ ("biography") },
  [HECTO_BREAKDOWN_CLOSURE_TYPE] = { "-hT", N_ ("closure type") },
  [HECTO_BREAKDOWN_INFO_TABLE] = { "-hi", N_ ("info table") },
  [HECTO_BREAKDOWN_ERA] = { "-he", N_ ("era") },
};

const char *
hecto_breakdown_get_flag (HectoBreakdown breakdown)
{
  return breakdowns[breakdown].flag;
}

const char *
hecto_breakdown_get_name (HectoBreakdown breakdown)
{
  return breakdowns[breakdown].name;
}

void
hecto_heap_profile_clear (HectoHeapProfile *self)
{
  hecto_series_clear (&self->censuses);
  hecto_series_clear (&self->entries);
  hecto_series_clear (&self->bands);
}

HectoRange
hecto_heap_profile_cover (const HectoHeapProfile *self, HectoRange range)
{
  const HectoCensus *censuses = self->censuses.data;

  if (hecto_heap_profile_is_empty (self))
    return range;

  return (HectoRange){ MIN (range.from, censuses[0].time),
                       MAX (range.to, censuses[self->censuses.length - 1].time + 1) };
}

const HectoHeapSettings *
hecto_heap_profile_get_settings (const HectoHeapProfile *self)
{
  return &self->settings;
}

gboolean
hecto_heap_profile_is_empty (const HectoHeapProfile *self)
{
  return self->censuses.length == 0;
}

guint32
hecto_heap_profile_get_n_bands (const HectoHeapProfile *self)
{
  return (guint32) self->bands.length;
}

const HectoBand *
hecto_heap_profile_get_band (const HectoHeapProfile *self, HectoBandId band)
{
  g_assert (band < self->bands.length);

  return &hecto_series_index (&self->bands, HectoBand, band);
}

const HectoCensus *
hecto_heap_profile_get_censuses (const HectoHeapProfile *self, HectoRange range, gsize *n_censuses)
{
  return hecto_series_slice (&self->censuses, range.from, range.to, n_censuses);
}

const HectoHeapEntry *
hecto_heap_profile_get_entries (const HectoHeapProfile *self, const HectoCensus *census)
{
  return &hecto_series_index (&self->entries, HectoHeapEntry, census->first_entry);
}
