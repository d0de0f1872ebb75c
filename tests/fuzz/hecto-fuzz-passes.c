/* Thread lives, time profiles, comparisons and findings. */

#include "analysis/compare/hecto-comparison.h"
#include "analysis/path/hecto-path.h"
#include "analysis/scaling/hecto-scaling.h"
#include "analysis/threads/hecto-family-sums.h"
#include "hecto-fuzz.h"
#include "report/findings/hecto-findings.h"
#include "report/profile/hecto-profile-text.h"
#include "report/table/hecto-table-output.h"
#include "report/threads/hecto-threads-table.h"

#define N_COLUMNS 3
#define MAX_THREADS 16
#define MAX_TEXT_ROWS 100

/* The columns must add up to the sum, which takes another way. */
static void
check_thread (HectoTrace *trace, const HectoThreadIndex *thread_index, HectoThreadId thread,
              HectoRange range)
{
  HectoStateTimes sum = hecto_thread_index_sum (thread_index, thread, range);
  HectoStateTimes columns[N_COLUMNS];
  HectoTime edges[N_COLUMNS + 1];
  HectoStateSpan stretches[4];
  gsize n_stretches = hecto_thread_index_get_state_spans (thread_index, thread, range, stretches,
                                                          G_N_ELEMENTS (stretches));

  for (gsize i = 0; i <= N_COLUMNS; i++)
    edges[i] = hecto_range_column_edge (range, i, N_COLUMNS);

  hecto_thread_index_summarize (thread_index, thread, edges, N_COLUMNS, columns);
  for (guint state = 0; state < HECTO_N_THREAD_STATES; state++)
    {
      HectoTime total = 0;

      for (gsize i = 0; i < N_COLUMNS; i++)
        total += columns[i].times[state];
      g_assert_cmpuint (total, ==, sum.times[state]);
      g_assert_cmpuint (total, <=, hecto_range_length (range));
    }

  hecto_family_sums_summarize (hecto_family_sums_get (trace, NULL, NULL, NULL),
                               hecto_thread_index_find_family (thread_index, thread), edges,
                               N_COLUMNS, columns);
  if (n_stretches > 0)
    hecto_thread_index_find_owner (thread_index, thread, &stretches[n_stretches - 1]);

  g_autoptr (HectoPath) path = hecto_path_new (trace, range, thread, NULL, NULL, NULL);

  for (gsize i = 0; i < path->steps.length; i++)
    g_assert_cmpuint (hecto_range_length (hecto_path_get_step_range (path, i)), >, 0);
}

static void
check_thread_index (HectoTrace *trace, HectoRange range, GRand *rand)
{
  const HectoThreadIndex *thread_index = hecto_thread_index_get (trace, NULL, NULL, NULL);
  g_autoptr (GArray) all = hecto_thread_index_measure (thread_index, range, NULL, NULL);

  g_array_unref (hecto_scaling_measure (trace, range, NULL, NULL, NULL));
  for (guint i = 0; i < MIN (all->len, MAX_THREADS); i++)
    {
      guint row = (guint) hecto_fuzz_pick (rand, all->len);

      check_thread (trace, thread_index, g_array_index (all, HectoThreadFigures, row).thread,
                    range);
    }
}

static void
check_profile (HectoTrace *trace, HectoRange range, GRand *rand)
{
  HectoProfileFlags flags = (g_rand_boolean (rand) ? HECTO_PROFILE_HIDE_RUNTIME : 0)
                            | (g_rand_boolean (rand) ? HECTO_PROFILE_INVERT : 0);
  const HectoProfile *profile = hecto_profile_get (trace, NULL, NULL, NULL);
  guint64 n_samples;
  g_autoptr (GArray) figures =
      hecto_profile_measure (profile, (HectoProfileQuery){ range, flags }, &n_samples);
  g_autoptr (GArray) tree = hecto_profile_make_tree (profile, (HectoProfileQuery){ range, flags });

  g_assert_cmpuint (g_array_index (tree, HectoCallNode, 0).total_samples, ==, n_samples);
}

static void
check_comparison (HectoTrace *trace, HectoRange range, GRand *rand)
{
  HectoPair pair = { { trace, trace }, { HECTO_RANGE_ALL, range }, HECTO_DEFAULT_PREFIXES };
  g_autoptr (HectoChanges) changes =
      hecto_compare (&pair, (HectoTopic) hecto_fuzz_pick (rand, HECTO_N_TOPICS), NULL, NULL, NULL);

  g_assert_nonnull (changes);
}

static void
check_findings (HectoTrace *trace, HectoRange range)
{
  g_autoptr (HectoFindings) findings = hecto_findings_new (trace, range, NULL, NULL, NULL);

  g_assert_nonnull (findings);
  for (guint i = 0; i < findings->findings->len; i++)
    {
      const HectoFinding *finding = findings->findings->pdata[i];

      g_assert_true (finding->cost >= 0 && finding->cost <= 1);
      g_assert_true (g_utf8_validate (finding->text, -1, NULL));
      g_assert_null (strchr (finding->text, '\033'));
    }
}

static void
check_table (const HectoTableType *type, HectoTrace *trace, HectoRange range, GRand *rand)
{
  const HectoTableQuery query = {
    .trace = trace,
    .range = range,
    .sort_key = type->columns[hecto_fuzz_pick (rand, type->n_columns)].sort_key,
    .reverse = g_rand_boolean (rand),
    .search = g_rand_boolean (rand) ? "a" : NULL,
    .limit = g_rand_boolean (rand) ? 5 : 0,
  };
  g_autoptr (HectoTableResult) result = hecto_table_result_new (type, &query);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GPtrArray *tables = hecto_tables_new ();

  g_assert_true (hecto_table_result_run (result, NULL, NULL, NULL, NULL));
  g_assert_true (hecto_table_result_write_csv (stream, result, NULL, NULL, NULL));
  hecto_table_result_add_text (result, MAX_TEXT_ROWS, tables);
  hecto_fuzz_check_tables (tables);
}

void
hecto_fuzz_check_passes (HectoTrace *trace, HectoRange range, GRand *rand)
{
  for (const HectoTableType *const *type = hecto_table_types; *type != NULL; type++)
    check_table (*type, trace, range, rand);

  check_thread_index (trace, range, rand);
  check_profile (trace, range, rand);
  check_comparison (trace, range, rand);
  check_findings (trace, range);
}
