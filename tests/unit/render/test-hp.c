#include "base/hecto-error.h"
#include "eventlog/format/hecto-hp-reader.h"
#include "model/load/hecto-importer.h"
#include "report/summary/hecto-process-tables.h"
#include "report/table/hecto-table.h"
#include "support/hecto-test-censuses.h"

#define UNITS "DATE \"Fri Dec 25 16:10 2026\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
#define HEADER "JOB \"app\"\n" UNITS
#define EMPTY(time) "BEGIN_SAMPLE " time "\nEND_SAMPLE " time "\n"
#define CENSUS(time, bands) "BEGIN_SAMPLE " time "\n" bands "END_SAMPLE " time "\n"

#define FIRST CENSUS ("0.100000", "THUNK\t4096\nMaybe Int\t640\n(12)go/main 2\t80\nMARK\t8\n")
#define SECOND CENSUS ("0.250000", "THUNK\t8589934592\n")

static const char profile[] = HEADER EMPTY ("0.000000") FIRST "MARK 0.15\n" SECOND;
static const char censuses[] = "100000000: THUNK=4096 Maybe Int=640 (12)go/main 2=80 MARK=8\n"
                               "250000000: THUNK=8589934592\n";

static HectoTrace *
try_load (const char *text, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);

  return hecto_test_load_bytes (bytes, error);
}

static HectoTrace *
load (const char *text)
{
  g_autoptr (GError) error = NULL;
  HectoTrace *trace = try_load (text, strlen (text), &error);

  g_assert_no_error (error);
  return trace;
}

static void
test_trace (void)
{
  g_autoptr (HectoTrace) trace = load (profile);
  HectoRange span = hecto_trace_get_span (trace);
  gsize n_found;
  const HectoMarker *markers = hecto_trace_get_markers (trace, span, &n_found);

  hecto_test_assert_censuses (trace, censuses);
  g_assert_false (hecto_trace_has_event_stream (trace));
  g_assert_true (hecto_trace_declares_heap_profile (trace));
  g_assert_cmpint (hecto_trace_get_clock (trace), ==, HECTO_CLOCK_MUTATOR_CPU);
  g_assert_cmpstr (hecto_trace_get_importer (trace)->suffixes[0], ==, ".hp");
  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
  g_assert_cmpuint (hecto_trace_get_n_events (trace), ==, 0);
  g_assert_cmpuint (hecto_trace_get_n_caps (trace), ==, 0);
  g_assert_cmpuint (n_found, ==, 1);
  g_assert_cmpuint (markers[0].time, ==, 150 * HECTO_MILLISECOND);
  g_assert_cmpuint (span.from, ==, 0);
}

static void
test_spellings (void)
{
  static const char *const changes[][2] = {
    { "\n", "\r\n" }, { "0.", "0," },    { "JOB", "\xef\xbb\xbfJOB" },
    { "\t", "   " },  { "\n", " \n\n" }, { "SAMPLE 0", "SAMPLE\t0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = g_string_new (profile);
      g_autoptr (HectoTrace) trace = NULL;

      g_assert_cmpuint (g_string_replace (text, changes[i][0], changes[i][1], 0), >, 0);
      trace = load (text->str);
      hecto_test_assert_censuses (trace, censuses);
      g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
    }
}

/* Wherever the file ends, it gives whole censuses only, and remains the same run. */
static void
test_cut_anywhere (void)
{
  g_autoptr (HectoTrace) whole = load (profile);
  gsize first_end = (gsize) (strstr (profile, "END_SAMPLE 0.1") - profile);
  gsize second_begin = (gsize) (strstr (profile, "BEGIN_SAMPLE 0.2") - profile);
  gsize second_end = (gsize) (strstr (profile, "END_SAMPLE 0.2") - profile);

  for (gsize length = strlen ("JOB \""); length < sizeof profile; length++)
    {
      g_autoptr (HectoTrace) trace = try_load (profile, length, NULL);
      gboolean has_first = length > first_end + strlen ("END_SAMPLE ");
      gboolean has_second = length > second_end + strlen ("END_SAMPLE ");
      g_autofree char *expected = g_strndup (censuses, has_second  ? sizeof censuses
                                                       : has_first ? strcspn (censuses, "\n") + 1
                                                                   : 0);

      g_assert_nonnull (trace);
      hecto_test_assert_censuses (trace, expected);
      if (length <= strlen (HEADER) || (length > second_begin && !has_second))
        g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_TRUNCATED);
      if (has_first)
        g_assert_cmpstr (hecto_trace_get_fingerprint (trace), ==,
                         hecto_trace_get_fingerprint (whole));
    }
}

