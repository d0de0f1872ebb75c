#include <math.h>

#include "analysis/heap/hecto-band-history.h"
#include "analysis/heap/hecto-bands.h"
#include "support/hecto-test-log.h"

#define MAX_CENSUSES 1500
#define N_BANDS 40 /* every stack of three cost centres, up to three deep */
#define N_RANGES 25

/* A profile by cost centre, as a plain matrix. */
typedef struct
{
  guint n_censuses;
  HectoTime times[MAX_CENSUSES];
  guint64 bytes[MAX_CENSUSES][N_BANDS];
} Profile;

/* Band b is called from band (b - 1) / 3, and band 0 is MAIN. */
static guint
get_caller (guint band)
{
  return (band - 1) / 3;
}

static char *
name_band (guint band)
{
  GString *name = g_string_new (band == 0 ? "MAIN" : NULL);

  for (; band > 0; band = get_caller (band))
    g_string_append_printf (name, "%s%c", name->len > 0 ? "/" : "", 'a' + band % 3);

  return g_string_free (name, FALSE);
}

static guint
find_band (const char *label)
{
  for (guint band = 0; band < N_BANDS; band++)
    {
      g_autofree char *name = name_band (band);

      if (g_str_equal (name, label))
        return band;
    }

  g_assert_not_reached ();
}

static void
add_sample (HectoTestLog *log, HectoTime time, guint band, guint64 bytes)
{
  guint32 stack[3];
  guint depth = 0;

  for (; band > 0; band = get_caller (band))
    stack[depth++] = GUINT32_TO_BE (band % 3);

  hecto_test_log_add (log, HECTO_NO_CAP, time, HEAP_PROF_SAMPLE_COST_CENTRE, { 0 }, { bytes },
                      { depth }, { depth, { (const char *) stack, depth * sizeof *stack } });
}

static HectoTrace *
load (const Profile *profile)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);
  const char *names[] = { "a", "b", "c" };

  for (guint id = 0; id < G_N_ELEMENTS (names); id++)
    hecto_test_log_add (log, HECTO_NO_CAP, 0, COST_CENTRE, { id }, HECTO_TEST_TEXT (names[id]),
                        HECTO_TEST_TEXT (id == 0 ? "First" : "Second"));

  for (guint i = 0; i < profile->n_censuses; i++)
    {
      hecto_test_log_add (log, HECTO_NO_CAP, profile->times[i], HEAP_PROF_SAMPLE_BEGIN, { i });
      for (guint band = 0; band < N_BANDS; band++)
        add_sample (log, profile->times[i], band, profile->bytes[i][band]);
      hecto_test_log_add (log, HECTO_NO_CAP, profile->times[i], HEAP_PROF_SAMPLE_END, { i });
    }

  return hecto_test_log_load (log);
}

/* Bands differ widely in size, and in how long and how often they are there. */
static Profile *
make_random_profile (guint n_censuses)
{
  Profile *profile = g_new0 (Profile, 1);

  profile->n_censuses = n_censuses;
  for (guint i = 0; i < n_censuses; i++)
    profile->times[i] = (i + 1) * HECTO_MILLISECOND + hecto_test_random (HECTO_MILLISECOND);

  for (guint band = 0; band < N_BANDS; band++)
    {
      guint64 first = band % 2 * hecto_test_random (n_censuses);
      guint64 limit = (guint64) 1000 << hecto_test_random (30);

      for (guint64 i = first; i < n_censuses; i++)
        profile->bytes[i][band] = band % 5 > 0 || i % 7 == 0 ? hecto_test_random (limit) : 0;
    }

  return profile;
}

/* Some start or end at a census, lie between two, or miss the profile. */
static HectoRange
make_random_range (const Profile *profile)
{
  HectoTime end = (profile->n_censuses + 3) * HECTO_MILLISECOND;
  HectoTime from = hecto_test_random (2) ? hecto_test_random (end)
                                         : profile->times[hecto_test_random (profile->n_censuses)];
  HectoTime census = profile->times[hecto_test_random (profile->n_censuses)];
  HectoTime tos[] = { from + 1 + hecto_test_random (HECTO_MILLISECOND),
                      from + 1 + hecto_test_random (end), MAX (from + 1, census) };

  return (HectoRange){ from, tos[hecto_test_random (G_N_ELEMENTS (tos))] };
}

/* The naive computation, for the sum of the bands in the set @bands. */

