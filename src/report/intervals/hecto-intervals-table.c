/* The table of interval labels: how many instances each has, and how long they took. */

#include "config.h"

#include "report/intervals/hecto-intervals-table.h"

#include <glib/gi18n.h>

#include "analysis/intervals/hecto-span-details.h"
#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"

#define MAX_ENDS_IN_TEXT 20

static HectoTableValue
get_label (const HectoTableResult *result, gconstpointer row)
{
  const HectoLabelFigures *figures = row;

  return hecto_table_text (hecto_intervals_get_label (result->context, figures->label));
}

/* A label whose ends are all unmatched has no instance, and so none of these figures. */
#define DEFINE_GETTER(member)                                                                      \
  static HectoTableValue get_##member (const HectoTableResult *result, gconstpointer row)          \
  {                                                                                                \
    const HectoLabelFigures *figures = row;                                                        \
                                                                                                   \
    return figures->count > 0 ? hecto_table_number (figures->member) : HECTO_NO_TABLE_VALUE;       \
  }

DEFINE_GETTER (median)
DEFINE_GETTER (p99)
DEFINE_GETTER (max)
DEFINE_GETTER (first_start)

static char *
format_first_start (const HectoTableResult *result, gconstpointer row)
{
  const HectoLabelFigures *figures = row;

  return figures->count > 0 ? hecto_format_time (figures->first_start, HECTO_MILLISECOND) : NULL;
}

static HectoTableValue
get_unmatched (const HectoTableResult *result, gconstpointer row)
{
  const HectoLabelFigures *figures = row;

  return hecto_table_number (figures->n_unclosed + figures->n_unopened);
}

static guint64
get_id (gconstpointer row)
{
  return ((const HectoLabelFigures *) row)->label;
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoLabelFigures, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "label", N_ ("Label"), NULL,
    HECTO_COLUMN_WORDS, "name", HECTO_COLUMN_SEARCHED | HECTO_COLUMN_BREAKS_TIES,
    .get = get_label, .width = 9, .stretch = 1 },
  { "count", N_ ("Count"), N_ ("How many instances start in this range"),
    HECTO_COLUMN_COUNT, "count", .field = FIELD (count), .width = 8, .drop_order = 1 },
  { "total_ns", N_ ("Total"), N_ ("The sum of their lengths, in wall time"),
    HECTO_COLUMN_DURATION, "total", HECTO_COLUMN_HIDES_ZERO, .field = FIELD (total), .width = 7 },
  { "self_ns", N_ ("Self"), N_ ("The total, less the intervals inside them on the same thread"),
    HECTO_COLUMN_DURATION, "self", HECTO_COLUMN_HIDES_ZERO, .field = FIELD (self_time), .width = 7,
    .drop_order = 2 },
  { "median_ns", N_ ("Median"), NULL,
    HECTO_COLUMN_DURATION, "median", .get = get_median, .width = 7, .drop_order = 4 },
  /* Translators: short for "99th percentile" */
  { "p99_ns", N_ ("p99"), N_ ("99th percentile"),
    HECTO_COLUMN_DURATION, "p99", .get = get_p99, .width = 7, .drop_order = 3 },
  /* Translators: short for "Maximum" */
  { "max_ns", N_ ("Max"), N_ ("Maximum"),
    HECTO_COLUMN_DURATION, "max", .get = get_max, .width = 7, .drop_order = 2 },
  /* Translators: short for "When the first instance starts" */
  { "first_start_ns", N_ ("First"), N_ ("When the first instance starts"),
    HECTO_COLUMN_INSTANT, "start", .get = get_first_start, .format = format_first_start,
    .width = 7, .drop_order = 5 },
  { "unmatched", N_ ("Unmatched"), N_ ("Starts that never stop, and stops that never started"),
    HECTO_COLUMN_COUNT, "unmatched", HECTO_COLUMN_HIDES_ZERO,
    .not_in = HECTO_OUTPUT_CSV | HECTO_OUTPUT_JSON,
    .get = get_unmatched, .width = 6, .drop_order = 6 },
  { "unclosed", .field = FIELD (n_unclosed), .not_in = HECTO_OUTPUT_JSON },
  { "unopened", .field = FIELD (n_unopened), .not_in = HECTO_OUTPUT_JSON },
};

