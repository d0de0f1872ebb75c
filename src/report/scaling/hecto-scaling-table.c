/* Puts work, span and the predicted times into words and JSON. */

#include "config.h"

#include "report/scaling/hecto-scaling-table.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"
#include "report/threads/hecto-thread-names.h"
#include "report/threads/hecto-threads-table.h"

/* Words */

static gboolean
is_whole (const HectoTableResult *result, const HectoScaling *row)
{
  return (gconstpointer) row == result->measured->data;
}

char *
hecto_scaling_dup_name (const HectoTableResult *result, const HectoScaling *row)
{
  if (row->marker != NULL)
    return g_strdup (row->marker);
  if (!is_whole (result, row))
    return g_strdup (_ ("Before the first marker"));

  return g_strdup (hecto_range_equal (row->range, hecto_trace_get_event_span (result->query.trace))
                       ? _ ("Whole run")
                       : _ ("Whole range"));
}

char *
hecto_limit_describe (HectoLimit limit, HectoTrace *trace)
{
  g_autofree char *time = hecto_format_duration (limit.time);
  g_autofree char *name = hecto_dup_thread_name (trace, limit.thread);

  switch (limit.kind)
    {
    case HECTO_LIMIT_THREAD:
      return g_strdup_printf (_ ("%s of work by %s"), time, name);
    case HECTO_LIMIT_SPARK:
      return g_strdup_printf (_ ("%s in one spark"), time);
    case HECTO_LIMIT_WAIT:
      return g_strdup_printf (_ ("%s of sleep, I/O or other waiting"), time);
    case HECTO_LIMIT_GC:
      return g_strdup_printf (_ ("%s of GC pauses"), time);
    default:
      return NULL;
    }
}

char *
hecto_prediction_format (HectoPrediction prediction)
{
  g_autofree char *lower = hecto_format_duration (prediction.elapsed);
  g_autofree char *upper = hecto_format_duration (prediction.upper);

  return prediction.upper - prediction.elapsed > prediction.upper / 50
             ? g_strdup_printf (_ ("%s to %s"), lower, upper)
             : g_steal_pointer (&lower);
}

/* Columns */

static char *
format_name (const HectoTableResult *result, gconstpointer row)
{
  return hecto_scaling_dup_name (result, row);
}

static HectoTableValue
get_measured (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_number (hecto_range_length (((const HectoScaling *) row)->range));
}

#define DEFINE_PREDICTION(cores)                                                                   \
  static HectoTableValue get_on_##cores (const HectoTableResult *result, gconstpointer row)        \
  {                                                                                                \
    return hecto_table_number (hecto_scaling_get_prediction (row, cores).elapsed);                 \
  }

DEFINE_PREDICTION (2)
DEFINE_PREDICTION (8)

static HectoTableValue
get_limit (const HectoTableResult *result, gconstpointer row)
{
  static const char *const names[] = { NULL, "thread", "spark", "wait", "gc" };

  return hecto_table_text (names[((const HectoScaling *) row)->limit.kind]);
}

static char *
format_limit (const HectoTableResult *result, gconstpointer row)
{
  return hecto_limit_describe (((const HectoScaling *) row)->limit, result->query.trace);
}

static HectoTableValue
get_limit_thread (const HectoTableResult *result, gconstpointer row)
{
  HectoLimit limit = ((const HectoScaling *) row)->limit;

  return hecto_table_thread (limit.kind != HECTO_LIMIT_NONE ? limit.thread : HECTO_NO_THREAD);
}

static guint64
get_id (gconstpointer data)
{
  const HectoScaling *row = data;

  return row->range.from ^ row->range.to << 32;
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoScaling, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "marker", N_ ("Phase"), N_ ("From this marker to the next"), HECTO_COLUMN_WORDS, NULL,
    HECTO_COLUMN_SEARCHED, .field = FIELD (marker), .format = format_name, .width = 12, .stretch = 1 },
  { "from_ns", .field = FIELD (range.from) },
  { "measured_ns", N_ ("Measured"), NULL, HECTO_COLUMN_DURATION, "measured",
    .get = get_measured, .width = 7 },
  { "work_ns", N_ ("Work"), N_ ("The time running, on all capabilities"), HECTO_COLUMN_DURATION,
    "work", .field = FIELD (work), .width = 7, .drop_order = 2 },
  { "pause_ns", N_ ("GC"), N_ ("Pauses for collections, which keep their length"),
    HECTO_COLUMN_DURATION, "gc", .field = FIELD (pauses), .width = 7, .drop_order = 4 },
  { "unknown_ns", .field = FIELD (unknown) },
  { "on_2_ns", N_ ("2 Cores"), N_ ("At best"), HECTO_COLUMN_DURATION, .not_in = HECTO_OUTPUT_JSON,
    .get = get_on_2, .width = 7, .drop_order = 5 },
  { "on_8_ns", N_ ("8 Cores"), N_ ("At best"), HECTO_COLUMN_DURATION, .not_in = HECTO_OUTPUT_JSON,
    .get = get_on_8, .width = 7, .drop_order = 3 },
  { "span_ns", N_ ("Span"), N_ ("At best, with unlimited cores"), HECTO_COLUMN_DURATION, "span",
    .field = FIELD (span.elapsed), .width = 7 },
  { "upper_span_ns", .field = FIELD (span.upper) },
  { "limit", N_ ("Limit"), N_ ("The longest piece that more cores do not shorten. Click to go there."),
    HECTO_COLUMN_WORDS, NULL, HECTO_COLUMN_LINK,
    .get = get_limit, .format = format_limit, .width = 20, .stretch = 2, .drop_order = 1 },
  { "limit_ns", .field = FIELD (limit.time) },
  { "limit_from_ns", .field = FIELD (limit.range.from) },
  { "limit_to_ns", .field = FIELD (limit.range.to) },
  { "limit_thread", .get = get_limit_thread },
};
/* clang-format on */

