/* Lists the slowest instances. The text and the JSON also sum them up by cause, by nested label and
 * by waker. */

#include "config.h"

#include "report/slowest/hecto-slowest-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/durations/hecto-histogram.h"
#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"
#include "report/threads/hecto-thread-names.h"

#define MIN_OVERVIEW_ROWS 20
#define MAX_PARTS_IN_TEXT 10

/* Columns */

static const HectoInterval *
get_interval (gconstpointer row)
{
  return &((const HectoSlowInstance *) row)->interval;
}

static HectoTableValue
get_label (const HectoTableResult *result, gconstpointer row)
{
  const HectoTail *tail = result->context;

  return hecto_table_text (hecto_intervals_get_label (tail->intervals, get_interval (row)->label));
}

static HectoTableValue
get_thread (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_thread (get_interval (row)->thread);
}

static HectoTableValue
get_length (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_number (hecto_range_length (get_interval (row)->range));
}

static HectoTableValue
get_cause (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_text (hecto_cause_get_name (((const HectoSlowInstance *) row)->largest));
}

static char *
format_cause (const HectoTableResult *result, gconstpointer row)
{
  return g_strdup (hecto_cause_get_title (((const HectoSlowInstance *) row)->largest));
}

static HectoTableValue
get_waker (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_thread (((const HectoSlowInstance *) row)->longest_wait.waker);
}

static char *
format_waker (const HectoTableResult *result, gconstpointer row)
{
  HectoThreadId waker = ((const HectoSlowInstance *) row)->longest_wait.waker;

  return waker != HECTO_NO_THREAD ? hecto_dup_thread_name (result->query.trace, waker) : NULL;
}

static guint64
get_id (gconstpointer row)
{
  return get_interval (row)->range.from ^ get_interval (row)->range.to << 32;
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoSlowInstance, member)

/* clang-format off */
#define CAUSE_COLUMN(key, cause) { key, .field = FIELD (causes.times[HECTO_CAUSE_##cause]) }

static const HectoTableColumn columns[] = {
  { "label", N_ ("Label"), NULL, HECTO_COLUMN_WORDS, NULL, HECTO_COLUMN_SEARCHED,
    .get = get_label, .width = 8, .stretch = 1, .drop_order = 2 },
  { "number", N_ ("Number"), N_ ("The number in its START message, or else its place among the instances of its label"), HECTO_COLUMN_ID, "number",
    HECTO_COLUMN_SEARCHED, .field = FIELD (number), .width = 6, .drop_order = 3 },
  { "from_ns", N_ ("Start"), NULL, HECTO_COLUMN_INSTANT, "start",
    .field = FIELD (interval.range.from), .width = 11, .drop_order = 5 },
  { "thread", N_ ("Thread"), N_ ("The thread that started it"), HECTO_COLUMN_ID, "thread",
    HECTO_COLUMN_SEARCHED, .get = get_thread, .width = 6, .drop_order = 6 },
  { "length_ns", N_ ("Length"), NULL, HECTO_COLUMN_DURATION, "length",
    .get = get_length, .width = 7 },
  { NULL, N_ ("Spent"), N_ ("What its thread did meanwhile"), HECTO_COLUMN_BAR,
    .width = 8, .stretch = 3 },
  { "cause", N_ ("Mostly"), N_ ("The cause of its largest part"), HECTO_COLUMN_WORDS, "cause",
    HECTO_COLUMN_SEARCHED, .get = get_cause, .format = format_cause, .width = 10, .drop_order = 4 },
  { "waker", N_ ("Waited For"), N_ ("The thread that ended its longest wait"), HECTO_COLUMN_WORDS,
    .get = get_waker, .format = format_waker, .width = 14, .stretch = 2, .drop_order = 1 },
  CAUSE_COLUMN ("running_ns", RUNNING),
  CAUSE_COLUMN ("gc_ns", GC),
  CAUSE_COLUMN ("runnable_ns", RUNNABLE),
  CAUSE_COLUMN ("mvar_ns", MVAR),
  CAUSE_COLUMN ("stm_ns", STM),
  CAUSE_COLUMN ("black_hole_ns", BLACK_HOLE),
  CAUSE_COLUMN ("foreign_ns", FOREIGN),
  CAUSE_COLUMN ("sleep_ns", SLEEP),
  CAUSE_COLUMN ("io_ns", IO),
  CAUSE_COLUMN ("other_ns", OTHER),
  CAUSE_COLUMN ("unknown_ns", UNKNOWN),
};
/* clang-format on */

