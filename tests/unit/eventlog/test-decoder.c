/* Event text, the quirks of GHC's versions, and logs that are cut or damaged. */

#include "base/hecto-error.h"
#include "eventlog/format/hecto-event-text.h"
#include "eventlog/format/hecto-wire.h"
#include "support/hecto-test-log.h"

#define BYTES(literal) ((HectoBytes){ literal, sizeof (literal) - 1 })

static void
assert_shows (HectoTrace *trace, const char *expected)
{
  g_autofree char *text = hecto_test_show (trace);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_forms (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  g_autoptr (HectoTrace) trace = NULL;

  hecto_test_log_add (log, 3, 1, STOP_THREAD, { 7 }, { 8 }, { 4 });
  hecto_test_log_add (log, 3, 2, STOP_THREAD, { 7 }, { 999 });
  hecto_test_log_add (log, 3, 3, USER_MSG, { .bytes = BYTES ("\033[2J\xff\xc2\x9b λ\nb") });
  hecto_test_log_add (log, 3, 4, USER_BINARY_MSG, { .bytes = BYTES ("a\0\xff\xe2\x80\xa8λ") });
  hecto_test_log_add (log, 3, 5, PROGRAM_ARGS, { 0 }, { .bytes = BYTES ("a\"\0\0λ1\016H\n\0") });
  hecto_test_log_add (log, 3, 6, INTERN_STRING, { .bytes = BYTES ("\xe9") }, { 5 });
  hecto_test_log_add (log, 3, 7, PERF_COUNTER, { 1 }, { 2 }, { 3 });
  hecto_test_log_add (log, 3, 8, COST_CENTRE, { 1 }, HECTO_TEST_TEXT ("f"), HECTO_TEST_TEXT ("M"),
                      HECTO_TEST_TEXT ("M.hs:1"), { 0x63 });
  hecto_test_log_add (log, 3, 9, HEAP_PROF_BEGIN, { 0 }, { 10 },
                      { 9 }, [5] = HECTO_TEST_TEXT ("T"));
  hecto_test_log_add (log, HECTO_NO_CAP, 10, PROF_SAMPLE_COST_CENTRE, { 1 }, { 2 }, { 200 },
                      { .bytes = BYTES ("\0\0\0\7\0\0\1\0") });
  trace = hecto_test_log_load (log);

  assert_shows (trace, "1: cap 3: stopping thread 7 (blocked on black hole owned by thread 4)\n"
                       "2: cap 3: stopping thread 7 (No stop thread status)\n"
                       "3: cap 3: ␛[2J�� λ\nb\n"
                       "4: cap 3: binary message a...λ\n"
                       "5: cap 3: capset 0: args: [\"a\\\"\",\"\",\"\\955\\&1\\SO\\&H\\n\"]\n"
                       "6: cap 3: Interned string: \"é\" with id 5\n"
                       "7: cap 3: perf event counter 1 incremented by 4 in OS thread 2\n"
                       "8: cap 3: cost centre 1 f in M at M.hs:1 CAF\n"
                       "9: cap 3: start heap profiling 0 at sampling period 10 broken down by era "
                       "filtered by T, \n"
                       "10: cap no 1, prof sample 2, cost centre stack 7, 256\n");
}

/* Any payload of any length, for every layout, gives valid text and reads nothing past it. */
static void
test_random_payloads (void)
{
  gsize n_layouts;
  const HectoLayout *layouts = hecto_layouts_get (&n_layouts);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < 50 * n_layouts; i++)
    {
      const HectoLayout *layout = &layouts[i % n_layouts];
      HectoEventType type = { .layout = layout, .description = (char *) "unnamed" };
      guint32 size = layout->min_size + (guint32) hecto_test_random (layout->variable ? 40 : 2);
      g_autofree guint8 *payload = g_malloc (MAX (size, 1));
      HectoEvent event = { .type = &type, .payload = payload, .size = size, .tag = layout->tag };

      for (guint32 j = 0; j < size; j++)
        payload[j] = hecto_test_random (5) ? (guint8) g_test_rand_int () : 0;

      hecto_event_append_text (&event, g_string_truncate (text, 0), HECTO_TEXT_ONE_LINE);
      g_assert_true (g_utf8_validate_len (text->str, text->len, NULL));
      g_assert_null (strpbrk (text->str, "\n\r\033\007"));
    }
}

static void
append_bytes (GByteArray *out, HectoBytes bytes)
{
  g_byte_array_append (out, (const guint8 *) bytes.data, (guint) bytes.length);
}

/* A log with no blocks, whose header declares the pairs of id and size in @types. */
static HectoTrace *
load_by_hand (const guint16 (*types)[2], gsize n_types, HectoBytes events)
{
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;

  append_bytes (out, BYTES ("hdrbhetb"));
  for (gsize i = 0; i < n_types; i++)
    {
      append_bytes (out, BYTES ("etb\0"));
      hecto_append_number (out, types[i][0], 2);
      hecto_append_number (out, types[i][1], 2);
      append_bytes (out, BYTES ("\0\0\0\3New\0\0\0\2??ete\0"));
    }
  append_bytes (out, BYTES ("hetehdredatb"));
  append_bytes (out, events);
  append_bytes (out, BYTES ("\xff\xff"));

  bytes = g_byte_array_free_to_bytes (out);
  return hecto_test_load_bytes (bytes, NULL);
}

#define AT_1 "\0\0\0\0\0\0\0\1"