static char *
explain (const HectoScaling *whole, HectoTrace *trace)
{
  GString *note = g_string_new (
      _ ("These are best cases: waits and GC pauses keep their length, and sharing out is free."));
  g_autofree char *unknown = hecto_format_duration (whole->unknown);
  gsize n_markers;

  if (whole->span.upper - whole->span.elapsed > whole->span.upper / 50)
    g_string_append_printf (
        note, " %s", _ ("The log hides how much work some sparks held, so it gives bounds."));
  if (whole->unknown > 0)
    g_string_append_printf (g_string_append_c (note, ' '),
                            _ ("The log lacks events in the last %s, which keep their length."),
                            unknown);

  hecto_trace_get_markers (trace, whole->range, &n_markers);
  if (n_markers > HECTO_MAX_PHASES)
    g_string_append_printf (note, " %s",
                            _ ("For phases, choose a range with at most 1,000 markers."));

  return g_string_free (note, FALSE);
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  HectoTrace *trace = result->query.trace;

  if (!hecto_thread_index_is_recorded (trace))
    return hecto_table_result_set_no_threads (result);
  if (hecto_range_length (
          hecto_range_intersect (result->query.range, hecto_trace_get_event_span (trace)))
      == 0)
    return TRUE;
  if (!hecto_table_result_take_rows (
          result, hecto_scaling_measure (trace, result->query.range, progress, cancellable, error)))
    return FALSE;

  result->note = explain ((gconstpointer) result->measured->data, trace);
  return TRUE;
}

/* Output */

static HectoTable *
tabulate_curve (const HectoScaling *whole, guint n_caps)
{
  HectoTable *table = hecto_table_new (NULL);

  hecto_table_add_heading (table, _ ("Cores"), _ ("At best"), _ ("Measured"), NULL);
  for (const HectoPrediction *at = whole->predictions;
       at < whole->predictions + whole->n_predictions; at++)
    {
      g_autofree char *cores = hecto_format_count (at->cores);

      hecto_table_add (table, cores, hecto_prediction_format (*at),
                       at->cores == n_caps
                           ? hecto_format_duration (hecto_range_length (whole->range))
                           : g_strdup (""),
                       NULL);
    }

  hecto_table_add (table, _ ("Unlimited"), hecto_prediction_format (whole->span), g_strdup (""),
                   NULL);
  return table;
}

static void
add_text (const HectoTableResult *result, guint max_rows, GPtrArray *tables)
{
  if (result->measured->len > 0)
    g_ptr_array_add (tables, tabulate_curve ((gconstpointer) result->measured->data,
                                             hecto_trace_get_n_caps (result->query.trace)));
  g_ptr_array_add (tables, hecto_table_result_to_table (result, max_rows));
}

static void
add_json_row (const HectoTableResult *result, const HectoScaling *row, HectoJsonWriter *json)
{
  hecto_table_result_add_json_cells (result, row, json);
  hecto_json_begin_array (json, "cores");
  for (guint i = 0; i < row->n_predictions; i++)
    {
      hecto_json_begin_object (json, NULL);
      hecto_json_add_number (json, "cores", row->predictions[i].cores);
      hecto_json_add_number (json, "elapsed_ns", row->predictions[i].elapsed);
      hecto_json_add_number (json, "upper_ns", row->predictions[i].upper);
      hecto_json_end_object (json);
    }
  hecto_json_end_array (json);
}

static void
add_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  if (result->measured->len == 0)
    return;

  add_json_row (result, (gconstpointer) result->measured->data, json);
  hecto_json_begin_array (json, "phases");
  for (guint i = 0; i < result->rows->len; i++)
    if (!is_whole (result, result->rows->pdata[i]))
      {
        hecto_json_begin_object (json, NULL);
        add_json_row (result, result->rows->pdata[i], json);
        hecto_json_end_object (json);
      }
  hecto_json_end_array (json);
}

const HectoTableType hecto_scaling_table = {
  .name = "scaling",
  .title = N_ ("Scaling"),
  .if_empty = N_ ("The log has no events in this range"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoScaling),
  .measure = measure,
  .search_hint = N_ ("Search markers"),
  .may_have_rows = hecto_thread_index_is_recorded,
  .summary = N_ ("Predict how long the run would take on more cores"),
  .text_limit = 30,
  .get_id = get_id,
  .add_text = add_text,
  .add_json = add_json,
};
