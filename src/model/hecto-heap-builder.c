#include "model/hecto-heap-builder.h"

#include <string.h>

#include "model/hecto-band-names.h"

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
  GHashTable *keys;
  GPtrArray *band_keys;
  gsize n_symbols; /* when the bands were named */

  gboolean is_open;
  HectoTime open_time;
  GPtrArray *open_keys;
};

static guint
hash_key (gconstpointer data)
{
  const Key *key = data;
  guint hash = (guint) key->is_stack;

  for (gsize i = 0; i < key->bytes.length; i++)
    hash = hash * 33 + (guint8) key->bytes.data[i];

  return hash;
}

static gboolean
keys_equal (gconstpointer a, gconstpointer b)
{
  const Key *first = a;
  const Key *second = b;

  return first->is_stack == second->is_stack && first->bytes.length == second->bytes.length
         && memcmp (first->bytes.data, second->bytes.data, first->bytes.length) == 0;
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
    .keys = g_hash_table_new_full (hash_key, keys_equal, g_free, NULL),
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
  g_hash_table_unref (self->keys);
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
add_sample (HectoHeapBuilder *self, Key wanted, guint64 bytes)
{
  Key *key;

  if (!self->is_open)
    return;

  key = g_hash_table_lookup (self->keys, &wanted);
  if (key == NULL)
    {
      key = g_malloc (sizeof (Key) + wanted.bytes.length);
      *key =
          (Key){ { memcpy (key + 1, wanted.bytes.data, wanted.bytes.length), wanted.bytes.length },
                 wanted.is_stack,
                 HECTO_NO_BAND };
      g_hash_table_add (self->keys, key);
    }

  if (key->open_bytes == 0)
    g_ptr_array_add (self->open_keys, key);
  key->open_bytes = add_capped (key->open_bytes, bytes);
}

void
hecto_heap_builder_add_sample (HectoHeapBuilder *self, HectoBytes label, guint64 bytes)
{
  add_sample (self, (Key){ label }, bytes);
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

/* There are millions of these, so each is decoded only once. */
static void
add_sample_event (HectoHeapBuilder *self, const HectoEvent *event, gboolean is_stack)
{
  enum
  {
    BYTES = 1,
    LABEL = 2,
    STACK = 3
  };
  HectoValue values[HECTO_MAX_FIELDS];

  hecto_event_get_values (event, values);
  add_sample (self, (Key){ values[is_stack ? STACK : LABEL].bytes, is_stack },
              values[BYTES].number);

  /* A log that starts in mid-run has no event that says so. */
  if (is_stack)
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
    case HECTO_EVENT_HEAP_PROF_SAMPLE_STRING:
      add_sample_event (self, event, event->tag == HECTO_EVENT_HEAP_PROF_SAMPLE_COST_CENTRE);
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
