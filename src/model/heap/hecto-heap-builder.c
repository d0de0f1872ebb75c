/* Collects heap samples into censuses, and gives each distinct band a number. */

#include "model/heap/hecto-heap-builder.h"

#include <string.h>

#include "model/heap/hecto-band-names.h"

#define FIRST_N_SLOTS 64

/* How many samples ahead their memory is fetched. */
#define SLOT_AHEAD 16
#define KEY_AHEAD 8

/* A band as samples name it. Its name follows it in memory. */
typedef struct
{
  HectoHeapSample open; /* the sum of its samples in the open census */
  HectoBandId band;     /* HECTO_NO_BAND until a census that has it ends */
} Key;

struct _HectoHeapBuilder
{
  HectoArena *arena;
  HectoHeapProfile heap;
  Key **slots;   /* a hash table with open addressing, at most a quarter full */
  gsize n_slots; /* a power of two */
  gsize n_keys;
  GPtrArray *band_keys;
  gsize n_symbols; /* when the bands were named */

  gboolean is_open;
  HectoTime open_time;
  HectoSeries open_keys;
};

/* Where the key of @sample is, or belongs. With a GHashTable this took a fifth of the load. */
static inline Key **
find_slot (Key **slots, gsize n_slots, const HectoHeapSample *sample)
{
  gsize i = sample->hash & (n_slots - 1);

  while (slots[i] != NULL && !hecto_heap_samples_share_band (&slots[i]->open, sample))
    i = (i + 1) & (n_slots - 1);

  return &slots[i];
}

static void
double_slots (HectoHeapBuilder *self)
{
  Key **slots = g_new0 (Key *, 2 * self->n_slots);

  for (gsize i = 0; i < self->n_slots; i++)
    {
      if (self->slots[i] != NULL)
        *find_slot (slots, 2 * self->n_slots, &self->slots[i]->open) = self->slots[i];
    }

  g_free (self->slots);
  self->slots = slots;
  self->n_slots *= 2;
}

HectoHeapBuilder *
hecto_heap_builder_new (HectoArena *arena)
{
  HectoHeapBuilder *self = g_new (HectoHeapBuilder, 1);

  *self = (HectoHeapBuilder){
    .arena = arena,
    .heap.censuses = HECTO_LARGE_SERIES_OF (HectoCensus),
    .heap.entries = HECTO_LARGE_SERIES_OF (HectoHeapEntry),
    .heap.bands = HECTO_LARGE_SERIES_OF (HectoBand),
    .slots = g_new0 (Key *, FIRST_N_SLOTS),
    .n_slots = FIRST_N_SLOTS,
    .band_keys = g_ptr_array_new (),
    .open_keys = HECTO_SERIES_OF (Key *),
  };

  /* The entries must have storage, because even a census without entries points into it. */
  hecto_series_reserve (&self->heap.entries, 1);
  return self;
}

void
hecto_heap_builder_free (HectoHeapBuilder *self)
{
  hecto_series_clear (&self->open_keys);
  g_ptr_array_unref (self->band_keys);
  for (gsize i = 0; i < self->n_slots; i++)
    g_free (self->slots[i]);
  g_free (self->slots);
  hecto_heap_profile_clear (&self->heap);
  g_free (self);
}

void
hecto_heap_builder_set_settings (HectoHeapBuilder *self, HectoHeapSettings settings)
{
  if (settings.breakdown != self->heap.settings.breakdown)
    hecto_series_truncate (&self->heap.bands, 0);

  self->heap.settings = settings;
}

static guint64
add_capped (guint64 total, guint64 bytes)
{
  return total + MIN (bytes, G_MAXINT64 - total);
}

static Key *
add_key (HectoHeapBuilder *self, Key **slot, const HectoHeapSample *sample)
{
  Key *key = *slot = g_malloc (sizeof (Key) + sample->length);

  *key = (Key){ *sample, HECTO_NO_BAND };
  key->open.name = memcpy (key + 1, sample->name, sample->length);
  key->open.bytes = 0;
  if (++self->n_keys > self->n_slots / 4)
    double_slots (self);

  /* A log that starts in mid-run has no event that says so. */
  if (sample->is_stack)
    self->heap.settings.breakdown = HECTO_BREAKDOWN_COST_CENTRE;

  return key;
}

void
hecto_heap_builder_add_samples (HectoHeapBuilder *self, const HectoHeapSample *samples,
                                gsize n_samples)
{
  for (gsize i = 0; i < n_samples && self->is_open; i++)
    {
      gsize mask = self->n_slots - 1;

      __builtin_prefetch (&self->slots[samples[MIN (i + SLOT_AHEAD, n_samples - 1)].hash & mask]);
      __builtin_prefetch (self->slots[samples[MIN (i + KEY_AHEAD, n_samples - 1)].hash & mask]);

      Key **slot = find_slot (self->slots, self->n_slots, &samples[i]);
      Key *key = *slot != NULL ? *slot : add_key (self, slot, &samples[i]);

      if (key->open.bytes == 0)
        hecto_series_append (&self->open_keys, Key *, key);
      key->open.bytes = add_capped (key->open.bytes, samples[i].bytes);
    }
}

