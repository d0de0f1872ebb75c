/* Reads the counters of ticky-ticky profiling from a log, and sums them for a time range. */

#include "analysis/profile/hecto-ticky.h"

#include <string.h>

#include "analysis/hecto-derived.h"
#include "base/hecto-arena.h"
#include "base/hecto-series.h"
#include "model/events/hecto-event-cursor.h"

typedef struct
{
  guint64 id;   /* the key */
  guint number; /* in the order of their first mention */
  const char *name;
  const char *arguments;
  guint64 info_table;
} Counter;

typedef struct
{
  HectoTime time;
  const Counter *counter;
  guint64 entries;
  guint64 allocated_bytes;
  guint64 own_bytes;
} Sample;

typedef struct
{
  HectoArena *arena;
  GHashTable *counters;
  HectoSeries samples;
} Ticky;

static void
ticky_free (gpointer data)
{
  Ticky *self = data;

  hecto_series_clear (&self->samples);
  g_hash_table_unref (self->counters);
  hecto_arena_unref (self->arena);
  g_free (self);
}

/* The runtime defines its counters last, and not at all if it is killed. */
static Counter *
ensure_counter (Ticky *self, const HectoEvent *event)
{
  guint64 id = hecto_event_get_number (event, "id");
  Counter *counter = g_hash_table_lookup (self->counters, &id);

  if (counter == NULL)
    {
      g_autofree char *name = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", id);

      counter = g_new (Counter, 1);
      *counter =
          (Counter){ id, g_hash_table_size (self->counters),
                     hecto_arena_copy_text (self->arena, (HectoBytes){ name, strlen (name) }), "" };
      g_hash_table_add (self->counters, counter);
    }

  return counter;
}

static void
add_event (const HectoEvent *event, gpointer user_data)
{
  Ticky *self = user_data;

  if (event->tag == HECTO_EVENT_TICKY_COUNTER_DEF)
    {
      Counter *counter = ensure_counter (self, event);

      counter->name = hecto_arena_copy_text (self->arena, hecto_event_get_bytes (event, "name"));
      counter->arguments =
          hecto_arena_intern_text (self->arena, hecto_event_get_bytes (event, "kinds"));
      counter->info_table = hecto_event_get_number (event, "info");
    }
  else if (event->tag == HECTO_EVENT_TICKY_COUNTER_SAMPLE)
    {
      Sample sample = {
        .time = event->time,
        .counter = ensure_counter (self, event),
        .entries = hecto_event_get_number (event, "entries"),
        .allocated_bytes = hecto_event_get_number (event, "allocs"),
        .own_bytes = hecto_event_get_number (event, "allocd"),
      };

      hecto_series_append (&self->samples, Sample, sample);
    }
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  const HectoEventFilter filter = { .kinds = HECTO_KIND_BIT (HECTO_KIND_PROFILE) };
  Ticky *self = g_new (Ticky, 1);

  *self = (Ticky){ hecto_arena_new (),
                   g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                   HECTO_SERIES_OF (Sample) };

  if (hecto_for_each_event (job->trace, &filter, HECTO_RANGE_ALL, add_event, self, job->progress,
                            job->cancellable, error))
    return self;

  ticky_free (self);
  return NULL;
}

gboolean
hecto_ticky_is_recorded (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_TICKY_COUNTER_SAMPLE) > 0;
}

/* Listing */

/* Old runtimes write a lone colon for no location. */
static const char *
null_if_unknown (const char *text)
{
  return text[0] == '\0' || g_str_equal (text, ":") ? NULL : text;
}

static HectoTickyRow
begin_row (const Counter *counter, HectoTrace *trace)
{
  HectoTickyRow row = { counter->id, counter->name, null_if_unknown (counter->arguments) };
  HectoInfoTable table;

  if (hecto_symbols_find_info_table (hecto_trace_get_symbols (trace), counter->info_table, &table))
    {
      row.type = null_if_unknown (table.type);
      row.module = null_if_unknown (table.module);
      row.location = null_if_unknown (table.location);
    }

  return row;
}

static void
add_capped (guint64 *sum, guint64 more)
{
  if (!g_uint64_checked_add (sum, *sum, more))
    *sum = G_MAXUINT64;
}

GArray *
hecto_ticky_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  static const HectoDerivation derivation = { compute, ticky_free };
  const Ticky *ticky = hecto_derived_get (&derivation, trace, progress, cancellable, error);

  if (ticky == NULL)
    return NULL;

  guint n_counters = g_hash_table_size (ticky->counters);
  g_autofree HectoTickyRow *sums = g_new0 (HectoTickyRow, n_counters + 1);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (HectoTickyRow));
  gsize n_samples;
  const Sample *samples = hecto_series_slice (&ticky->samples, range.from, range.to, &n_samples);

  for (gsize i = 0; i < n_samples; i++)
    {
      HectoTickyRow *row = &sums[samples[i].counter->number];

      if (row->name == NULL)
        *row = begin_row (samples[i].counter, trace);
      add_capped (&row->entries, samples[i].entries);
      add_capped (&row->allocated_bytes, samples[i].allocated_bytes);
      add_capped (&row->own_bytes, samples[i].own_bytes);
    }

  for (guint i = 0; i < n_counters; i++)
    if (sums[i].name != NULL)
      g_array_append_val (rows, sums[i]);

  return rows;
}
