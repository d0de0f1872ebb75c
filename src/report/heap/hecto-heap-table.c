/* The table of the heap profile: the size and growth of each band, or of each group of bands. */

#include "config.h"

#include "report/heap/hecto-heap-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/heap/hecto-band-history.h"
#include "report/heap/hecto-no-census.h"
#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"

/* Cells */

static char *
format_size (double bytes)
{
  return hecto_format_bytes ((guint64) MIN (round (bytes), 0x1p63));
}

static char *
format_name (const HectoTableResult *result, gconstpointer row)
{
  return g_strdup (hecto_band_shorten_label (((const HectoBandRow *) row)->about.label));
}

static char *
format_byte_seconds (const HectoTableResult *result, gconstpointer row)
{
  g_autofree char *size = format_size (((const HectoBandRow *) row)->byte_seconds);

  /* Translators: a size multiplied by seconds, such as "1.20 MiB·s" */
  return g_strdup_printf (_ ("%s·s"), size);
}

static char *
format_stddev (const HectoTableResult *result, gconstpointer row)
{
  return format_size (((const HectoBandRow *) row)->stddev_bytes);
}

static char *
format_growth (const HectoTableResult *result, gconstpointer row)
{
  double growth = ((const HectoBandRow *) row)->bytes_per_second;
  g_autofree char *size = format_size (fabs (growth));

  if (round (growth) == 0)
    return hecto_format_count (0);

  /* Translators: a sign and a size per second, such as "+184 KiB/s" */
  return g_strdup_printf (_ ("%s%s/s"), growth > 0 ? "+" : "−", size);
}

static char *
format_leak (const HectoTableResult *result, gconstpointer row)
{
  /* Translators: under the heading "Leak"; at most six letters */
  return ((const HectoBandRow *) row)->is_likely_leak ? g_strdup (_ ("likely")) : NULL;
}

/* Gives the label with the location and the type, unless it has them already, as with -hi. */
static char *
format_description (const HectoTableResult *result, gconstpointer data)
{
  const HectoBandRow *row = data;
  const HectoBand *about = &row->about;
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%*s%s", (int) row->depth * 2, "", about->label);
  if (about->location != NULL && strstr (about->label, about->location) == NULL)
    g_string_append_printf (text, " (%s)", about->location);
  if (about->type != NULL && !g_str_equal (about->type, about->label))
    g_string_append_printf (text, " :: %s", about->type);

  return g_string_free (text, FALSE);
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoBandRow, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  /* Translators: one layer of a heap profile's chart */
  { "label", N_ ("Band"),
    N_ ("What the runtime counted; Enter or a double click shows it alone in the chart"),
    HECTO_COLUMN_WORDS, "name", .not_in = HECTO_OUTPUT_TEXT,
    .field = FIELD (about.label), .format = format_name, .width = 28, .stretch = 8 },
  /* Translators: a column of small charts of size over time */
  { NULL, N_ ("History"),
    N_ ("The size over time, up to the band’s own peak; sorts by how much it varies"),
    HECTO_COLUMN_SPARKLINE, "stddev", .width = 9, .stretch = 1, .drop_order = 1 },
  /* Translators: the largest size; keep it short */
  { "peak_bytes", N_ ("Peak"), N_ ("The largest size"),
    HECTO_COLUMN_BYTES, "peak", .field = FIELD (peak_bytes), .width = 9, .drop_order = 3 },
  { "byte_seconds", N_ ("Size × Time"),
    N_ ("The size integrated over time, by which the chart ranks its bands"),
    HECTO_COLUMN_BYTES, "size",
    .field = FIELD (byte_seconds), .format = format_byte_seconds, .width = 10, .drop_order = 4 },
  { "stddev_bytes", N_ ("Std. dev."), NULL, HECTO_COLUMN_BYTES, .not_in = HECTO_OUTPUT_TAB,
    .field = FIELD (stddev_bytes), .format = format_stddev },
  { "bytes_per_second", N_ ("Growth"),
    N_ ("The slope of the straight line that fits the censuses best"),
    HECTO_COLUMN_BYTES, "growth",
    .field = FIELD (bytes_per_second), .format = format_growth, .width = 11, .drop_order = 2 },
  { "steadiness", N_ ("Steadiness"),
    /* xgettext:no-c-format */
    N_ ("100% for an even rise; little for one jump, or for what comes and goes"),
    HECTO_COLUMN_PERCENT, "steadiness", .field = FIELD (steadiness), .width = 5, .drop_order = 5 },
  /* Translators: a memory leak; keep it short */
  { "likely_leak", N_ ("Leak"), N_ ("Marks what grows steadily, however small it is"),
    HECTO_COLUMN_BADGE, "leak", .field = FIELD (is_likely_leak), .format = format_leak, .width = 6 },
  { "type", N_ ("Type"), N_ ("The Haskell type"),
    HECTO_COLUMN_WORDS, "type", .not_in = HECTO_OUTPUT_TEXT,
    .field = FIELD (about.type), .width = 10, .stretch = 1, .drop_order = 7 },
  { "module", N_ ("Module"), N_ ("The module that defines it"),
    HECTO_COLUMN_WORDS, "module", .not_in = HECTO_OUTPUT_TEXT,
    .field = FIELD (about.module), .width = 10, .stretch = 1, .drop_order = 8 },
  { "location", N_ ("Location"), N_ ("The place in the source; Ctrl+C copies it"),
    HECTO_COLUMN_WORDS, "location", .not_in = HECTO_OUTPUT_TEXT,
    .field = FIELD (about.location), .width = 16, .stretch = 2, .drop_order = 6 },
  { "closure_type", .field = FIELD (about.closure_type) },
  { "symbol", .field = FIELD (about.symbol) },
  { "depth", .field = FIELD (depth) },

  /* In text the band comes last, so that one long stack does not push the figures out of sight. */
  { NULL, N_ ("Band"), .not_in = HECTO_OUTPUT_TAB, .format = format_description },
};