static double
sum_at (const Profile *profile, guint64 bands, guint census)
{
  double sum = 0;

  for (guint band = 0; band < N_BANDS; band++)
    sum += bands >> band & 1 ? (double) profile->bytes[census][band] : 0;

  return sum;
}

static void
fit_naively (const Profile *profile, guint64 bands, guint first, guint end, HectoBandRow *row)
{
  double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;

  for (guint i = first; i < end; i++)
    {
      mean_x += (double) profile->times[i] / HECTO_SECOND / (end - first);
      mean_y += sum_at (profile, bands, i) / (end - first);
    }

  for (guint i = first; i < end; i++)
    {
      double x = (double) profile->times[i] / HECTO_SECOND - mean_x;
      double y = sum_at (profile, bands, i) - mean_y;

      xx += x * x;
      xy += x * y;
      yy += y * y;
    }

  row->stddev_bytes = sqrt (yy / MAX (end - first, 1));
  row->bytes_per_second = end - first > 1 ? xy / xx : 0;
}

static HectoBandRow
measure_naively (const Profile *profile, guint64 bands, HectoRange range)
{
  const HectoTime *times = profile->times;
  HectoBandRow row = { 0 };
  guint first = 0, end = 0;
  double peak = 0;

  for (guint i = 0; i < profile->n_censuses; i++)
    {
      guint before = MAX (i, 1) - 1;
      HectoRange part = hecto_range_intersect ((HectoRange){ times[before], times[i] }, range);

      first += times[i] < range.from;
      end += times[i] < range.to;
      if (hecto_range_contains (range, times[i]))
        peak = MAX (peak, sum_at (profile, bands, i));

      if (hecto_range_length (part) > 0)
        {
          double start = sum_at (profile, bands, before);
          double rise = sum_at (profile, bands, i) - start;
          double length = (double) (times[i] - times[before]);
          double left = start + rise * ((double) (part.from - times[before]) / length);
          double right = start + rise * ((double) (part.to - times[before]) / length);

          row.byte_seconds += (left + right) / 2 * (double) (part.to - part.from) / HECTO_SECOND;
          peak = MAX (peak, MAX (left, right));
        }
    }

  if (end - first >= 2)
    fit_naively (profile, bands, first, end, &row);
  else
    fit_naively (profile, bands, MAX (first, 1) - 1, MIN (end + 1, profile->n_censuses), &row);

  row.peak_bytes = peak > 0 ? (guint64) MAX (round (peak), 1) : 0;
  return row;
}

/* The bands that a row should sum, from its name alone. */
static guint64
get_expected_bands (const HectoBandRow *row, HectoGrouping grouping)
{
  g_autofree char *path = grouping == HECTO_GROUP_BY_STACK && row->depth > 0
                              ? g_strjoinv ("/", (char **) row->about.stack)
                              : g_strdup (row->about.label);
  gboolean is_main = g_str_equal (path, "MAIN");
  guint64 bands = 0;

  for (guint band = 0; band < N_BANDS; band++)
    {
      g_autofree char *name = name_band (band);
      gboolean is_member = g_str_equal (name, path);

      if (grouping == HECTO_GROUP_BY_STACK)
        is_member = is_main || g_str_has_suffix (name, path);
      else if (grouping == HECTO_GROUP_BY_COST_CENTRE)
        is_member = g_str_has_prefix (name, path);
      else if (grouping == HECTO_GROUP_BY_MODULE && band > 0)
        is_member = g_str_equal (path, name[0] == 'a' ? "First" : "Second");

      bands |= (guint64) is_member << band;
    }

  return bands;
}

static void
assert_close (double actual, double expected, double scale)
{
  g_assert_cmpfloat_with_epsilon (actual, expected, 1e-6 * (fabs (expected) + scale));
}

static void
assert_figures (const HectoBandRow *row, HectoBandRow expected)
{
  double peak = (double) expected.peak_bytes;
  guint8 highest = 0;

  g_assert_cmpfloat_with_epsilon ((double) row->peak_bytes, peak, 1.5);
  assert_close (row->byte_seconds, expected.byte_seconds, 1e-6);
  assert_close (row->stddev_bytes, expected.stddev_bytes, 1);
  assert_close (row->bytes_per_second, expected.bytes_per_second, peak);

  for (guint i = 0; i < HECTO_SPARKLINE_LENGTH; i++)
    highest = MAX (highest, row->sparkline[i]);
  g_assert_cmpuint (highest, ==, G_MAXUINT8);
}