static void
test_empty_censuses (void)
{
  g_autoptr (HectoTrace) trace = load (HEADER EMPTY ("0") CENSUS ("1", "A\t8\n") EMPTY ("2")
                                           CENSUS ("3", "A\t0\n") EMPTY ("4"));

  hecto_test_assert_censuses (trace, "1000000000: A=8\n2000000000:\n3000000000:\n");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { HEADER "A\t8\n", "Line 5 *“A*8”*BEGIN_SAMPLE*" },
    { HEADER CENSUS ("1", "A\t1 024\n"), "Line 6 *whole number*" },
    { HEADER CENSUS ("1", "A\t1,024\n"), "Line 6 *whole number*" },
    { HEADER CENSUS ("1", "A\t-8\n"), "Line 6 *whole number*" },
    { HEADER CENSUS ("1", "A\t99999999999999999999\n"), "Line 6 *whole number*" },
    { HEADER CENSUS ("1", "BEGIN_SAMPLE 2\n"), "Line 6 *no END_SAMPLE*" },
    { HEADER EMPTY ("1e3"), "Line 5 *seconds*" },
    { HEADER EMPTY ("1,000.5"), "Line 5 *seconds*" },
    { HEADER EMPTY ("99999999999999999999"), "Line 5 *seconds*" },
    { HEADER EMPTY ("0") HEADER, "Line 7 *second profile*" },
    { "JOB \"app\"\rBEGIN_SAMPLE 1\rEND_SAMPLE 1\r", "Line 1 *CR alone*" },
    { "JOB \"app\"\nVALUE_UNIT \"words\"\n", "Line 2 *Only bytes*" },
    { "JOB \"app\"\nSAMPLE_UNIT \"ticks\"\n", "Line 2 *Only seconds*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (try_load (cases[i][0], strlen (cases[i][0]), &error));
      g_assert_error (error, HECTO_ERROR, HECTO_ERROR_BAD_LINE);
      if (!g_pattern_match_simple (cases[i][1], error->message))
        g_assert_cmpstr (error->message, ==, cases[i][1]);
    }
}

/* Each ending is what a second writer leaves. Only the censuses before it can be trusted. */
static void
test_other_writers (void)
{
  static const char *const cases[][2] = {
    { EMPTY ("0.3") "K\t7\nEND_SAMPLE 0.5\n", "Line 19 *“K*7”*" },
    { "BEGIN_SAMPLE 0.3\nA\t8\nEND_SAMPLE 0.5\n", "Line 19 *BEGIN_SAMPLE before it*" },
    { "BEGIN_SAMPLE 0.3\nA\t8\nBEGIN_SAMPLE 0.4\n", "Line 19 *no END_SAMPLE*" },
    { HEADER, "Line 17 *second profile*" },
    { CENSUS ("0.01", "A\t8\n"), "Several processes *line 17.*" },
    { EMPTY ("0.3") CENSUS ("0.01", "A\t8\n"), "Several processes *line 19.*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (profile, cases[i][0], CENSUS ("9", "B\t8\n"), NULL);
      g_autoptr (HectoTrace) trace = load (text);
      g_autofree char *loss = hecto_trace_describe_loss (trace);

      hecto_test_assert_censuses (trace, censuses);
      g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_DAMAGED);
      g_assert_true (g_str_has_suffix (loss, "left out. 2 whole censuses were recovered."));
      if (!g_pattern_match_simple (cases[i][1], loss))
        g_assert_cmpstr (loss, ==, cases[i][1]);
    }
}

/* A child that exits before its first census still writes the empty one that closes a profile. */
static void
test_short_lived_child (void)
{
  g_autoptr (HectoTrace) trace = load (HEADER FIRST EMPTY ("0.001") SECOND EMPTY ("0.3"));

  hecto_test_assert_censuses (trace, censuses);
  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_COMPLETE);
}

static void
test_line_limit (void)
{
  g_autofree char *label = g_strnfill (HECTO_MAX_HP_LINE - strlen ("\t8\n"), 'x');
  g_autofree char *longest = g_strdup_printf (HEADER CENSUS ("1", "%s\t8\n"), label);
  g_autofree char *longer = g_strdup_printf (HEADER CENSUS ("1", "%s\t16\n"), label);
  g_autoptr (HectoTrace) trace = load (longest);
  g_autoptr (GError) error = NULL;

  g_assert_true (
      g_str_equal (hecto_heap_profile_get_band (hecto_trace_get_heap (trace), 0)->label, label));
  g_assert_null (try_load (longer, strlen (longer), &error));
  g_assert_error (error, HECTO_ERROR, HECTO_ERROR_LIMIT);
  g_assert_true (g_str_has_prefix (error->message, "Line 6 "));
}

