/* The table of source lines: what each cost, and its text. */

#include "config.h"

#include <glib/gi18n.h>

#include "report/source/hecto-source-text.h"
#include "report/table/hecto-table-registry.h"

typedef struct
{
  HectoLineCost cost; /* borrowed from the result's context, a HectoLineCosts */
  char *text;
  char *path;
  HectoSourceState state;
} Row;

/* Defines a cell that is empty if the log does not record its measure. */
#define DEFINE_GETTER(member)                                                                      \
  static HectoTableValue get_##member (const HectoTableResult *result, gconstpointer row)          \
  {                                                                                                \
    const HectoLineCosts *all = result->context;                                                   \
                                                                                                   \
    return all->totals.member > 0 ? hecto_table_number (((const Row *) row)->cost.costs.member)    \
                                  : HECTO_NO_TABLE_VALUE;                                          \
  }

DEFINE_GETTER (samples)
DEFINE_GETTER (alloc_bytes)
DEFINE_GETTER (peak_bytes)

static HectoTableValue
get_state (const HectoTableResult *result, gconstpointer row)
{
  static const char *const names[] = { "missing", "found", "changed", "ambiguous" };

  return hecto_table_text (names[((const Row *) row)->state]);
}

static char *
format_text (const HectoTableResult *result, gconstpointer data)
{
  const Row *row = data;
  const char *text = row->text != NULL ? row->text : "";

  if (row->state == HECTO_SOURCE_MISSING)
    return g_strdup (_ ("(file not found)"));

  return g_strdup_printf (row->state == HECTO_SOURCE_CHANGED     ? _ ("(changed?) %s")
                          : row->state == HECTO_SOURCE_AMBIGUOUS ? _ ("(one of several files) %s")
                                                                 : "%s",
                          text);
}

#define FIELD(member) HECTO_TABLE_FIELD (Row, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "file", N_ ("File"), NULL, HECTO_COLUMN_WORDS, "file", HECTO_COLUMN_SEARCHED,
    .field = FIELD (cost.file), .width = 10, .stretch = 1 },
  { "line", N_ ("Line"), NULL, HECTO_COLUMN_ID, .field = FIELD (cost.line), .width = 4 },
  { "share", N_ ("Share"), N_ ("Its largest share of the samples, the allocation or the heap"),
    HECTO_COLUMN_PERCENT, "share", .field = FIELD (cost.share), .width = 5, .drop_order = 2 },
  { "samples", N_ ("Samples"), N_ ("The samples in which its code was the innermost"),
    HECTO_COLUMN_COUNT, "samples", HECTO_COLUMN_HIDES_ZERO, .get = get_samples, .width = 7 },
  { "alloc_bytes", N_ ("Allocated"), NULL,
    HECTO_COLUMN_BYTES, "allocation", HECTO_COLUMN_HIDES_ZERO, .get = get_alloc_bytes, .width = 9 },
  { "peak_bytes", N_ ("Live"), N_ ("The most of its data that was live in one census"),
    HECTO_COLUMN_BYTES, "live", HECTO_COLUMN_HIDES_ZERO, .get = get_peak_bytes, .width = 9 },
  { "text", N_ ("Source"), NULL, HECTO_COLUMN_WORDS, NULL, HECTO_COLUMN_SEARCHED,
    .field = FIELD (text), .format = format_text, .width = 20, .stretch = 4, .drop_order = 1 },
  { "state", .get = get_state },
  { "path", .field = FIELD (path) },
};
/* clang-format on */

static const GOptionEntry option_entries[] = {
  { "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, HECTO_TABLE_OPTION (HectoSourceOptions, folders),
    N_ ("Look for source files under this folder too; may be repeated"), N_ ("FOLDER") },
  G_OPTION_ENTRY_NULL,
};

static void
clear_row (gpointer row)
{
  g_free (((Row *) row)->text);
  g_free (((Row *) row)->path);
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  const HectoSourceOptions *options = result->query.options;
  HectoTrace *trace = result->query.trace;

  if (!hecto_line_costs_may_be_recorded (trace))
    return hecto_table_result_set_absent (
        result, _ ("This log names no lines of source"),
        _ ("For memory, compile with -finfo-table-map and run with +RTS -l -hi. For time, compile "
           "with -prof -fprof-auto and run with +RTS -l -p."));

  g_autoptr (HectoSourceFinder) finder = hecto_source_finder_new (trace, options->folders);
  HectoLineCosts *all =
      hecto_line_costs_measure (trace, result->query.range, progress, cancellable, error);

  if (all == NULL)
    return FALSE;

  result->context = all;
  result->free_context = (GDestroyNotify) hecto_line_costs_free;
  g_array_set_clear_func (result->measured, clear_row);
  for (guint i = 0; i < all->lines->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const HectoLineCost *cost = &g_array_index (all->lines, HectoLineCost, i);
      HectoSourceMatch match =
          hecto_source_finder_find (finder, hecto_line_cost_get_place (cost), cancellable);
      Row row = { *cost, hecto_source_match_quote (&match),
                  match.file != NULL ? g_filename_display_name (match.file->path) : NULL,
                  match.state };

      g_array_append_val (result->measured, row);
    }

  if (all->totals.samples == 0)
    hecto_table_result_hide_column (result, "samples");
  if (all->totals.alloc_bytes == 0)
    hecto_table_result_hide_column (result, "alloc_bytes");
  if (all->totals.peak_bytes == 0)
    hecto_table_result_hide_column (result, "peak_bytes");
  return TRUE;
}

static guint64
get_id (gconstpointer data)
{
  const Row *row = data;

  return (guint64) g_str_hash (row->cost.file) << 32 | row->cost.line;
}

static HectoPlace
get_place (const HectoTableResult *result, gconstpointer row)
{
  return hecto_line_cost_get_place (&((const Row *) row)->cost);
}

const HectoTableType hecto_annotate_table = {
  .name = "annotate",
  .title = N_ ("Lines of Source"),
  .if_empty = N_ ("Nothing in this range has a line of source"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (Row),
  .measure = measure,
  .default_sort_key = "share",
  .tab_title = N_ ("Lines"),
  .search_hint = N_ ("Search lines"),
  .may_have_rows = hecto_line_costs_may_be_recorded,
  .summary = N_ ("Print the costliest lines of source"),
  .json_key = "lines",
  .text_limit = 20,
  .needs_no_events = TRUE,
  .names_code = TRUE,
  .options_size = sizeof (HectoSourceOptions),
  .option_entries = option_entries,
  .get_id = get_id,
  .get_place = get_place,
};
