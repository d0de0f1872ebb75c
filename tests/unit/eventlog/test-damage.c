/* Damage in one block, or in its marker, loses only that block. */

#include "eventlog/format/hecto-wire.h"
#include "model/events/hecto-event-cursor.h"
#include "support/hecto-test-log.h"
#include "support/hecto-test-model.h"

#define BLOCK_SIZE 400
#define N_TRIALS 200

typedef struct
{
  gsize from;
  gsize to;
} Stretch;

typedef struct
{
  GBytes *bytes;
  HectoTrace *trace;
  GArray *blocks; /* of Stretches, each with its marker */
} Fixture;

static void
set_up (Fixture *self, gconstpointer unused)
{
  const guint8 *data;
  Stretch block;
  gsize size;

  self->bytes = hecto_test_make_busy_log (50, BLOCK_SIZE);
  self->trace = hecto_test_load_bytes (self->bytes, NULL);
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Stretch));

  data = g_bytes_get_data (self->bytes, &size);
  block.to = g_bytes_get_size (hecto_trace_get_header (self->trace)->bytes);
  while (block.to < size - HECTO_ID_SIZE)
    {
      block.from = block.to;
      block.to += hecto_read_u32 (data + block.from + HECTO_EVENT_HEAD_SIZE);
      g_array_append_val (self->blocks, block);
    }
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  g_array_unref (self->blocks);
  g_object_unref (self->trace);
  g_bytes_unref (self->bytes);
}

/* The events outside @block, with their places in a log that lacks it. */
static char *
list_other_events (HectoTrace *trace, Stretch block)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  GString *text = g_string_new (NULL);

  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
    if (event->offset < block.from || event->offset >= block.to)
      g_string_append_printf (text, "%" G_GUINT64_FORMAT ": %" G_GUINT64_FORMAT " %u %u\n",
                              event->offset
                                  - (event->offset < block.from ? 0 : block.to - block.from),
                              event->time, event->cap, event->tag);

  return g_string_free (text, FALSE);
}

/* Puts @patch in place of the bytes in @hit, which lies in @block. */
static void
check_patch (const Fixture *self, Stretch block, Stretch hit, const guint8 *patch, gsize length)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (self->bytes, &size);
  GByteArray *out = g_byte_array_new ();
  Stretch patched = { block.from, block.to + length - (hit.to - hit.from) };
  g_autofree char *expected = list_other_events (self->trace, block);
  g_autofree char *actual = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (HectoTrace) trace = NULL;

  g_test_message ("block %zu to %zu: %zu bytes for those from %zu to %zu", block.from, block.to,
                  length, hit.from, hit.to);
  g_byte_array_append (out, data, (guint) hit.from);
  g_byte_array_append (out, patch, (guint) length);
  g_byte_array_append (out, data + hit.to, (guint) (size - hit.to));
  bytes = g_byte_array_free_to_bytes (out);
  trace = hecto_test_load_bytes (bytes, NULL);

  g_assert_nonnull (trace);
  actual = list_other_events (trace, patched);
  hecto_test_assert_same_lines (actual, expected);
}

static Stretch
pick_block (const Fixture *self)
{
  return g_array_index (self->blocks, Stretch, hecto_test_random (self->blocks->len));
}

static Stretch
pick_stretch (gsize from, gsize to)
{
  from += hecto_test_random (to - from);
  return (Stretch){ from, from + 1 + hecto_test_random (g_test_rand_bit () ? to - from : 1) };
}

/* Noise, or what a failed disk leaves. */
static void
fill (guint8 *patch, gsize length)
{
  guint64 form = hecto_test_random (4);

  for (gsize i = 0; i < length; i++)
    patch[i] = form == 0 ? 0 : form == 1 ? 0xff : (guint8) g_test_rand_int ();
}

static void
overwrite (const Fixture *self, Stretch block, Stretch hit)
{
  guint8 patch[BLOCK_SIZE];

  fill (patch, hit.to - hit.from);
  check_patch (self, block, hit, patch, hit.to - hit.from);
}

static void
test_events (Fixture *self, gconstpointer unused)
{
  for (guint i = 0; i < N_TRIALS; i++)
    {
      Stretch block = pick_block (self);

      overwrite (self, block, pick_stretch (block.from + HECTO_BLOCK_MARKER_SIZE, block.to));
    }
}

static void
test_marker (Fixture *self, gconstpointer unused)
{
  for (guint i = 0; i < N_TRIALS; i++)
    {
      Stretch block = pick_block (self);

      overwrite (self, block, pick_stretch (block.from, block.from + HECTO_BLOCK_MARKER_SIZE));
    }
}

static void
test_marker_bits (Fixture *self, gconstpointer unused)
{
  const guint8 *data = g_bytes_get_data (self->bytes, NULL);
  Stretch block = pick_block (self);

  for (gsize at = block.from; at < block.from + HECTO_BLOCK_MARKER_SIZE; at++)
    for (guint bit = 0; bit < 8; bit++)
      check_patch (self, block, (Stretch){ at, at + 1 }, &(guint8){ data[at] ^ 1 << bit }, 1);
}