static void
check_table (const Profile *profile, HectoTrace *trace, HectoRange range, HectoGrouping grouping)
{
  g_autoptr (HectoBandTable) table = hecto_band_table_new (trace, range, grouping, NULL, NULL);
  g_autoptr (GPtrArray) rows = hecto_band_table_list_top (table, HECTO_BAND_ORDER_NAME, FALSE, 9);
  g_autoptr (HectoBandTable) rest = hecto_band_table_new_rest (table, rows, NULL, NULL);
  g_autoptr (GPtrArray) rest_rows = hecto_band_table_list (rest, 0, FALSE, NULL);
  guint64 others = G_MAXUINT64;
  HectoBandRow expected;

  for (guint i = 0; i < rows->len; i++)
    {
      guint64 bands = get_expected_bands (rows->pdata[i], grouping);

      assert_figures (rows->pdata[i], measure_naively (profile, bands, range));
      others &= ~bands;
    }

  expected = measure_naively (profile, others, range);
  g_assert_cmpuint (rest_rows->len, ==, expected.peak_bytes > 0);
  if (rest_rows->len > 0)
    assert_figures (rest_rows->pdata[0], expected);
}

static void
check_rank (const Profile *profile, HectoTrace *trace, HectoRange range)
{
  guint n_all, n_present = 0;
  g_autoptr (GArray) all = hecto_bands_rank (trace, range, G_MAXUINT, NULL);
  g_autoptr (GArray) top = hecto_bands_rank (trace, range, 5, &n_all);
  double last = G_MAXDOUBLE;

  for (guint band = 0; band < N_BANDS; band++)
    n_present += measure_naively (profile, (guint64) 1 << band, range).peak_bytes > 0;

  g_assert_cmpuint (n_all, ==, n_present);
  g_assert_cmpuint (all->len, ==, n_present);
  g_assert_cmpmem (top->data, top->len * sizeof (HectoBandId), all->data,
                   MIN (n_present, 5) * sizeof (HectoBandId));

  for (guint i = 0; i < all->len; i++)
    {
      const HectoBand *band = hecto_heap_profile_get_band (hecto_trace_get_heap (trace),
                                                           g_array_index (all, HectoBandId, i));
      HectoBandRow row = measure_naively (profile, (guint64) 1 << find_band (band->label), range);
      double size = row.byte_seconds > 0 ? row.byte_seconds : (double) row.peak_bytes;

      g_assert_cmpfloat (size * (1 - 1e-9), <=, last);
      last = size;
    }
}

static void
test_random (gconstpointer data)
{
  g_autofree Profile *profile = make_random_profile (GPOINTER_TO_UINT (data));
  g_autoptr (HectoTrace) trace = load (profile);

  for (guint i = 0; i < N_RANGES; i++)
    {
      HectoRange range = i > 0 ? make_random_range (profile) : HECTO_RANGE_ALL;

      check_rank (profile, trace, range);
      check_table (profile, trace, range, i % HECTO_N_GROUPINGS);
    }
}

static void
test_history (void)
{
  g_autofree Profile *profile = make_random_profile (50);
  g_autoptr (HectoTrace) trace = load (profile);
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  gsize n_censuses;
  const HectoCensus *censuses =
      hecto_heap_profile_get_censuses (heap, HECTO_RANGE_ALL, &n_censuses);
  g_autoptr (HectoBandHistory) history = hecto_band_history_new (heap, censuses, n_censuses);
  g_autoptr (HectoBandTable) table =
      hecto_band_table_new (trace, HECTO_RANGE_ALL, HECTO_GROUP_BY_STACK, NULL, NULL);
  g_autoptr (GPtrArray) rows = hecto_band_table_list (table, HECTO_BAND_ORDER_SIZE, FALSE, NULL);
  guint64 bytes[50];

  g_assert_cmpuint (rows->len, >, N_BANDS / 2);
  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];
      guint64 bands = get_expected_bands (row, HECTO_GROUP_BY_STACK);

      hecto_band_history_sum (history, row->members, row->n_members, bytes);
      for (guint census = 0; census < n_censuses; census++)
        g_assert_cmpfloat ((double) bytes[census], ==, sum_at (profile, bands, census));
    }
}

