/* Blind changes to an eventlog mostly make damage, which is skipped. These keep it well formed and
 * make it senseless instead, so that they reach the analyses. */

#include "eventlog/format/hecto-reader.h"
#include "hecto-fuzz.h"

#define MAX_CHANGES 6
#define BLOCK_END_OFFSET 14

/* Small, so that ids meet, or at the edge of some width. */
static guint64
make_number (GRand *rand, guint width)
{
  guint n_bits = 8 * width;

  if (g_rand_boolean (rand))
    return hecto_fuzz_pick (rand, 10);

  return (G_MAXUINT64 >> (64 - n_bits + hecto_fuzz_pick (rand, g_rand_boolean (rand) ? 3 : n_bits)))
         + hecto_fuzz_pick (rand, 3) - 1;
}

static void
append_field (GByteArray *out, const HectoField *field, GRand *rand)
{
  static const char *const words[] = { "START ", "STOP ", "1 ", "a", "b", "<&", "\033", "\xff" };

  if (field->type == HECTO_FIELD_NUMBER)
    {
      hecto_append_number (out, make_number (rand, field->width), field->width);
      return;
    }

  for (guint64 n = hecto_fuzz_pick (rand, 4); n > 0; n--)
    {
      const char *word = words[hecto_fuzz_pick (rand, G_N_ELEMENTS (words))];

      if (field->type == HECTO_FIELD_IDS)
        hecto_append_number (out, make_number (rand, 4), 4);
      else
        g_byte_array_append (out, (const guint8 *) word, (guint) strlen (word));
    }

  if (field->type == HECTO_FIELD_STRING)
    hecto_append_number (out, 0, 1);
}

static void
append_event (GByteArray *out, const HectoEventType *type, HectoTime time, GRand *rand)
{
  g_autoptr (GByteArray) payload = g_byte_array_new ();

  for (guint i = 0; type->layout != NULL && i < type->layout->n_fields; i++)
    append_field (payload, &type->layout->fields[i], rand);
  while (type->size != HECTO_VARIABLE_SIZE && payload->len < type->size)
    hecto_append_number (payload, 0, 1);

  hecto_append_number (out, type->id, HECTO_ID_SIZE);
  hecto_append_number (out, time, sizeof time);
  if (type->size == HECTO_VARIABLE_SIZE)
    hecto_append_number (out, payload->len, 2);
  g_byte_array_append (out, payload->data, payload->len);
}

/* Up to the first damage. It also clears the end of each block, which may then hold any time. */
static GArray *
open_blocks (const HectoHeader *header, guint8 *data, gsize size)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (HectoEvent));
  HectoReader reader = hecto_reader_make (header, data, size, 0, HECTO_NO_CAP);
  HectoEvent event;

  for (reader.at += g_bytes_get_size (header->bytes);; reader.at += HECTO_BLOCK_MARKER_SIZE)
    {
      while (hecto_reader_next (&reader, &event) != NULL)
        g_array_append_val (events, event);
      if (reader.end - reader.at < HECTO_BLOCK_MARKER_SIZE
          || hecto_read_u16 (reader.at) != HECTO_EVENT_BLOCK_MARKER)
        return events;

      memset (data + hecto_reader_get_offset (&reader) + BLOCK_END_OFFSET, 0, sizeof (HectoTime));
    }
}

/* Puts a made-up event before or in place of another, or leaves that out. */
static gsize
change_event (const HectoHeader *header, guint8 *data, gsize size, gsize max_size, GRand *rand)
{
  g_autoptr (GArray) events = open_blocks (header, data, size);
  g_autoptr (GByteArray) made = g_byte_array_new ();
  const HectoEvent *event;
  const HectoEventType *type;
  gsize rest;

  if (events->len == 0)
    return size;

  event = &g_array_index (events, HectoEvent, hecto_fuzz_pick (rand, events->len));
  type =
      g_rand_boolean (rand) ? event->type : &header->types[hecto_fuzz_pick (rand, header->n_types)];
  rest = g_rand_boolean (rand) ? event->offset : (gsize) (event->payload + event->size - data);
  if (hecto_fuzz_pick (rand, 8) > 0)
    append_event (made, type, event->time + make_number (rand, g_rand_boolean (rand) ? 1 : 8),
                  rand);

  if (event->offset + made->len + size - rest > max_size)
    return size;

  memmove (data + event->offset + made->len, data + rest, size - rest);
  for (guint i = 0; i < made->len; i++)
    data[event->offset + i] = made->data[i];
  return event->offset + made->len + size - rest;
}

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (HectoHeader) header = hecto_header_parse (data, size, 0, NULL);

  if (header == NULL || hecto_fuzz_pick (rand, 3) == 0)
    return LLVMFuzzerMutate (data, size, max_size);

  for (guint64 n = 1 + hecto_fuzz_pick (rand, MAX_CHANGES); n > 0; n--)
    size = change_event (header, data, size, max_size, rand);
  return size;
}