/* Options */

static const GOptionEntry option_entries[] = {
  { "label", 0, 0, G_OPTION_ARG_FILENAME, HECTO_TABLE_OPTION (HectoSlowestOptions, label),
    N_ ("The label; by default the one with the most time"), N_ ("LABEL") },
  { "share", 0, 0, G_OPTION_ARG_STRING, HECTO_TABLE_OPTION (HectoSlowestOptions, share),
    /* xgettext:no-c-format */
    N_ ("How many of its instances to take; 1% by default"), N_ ("PERCENT") },
  { "bar", 0, 0, G_OPTION_ARG_STRING, HECTO_TABLE_OPTION (HectoSlowestOptions, bar),
    N_ ("Take instead the bar of the histogram that holds this length, such as 40ms"),
    N_ ("TIME") },
  HECTO_PREFIX_OPTION_ENTRIES,
  G_OPTION_ENTRY_NULL,
};

gboolean
hecto_parse_share (const char *text, guint32 *share)
{
  char *end;
  double millionths = round (g_ascii_strtod (text, &end) * HECTO_WHOLE_SHARE / 100);

  if (!g_str_equal (end, "%") || !(millionths >= 1 && millionths <= HECTO_WHOLE_SHARE))
    return FALSE;

  *share = (guint32) millionths;
  return TRUE;
}

static gboolean
read_options (const HectoSlowestOptions *options, HectoTailQuery *query, GError **error)
{
  const char *fault = NULL;
  HectoTime length = 0;

  *query = (HectoTailQuery){ hecto_interval_options_get_prefixes (&options->intervals),
                             HECTO_NO_LABEL, .share = HECTO_DEFAULT_SHARE,
                             .min_count = options->is_overview ? MIN_OVERVIEW_ROWS : 0 };
  if (options->share != NULL && options->bar != NULL)
    fault = _ ("Give --share or --bar, but not both.");
  else if (options->share != NULL && !hecto_parse_share (options->share, &query->share))
    /* xgettext:no-c-format */
    fault = _ ("--share takes a percentage from 0.0001% to 100%.");
  else if (options->bar != NULL && !hecto_parse_time (options->bar, &length))
    fault = _ ("--bar takes a length of time, such as 40ms.");
  else if (options->bar != NULL)
    query->lengths = (HectoRange){ ((HectoTime) 1 << hecto_find_bucket (length)) / 2,
                                   (HectoTime) 1 << hecto_find_bucket (length) };

  if (fault != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, fault);
  return fault == NULL;
}

static gboolean
check_options (gconstpointer options, GError **error)
{
  HectoTailQuery query;

  return hecto_interval_options_check (options, error) && read_options (options, &query, error);
}

/* Measuring */