void
hecto_heap_builder_add_sample (HectoHeapBuilder *self, HectoBytes label, guint64 bytes)
{
  HectoHeapSample sample = hecto_heap_sample_make (label, FALSE, bytes);

  hecto_heap_builder_add_samples (self, &sample, 1);
}

/* An empty census, as when a filter matches nothing, is still a measurement. */
static void
append_open_census (HectoHeapBuilder *self)
{
  HectoCensus census = { self->open_time, .first_entry = self->heap.entries.length };

  for (gsize i = 0; i < self->open_keys.length; i++)
    {
      Key *key = hecto_series_index (&self->open_keys, Key *, i);

      if (key->open.bytes == 0)
        continue;

      if (key->band == HECTO_NO_BAND)
        {
          key->band = self->band_keys->len;
          g_ptr_array_add (self->band_keys, key);
        }

      hecto_series_append (&self->heap.entries, HectoHeapEntry,
                           (HectoHeapEntry){ key->open.bytes, key->band });
      census.total_bytes = add_capped (census.total_bytes, key->open.bytes);
      census.n_entries++;
      key->open.bytes = 0;
    }

  hecto_series_append (&self->heap.censuses, HectoCensus, census);
}

void
hecto_heap_builder_drop_census (HectoHeapBuilder *self)
{
  for (gsize i = 0; i < self->open_keys.length; i++)
    hecto_series_index (&self->open_keys, Key *, i)->open.bytes = 0;

  self->open_keys.length = 0;
  self->is_open = FALSE;
}

void
hecto_heap_builder_end_census (HectoHeapBuilder *self)
{
  if (self->is_open)
    append_open_census (self);
  hecto_heap_builder_drop_census (self);
}

void
hecto_heap_builder_begin_census (HectoHeapBuilder *self, HectoTime time)
{
  hecto_heap_builder_end_census (self);
  self->is_open = time < HECTO_TIME_MAX;
  self->open_time = time;
}

static HectoHeapSettings
read_settings (const HectoEvent *event, HectoArena *arena)
{
  static const char *const filters[][2] = {
    { "module", "-hm" }, { "description", "-hd" }, { "type", "-hy" },      { "cost_centre", "-hc" },
    { "stack", "-hC" },  { "retainer", "-hr" },    { "biography", "-hb" },
  };
  guint64 breakdown = hecto_event_get_number (event, "breakdown");
  g_autoptr (GString) flags = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      HectoBytes names = hecto_event_get_bytes (event, filters[i][0]);

      if (names.length > 0)
        g_string_append_printf (flags, "%s%s%.*s", flags->len > 0 ? " " : "", filters[i][1],
                                (int) names.length, names.data);
    }

  return (HectoHeapSettings){
    breakdown < HECTO_N_BREAKDOWNS ? (HectoBreakdown) breakdown : HECTO_BREAKDOWN_UNKNOWN,
    MIN (hecto_event_get_number (event, "period"), HECTO_TIME_MAX),
    flags->len > 0 ? hecto_arena_intern_text (arena, (HectoBytes){ flags->str, flags->len }) : NULL,
  };
}

void
hecto_heap_builder_add_event (HectoHeapBuilder *self, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_HEAP_PROF_BEGIN:
      hecto_heap_builder_set_settings (self, read_settings (event, self->arena));
      break;
    case HECTO_EVENT_HEAP_PROF_SAMPLE_BEGIN:
      hecto_heap_builder_begin_census (self, event->time);
      break;
    case HECTO_EVENT_HEAP_BIO_PROF_SAMPLE_BEGIN:
      hecto_heap_builder_begin_census (self, hecto_event_get_number (event, "time"));
      break;
    case HECTO_EVENT_HEAP_PROF_SAMPLE_END:
      hecto_heap_builder_end_census (self);
      break;
    default:
      break;
    }
}

static void
name_bands (HectoHeapBuilder *self, const HectoSymbols *symbols)
{
  HectoSeries *bands = &self->heap.bands;
  gsize n_symbols = symbols->cost_centres.length + symbols->info_tables.length;

  if (n_symbols != self->n_symbols)
    hecto_series_truncate (bands, 0);
  self->n_symbols = n_symbols;

  while (bands->length < self->band_keys->len)
    {
      const Key *key = self->band_keys->pdata[bands->length];
      HectoBytes name = { key->open.name, key->open.length };
      HectoBand band =
          key->open.is_stack
              ? hecto_band_from_stack (name, symbols, self->arena)
              : hecto_band_from_label (hecto_arena_intern_text (self->arena, name),
                                       self->heap.settings.breakdown, symbols, self->arena);

      hecto_series_append (bands, HectoBand, band);
    }
}

HectoHeapProfile
hecto_heap_builder_snapshot (HectoHeapBuilder *self, const HectoSymbols *symbols,
                             gboolean ends_census)
{
  HectoHeapProfile *heap = &self->heap;

  if (ends_census)
    hecto_heap_builder_end_census (self);

  name_bands (self, symbols);
  hecto_series_sort (&heap->censuses, NULL);

  return (HectoHeapProfile){ heap->settings, hecto_series_snapshot (&heap->censuses),
                             hecto_series_snapshot (&heap->entries),
                             hecto_series_snapshot (&heap->bands) };
}