/* A size that leads to the marker of a later block, and so seems right. */
static void
test_size_spans_blocks (Fixture *self, gconstpointer unused)
{
  Stretch block = g_array_index (self->blocks, Stretch, 1);
  Stretch later = g_array_index (self->blocks, Stretch, 4);
  gsize at = block.from + HECTO_EVENT_HEAD_SIZE;
  guint32 size = GUINT32_TO_BE ((guint32) (later.from - block.from));

  check_patch (self, block, (Stretch){ at, at + sizeof size }, (const guint8 *) &size, sizeof size);
}

static void
test_lost_or_added_bytes (Fixture *self, gconstpointer unused)
{
  for (guint i = 0; i < N_TRIALS; i++)
    {
      Stretch block = pick_block (self);
      guint8 patch[40];
      gsize length = hecto_test_random (sizeof patch);

      fill (patch, length);
      check_patch (self, block, pick_stretch (block.from, block.to), patch, length);
    }
}

static Stretch
get_block (const Fixture *self, guint index)
{
  return g_array_index (self->blocks, Stretch, index);
}

static HectoCap
get_block_cap (const Fixture *self, Stretch block)
{
  const guint8 *data = g_bytes_get_data (self->bytes, NULL);

  return hecto_read_u16 (data + block.from + HECTO_BLOCK_MARKER_SIZE - sizeof (guint16));
}

/* Moves @inner, which follows @outer, to @split inside it. */
static HectoTrace *
load_interleaved (const Fixture *self, Stretch outer, Stretch inner, gsize split)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (self->bytes, &size);
  guint8 *out = g_memdup2 (data, size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (out, size);

  memcpy (out + split, data + inner.from, inner.to - inner.from);
  memcpy (out + split + (inner.to - inner.from), data + split, outer.to - split);
  return hecto_test_load_bytes (bytes, NULL);
}

/* Wherever a block is split by another, just its events from there on are lost. None is invented.
 */
static void
test_block_inside_another (Fixture *self, gconstpointer unused)
{
  guint index = 1;
  Stretch outer, inner;

  do
    {
      outer = get_block (self, index);
      inner = get_block (self, ++index);
    }
  while (get_block_cap (self, outer) == get_block_cap (self, inner)
         || get_block_cap (self, outer) == HECTO_NO_CAP);

  for (gsize split = outer.from + HECTO_BLOCK_MARKER_SIZE; split < outer.to - HECTO_ID_SIZE;
       split++)
    {
      g_autoptr (HectoTrace) trace = load_interleaved (self, outer, inner, split);
      g_autoptr (HectoEventCursor) expected =
          hecto_event_cursor_new (self->trace, NULL, HECTO_RANGE_ALL);
      g_autoptr (HectoEventCursor) actual = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
      gsize n_damage;
      const HectoDamage *damage = hecto_trace_get_damage (trace, &n_damage);

      g_test_message ("split at %zu", split);
      g_assert_cmpuint (n_damage, >, 0);
      g_assert_cmpuint (damage[n_damage - 1].cap, ==, get_block_cap (self, outer));

      for (const HectoEvent *event; (event = hecto_event_cursor_next (expected, NULL)) != NULL;)
        {
          gsize end = event->offset + HECTO_EVENT_HEAD_SIZE + event->size
                      + (event->type->size == HECTO_VARIABLE_SIZE ? sizeof (guint16) : 0);
          const HectoEvent *kept;

          if (end > split && end <= outer.to)
            continue;

          kept = hecto_event_cursor_next (actual, NULL);
          g_assert_nonnull (kept);
          g_assert_cmpuint (kept->time, ==, event->time);
          g_assert_cmpuint (kept->cap, ==, event->cap);
          g_assert_cmpmem (kept->payload, kept->size, event->payload, event->size);
        }

      g_assert_null (hecto_event_cursor_next (actual, NULL));
    }
}

/* From 302 to 319 ms, the id of a block marker appears within every time. With the end of this
 * block as its size, the bytes from there on also lead to what looks like another marker. */
static void
test_times_that_look_like_markers (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);

  hecto_test_log_add (log, 1, 0x1231537a, GC_END, { 0 });
  hecto_test_log_add (log, 1, 0x1231540e, RUN_THREAD, { 1 });
  hecto_test_log_add (log, 1, 0x18320ea7, STOP_THREAD, { 1 }, { HECTO_STOP_FINISHED });

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
  g_assert_cmpuint (hecto_trace_get_n_events (trace), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/damage/times-that-look-like-markers", test_times_that_look_like_markers);
  g_test_add ("/damage/events", Fixture, NULL, set_up, test_events, tear_down);
  g_test_add ("/damage/marker", Fixture, NULL, set_up, test_marker, tear_down);
  g_test_add ("/damage/marker-bits", Fixture, NULL, set_up, test_marker_bits, tear_down);
  g_test_add ("/damage/size-spans-blocks", Fixture, NULL, set_up, test_size_spans_blocks,
              tear_down);
  g_test_add ("/damage/lost-or-added-bytes", Fixture, NULL, set_up, test_lost_or_added_bytes,
              tear_down);
  g_test_add ("/damage/block-inside-another", Fixture, NULL, set_up, test_block_inside_another,
              tear_down);
  return g_test_run ();
}
