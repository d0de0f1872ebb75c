#include "model/hecto-heap-builder.h"

#include <string.h>

#include "model/hecto-band-names.h"

#define FIRST_N_SLOTS 64

/* A band as samples name it. Its bytes follow it in memory. */
typedef struct
{
  HectoBytes bytes;
  gboolean is_stack;
  HectoBandId band; /* HECTO_NO_BAND until a census that has it ends */
  guint64 open_bytes;
} Key;

struct _HectoHeapBuilder
{
  HectoArena *arena;
  HectoHeap heap;
  Key **slots;   /* a hash table with open addressing, at most half full */
  gsize n_slots; /* a power of two */
  gsize n_keys;
  GPtrArray *band_keys;
  gsize n_symbols; /* when the bands were named */

  gboolean is_open;
  HectoTime open_time;
  GPtrArray *open_keys;
};

static guint64
mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

/* Addresses differ in few characters, which a weaker hash would crowd together. */
static inline gsize
hash_key (const Key *key)
{
  guint64 hash = (guint64) key->is_stack;
  guint64 tail = 0;
  gsize i = 0;

  for (guint64 word; i + sizeof word <= key->bytes.length; i += sizeof word)
    {
      memcpy (&word, key->bytes.data + i, sizeof word);
      hash = mix (hash, word);
    }
  for (; i < key->bytes.length; i++)
    tail = tail << 8 | (guint8) key->bytes.data[i];

  return (gsize) mix (hash, tail);
}

static inline gboolean
keys_equal (const Key *a, const Key *b)
{
  return a->is_stack == b->is_stack && a->bytes.length == b->bytes.length
         && memcmp (a->bytes.data, b->bytes.data, a->bytes.length) == 0;
}

/* Where @key is, or belongs. With a GHashTable this took a fifth of a large profile's load. */
static inline Key **
find_slot (Key **slots, gsize n_slots, const Key *key)
{
  gsize i = hash_key (key) & (n_slots - 1);

  while (slots[i] != NULL && !keys_equal (slots[i], key))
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
        *find_slot (slots, 2 * self->n_slots, self->slots[i]) = self->slots[i];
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
    .heap.censuses = HECTO_SERIES_OF (HectoCensus),
    .heap.entries = HECTO_SERIES_OF (HectoHeapEntry),
    .heap.bands = HECTO_SERIES_OF (HectoBand),
    .slots = g_new0 (Key *, FIRST_N_SLOTS),
    .n_slots = FIRST_N_SLOTS,
    .band_keys = g_ptr_array_new (),
    .open_keys = g_ptr_array_new (),
  };

  return self;
}

void
hecto_heap_builder_free (HectoHeapBuilder *self)
{
  g_ptr_array_unref (self->open_keys);
  g_ptr_array_unref (self->band_keys);
  for (gsize i = 0; i < self->n_slots; i++)
    g_free (self->slots[i]);
  g_free (self->slots);
  hecto_heap_clear (&self->heap);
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

static void
add_sample (HectoHeapBuilder *self, const Key *wanted, guint64 bytes)
{
  Key **slot;
  Key *key;

  if (!self->is_open)
    return;

  slot = find_slot (self->slots, self->n_slots, wanted);
  key = *slot;
  if (key == NULL)
    {
      key = g_malloc (sizeof (Key) + wanted->bytes.length);
      *key = (Key){ { memcpy (key + 1, wanted->bytes.data, wanted->bytes.length),
                      wanted->bytes.length },
                    wanted->is_stack,
                    HECTO_NO_BAND };
      *slot = key;
      if (++self->n_keys > self->n_slots / 2)
        double_slots (self);
    }

  if (key->open_bytes == 0)
    g_ptr_array_add (self->open_keys, key);
  key->open_bytes = add_capped (key->open_bytes, bytes);
}

void
hecto_heap_builder_add_sample (HectoHeapBuilder *self, HectoBytes label, guint64 bytes)
{
  add_sample (self, &(Key){ label }, bytes);
}

/* An empty census, as when a filter matches nothing, is still a measurement. */
static void
append_open_census (HectoHeapBuilder *self)
{
  HectoCensus census = { self->open_time, .first_entry = self->heap.entries.length };

  for (guint i = 0; i < self->open_keys->len; i++)
    {
      Key *key = self->open_keys->pdata[i];

      if (key->open_bytes == 0)
        continue;

      if (key->band == HECTO_NO_BAND)
        {
          key->band = self->band_keys->len;
          g_ptr_array_add (self->band_keys, key);
        }

      hecto_series_append (&self->heap.entries, HectoHeapEntry,
                           (HectoHeapEntry){ key->open_bytes, key->band });
      census.total_bytes = add_capped (census.total_bytes, key->open_bytes);
      census.n_entries++;
      key->open_bytes = 0;
    }

  hecto_series_append (&self->heap.censuses, HectoCensus, census);
}

void
hecto_heap_builder_drop_census (HectoHeapBuilder *self)
{
  for (guint i = 0; i < self->open_keys->len; i++)
    ((Key *) self->open_keys->pdata[i])->open_bytes = 0;

  g_ptr_array_set_size (self->open_keys, 0);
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

/* There are millions of these, so their fields are read by offset. */
static void
add_string_sample (HectoHeapBuilder *self, const HectoEvent *event)
{
  enum
  {
    BYTES_OFFSET = 1,
    LABEL_OFFSET = 9
  };
  const char *label = (const char *) event->payload + LABEL_OFFSET;

  add_sample (self, &(Key){ { label, strnlen (label, event->size - LABEL_OFFSET) } },
              hecto_read_u64 (event->payload + BYTES_OFFSET));
}

static void
add_stack_sample (HectoHeapBuilder *self, const HectoEvent *event)
{
  enum
  {
    BYTES = 1,
    STACK = 3
  };
  HectoValue values[HECTO_MAX_FIELDS];

  hecto_event_get_values (event, values);
  add_sample (self, &(Key){ values[STACK].bytes, TRUE }, values[BYTES].number);

  /* A log that starts in mid-run has no event that says so. */
  self->heap.settings.breakdown = HECTO_BREAKDOWN_COST_CENTRE;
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
    case HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE:
      add_stack_sample (self, event);
      break;
    case HECTO_EVENT_HEAP_PROF_SAMPLE_STRING:
      add_string_sample (self, event);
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
      HectoBand band =
          key->is_stack
              ? hecto_band_from_stack (key->bytes, symbols, self->arena)
              : hecto_band_from_label (hecto_arena_intern_text (self->arena, key->bytes),
                                       self->heap.settings.breakdown, symbols, self->arena);

      hecto_series_append (bands, HectoBand, band);
    }
}

HectoHeap
hecto_heap_builder_snapshot (HectoHeapBuilder *self, const HectoSymbols *symbols,
                             gboolean ends_census)
{
  HectoHeap *heap = &self->heap;

  if (ends_census)
    hecto_heap_builder_end_census (self);

  name_bands (self, symbols);
  hecto_series_sort (&heap->censuses, NULL);

  return (HectoHeap){ heap->settings, hecto_series_snapshot (&heap->censuses),
                      hecto_series_snapshot (&heap->entries),
                      hecto_series_snapshot (&heap->bands) };
}
