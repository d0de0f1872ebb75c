/* The table of threads: how long each one ran, waited and was blocked. */

#include "config.h"

#include "report/threads/hecto-threads-table.h"

#include <glib/gi18n.h>

static HectoTableValue
get_label (const HectoTableResult *result, gconstpointer row)
{
  const HectoThreadFigures *figures = row;

  return hecto_table_text (hecto_trace_get_thread_label (result->query.trace, figures->thread));
}

static HectoTableValue
get_blocked (const HectoTableResult *result, gconstpointer row)
{
  const HectoThreadFigures *figures = row;

  return hecto_table_number (hecto_state_times_get_blocked (&figures->states));
}

static HectoTableValue
get_longest_wait (const HectoTableResult *result, gconstpointer row)
{
  const HectoThreadFigures *figures = row;

  return hecto_table_number (hecto_range_length (figures->longest_wait));
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoThreadFigures, member)

/* clang-format off */
#define STATE_COLUMN(state, key, title, tooltip, sort_key, order)                                  \
  { key, title, tooltip, HECTO_COLUMN_DURATION, sort_key, HECTO_COLUMN_HIDES_ZERO,                 \
    .field = FIELD (states.times[HECTO_THREAD_##state]), .width = 7, .drop_order = (order) }

static const HectoTableColumn columns[] = {
  { "id", N_ ("Thread"), NULL, HECTO_COLUMN_ID, "id", HECTO_COLUMN_SEARCHED,
    .field = FIELD (thread), .width = 7 },
  { "label", N_ ("Label"), NULL,
    HECTO_COLUMN_WORDS, "label", HECTO_COLUMN_SEARCHED | HECTO_COLUMN_NULLABLE,
    .get = get_label, .width = 11, .stretch = 2 },
  { NULL, N_ ("Spent"), N_ ("The share of each state in the thread’s time"),
    HECTO_COLUMN_BAR, .width = 8, .stretch = 1, .drop_order = 1 },
  STATE_COLUMN (RUNNING, "running_ns", N_ ("Running"), N_ ("Running Haskell code"), "running", 0),
  STATE_COLUMN (RUNNABLE, "runnable_ns", N_ ("Runnable"),
                N_ ("Ready, and waiting for a capability or the collector"), "runnable", 3),
  STATE_COLUMN (FOREIGN, "foreign_ns", N_ ("Foreign"),
                N_ ("In a safe call of foreign code"), "foreign", 6),
  { "blocked_ns", N_ ("Blocked"), N_ ("Blocked for any reason"),
    HECTO_COLUMN_DURATION, "blocked", HECTO_COLUMN_HIDES_ZERO,
    .get = get_blocked, .width = 7, .drop_order = 2 },
  STATE_COLUMN (BLOCKED_MVAR, "mvar_ns", N_ ("MVar"), N_ ("Blocked on an MVar"), "mvar", 7),
  STATE_COLUMN (BLOCKED_STM, "stm_ns", N_ ("STM"),
                N_ ("Blocked in an STM transaction that retried"), "stm", 7),
  STATE_COLUMN (BLOCKED_BLACK_HOLE, "black_hole_ns", N_ ("Black hole"),
                N_ ("Blocked on a value that another thread evaluates"), "black-hole", 7),
  STATE_COLUMN (BLOCKED_IO, "io_ns", N_ ("I/O"),
                N_ ("Blocked until input or output completed"), "io", 7),
  STATE_COLUMN (BLOCKED_DELAY, "delay_ns", N_ ("Delay"), N_ ("Asleep in threadDelay"), "delay", 7),
  STATE_COLUMN (BLOCKED_THROW_TO, "throw_to_ns", N_ ("throwTo"),
                N_ ("Blocked in throwTo until the exception was received"), "throw-to", 7),
  STATE_COLUMN (BLOCKED_OTHER, "other_ns", N_ ("Other wait"),
                N_ ("Blocked for another reason"), "other", 7),
  { "runs", N_ ("Runs"), N_ ("How often it began to run"),
    HECTO_COLUMN_COUNT, "runs", .field = FIELD (n_runs), .width = 7, .drop_order = 4 },
  { "migrations", N_ ("Migrations"), N_ ("How often it was moved to another capability"),
    HECTO_COLUMN_COUNT, "migrations", .field = FIELD (n_migrations), .width = 7, .drop_order = 5 },
  { "longest_wait_ns", N_ ("Longest Wait"),
    N_ ("Blocked or runnable without a break. Click one to go there."),
    HECTO_COLUMN_DURATION, "wait", HECTO_COLUMN_HIDES_ZERO | HECTO_COLUMN_LINK,
    .get = get_longest_wait, .width = 7 },
};

/* The time in each HectoThreadState is the column after the first two, at that state's index. */
#define FIRST_STATE_KEY 2
static const char *const csv_keys[] = {
  "id", "label", "running_ns", "runnable_ns", "foreign_ns", "mvar_ns", "stm_ns", "black_hole_ns",
  "io_ns", "delay_ns", "throw_to_ns", "other_ns", "blocked_ns", "runs", "migrations",
  "longest_wait_ns", NULL,
};
/* clang-format on */

gboolean
hecto_threads_table_has_state (const HectoTableResult *result, HectoThreadState state)
{
  return result->context != NULL && ((const gboolean *) result->context)[state];
}

/* It looks at the whole log, so that no column comes and goes with the range or the search. */
static void
hide_unused_states (HectoTableResult *result, const HectoThreadIndex *thread_index)
{
  gboolean *occurs = g_new0 (gboolean, HECTO_N_THREAD_STATES);

  for (HectoThreadState state = 0; state < HECTO_N_THREAD_STATES; state++)
    occurs[state] = hecto_thread_index_has_state (thread_index, state);
  occurs[HECTO_THREAD_RUNNABLE] |= hecto_thread_index_has_time_in_gc (thread_index);

  for (HectoThreadState state = HECTO_THREAD_FOREIGN; state < HECTO_N_THREAD_STATES; state++)
    if (!occurs[state])
      hecto_table_result_hide_column (result, csv_keys[FIRST_STATE_KEY + state]);

  result->context = occurs;
  result->free_context = g_free;
}

gboolean
hecto_table_result_set_no_threads (HectoTableResult *result)
{
  return hecto_table_result_set_absent (result, _ ("This log has no threads"),
                                        _ ("Run with +RTS -l or -ls to record threads."));
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  if (!hecto_thread_index_is_recorded (result->query.trace))
    return hecto_table_result_set_no_threads (result);

  const HectoThreadIndex *thread_index =
      hecto_thread_index_get (result->query.trace, progress, cancellable, error);

  if (thread_index == NULL)
    return FALSE;

  hide_unused_states (result, thread_index);
  return hecto_table_result_take_rows (
      result, hecto_thread_index_measure (thread_index, result->query.range, cancellable, error));
}

const HectoTableType hecto_threads_table = {
  .name = "threads",
  .title = N_ ("Threads"),
  .if_empty = N_ ("No thread lived in this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoThreadFigures),
  .measure = measure,
  .default_sort_key = "running",
  .tab_title = N_ ("Threads"),
  .search_hint = N_ ("Search by label or id"),
  .may_have_rows = hecto_thread_index_is_recorded,
  .summary = N_ ("Print how long each thread ran, waited and was blocked"),
  .json_key = "threads",
  .needs_no_lanes = TRUE,
  .csv_keys = csv_keys,
  .text_limit = 50,
};
