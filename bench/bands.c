/* Times the queries of a log's heap profile. It prints a line for each: its name and its
 * milliseconds. */

#include "analysis/heap/hecto-bands.h"
#include "load-argument.h"

#define N_FRAMES 100
#define N_BANDS 15

static void
report (const char *name, gint64 start, guint n_repeats)
{
  g_print ("%s %.3f\n", name, (double) (g_get_monotonic_time () - start) / 1000 / n_repeats);
}

/* The frames zoom in from the whole run, so both ends of the range keep moving. */
static void
time_ranking (HectoTrace *trace)
{
  HectoRange span = hecto_trace_get_span (trace);
  gint64 start = g_get_monotonic_time ();

  g_array_unref (hecto_bands_rank (trace, span, N_BANDS, NULL));
  report ("first-rank", start, 1);

  start = g_get_monotonic_time ();
  for (guint i = 0; i < N_FRAMES; i++)
    {
      HectoRange range = { hecto_range_column_edge (span, i, 2 * N_FRAMES),
                           hecto_range_column_edge (span, 2 * N_FRAMES - i, 2 * N_FRAMES) };

      g_array_unref (hecto_bands_rank (trace, range, N_BANDS, NULL));
    }
  report ("rank", start, N_FRAMES);
}

static void
time_table (HectoTrace *trace)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (HectoBandTable) table =
      hecto_band_table_new (trace, HECTO_RANGE_ALL, HECTO_GROUP_BY_BAND, NULL, NULL);

  report ("table", start, 1);

  for (HectoBandOrder order = 0; order < HECTO_N_BAND_ORDERS; order++)
    {
      g_autofree char *name = g_strconcat ("sort-", hecto_band_order_get_name (order), NULL);

      start = g_get_monotonic_time ();
      g_ptr_array_unref (hecto_band_table_list (table, order, FALSE, NULL));
      report (name, start, 1);
    }

  start = g_get_monotonic_time ();
  g_ptr_array_unref (hecto_band_table_list (table, HECTO_BAND_ORDER_SIZE, FALSE, "part7"));
  report ("search", start, 1);
}

int
main (int argc, char **argv)
{
  g_autoptr (HectoTrace) trace = load_argument (argc, argv);

  time_ranking (trace);
  time_table (trace);
  return 0;
}
