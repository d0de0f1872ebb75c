#include "base/containers/hecto-series.h"
#include "support/hecto-test-log.h"

#define N_HELD 3

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b)
         - (*(const guint64 *) a < *(const guint64 *) b);
}

static void
assert_holds (const HectoSeries *series, const GArray *expected)
{
  g_assert_cmpmem (series->data, series->length * sizeof (guint64), expected->data,
                   expected->len * sizeof (guint64));
}

/* Items come late, and readers let go of their snapshots at random. */
static void
test_snapshots_never_change (void)
{
  HectoSeries series = HECTO_SERIES_OF (guint64);
  g_autoptr (GArray) naive = g_array_new (FALSE, FALSE, sizeof (guint64));
  HectoSeries held[N_HELD] = { 0 };
  GArray *expected[N_HELD] = { 0 };

  for (guint64 now = 0; now < 1000; now++)
    {
      guint64 item = now + hecto_test_random (20);
      guint64 slot = hecto_test_random (N_HELD);

      hecto_series_append (&series, guint64, item);
      g_array_append_val (naive, item);
      hecto_series_sort (&series, NULL);
      g_array_sort (naive, compare_numbers);
      if (hecto_test_random (10) == 0)
        {
          g_array_set_size (naive, naive->len - (guint) hecto_test_random (MIN (naive->len, 5)));
          hecto_series_truncate (&series, naive->len);
        }
      assert_holds (&series, naive);

      if (expected[slot] != NULL)
        assert_holds (&held[slot], expected[slot]);
      hecto_series_clear (&held[slot]);
      g_clear_pointer (&expected[slot], g_array_unref);
      if (hecto_test_random (2) == 0)
        {
          held[slot] = hecto_series_snapshot (&series);
          expected[slot] = g_array_copy (naive);
        }
    }

  for (guint i = 0; i < N_HELD; i++)
    {
      hecto_series_clear (&held[i]);
      g_clear_pointer (&expected[i], g_array_unref);
    }
  hecto_series_clear (&series);
}

/* Two passes may both go on from one result, and neither may see the items of the other. */
static void
test_continuing_twice (void)
{
  HectoSeries finished = HECTO_SERIES_OF (guint64);

  hecto_series_append (&finished, guint64, 1);

  HectoSeries first = hecto_series_continue (&finished);
  HectoSeries second = hecto_series_continue (&finished);

  hecto_series_append (&first, guint64, 2);
  hecto_series_append (&second, guint64, 3);
  g_assert_true (first.data == finished.data);
  g_assert_cmpuint (hecto_series_index (&first, guint64, 1), ==, 2);
  g_assert_cmpuint (hecto_series_index (&second, guint64, 0), ==, 1);
  g_assert_cmpuint (hecto_series_index (&second, guint64, 1), ==, 3);
  hecto_series_clear (&finished);
  hecto_series_clear (&first);
  hecto_series_clear (&second);
}

/* Each item has its first place as its end. */
static void
check_sort (guint64 length, guint shift)
{
  HectoSeries series = HECTO_SERIES_OF (HectoRange);
  g_autoptr (GArray) naive = g_array_new (FALSE, FALSE, sizeof (HectoRange));

  for (guint64 i = 0; i < length; i++)
    hecto_series_append (&series, HectoRange,
                         (HectoRange){ (i / 100 + hecto_test_random (500)) << shift, i });
  g_array_append_vals (naive, series.data, (guint) series.length);

  hecto_series_sort (&series, NULL);
  g_array_sort (naive, compare_numbers);
  g_assert_cmpmem (series.data, series.length * sizeof (HectoRange), naive->data,
                   naive->len * sizeof (HectoRange));
  hecto_series_clear (&series);
}

/* The first series is long enough to be sorted in parts. The others have keys of every width. */
static void
test_long_sort_is_stable (void)
{
  check_sort (200000, 0);
  for (guint shift = 0; shift < 64; shift++)
    check_sort (400 + hecto_test_random (1000), shift);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/snapshots-never-change", test_snapshots_never_change);
  g_test_add_func ("/series/continuing-twice", test_continuing_twice);
  g_test_add_func ("/series/long-sort-is-stable", test_long_sort_is_stable);

  return g_test_run ();
}