static const char *const csv_keys[] = {
  "label", "module", "type", "location", "closure_type", "depth", "peak_bytes", "byte_seconds",
  "stddev_bytes", "bytes_per_second", "steadiness", "likely_leak", NULL,
};
/* clang-format on */

static guint
get_depth (gconstpointer row)
{
  return ((const HectoBandRow *) row)->depth;
}

/* No other row at the same depth has the same first member. */
static guint64
get_id (gconstpointer row)
{
  return (guint64) get_depth (row) << 32 | ((const HectoBandRow *) row)->members[0];
}

/* Measuring */

static void
free_context (gpointer context)
{
  g_clear_pointer (&((HectoBandContext *) context)->table, hecto_band_table_unref);
  g_free (context);
}

/* It looks at all bands, so that no column comes and goes with the range or the search. */
static void
hide_unused_columns (HectoTableResult *result, HectoBandContext *context)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (result->query.trace);
  gboolean has_modules = FALSE;
  gboolean has_types = FALSE;

  for (HectoBandId id = 0; id < hecto_heap_profile_get_n_bands (heap); id++)
    {
      const HectoBand *band = hecto_heap_profile_get_band (heap, id);

      has_modules |= band->module != NULL && !g_str_equal (band->module, band->label);
      has_types |= band->type != NULL && !g_str_equal (band->type, band->label);
      context->has_locations |= band->location != NULL;
    }

  if (!has_types || context->grouping == HECTO_GROUP_BY_TYPE)
    hecto_table_result_hide_column (result, "type");
  if (!has_modules || context->grouping == HECTO_GROUP_BY_MODULE)
    hecto_table_result_hide_column (result, "module");
  if (!context->has_locations)
    hecto_table_result_hide_column (result, "location");
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  const HectoBandOptions *options = result->query.options;
  HectoTrace *trace = result->query.trace;

  if (hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    return hecto_table_result_set_absent (result, hecto_heap_describe_absence (trace),
                                          hecto_heap_get_advice (trace));

  HectoBandContext *context = result->context = g_new0 (HectoBandContext, 1);

  result->free_context = free_context;
  for (HectoGrouping grouping = 0; grouping < HECTO_N_GROUPINGS; grouping++)
    context->is_possible[grouping] = hecto_grouping_is_possible (grouping, trace);
  context->grouping =
      context->is_possible[options->grouping] ? options->grouping : HECTO_GROUP_BY_BAND;

  hide_unused_columns (result, context);
  context->table =
      hecto_band_table_new (trace, result->query.range, context->grouping, cancellable, error);
  return context->table != NULL;
}

/* The analysis orders the bands itself, because they can form a tree, and because the findings use
 * the order of leaks too. */
static GPtrArray *
list (HectoTableResult *result)
{
  const HectoTableQuery *query = &result->query;
  const HectoBandContext *context = result->context;
  HectoBandOrder order = 0;

  while (!g_str_equal (query->sort_key, hecto_band_order_get_name (order)))
    order++;

  if (query->limit == 0)
    return hecto_band_table_list (context->table, order, query->reverse, query->search);

  GPtrArray *rows = hecto_band_table_list_top (context->table, order, query->reverse, query->limit);

  result->extra = hecto_band_table_new_rest (context->table, rows, NULL, NULL);
  result->free_extra = (GDestroyNotify) hecto_band_table_unref;
  g_ptr_array_extend_and_steal (rows, hecto_band_table_list (result->extra, order, FALSE, NULL));
  return rows;
}

static gboolean
comes_first (HectoTrace *trace)
{
  return !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace))
         && hecto_trace_count_events (trace, HECTO_EVENT_RUN_THREAD) == 0;
}

/* Output */

static char *
describe_breakdown (HectoBreakdown breakdown)
{
  const char *name = _ (hecto_breakdown_get_name (breakdown));
  const char *flag = hecto_breakdown_get_flag (breakdown);

  return flag != NULL ? g_strdup_printf ("%s (%s)", name, flag) : g_strdup (name);
}