/* Each row as its depth and label, with a star for a likely leak. */
static void
assert_list (HectoTrace *trace, HectoGrouping grouping, HectoBandOrder order, gboolean reverse,
             const char *search, const char *expected)
{
  g_autoptr (HectoBandTable) table =
      hecto_band_table_new (trace, HECTO_RANGE_ALL, grouping, NULL, NULL);
  g_autoptr (GPtrArray) rows = hecto_band_table_list (table, order, reverse, search);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];

      g_string_append_printf (text, "%s%.*s%s%s", i > 0 ? " " : "", (int) row->depth, "...",
                              row->about.label, row->is_likely_leak ? "*" : "");
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_tree (void)
{
  g_autofree Profile *profile = g_new0 (Profile, 1);
  g_autoptr (HectoTrace) trace = NULL;

  profile->n_censuses = 1;
  profile->bytes[0][find_band ("a")] = 50;
  profile->bytes[0][find_band ("a/b")] = 20;
  profile->bytes[0][find_band ("a/c/b")] = 40;
  trace = load (profile);

  assert_list (trace, HECTO_GROUP_BY_STACK, HECTO_BAND_ORDER_SIZE, FALSE, NULL,
               "MAIN .b ..c ...a ..a .a");
  assert_list (trace, HECTO_GROUP_BY_STACK, HECTO_BAND_ORDER_SIZE, TRUE, NULL,
               "MAIN .a .b ..a ..c ...a");
  assert_list (trace, HECTO_GROUP_BY_STACK, HECTO_BAND_ORDER_SIZE, FALSE, "C", "MAIN .b ..c");
  assert_list (trace, HECTO_GROUP_BY_BAND, HECTO_BAND_ORDER_NAME, FALSE, "first", "a a/b a/c/b");
  assert_list (trace, HECTO_GROUP_BY_BAND, HECTO_BAND_ORDER_NAME, FALSE, ".", "");
}

/* Only the smallest band leaks. The others are what a slope or a fit alone would take for one. */
static void
test_leak_among_lookalikes (void)
{
  for (guint jump = 1; jump < 100; jump += 7)
    {
      g_autofree Profile *profile = g_new0 (Profile, 1);
      g_autoptr (HectoTrace) trace = NULL;

      profile->n_censuses = 100;
      for (guint64 i = 0; i < 100; i++)
        {
          profile->times[i] = i * HECTO_SECOND;
          profile->bytes[i][find_band ("a")] = i < 97 ? 16 * (i / 5) : 0;
          profile->bytes[i][find_band ("b")] = i >= jump ? 10000 : 0;
          profile->bytes[i][find_band ("c")] = 100000 * (i % 25);
          profile->bytes[i][find_band ("a/a")] = i >= 80 ? 1000000 * (i - 80) : 0;
          profile->bytes[i][find_band ("b/a")] = 10000000000;
        }
      trace = load (profile);

      assert_list (trace, HECTO_GROUP_BY_BAND, HECTO_BAND_ORDER_NAME, FALSE, NULL,
                   "a* a/a b b/a c");
    }
}

static void
test_sparkline (void)
{
  g_autofree Profile *profile = g_new0 (Profile, 1);
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (HectoBandTable) table = NULL;
  g_autoptr (GPtrArray) rows = NULL;

  profile->n_censuses = 2;
  profile->times[1] = HECTO_SPARKLINE_LENGTH * HECTO_SECOND;
  profile->bytes[1][0] = 4800;
  trace = load (profile);
  table = hecto_band_table_new (trace, HECTO_RANGE_ALL, HECTO_GROUP_BY_BAND, NULL, NULL);
  rows = hecto_band_table_list (table, HECTO_BAND_ORDER_SIZE, FALSE, NULL);

  for (guint i = 0; i < HECTO_SPARKLINE_LENGTH; i++)
    g_assert_cmpfloat_with_epsilon (((const HectoBandRow *) rows->pdata[0])->sparkline[i],
                                    255.0 * (i + 1) / HECTO_SPARKLINE_LENGTH, 1.01);
}

static void
test_cancel (void)
{
  g_autofree Profile *profile = make_random_profile (5);
  g_autoptr (HectoTrace) trace = load (profile);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (
      hecto_band_table_new (trace, HECTO_RANGE_ALL, HECTO_GROUP_BY_BAND, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/bands/random/one-census", GUINT_TO_POINTER (1), test_random);
  g_test_add_data_func ("/bands/random/short", GUINT_TO_POINTER (6), test_random);
  g_test_add_data_func ("/bands/random/long", GUINT_TO_POINTER (MAX_CENSUSES), test_random);
  g_test_add_func ("/bands/history", test_history);
  g_test_add_func ("/bands/tree", test_tree);
  g_test_add_func ("/bands/leak-among-lookalikes", test_leak_among_lookalikes);
  g_test_add_func ("/bands/sparkline", test_sparkline);
  g_test_add_func ("/bands/cancel", test_cancel);
  return g_test_run ();
}