static gboolean
choose_label (const HectoIntervals *intervals, const HectoSlowestOptions *options,
              HectoTailQuery *query, GError **error)
{
  if (options->label != NULL && options->label[0] != '\0')
    {
      query->label = hecto_intervals_find_label (intervals, options->label);
      if (query->label == HECTO_NO_LABEL && !options->ignores_unknown_label)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("This log has no interval with the label “%s”."), options->label);
          return FALSE;
        }
    }

  if (query->label != HECTO_NO_LABEL || options->defaults_to_all)
    return TRUE;

  double most = 0;

  for (HectoLabelId label = 0; label < hecto_intervals_get_n_labels (intervals); label++)
    {
      double total;

      hecto_intervals_summarize (intervals, label, (HectoTime[]){ 0, HECTO_TIME_MAX }, 1, &total);
      if (total > most)
        {
          most = total;
          query->label = label;
        }
    }

  return TRUE;
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  const HectoSlowestOptions *options = result->query.options;
  HectoTrace *trace = result->query.trace;
  HectoTailQuery query;

  if (!read_options (options, &query, error))
    return FALSE;

  HectoDerivedRequest requests[] = { hecto_intervals_request (trace, query.prefixes), { 0 } };

  if (hecto_intervals_may_be_recorded (trace))
    requests[1] = hecto_thread_index_request (trace);
  if (!hecto_derived_share_scan (requests, G_N_ELEMENTS (requests), trace, progress, cancellable,
                                 error))
    return FALSE;

  const HectoIntervals *intervals =
      hecto_intervals_get (trace, query.prefixes, progress, cancellable, error);
  g_autofree char *advice = hecto_intervals_dup_advice (query.prefixes);

  if (intervals != NULL && hecto_intervals_get_n_labels (intervals) == 0)
    return hecto_table_result_set_absent (result, _ ("This log has no intervals"), advice);
  if (intervals == NULL || !choose_label (intervals, options, &query, error))
    return FALSE;

  query.range = result->query.range;

  HectoTail *tail = hecto_tail_new (trace, &query, progress, cancellable, error);

  if (tail == NULL)
    return FALSE;

  result->context = tail;
  result->free_context = hecto_tail_unref;
  if (query.label != HECTO_NO_LABEL && !options->is_overview)
    hecto_table_result_hide_column (result, "label");
  if (tail->wakers->len == 0)
    hecto_table_result_hide_column (result, "waker");

  return hecto_table_result_take_rows (result, g_array_ref (tail->instances));
}

/* Output */

char *
hecto_tail_dup_title (const HectoTail *tail)
{
  g_autofree char *count = hecto_format_count (tail->instances->len);
  g_autofree char *n_all = hecto_format_count (tail->n_all);

  if (tail->label == HECTO_NO_LABEL)
    return g_strdup_printf (_ ("%s of %s instances"), count, n_all);

  return g_strdup_printf (_ ("%s of %s instances of “%s”"), count, n_all,
                          hecto_intervals_get_label (tail->intervals, tail->label));
}

const char *
hecto_tail_get_part_name (const HectoTail *tail, const HectoTailPart *part)
{
  if (part->family != NULL)
    return hecto_family_get_title (part->family);

  return part->label != HECTO_NO_LABEL ? hecto_intervals_get_label (tail->intervals, part->label)
                                       : _ ("No nested interval");
}

static char *
format_share (const HectoTail *tail, HectoTime time)
{
  return hecto_format_percent ((double) time / (double) MAX (tail->total, 1));
}

static HectoTable *
tabulate_causes (const HectoTail *tail)
{
  g_autofree char *title = hecto_tail_dup_title (tail);
  HectoTable *table = hecto_table_new (title);

  hecto_table_add_heading (table, _ ("Cause"), _ ("Total"), _ ("Share"), _ ("Mean"), _ ("Typical"),
                           _ ("Largest part of"), NULL);
  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    {
      HectoTime time = tail->causes.times[cause];

      if (time > 0 || tail->typical.times[cause] > 0)
        hecto_table_add (table, hecto_cause_get_title (cause), hecto_format_duration (time),
                         format_share (tail, time),
                         hecto_format_duration (time / tail->instances->len),
                         hecto_format_duration (tail->typical.times[cause] / tail->n_typical),
                         hecto_format_count (tail->n_largest[cause]), NULL);
    }

  table->note = g_strjoin (
      "\n", _ ("The typical instance is the mean of the tenth around the median."),
      tail->n_ended_elsewhere > 0
          ? _ ("The cause is unknown where one thread starts an instance and another ends it.")
          : NULL,
      NULL);
  return table;
}