static void
test_ghc_612 (void)
{
  static const guint16 types[][2] = { { 0, 8 }, { 2, 10 }, { 17, 0 } };
  g_autoptr (HectoTrace) trace = load_by_hand (
      types, 3, BYTES ("\0\x11" AT_1 "\0\4\0\0" AT_1 "\0\0\0\7\0\2" AT_1 "\0\0\0\7\0\4"));

  assert_shows (trace, "1: startup: 4 capabilities\n"
                       "1: creating thread 7\n"
                       "1: stopping thread 7 (thread blocked)\n");
}

static void
test_ghc_782 (void)
{
  static const guint16 types[][2] = { { 2, 10 }, { 58, 0xffff }, { 59, 0 } };
  HectoBytes stop = BYTES ("\0\2" AT_1 "\0\0\0\7\0\x08\0\0\0\1");
  g_autoptr (HectoTrace) old = load_by_hand (types, 2, stop);
  g_autoptr (HectoTrace) fixed = load_by_hand (types, 3, stop);

  assert_shows (old, "1: stopping thread 7 (blocked reading an MVar)\n");
  assert_shows (fixed, "1: stopping thread 7 (blocked on black hole owned by thread 1)\n");
}

static void
test_ipe_length (void)
{
  static const guint16 types[][2] = { { 169, 0xffff } };
  g_autoptr (HectoTrace) trace =
      load_by_hand (types, 1,
                    BYTES ("\0\xa9" AT_1 "\0\x15" AT_1 "n\0c\0t\0l\0m\0s\0"
                           "\0\xa9" AT_1 "\0\x14" AT_1 "n\0c\0t\0l\0m\0s\0"
                           "\0\xa9" AT_1 "\0\x17" AT_1 "n\0c\0t\0l\0m\0s\0new"));

  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
  assert_shows (trace, "1: Info Table: 1:c:n - s\n"
                       "1: Info Table: 1:c:n - s\n"
                       "1: Info Table: 1:c:n - s\n");
}

static void
test_newer_ghc (void)
{
  static const guint16 types[][2] = { { 1, 6 }, { 4, 2 }, { 44, 0xffff }, { 999, 1 } };
  g_autoptr (HectoTrace) trace = load_by_hand (
      types, 4, BYTES ("\0\1" AT_1 "\0\0\0\7++\0\4" AT_1 "--\0\x2c" AT_1 "\0\1-\3\xe7" AT_1 "?"));

  assert_shows (trace, "1: running thread 7\n1: New\n1: New\n1: New\n");
}

static void
test_restarts (void)
{
  g_autoptr (HectoTrace) old = hecto_test_load_fixture ("ghc9.0-restarted.eventlog");
  g_autoptr (HectoTrace) child = hecto_test_load_fixture ("ghc9.10-forked-child.eventlog");

  g_assert_cmpint (hecto_trace_get_state (old), ==, HECTO_TRACE_COMPLETE);
  g_assert_cmpuint (hecto_trace_get_n_events (old), ==, 1023);
  g_assert_cmpuint (hecto_trace_get_span (child).from, >, 100 * HECTO_SECOND);
}

static void
test_truncated (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("cut-mid-event.eventlog");
  g_autofree char *loss = hecto_trace_describe_loss (trace);

  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_TRUNCATED);
  g_assert_nonnull (strstr (loss, "byte 100003"));
}

static void
test_spliced (void)
{
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture ("spliced-event.eventlog");
  g_autoptr (HectoTrace) clean = hecto_test_load_fixture ("ghc9.0-server.eventlog");
  gsize count;
  const HectoDamage *damage = hecto_trace_get_damage (trace, &count);
  const HectoRange *gap;

  g_assert_cmpuint (count, ==, 1);
  g_assert_cmpuint (damage->offset, ==, 60033);

  gap = hecto_trace_get_gaps (trace, damage->cap, &count);
  g_assert_cmpuint (count, ==, 1);
  g_assert_cmpuint (hecto_lane_sum (hecto_trace_get_lane (trace, damage->cap), *gap).running, ==,
                    0);
  g_assert_cmpuint (hecto_lane_sum (hecto_trace_get_lane (clean, damage->cap), *gap).running, >, 0);

  hecto_trace_get_gaps (trace, 1 - damage->cap, &count);
  g_assert_cmpuint (count, ==, 0);
}

static void
assert_refused (GBytes *bytes, HectoError code, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (hecto_test_load_bytes (bytes, &error));
  g_assert_error (error, HECTO_ERROR, (int) code);
  g_assert_nonnull (strstr (error->message, cause));
  g_bytes_unref (bytes);
}

static void
test_refusals (void)
{
  assert_refused (g_bytes_new_static ("", 0), HECTO_ERROR_EMPTY, "empty");
  assert_refused (hecto_test_read_fixture ("not-a-log.eventlog"), HECTO_ERROR_NOT_A_LOG, "not a");
  assert_refused (hecto_test_read_fixture ("text-mode-transfer.eventlog"), HECTO_ERROR_BAD_HEADER,
                  "copied as text");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/decoder/forms", test_forms);
  g_test_add_func ("/decoder/random-payloads", test_random_payloads);
  g_test_add_func ("/decoder/ghc-6.12", test_ghc_612);
  g_test_add_func ("/decoder/ghc-7.8.2", test_ghc_782);
  g_test_add_func ("/decoder/ipe-length", test_ipe_length);
  g_test_add_func ("/decoder/newer-ghc", test_newer_ghc);
  g_test_add_func ("/decoder/restarts", test_restarts);
  g_test_add_func ("/decoder/truncated", test_truncated);
  g_test_add_func ("/decoder/spliced", test_spliced);
  g_test_add_func ("/decoder/refusals", test_refusals);
  return g_test_run ();
}
