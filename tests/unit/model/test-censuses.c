#include "support/hecto-test-censuses.h"

#define add(log, ...) hecto_test_log_add (log, HECTO_NO_CAP, __VA_ARGS__)
#define TEXT HECTO_TEST_TEXT

static void
add_sample (HectoTestLog *log, HectoTime time, const char *label, guint64 bytes)
{
  add (log, time, HEAP_PROF_SAMPLE_STRING, { 0 }, { bytes }, TEXT (label));
}

/* @ids has four bytes for each cost centre. */
static void
add_stack (HectoTestLog *log, HectoTime time, const char *ids, gsize depth, guint64 bytes)
{
  add (log, time, HEAP_PROF_SAMPLE_COST_CENTRE, { 0 }, { bytes }, { depth },
       { .bytes = { ids, depth * sizeof (guint32) } });
}

static void
add_census (HectoTestLog *log, HectoTime time, const char *label, guint64 bytes)
{
  add (log, time, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  add_sample (log, time + 1, label, bytes);
  add (log, time + 2, HEAP_PROF_SAMPLE_END, { 0 });
}

static const HectoBand *
get_band (HectoTrace *trace, HectoBandId band)
{
  return hecto_heap_profile_get_band (hecto_trace_get_heap (trace), band);
}

/* A .hp file has an address where the eventlog has an info table, and it numbers and cuts stacks.
 */
static void
assert_same_band (HectoTrace *log, const HectoBand *ours, const char *label)
{
  HectoInfoTable table;
  const char *name = ours->stack != NULL && label[0] == '(' ? strchr (label, ')') + 1 : label;

  if (hecto_symbols_find_info_table (hecto_trace_get_symbols (log),
                                     g_ascii_strtoull (label, NULL, 16), &table))
    g_assert_cmpstr (ours->symbol, ==, table.symbol);
  else if (g_str_has_suffix (name, "..."))
    g_assert_cmpint (strncmp (ours->label, name, strlen (name) - strlen ("...")), ==, 0);
  else
    g_assert_cmpstr (ours->label, ==, name);
}

typedef struct
{
  const char *eventlog;
  const char *hp;
  HectoBreakdown breakdown;
} Run;

static void
test_same_as_hp (gconstpointer data)
{
  const Run *run = data;
  g_autoptr (HectoTrace) log = hecto_test_load_fixture (run->eventlog);
  g_autoptr (HectoTrace) hp = hecto_test_load_fixture (run->hp);
  const HectoHeapProfile *ours = hecto_trace_get_heap (log);
  const HectoHeapProfile *theirs = hecto_trace_get_heap (hp);
  gsize n_ours, n_theirs;
  const HectoCensus *our =
      hecto_heap_profile_get_censuses (ours, hecto_trace_get_span (log), &n_ours);
  const HectoCensus *their =
      hecto_heap_profile_get_censuses (theirs, hecto_trace_get_span (hp), &n_theirs);

  g_assert_cmpint (hecto_heap_profile_get_settings (ours)->breakdown, ==, run->breakdown);
  g_assert_cmpint (hecto_heap_profile_get_settings (theirs)->breakdown, ==, run->breakdown);
  g_assert_cmpuint (n_ours, >, 10);
  g_assert_cmpuint (n_ours, ==, n_theirs);

  for (gsize i = 0; i < n_ours; i++)
    {
      g_assert_cmpuint (our[i].n_entries, ==, their[i].n_entries);
      for (guint32 j = 0; j < our[i].n_entries; j++)
        {
          HectoHeapEntry a = hecto_heap_profile_get_entries (ours, &our[i])[j];
          HectoHeapEntry b = hecto_heap_profile_get_entries (theirs, &their[i])[j];

          g_assert_cmpuint (a.bytes, ==, b.bytes);
          assert_same_band (log, get_band (log, a.band), get_band (hp, b.band)->label);
        }
    }
}

/* Definitions may come after their use, or never. */
static void
test_stacks (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  add (log, 1, COST_CENTRE, { 1 }, TEXT ("main"), TEXT ("Main"), TEXT ("Main.hs:3:1"));
  add (log, 10, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  add_stack (log, 11, "\0\0\0\2\0\0\0\1", 2, 8);
  add_stack (log, 12, "\0\0\0\2\0\0\0\3", 2, 16);
  add_stack (log, 13, "\0\0\0\7", 1, 24);
  add_stack (log, 14, "", 0, 32);
  add (log, 15, HEAP_PROF_SAMPLE_END, { 0 });
  add (log, 20, COST_CENTRE, { 3 }, TEXT ("CAF"), TEXT ("Db"), TEXT ("<entire-module>"), { 0x63 });
  add (log, 21, COST_CENTRE, { 2 }, TEXT ("go"), TEXT ("Db.Index"), TEXT ("Index.hs:9:5-20"));
  trace = hecto_test_log_load (log);

  hecto_test_assert_censuses (trace, "10: go/main=8 go/Db.CAF=16 #7=24 MAIN=32\n");
  g_assert_cmpstrv (get_band (trace, 0)->stack, ((const char *[]){ "go", "main", NULL }));
  g_assert_cmpstr (get_band (trace, 0)->module, ==, "Db.Index");
  g_assert_cmpstr (get_band (trace, 0)->location, ==, "Index.hs:9:5-20");
  g_assert_null (get_band (trace, 2)->location);
  g_assert_null (get_band (trace, 3)->stack[0]);
}

static void
test_info_tables (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  add (log, 1, IPE, { 0xa0 }, TEXT ("Visit_Main_0_con_info"), TEXT ("4"), TEXT ("Visit"),
       TEXT ("record"), TEXT ("Main"), TEXT ("Leak.hs:20:9-30"));
  add_census (log, 10, "0xa0", 8);
  add_census (log, 20, "0xb0", 16);
  add_census (log, 30, "0xc0", 24);
  add (log, 40, IPE, { 0xb0 }, TEXT ("sat_s1_info"), TEXT ("15"), TEXT ("Int"), TEXT ("step"),
       TEXT ("Db"), TEXT (":"));
  trace = hecto_test_log_load (log);

  hecto_test_assert_censuses (trace,
                              "10: Visit (Leak.hs:20:9-30)=8\n20: step (Db)=16\n30: 0xc0=24\n");
  g_assert_cmpstr (get_band (trace, 0)->type, ==, "Visit");
  g_assert_cmpstr (get_band (trace, 0)->module, ==, "Main");
  g_assert_cmpstr (get_band (trace, 0)->location, ==, "Leak.hs:20:9-30");
  g_assert_cmpstr (get_band (trace, 0)->closure_type, ==, "CONSTR_2_0");
  g_assert_cmpstr (get_band (trace, 1)->closure_type, ==, "THUNK");
  g_assert_null (get_band (trace, 1)->location);
}

static void
test_newest_closure_types (void)
{
  static const char *const names[][2] = { { "64", "CONTINUATION" },
                                          { "65", "ANN_FRAME" },
                                          { "66", "66" } };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
      g_autoptr (HectoTrace) trace = NULL;

      add (log, 1, IPE, { 0xa0 }, TEXT ("sat_s1_info"), TEXT (names[i][0]));
      add_census (log, 10, "0xa0", 8);
      trace = hecto_test_log_load (log);

      g_assert_cmpstr (get_band (trace, 0)->closure_type, ==, names[i][1]);
    }
}

static void
test_modules (void)
{
  static const char *const cases[][2] = {
    { "base:GHC.Conc.Sync.ThreadId", "GHC.Conc.Sync" },
    { "containers-0.6.4.1:Data.Map.Internal.Bin", "Data.Map.Internal" },
    { "Cabal-3.4.1.0:Distribution.Version.Range", "Distribution.Version" },
    { "ghc-prim:GHC.Types.:", "GHC.Types" },
    { "ghc-prim:GHC.Tuple.(,)", "GHC.Tuple" },
    { "main:Main.:.:", "Main" },
    { "<main:Db.Index.sat_s3vJ>", "Db.Index" },
    { "<GHC.CString.sat_sBg>", "GHC.CString" },
    { "THUNK_1_0", NULL },
    { ":", NULL },
    { "", NULL },
  };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    add_census (log, (HectoTime) 10 * i, cases[i][0], 8);
  trace = hecto_test_log_load (log);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (get_band (trace, i)->module, ==, cases[i][1]);
}

static void
test_repeated_begin (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;
  const HectoHeapSettings *settings;

  for (HectoTime time = 10; time <= 20; time += 10)
    {
      add (log, time - 1, HEAP_PROF_BEGIN, { 0 }, { 5000 }, { HECTO_BREAKDOWN_TYPE },
           TEXT ("Main"), [9] = TEXT ("drag"));
      add_census (log, time, "Visit", time);
    }
  trace = hecto_test_log_load (log);
  settings = hecto_heap_profile_get_settings (hecto_trace_get_heap (trace));

  hecto_test_assert_censuses (trace, "10: Visit=10\n20: Visit=20\n");
  g_assert_cmpuint (hecto_heap_profile_get_n_bands (hecto_trace_get_heap (trace)), ==, 1);
  g_assert_cmpint (settings->breakdown, ==, HECTO_BREAKDOWN_TYPE);
  g_assert_cmpuint (settings->period, ==, 5000);
  g_assert_cmpstr (settings->filters, ==, "-hmMain -hbdrag");
}

/* As before GHC 8.10, no event ends a census. */
static void
test_repeated_labels (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  add_sample (log, 5, "outside", 8);
  add (log, 10, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  add_sample (log, 11, "A", 0);
  add_sample (log, 11, "A", 8);
  add_sample (log, 12, "B", 1);
  add_sample (log, 13, "A", 16);
  add (log, 20, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  add (log, 30, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  add_sample (log, 30, "A", 8);
  trace = hecto_test_log_load (log);

  hecto_test_assert_censuses (trace, "10: A=24 B=1\n20:\n30: A=8\n");
}

static void
test_biography_outside_events (void)
{
  static const HectoTime times[] = { 2000, 100, 500 };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (4096);
  g_autoptr (HectoTrace) trace = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    {
      add (log, 1000 + i, HEAP_BIO_PROF_SAMPLE_BEGIN, { 3 }, { times[i] });
      add_sample (log, 1000 + i, "LAG", i + 1);
      add (log, 1000 + i, HEAP_PROF_SAMPLE_END, { 3 });
    }
  trace = hecto_test_log_load (log);

  hecto_test_assert_censuses (trace, "100: LAG=2\n500: LAG=3\n2000: LAG=1\n");
  g_assert_true (
      hecto_range_equal (hecto_trace_get_event_span (trace), (HectoRange){ 1000, 1002 }));
}

/* Three censuses, of which the second spans many blocks. Gives the offset of a sample in it. */
static GBytes *
write_long_census (gsize *offset)
{
  const gsize before_label = 2 + 8 + 2 + 1 + 8; /* id, time, length, profile and bytes */
  g_autoptr (HectoTestLog) log = hecto_test_log_new (256);
  GBytes *bytes;
  const char *data;

  add_census (log, 10, "A", 8);
  add (log, 20, HEAP_PROF_SAMPLE_BEGIN, { 0 });
  for (guint i = 0; i < 100; i++)
    add_sample (log, 21, i == 50 ? "victim" : "A", 8);
  add (log, 22, HEAP_PROF_SAMPLE_END, { 0 });
  add_census (log, 30, "A", 16);
  bytes = hecto_test_log_finish (log);

  data = g_bytes_get_data (bytes, NULL);
  for (*offset = 0; memcmp (data + *offset + before_label, "victim", strlen ("victim")) != 0;)
    ++*offset;

  return bytes;
}

static void
test_damage_within_census (void)
{
  gsize offset;
  GByteArray *log = g_bytes_unref_to_array (write_long_census (&offset));
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (HectoTrace) trace = NULL;

  log->data[offset] = 0x7f;
  bytes = g_byte_array_free_to_bytes (log);
  trace = hecto_test_load_bytes (bytes, NULL);

  g_assert_cmpint (hecto_trace_get_state (trace), ==, HECTO_TRACE_DAMAGED);
  hecto_test_assert_censuses (trace, "10: A=8\n30: A=16\n");
}

static void
test_cut_within_census (void)
{
  gsize offset;
  g_autoptr (GBytes) whole = write_long_census (&offset);
  g_autoptr (GBytes) bytes = g_bytes_new_from_bytes (whole, 0, offset);
  g_autoptr (HectoTrace) trace = hecto_test_load_bytes (bytes, NULL);

  hecto_test_assert_censuses (trace, "10: A=8\n");
}

int
main (int argc, char **argv)
{
  static const Run runs[] = {
    { "heap/ghc9.0-leak-hc.eventlog.xz", "heap/ghc9.0-leak-hc.hp.xz", HECTO_BREAKDOWN_COST_CENTRE },
    { "heap/ghc9.0-leak-hT.eventlog.xz", "heap/ghc9.0-leak-hT.hp.xz",
      HECTO_BREAKDOWN_CLOSURE_TYPE },
    { "heap/ghc9.0-leak-hb.eventlog.xz", "heap/ghc9.0-leak-hb.hp.xz", HECTO_BREAKDOWN_BIOGRAPHY },
    { "ghc9.10-leak-hi.eventlog", "heap/ghc9.10-leak-hi.hp.xz", HECTO_BREAKDOWN_INFO_TABLE },
  };

  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autofree char *path =
          g_strconcat ("/censuses/same-as-hp", hecto_breakdown_get_flag (runs[i].breakdown), NULL);

      g_test_add_data_func (path, &runs[i], test_same_as_hp);
    }

  g_test_add_func ("/censuses/stacks", test_stacks);
  g_test_add_func ("/censuses/info-tables", test_info_tables);
  g_test_add_func ("/censuses/modules", test_modules);
  g_test_add_func ("/censuses/repeated-begin", test_repeated_begin);
  g_test_add_func ("/censuses/repeated-labels", test_repeated_labels);
  g_test_add_func ("/censuses/biography-outside-events", test_biography_outside_events);
  g_test_add_func ("/censuses/damage-within-census", test_damage_within_census);
  g_test_add_func ("/censuses/newest-closure-types", test_newest_closure_types);
  g_test_add_func ("/censuses/cut-within-census", test_cut_within_census);

  return g_test_run ();
}