static HectoTable *
tabulate_parts (const HectoTail *tail, const GArray *parts, const char *heading)
{
  HectoTable *table = hecto_table_new (NULL);

  hecto_table_add_heading (table, heading, _ ("Total"), _ ("Share"), NULL);
  for (guint i = 0; i < MIN (parts->len, MAX_PARTS_IN_TEXT); i++)
    {
      const HectoTailPart *part = &g_array_index (parts, HectoTailPart, i);

      hecto_table_add (table, hecto_tail_get_part_name (tail, part),
                       hecto_format_duration (part->time), format_share (tail, part->time), NULL);
    }

  return table;
}

static void
add_text (const HectoTableResult *result, guint max_rows, GPtrArray *tables)
{
  const HectoTail *tail = result->context;

  if (result->measured->len > 0
      && !((const HectoSlowestOptions *) result->query.options)->is_overview)
    {
      g_ptr_array_add (tables, tabulate_causes (tail));
      if (tail->nested->len > 1)
        g_ptr_array_add (tables, tabulate_parts (tail, tail->nested, _ ("Spent In")));
      if (tail->wakers->len > 0)
        g_ptr_array_add (tables, tabulate_parts (tail, tail->wakers, _ ("Waited For")));
    }

  g_ptr_array_add (tables, hecto_table_result_to_table (result, max_rows));
}

/* The rest of the nested labels, and unlabelled threads, have null for a label. */
static void
add_json_parts (const HectoTail *tail, const char *key, const GArray *parts, HectoJsonWriter *json)
{
  hecto_json_begin_array (json, key);
  for (guint i = 0; i < parts->len; i++)
    {
      const HectoTailPart *part = &g_array_index (parts, HectoTailPart, i);

      hecto_json_begin_object (json, NULL);
      hecto_json_add_text (json, "label",
                           part->family != NULL            ? part->family->name
                           : part->label != HECTO_NO_LABEL ? hecto_tail_get_part_name (tail, part)
                                                           : NULL);
      hecto_json_add_number (json, "total_ns", part->time);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
}

static void
add_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  const HectoTail *tail = result->context;

  if (tail == NULL)
    return;

  hecto_json_add_text (json, "label", hecto_intervals_get_label (tail->intervals, tail->label));
  hecto_json_add_number (json, "count", tail->instances->len);
  hecto_json_add_number (json, "of", tail->n_all);
  hecto_json_add_number (json, "total_ns", tail->total);
  hecto_json_add_number (json, "median_ns", tail->median);

  hecto_json_begin_array (json, "causes");
  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    if (tail->causes.times[cause] > 0 || tail->typical.times[cause] > 0)
      {
        hecto_json_begin_object (json, NULL);
        hecto_json_add_text (json, "cause", hecto_cause_get_name (cause));
        hecto_json_add_number (json, "total_ns", tail->causes.times[cause]);
        hecto_json_add_number (json, "instances", tail->n_largest[cause]);
        hecto_json_add_number (json, "typical_ns", tail->typical.times[cause] / tail->n_typical);
        hecto_json_end_object (json);
      }
  hecto_json_end_array (json);

  add_json_parts (tail, "nested", tail->nested, json);
  add_json_parts (tail, "wakers", tail->wakers, json);
  hecto_table_result_add_json_rows (result, json);
}

const HectoTableType hecto_slowest_table = {
  .name = "slowest",
  .title = N_ ("Slowest"),
  .if_empty = N_ ("No such interval overlaps this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoSlowInstance),
  .measure = measure,
  .default_sort_key = "length",
  .search_hint = N_ ("Search"),
  .may_have_rows = hecto_intervals_may_be_recorded,
  .summary = N_ ("Print where the slowest instances of an interval spent their time"),
  .json_key = "instances",
  .needs_no_lanes = TRUE,
  .text_limit = 100,
  .options_size = sizeof (HectoSlowestOptions),
  .option_entries = option_entries,
  .check_options = check_options,
  .get_id = get_id,
  .add_text = add_text,
  .add_json = add_json,
};
