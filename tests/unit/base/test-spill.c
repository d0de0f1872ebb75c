/* Large series and copies keep their contents while they move to disk, and leave nothing there. */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/containers/hecto-pool.h"
#include "base/containers/hecto-series.h"
#include "base/containers/hecto-spill.h"
#include "support/hecto-test-log.h"

#define MEGABYTE ((gsize) 1 << 20)
#define ITEMS_PER_MEGABYTE (MEGABYTE / sizeof (guint64))

static void
fill (HectoSeries *series, gsize length, guint64 factor)
{
  for (gsize i = series->length; i < length; i++)
    hecto_series_append (series, guint64, i * factor);
}

static void
assert_multiples (const HectoSeries *series, gsize from, gsize to, guint64 factor)
{
  gsize n_wrong = 0;

  for (gsize i = from; i < to; i++)
    n_wrong += hecto_series_index (series, guint64, i) != i * factor;
  g_assert_cmpuint (n_wrong, ==, 0);
}

/* The series outgrows its first area, and is changed while a snapshot shares it. */
static void
test_series (void)
{
  const gsize length = 40 * ITEMS_PER_MEGABYTE;
  gsize kept = hecto_test_random (length);
  HectoSeries series = HECTO_LARGE_SERIES_OF (guint64);
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "hectograph", NULL);

  fill (&series, length, 3);
  g_assert_cmpuint (hecto_spill_get_disk_size (), >=, 36 * MEGABYTE);

  /* The file has no name, so not even a crash can leave it behind. */
  g_assert_cmpint (g_rmdir (folder), ==, 0);

  HectoSeries snapshot = hecto_series_snapshot (&series);

  hecto_series_truncate (&series, kept);
  fill (&series, length, 5);
  assert_multiples (&snapshot, 0, length, 3);
  hecto_series_clear (&snapshot);
  assert_multiples (&series, 0, kept, 3);
  assert_multiples (&series, kept, length, 5);

  hecto_series_clear (&series);
  g_assert_cmpuint (hecto_spill_get_disk_size (), ==, 0);
  g_assert_null (hecto_spill_take_failure ());
}

static void
test_copies (void)
{
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  HectoSeries series = HECTO_SERIES_OF (guint64);

  fill (&series, 3 * ITEMS_PER_MEGABYTE, 7);
  for (gsize i = 0; i < 50; i++)
    g_ptr_array_add (copies, hecto_spill_copy (&hecto_series_index (&series, guint64, i),
                                               MEGABYTE + hecto_test_random (MEGABYTE)));
  g_assert_cmpuint (hecto_spill_get_disk_size (), >=, 50 * MEGABYTE);

  for (guint i = 0; i < copies->len; i++)
    {
      gsize size;
      gconstpointer data = g_bytes_get_data (copies->pdata[i], &size);

      g_assert_cmpmem (data, size, &hecto_series_index (&series, guint64, i), size);
      g_clear_pointer (&copies->pdata[i], g_bytes_unref);
    }

  g_assert_cmpuint (hecto_spill_get_disk_size (), ==, 0);
  hecto_series_clear (&series);
}

/* The items fill several areas, and some are replaced after they have moved to disk. */
static void
test_pool (void)
{
  const guint count = 600000;
  g_autofree HectoRange **items = g_new (HectoRange *, count);
  HectoPool pool = HECTO_POOL_OF (HectoRange);
  guint n_wrong = 0;

  for (guint i = 0; i < count; i++)
    {
      guint replaced = (guint) hecto_test_random (i + 1);

      items[i] = hecto_pool_add (&pool, &(HectoRange){ i, count - i });
      hecto_pool_remove (&pool, items[replaced]);
      items[replaced] = hecto_pool_add (&pool, &(HectoRange){ replaced, count - replaced });
    }

  for (guint i = 0; i < count; i++)
    n_wrong += !hecto_range_equal (*items[i], (HectoRange){ i, count - i });
  g_assert_cmpuint (n_wrong, ==, 0);
  g_assert_cmpuint (hecto_spill_get_disk_size (), >=, 7 * MEGABYTE);
  g_assert_cmpuint (hecto_spill_get_disk_size (), <=, count * sizeof (HectoRange));

  hecto_pool_clear (&pool);
  g_assert_cmpuint (hecto_spill_get_disk_size (), ==, 0);
}

#ifdef __linux__

/* Returns the disk space of the files without a name that the process has open. */
static guint64
measure_nameless_files (void)
{
  guint64 size = 0;
  struct stat status;

  for (int fd = STDERR_FILENO + 1; fd < 64; fd++)
    if (fstat (fd, &status) == 0 && S_ISREG (status.st_mode) && status.st_nlink == 0)
      size += 512 * (guint64) status.st_blocks;

  return size;
}

static void
test_trimming (void)
{
  HectoSeries kept = HECTO_LARGE_SERIES_OF (guint64);
  HectoSeries freed = HECTO_LARGE_SERIES_OF (guint64);

  for (gsize length = 0; length <= 4 * ITEMS_PER_MEGABYTE; length += 1024)
    {
      fill (&kept, length, 3);
      fill (&freed, 5 * length, 5);
    }

  guint64 before = measure_nameless_files ();

  hecto_series_clear (&freed);
  hecto_spill_trim ();
  g_assert_cmpuint (measure_nameless_files () + 18 * MEGABYTE, <=, before);
  assert_multiples (&kept, 0, kept.length, 3);
  hecto_series_clear (&kept);
}

#endif

/* A limit on the size of files stands in for a full disk. */
static void
test_full_disk (void)
{
  HectoSeries series = HECTO_LARGE_SERIES_OF (guint64);
  struct rlimit limit;

  getrlimit (RLIMIT_FSIZE, &limit);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5 * MEGABYTE, limit.rlim_max });
  fill (&series, 12 * ITEMS_PER_MEGABYTE, 3);
  setrlimit (RLIMIT_FSIZE, &limit);

  g_autofree char *failure = hecto_spill_take_failure ();

  g_assert_true (g_pattern_match_simple ("*/hectograph: File too large*XDG_CACHE_HOME*", failure));
  g_assert_null (hecto_spill_take_failure ());
  g_assert_cmpuint (hecto_spill_get_disk_size (), ==, 5 * MEGABYTE);
  assert_multiples (&series, 0, series.length, 3);
  hecto_series_clear (&series);
}

int
main (int argc, char **argv)
{
  g_autofree char *cache = g_dir_make_tmp ("hectograph-XXXXXX", NULL);
  g_autofree char *folder = g_build_filename (cache, "hectograph", NULL);

  g_setenv ("XDG_CACHE_HOME", cache, TRUE);
  g_test_init (&argc, &argv, NULL);
  hecto_spill_set_budget (0);
  g_test_add_func ("/spill/series", test_series);
  g_test_add_func ("/spill/copies", test_copies);
  g_test_add_func ("/spill/pool", test_pool);
#ifdef __linux__
  g_test_add_func ("/spill/trimming", test_trimming);
#endif
  g_test_add_func ("/spill/full-disk", test_full_disk);

  int status = g_test_run ();

  g_rmdir (folder);
  g_rmdir (cache);
  return status;
}