static void
test_job (void)
{
  g_autoptr (HectoTrace) trace =
      load ("JOB \"app.exe -hd ..\\\"\"a\nb\"\" +RTS -hmMain -hy -i0.02 -hbdrag\"\n" UNITS);
  const char *const arguments[] = { "app.exe", "-hd",    "..\\\"a\nb\"", "+RTS", "-hmMain",
                                    "-hy",     "-i0.02", "-hbdrag",      NULL };
  g_autoptr (GPtrArray) tables = hecto_process_to_tables (trace, FALSE);
  g_autoptr (GString) text = hecto_tables_to_text (tables);

  g_assert_cmpstrv (hecto_trace_get_process (trace)->arguments, arguments);
  g_assert_true (g_pattern_match_simple ("*Started *Fri Dec 25 16:10 2026\n*"
                                         "type description (-hy)\nFilters * -hmMain -hbdrag\n"
                                         "Period (-i) * 20*ms\n*CPU time*",
                                         text->str));
}

static void
test_breakdown_from_labels (void)
{
  static const struct
  {
    const char *bands;
    HectoBreakdown breakdown;
  } cases[] = {
    { "THUNK_1_0\t8\nbase:GHC.Maybe.Just\t8\n", HECTO_BREAKDOWN_CLOSURE_TYPE },
    { "0x40f988\t8\n", HECTO_BREAKDOWN_INFO_TABLE },
    { "MAIN\t8\n(3)go/main\t8\n", HECTO_BREAKDOWN_COST_CENTRE },
    { "LAG\t8\nVOID\t8\n", HECTO_BREAKDOWN_BIOGRAPHY },
    { "1\t8\n12\t8\n", HECTO_BREAKDOWN_ERA },
    { "(3)go,main\t8\n", HECTO_BREAKDOWN_UNKNOWN },
    { "THUNK\t8\nMaybe\t8\n", HECTO_BREAKDOWN_UNKNOWN },
    { "", HECTO_BREAKDOWN_UNKNOWN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf (HEADER CENSUS ("1", "%s"), cases[i].bands);
      g_autoptr (HectoTrace) trace = load (text);

      g_assert_cmpint (hecto_heap_profile_get_settings (hecto_trace_get_heap (trace))->breakdown,
                       ==, cases[i].breakdown);
    }
}

/* The rerun has the same length and differs only in its figures, so every line still reads. */
static void
test_overwritten_while_loading (void)
{
  g_autoptr (GString) text = g_string_new (HEADER);
  g_autoptr (GError) error = NULL;
  HectoHpItem item;

  while (text->len < 200000)
    g_string_append (text, FIRST);

  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);
  g_autoptr (GFile) file = hecto_test_save (bytes);
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  g_autoptr (HectoHpReader) reader = hecto_hp_reader_new (source, NULL, NULL);

  g_assert_true (hecto_hp_reader_next (reader, &item, NULL));
  g_string_replace (text, "4096", "8192", 0);
  g_assert_true (g_file_set_contents_full (g_file_peek_path (file), text->str, (gssize) text->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  while (hecto_hp_reader_next (reader, &item, &error) && item.type != HECTO_HP_FINISHED)
    g_assert_cmpuint (item.bytes, !=, 8192);

  g_assert_error (error, HECTO_ERROR, HECTO_ERROR_CHANGED);
  g_file_delete (file, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/hp/trace", test_trace);
  g_test_add_func ("/hp/spellings", test_spellings);
  g_test_add_func ("/hp/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/hp/empty-censuses", test_empty_censuses);
  g_test_add_func ("/hp/refusals", test_refusals);
  g_test_add_func ("/hp/other-writers", test_other_writers);
  g_test_add_func ("/hp/short-lived-child", test_short_lived_child);
  g_test_add_func ("/hp/line-limit", test_line_limit);
  g_test_add_func ("/hp/overwritten-while-loading", test_overwritten_while_loading);
  g_test_add_func ("/hp/job", test_job);
  g_test_add_func ("/hp/breakdown-from-labels", test_breakdown_from_labels);

  return g_test_run ();
}