static const char *const csv_keys[] = {
  "label", "count", "total_ns", "median_ns", "p99_ns", "max_ns", "first_start_ns", "unclosed",
  "unopened", "self_ns", NULL,
};
/* clang-format on */

/* Options */

HectoPrefixes
hecto_interval_options_get_prefixes (const HectoIntervalOptions *options)
{
  HectoPrefixes given = options->prefixes;

  return (HectoPrefixes){ given.start != NULL ? given.start : HECTO_DEFAULT_PREFIXES.start,
                          given.stop != NULL ? given.stop : HECTO_DEFAULT_PREFIXES.stop };
}

static const GOptionEntry option_entries[] = {
  HECTO_PREFIX_OPTION_ENTRIES,
  G_OPTION_ENTRY_NULL,
};

gboolean
hecto_interval_options_check (gconstpointer options, GError **error)
{
  HectoPrefixes prefixes = hecto_interval_options_get_prefixes (options);

  if (!g_str_equal (prefixes.start, prefixes.stop))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--start and --stop must differ."));
  return FALSE;
}

/* Measuring */

char *
hecto_intervals_dup_advice (HectoPrefixes prefixes)
{
  /* Translators: each %s is a prefix, such as "START " */
  return g_strdup_printf (_ ("Call traceEventIO \"%sname\" and traceEventIO \"%sname\" around the "
                             "work, and run with +RTS -l."),
                          prefixes.start, prefixes.stop);
}

gboolean
hecto_intervals_table_load (HectoTableResult *result, HectoProgress *progress,
                            GCancellable *cancellable, GError **error)
{
  if (result->context == NULL)
    result->context = (gpointer) hecto_intervals_get (
        result->query.trace, hecto_interval_options_get_prefixes (result->query.options), progress,
        cancellable, error);
  return result->context != NULL;
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  HectoPrefixes prefixes = hecto_interval_options_get_prefixes (result->query.options);
  g_autofree char *advice = hecto_intervals_dup_advice (prefixes);
  gsize n_ends;

  if (!hecto_intervals_may_be_recorded (result->query.trace))
    return hecto_table_result_set_absent (result, _ ("This log has no intervals"), advice);
  if (!hecto_intervals_table_load (result, progress, cancellable, error))
    return FALSE;

  if (hecto_intervals_get_n_labels (result->context) == 0)
    {
      g_free (result->if_empty);
      /* Translators: each %s is a prefix, such as "START " */
      result->if_empty = g_strdup_printf (_ ("No message begins with “%s” or “%s”"), prefixes.start,
                                          prefixes.stop);
      result->note = g_steal_pointer (&advice);
    }

  hecto_intervals_get_loose_ends (result->context, HECTO_RANGE_ALL, &n_ends);
  if (n_ends == 0)
    hecto_table_result_hide_column (result, "unmatched");

  return hecto_table_result_take_rows (
      result, hecto_intervals_measure (result->context, result->query.range, cancellable, error));
}

/* Output */

typedef struct
{
  const char *name;
  gsize n_samples;
  gint64 last;
  gint64 max;
} CounterFigures;

/* Lists the metrics that have a value in the range. */
static GArray *
measure_counters (const HectoTableResult *result)
{
  const HectoSpanDetails *details =
      result->context != NULL ? hecto_intervals_get_details (result->context) : NULL;
  GArray *all = g_array_new (FALSE, FALSE, sizeof (CounterFigures));

  for (guint i = 0; i < hecto_span_details_get_n_counters (details); i++)
    {
      const HectoCounter *counter = hecto_span_details_get_counter (details, i);
      CounterFigures figures = { hecto_counter_get_name (counter), .max = G_MININT64 };
      const HectoCounterSample *samples =
          hecto_counter_get_samples (counter, result->query.range, &figures.n_samples);

      for (gsize j = 0; j < figures.n_samples; j++)
        {
          figures.last = samples[j].value;
          figures.max = MAX (figures.max, figures.last);
        }
      if (figures.n_samples > 0)
        g_array_append_val (all, figures);
    }

  return all;
}

