/* Reads the counters of ticky-ticky profiling from a log, and sums them for a time range. */

#include "analysis/profile/hecto-ticky.h"

#include <string.h>

#include "analysis/hecto-derived.h"
#include "base/containers/hecto-arena.h"
#include "base/containers/hecto-series.h"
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
  guint counter; /* its number */
  guint64 entries;
  guint64 allocated_bytes;
  guint64 own_bytes;
} Sample;

typedef struct
{
  HectoArena *arena;
  GPtrArray *counters; /* by number */
  GHashTable *by_id;
  HectoSeries samples;
} Ticky;

static void
ticky_free (gpointer data)
{
  Ticky *self = data;

  hecto_series_clear (&self->samples);
  g_hash_table_unref (self->by_id);
  g_ptr_array_unref (self->counters);
  hecto_arena_unref (self->arena);
  g_free (self);
}

static const char *
keep (Ticky *self, const char *text)
{
  return hecto_arena_copy_text (self->arena, (HectoBytes){ text, strlen (text) });
}

static Counter *
add_counter (Ticky *self, Counter counter)
{
  Counter *copy = g_new (Counter, 1);

  *copy = (Counter){ counter.id, self->counters->len, keep (self, counter.name),
                     keep (self, counter.arguments), counter.info_table };
  g_ptr_array_add (self->counters, copy);
  g_hash_table_add (self->by_id, copy);
  return copy;
}

/* The runtime defines its counters last, and not at all if it is killed. */
static Counter *
ensure_counter (Ticky *self, const HectoEvent *event)
{
  guint64 id = hecto_event_get_number (event, "id");
  Counter *counter = g_hash_table_lookup (self->by_id, &id);

  if (counter != NULL)
    return counter;

  g_autofree char *name = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", id);

  return add_counter (self, (Counter){ id, .name = name, .arguments = "" });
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
        .counter = ensure_counter (self, event)->number,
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
  const Ticky *earlier = job->earlier;
  HectoRange range = { earlier != NULL ? job->unchanged_before : 0, HECTO_TIME_MAX };
  Ticky *self = g_new (Ticky, 1);

  *self = (Ticky){ hecto_arena_new (), g_ptr_array_new_with_free_func (g_free),
                   g_hash_table_new (g_int64_hash, g_int64_equal),
                   earlier != NULL ? hecto_series_continue (&earlier->samples)
                                   : HECTO_LARGE_SERIES_OF (Sample) };
  hecto_series_truncate (&self->samples, hecto_series_rank (&self->samples, range.from));
  for (guint i = 0; earlier != NULL && i < earlier->counters->len; i++)
    add_counter (self, *(const Counter *) earlier->counters->pdata[i]);

  if (hecto_for_each_event (job->trace, &filter, range, add_event, self, job->progress,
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

  guint n_counters = ticky->counters->len;
  g_autofree HectoTickyRow *sums = g_new0 (HectoTickyRow, n_counters + 1);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (HectoTickyRow));
  gsize n_samples;
  const Sample *samples = hecto_series_slice (&ticky->samples, range.from, range.to, &n_samples);

  for (gsize i = 0; i < n_samples; i++)
    {
      HectoTickyRow *row = &sums[samples[i].counter];

      if (row->name == NULL)
        *row = begin_row (ticky->counters->pdata[samples[i].counter], trace);
      add_capped (&row->entries, samples[i].entries);
      add_capped (&row->allocated_bytes, samples[i].allocated_bytes);
      add_capped (&row->own_bytes, samples[i].own_bytes);
    }

  for (guint i = 0; i < n_counters; i++)
    if (sums[i].name != NULL)
      g_array_append_val (rows, sums[i]);

  return rows;
}
