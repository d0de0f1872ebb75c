/* Sums up the critical path by thread and cause. The JSON also has every step. */

#include "config.h"

#include "report/path/hecto-path-table.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"
#include "report/threads/hecto-thread-names.h"
#include "report/threads/hecto-threads-table.h"

static HectoTableValue
get_thread (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_thread (((const HectoPathTotal *) row)->thread);
}

static HectoTableValue
get_label (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_text (
      hecto_trace_get_thread_label (result->query.trace, ((const HectoPathTotal *) row)->thread));
}

static HectoTableValue
get_cause (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_text (hecto_cause_get_name (((const HectoPathTotal *) row)->cause));
}

static char *
format_cause (const HectoTableResult *result, gconstpointer row)
{
  return g_strdup (hecto_cause_get_title (((const HectoPathTotal *) row)->cause));
}

static HectoTableValue
get_share (const HectoTableResult *result, gconstpointer row)
{
  const HectoPath *path = result->context;

  return hecto_table_real ((double) ((const HectoPathTotal *) row)->time
                           / (double) hecto_range_length (path->range));
}

static HectoTableValue
get_longest (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_number (hecto_range_length (((const HectoPathTotal *) row)->longest));
}

static guint64
get_id (gconstpointer data)
{
  const HectoPathTotal *row = data;

  return (guint64) row->thread * HECTO_N_CAUSES + row->cause;
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoPathTotal, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "thread", N_ ("Thread"), NULL, HECTO_COLUMN_ID, "thread", HECTO_COLUMN_SEARCHED,
    .get = get_thread, .width = 7 },
  { "label", N_ ("Label"), NULL, HECTO_COLUMN_WORDS, "label",
    HECTO_COLUMN_SEARCHED | HECTO_COLUMN_NULLABLE, .get = get_label, .width = 11, .stretch = 1 },
  { "cause", N_ ("Cause"), NULL, HECTO_COLUMN_WORDS, "cause", HECTO_COLUMN_SEARCHED,
    .get = get_cause, .format = format_cause, .width = 11 },
  { "total_ns", N_ ("Total"), NULL, HECTO_COLUMN_DURATION, "total",
    .field = FIELD (time), .width = 7 },
  { NULL, N_ ("Share"), N_ ("Its share of the path"), HECTO_COLUMN_PERCENT,
    .get = get_share, .width = 5, .drop_order = 1 },
  { NULL, N_ ("Spent"), NULL, HECTO_COLUMN_BAR, .width = 8, .stretch = 2, .drop_order = 4 },
  { "steps", N_ ("Steps"), NULL, HECTO_COLUMN_COUNT, "steps",
    .field = FIELD (n_steps), .width = 7, .drop_order = 3 },
  { "longest_ns", N_ ("Longest"), N_ ("Its longest step. Click one to go there."),
    HECTO_COLUMN_DURATION, "longest", HECTO_COLUMN_LINK,
    .get = get_longest, .width = 7, .drop_order = 2 },
};
/* clang-format on */

static const GOptionEntry option_entries[] = {
  { "thread", 0, 0, G_OPTION_ARG_STRING, HECTO_TABLE_OPTION (HectoPathOptions, thread),
    N_ ("End on this thread; by default on the last that ran"), "N" },
  G_OPTION_ENTRY_NULL,
};

static gboolean
read_thread (const HectoPathOptions *options, HectoThreadId *thread, GError **error)
{
  guint64 id = HECTO_NO_THREAD;

  if (options->thread != NULL && options->thread[0] != '\0'
      && !g_ascii_string_to_unsigned (options->thread, 10, 0, HECTO_NO_THREAD - 1, &id, NULL))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("--thread takes the number of a thread."));
      return FALSE;
    }

  *thread = (HectoThreadId) id;
  return TRUE;
}

static gboolean
check_options (gconstpointer options, GError **error)
{
  HectoThreadId thread;

  return read_thread (options, &thread, error);
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  HectoTrace *trace = result->query.trace;
  HectoThreadId thread;

  if (!hecto_thread_index_is_recorded (trace))
    return hecto_table_result_set_no_threads (result);

  const HectoThreadIndex *index = hecto_thread_index_get (trace, progress, cancellable, error);

  if (index == NULL || !read_thread (result->query.options, &thread, error))
    return FALSE;

  if (thread != HECTO_NO_THREAD && hecto_thread_index_find_family (index, thread) == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("This log has no thread %u."),
                   thread);
      return FALSE;
    }

  HectoPath *path =
      hecto_path_new (trace, result->query.range, thread, progress, cancellable, error);

  if (path == NULL)
    return FALSE;

  result->context = path;
  result->free_context = g_object_unref;
  if (path->steps.length > 0)
    {
      g_autofree char *length = hecto_format_duration (hecto_range_length (path->range));
      g_autofree char *name =
          hecto_dup_thread_name (trace, hecto_path_get_step (path, path->steps.length - 1)->thread);

      result->note =
          thread != HECTO_NO_THREAD
              ? g_strdup_printf (_ ("This is the path of the chosen thread, %s. It is %s long."),
                                 name, length)
              : g_strdup_printf (_ ("The path is %s long, and ends on %s."), length, name);
    }

  return hecto_table_result_take_rows (result, hecto_path_sum (path));
}

char *
hecto_path_describe_step (const HectoPath *path, gsize index)
{
  const HectoPathStep *step = hecto_path_get_step (path, index);
  g_autofree char *name = hecto_dup_thread_name (path->trace, step->thread);
  g_autofree char *length =
      hecto_format_duration (hecto_range_length (hecto_path_get_step_range (path, index)));

  /* Translators: a thread, what it did, and for how long */
  return g_strdup_printf (_ ("%s: %s, %s"), name, hecto_cause_get_title (step->cause), length);
}

static void
add_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  const HectoPath *path = result->context;

  if (path == NULL)
    return;

  hecto_json_add_number (json, "length_ns", hecto_range_length (path->range));
  hecto_table_result_add_json_rows (result, json);
  hecto_json_begin_array (json, "steps");
  for (gsize i = 0; i < path->steps.length && !hecto_json_writer_has_failed (json); i++)
    {
      const HectoPathStep *step = hecto_path_get_step (path, i);

      hecto_json_begin_object (json, NULL);
      if (step->thread != HECTO_NO_THREAD)
        hecto_json_add_number (json, "thread", step->thread);
      hecto_json_add_text (json, "cause", hecto_cause_get_name (step->cause));
      hecto_json_add_number (json, "from_ns", step->from);
      hecto_json_add_number (json, "to_ns", hecto_path_get_step_range (path, i).to);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
}

const HectoTableType hecto_path_table = {
  .name = "path",
  .title = N_ ("Critical Path"),
  .if_empty = N_ ("The thread did not live in this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoPathTotal),
  .measure = measure,
  .default_sort_key = "total",
  .tab_title = N_ ("Path"),
  .search_hint = N_ ("Search by label or id"),
  .may_have_rows = hecto_thread_index_is_recorded,
  .summary = N_ ("Print the chain of runs and waits that the end of the run waited for"),
  .json_key = "totals",
  .text_limit = 30,
  .options_size = sizeof (HectoPathOptions),
  .option_entries = option_entries,
  .check_options = check_options,
  .get_id = get_id,
  .add_json = add_json,
};