static void
add_counters_text (const HectoTableResult *result, GPtrArray *tables)
{
  g_autoptr (GArray) counters = measure_counters (result);
  HectoTable *table;

  if (counters->len == 0)
    return;

  g_ptr_array_add (tables, table = hecto_table_new (_ ("Counters")));
  hecto_table_add_heading (table, _ ("Name"), _ ("Samples"), _ ("Last"), _ ("Max"), NULL);
  for (guint i = 0; i < counters->len; i++)
    {
      const CounterFigures *figures = &g_array_index (counters, CounterFigures, i);

      hecto_table_add (table, figures->name, hecto_format_count (figures->n_samples),
                       hecto_format_integer (figures->last), hecto_format_integer (figures->max),
                       NULL);
    }
}

static void
add_counters_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  g_autoptr (GArray) counters = measure_counters (result);

  hecto_json_begin_array (json, "counters");
  for (guint i = 0; i < counters->len; i++)
    {
      const CounterFigures *figures = &g_array_index (counters, CounterFigures, i);

      hecto_json_begin_object (json, NULL);
      hecto_json_add_text (json, "name", figures->name);
      hecto_json_add_number (json, "samples", figures->n_samples);
      hecto_json_add_signed (json, "last", figures->last);
      hecto_json_add_signed (json, "max", figures->max);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
}

/* The text also lists the first unmatched ends, and the counters. */
static void
add_text (const HectoTableResult *result, guint max_rows, GPtrArray *tables)
{
  g_autoptr (HectoTableResult) ends =
      hecto_table_result_new (&hecto_unmatched_ends_table, &result->query);

  ends->context = result->context;
  g_ptr_array_add (tables, hecto_table_result_to_table (result, max_rows));
  if (!result->is_absent && hecto_table_result_run (ends, NULL, NULL, NULL, NULL)
      && ends->rows->len > 0)
    hecto_table_result_add_text (ends, MAX_ENDS_IN_TEXT, tables);
  add_counters_text (result, tables);
}

/* JSON lists the labels with instances apart from the labels with unmatched ends. */
static void
add_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  guint64 n_unclosed = 0;
  guint64 n_unopened = 0;

  hecto_json_begin_array (json, "intervals");
  for (guint i = 0; i < result->rows->len; i++)
    {
      const HectoLabelFigures *figures = result->rows->pdata[i];

      if (figures->count == 0)
        continue;

      hecto_json_begin_object (json, NULL);
      hecto_table_result_add_json_cells (result, figures, json);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);

  hecto_json_begin_array (json, "unmatched");
  for (guint i = 0; i < result->rows->len; i++)
    {
      const HectoLabelFigures *figures = result->rows->pdata[i];

      if (figures->n_unclosed + figures->n_unopened == 0)
        continue;

      hecto_json_begin_object (json, NULL);
      hecto_json_add_text (json, "label", get_label (result, figures).text);
      hecto_json_add_number (json, "unclosed", figures->n_unclosed);
      hecto_json_add_number (json, "unopened", figures->n_unopened);
      hecto_json_end_object (json);
      n_unclosed += figures->n_unclosed;
      n_unopened += figures->n_unopened;
    }
  hecto_json_end_array (json);

  hecto_json_add_number (json, "unclosed", n_unclosed);
  hecto_json_add_number (json, "unopened", n_unopened);
  add_counters_json (result, json);
}

const HectoTableType hecto_intervals_table = {
  .name = "intervals",
  .title = N_ ("Intervals"),
  .if_empty = N_ ("No interval starts in this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoLabelFigures),
  .measure = measure,
  .default_sort_key = "total",
  .tab_title = N_ ("Intervals"),
  .search_hint = N_ ("Search labels"),
  .may_have_rows = hecto_intervals_may_be_recorded,
  .summary = N_ ("Print how long the stretches between START and STOP messages took"),
  .needs_no_lanes = TRUE,
  .csv_keys = csv_keys,
  .options_size = sizeof (HectoIntervalOptions),
  .option_entries = option_entries,
  .check_options = hecto_interval_options_check,
  .get_id = get_id,
  .add_text = add_text,
  .add_json = add_json,
};
