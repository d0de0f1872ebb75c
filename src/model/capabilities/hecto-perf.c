/* Stores the hits of perf counters and tracepoints, each with the running total of its counter. */

#include "model/capabilities/hecto-perf-private.h"

typedef struct
{
  guint64 number; /* the key */
  const char *text;
} Name;

void
hecto_perf_init (HectoPerf *self)
{
  *self = (HectoPerf){ .names = HECTO_SERIES_OF (Name) };
}

void
hecto_perf_clear (HectoPerf *self)
{
  for (guint i = 0; i < self->n_probes; i++)
    hecto_series_clear (&self->probes[i].hits);
  hecto_series_clear (&self->names);
}

/* Returns NULL once there are HECTO_MAX_PROBES. */
static HectoProbe *
ensure_probe (HectoPerf *self, guint32 number)
{
  for (guint i = 0; i < self->n_probes; i++)
    if (self->probes[i].number == number)
      return &self->probes[i];

  if (self->n_probes == HECTO_MAX_PROBES)
    return NULL;

  self->probes[self->n_probes] =
      (HectoProbe){ number, NULL, HECTO_LARGE_SERIES_OF (HectoProbeHit) };
  return &self->probes[self->n_probes++];
}

static void
add_hit (HectoPerf *self, const HectoEvent *event, guint64 increment)
{
  HectoProbe *probe = ensure_probe (self, (guint32) hecto_event_get_number (event, "number"));
  HectoProbeHit hit = { event->time, hecto_event_get_number (event, "tid"), increment };

  if (probe != NULL)
    hecto_series_append (&probe->hits, HectoProbeHit, hit);
  else
    self->has_more = TRUE;
}

static void
add_name (HectoPerf *self, const HectoEvent *event, HectoArena *arena)
{
  const char *text = hecto_arena_intern_text (arena, hecto_event_get_bytes (event, "name"));

  if (text[0] != '\0')
    hecto_series_append (&self->names, Name,
                         (Name){ hecto_event_get_number (event, "number"), text });
}

void
hecto_perf_add_event (HectoPerf *self, const HectoEvent *event, HectoArena *arena)
{
  if (event->tag == HECTO_EVENT_PERF_NAME)
    add_name (self, event, arena);
  else if (event->tag == HECTO_EVENT_PERF_COUNTER)
    add_hit (self, event, hecto_event_get_number (event, "period") + 1);
  else if (event->tag == HECTO_EVENT_PERF_TRACEPOINT)
    add_hit (self, event, 0);
}

static const char *
find_last_name (const HectoPerf *self, guint64 number)
{
  gsize n_names;
  const Name *names = hecto_series_slice (&self->names, number, number + 1, &n_names);

  return n_names > 0 ? names[n_names - 1].text : NULL;
}

/* No snapshot sees these writes: they are to new hits, or to storage that the sort has copied. */
static HectoSeries
snapshot_hits (HectoSeries *series)
{
  gsize n_kept = hecto_series_sort (series, NULL);
  HectoProbeHit *hits = series->data;

  for (gsize i = n_kept; i < series->length; i++)
    hits[i].total = (i > 0 ? hits[i - 1].total : 0) + hits[i].increment;

  return hecto_series_snapshot (series);
}

HectoPerf
hecto_perf_snapshot (HectoPerf *self)
{
  HectoPerf snapshot = { .n_probes = self->n_probes, .has_more = self->has_more };

  hecto_series_sort (&self->names, NULL);
  for (guint i = 0; i < self->n_probes; i++)
    {
      HectoProbe *probe = &self->probes[i];

      snapshot.probes[i] = (HectoProbe){ probe->number, find_last_name (self, probe->number),
                                         snapshot_hits (&probe->hits) };
    }

  return snapshot;
}

guint
hecto_perf_get_n_probes (const HectoPerf *self)
{
  return self->n_probes;
}

const HectoProbe *
hecto_perf_get_probe (const HectoPerf *self, guint index)
{
  g_return_val_if_fail (index < self->n_probes, NULL);

  return &self->probes[index];
}

gboolean
hecto_perf_has_more (const HectoPerf *self)
{
  return self->has_more;
}

guint32
hecto_probe_get_number (const HectoProbe *self)
{
  return self->number;
}

const char *
hecto_probe_get_name (const HectoProbe *self)
{
  return self->name;
}

const HectoProbeHit *
hecto_probe_get_hits (const HectoProbe *self, HectoRange range, gsize *n_hits)
{
  return hecto_series_slice (&self->hits, range.from, range.to, n_hits);
}

guint64
hecto_probe_sum (const HectoProbe *self, HectoRange range)
{
  gsize n_hits;
  const HectoProbeHit *hits = hecto_probe_get_hits (self, range, &n_hits);

  return n_hits > 0 ? hits[n_hits - 1].total - hits[0].total + hits[0].increment : 0;
}