/* The text begins with how the profile was taken. */
static void
add_text (const HectoTableResult *result, guint max_rows, GPtrArray *tables)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (result->query.trace);
  const HectoHeapSettings *settings = hecto_heap_profile_get_settings (heap);
  HectoTable *table = hecto_table_new (_ ("Heap Profile"));
  gsize n_censuses;

  g_ptr_array_add (tables, table);
  if (result->is_absent)
    {
      table->note = hecto_heap_dup_hint (result->query.trace);
      return;
    }

  table->text_columns = G_MAXUINT32;
  hecto_table_add (table, _ ("Breakdown"), describe_breakdown (settings->breakdown), NULL);
  if (settings->filters != NULL)
    hecto_table_add (table, _ ("Filters"), g_strdup (settings->filters), NULL);
  if (settings->period > 0)
    /* Translators: the time from one census to the next */
    hecto_table_add (table, _ ("Period"), hecto_format_duration (settings->period), NULL);

  hecto_heap_profile_get_censuses (heap, result->query.range, &n_censuses);
  hecto_table_add (table, _ ("Censuses"), hecto_format_count (n_censuses), NULL);
  table->note = g_strdup (hecto_trace_get_naming_note (result->query.trace));
  if (result->rows->len > 0)
    g_ptr_array_add (tables, hecto_table_result_to_table (result, max_rows));
}

static void
add_json_band (const HectoTableResult *result, const HectoBandRow *row, const guint64 *sizes,
               gsize n_censuses, HectoJsonWriter *json)
{
  hecto_json_begin_object (json, NULL);
  hecto_table_result_add_json_cells (result, row, json);
  if (row->about.stack != NULL)
    {
      hecto_json_begin_array (json, "stack");
      for (const char *const *name = row->about.stack; *name != NULL; name++)
        hecto_json_add_text (json, NULL, *name);
      hecto_json_end_array (json);
    }

  hecto_json_begin_array (json, "bytes");
  for (gsize i = 0; i < n_censuses; i++)
    hecto_json_add_number (json, NULL, sizes[i]);
  hecto_json_end_array (json);
  hecto_json_end_object (json);
}

/* JSON also has each band's size in each census. That can be gigabytes, so the sizes of only one
 * band are in memory at a time. */
static void
add_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (result->query.trace);
  const HectoHeapSettings *settings = hecto_heap_profile_get_settings (heap);
  gsize n_censuses;
  const HectoCensus *censuses =
      hecto_heap_profile_get_censuses (heap, result->query.range, &n_censuses);
  g_autoptr (HectoBandHistory) history = hecto_band_history_new (heap, censuses, n_censuses);
  g_autofree guint64 *sizes = g_new (guint64, n_censuses);

  hecto_json_add_text (json, "breakdown", hecto_breakdown_get_name (settings->breakdown));
  if (settings->filters != NULL)
    hecto_json_add_text (json, "filters", settings->filters);
  if (settings->period > 0)
    hecto_json_add_number (json, "period_ns", settings->period);

  hecto_json_begin_array (json, "times_ns");
  for (gsize i = 0; i < n_censuses; i++)
    hecto_json_add_number (json, NULL, censuses[i].time);
  hecto_json_end_array (json);

  hecto_json_begin_array (json, "bands");
  for (guint i = 0; i < result->rows->len && !hecto_json_writer_has_failed (json); i++)
    {
      const HectoBandRow *row = result->rows->pdata[i];

      hecto_band_history_sum (history, row->members, row->n_members, sizes);
      add_json_band (result, row, sizes, n_censuses, json);
    }
  hecto_json_end_array (json);
}

/* A group of bands has no single place. */
static HectoPlace
get_place (const HectoTableResult *result, gconstpointer data)
{
  const HectoBandRow *row = data;

  return row->n_members == 1 ? hecto_band_get_place (hecto_heap_profile_get_band (
             hecto_trace_get_heap (result->query.trace), row->members[0]))
                             : (HectoPlace){ NULL };
}

static gboolean
may_have_rows (HectoTrace *trace)
{
  return hecto_trace_declares_heap_profile (trace)
         || !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace));
}

const HectoTableType hecto_heap_table = {
  .name = "heap",
  .title = N_ ("Bands"),
  .if_empty = N_ ("The heap profile does not cover the selection"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoBandRow),
  .measure = measure,
  .default_sort_key = "size",
  .tab_title = N_ ("Heap"),
  .search_hint = N_ ("Search bands"),
  .comes_first = comes_first,
  .may_have_rows = may_have_rows,
  .summary = N_ ("Print the bands of a heap profile, and which of them grow"),
  .csv_keys = csv_keys,
  .needs_no_events = TRUE,
  .options_size = sizeof (HectoBandOptions),
  .get_id = get_id,
  .names_code = TRUE,
  .get_place = get_place,
  .get_depth = get_depth,
  .list = list,
  .add_text = add_text,
  .add_json = add_json,
};
