/* The table of the time profile: the samples of each cost centre. */

#include "config.h"

#include "report/profile/hecto-profile-table.h"

#include <glib/gi18n.h>

#include "analysis/profile/hecto-call-tree.h"
#include "report/profile/hecto-profile-text.h"
#include "report/table/hecto-table-output.h"

static HectoTableValue
get_label (const HectoTableResult *result, gconstpointer data)
{
  const HectoProfileRow *row = data;

  return hecto_table_text (row->centre.label[0] != '\0' ? row->centre.label : row->name);
}

/* Defines the time that a row's self or total samples stand for, and their share of all samples. */
#define DEFINE_CELLS(samples)                                                                      \
  static char *format_##samples (const HectoTableResult *result, gconstpointer data)               \
  {                                                                                                \
    const HectoProfileContext *context = result->context;                                          \
    const HectoProfileRow *row = data;                                                             \
                                                                                                   \
    return hecto_profile_format_samples (context->profile, HECTO_PROFILE_DEFAULT,                  \
                                         row->figures.samples);                                    \
  }                                                                                                \
                                                                                                   \
  static HectoTableValue get_share_of_##samples (const HectoTableResult *result,                   \
                                                 gconstpointer data)                               \
  {                                                                                                \
    const HectoProfileContext *context = result->context;                                          \
    const HectoProfileRow *row = data;                                                             \
                                                                                                   \
    return hecto_table_real ((double) row->figures.samples                                         \
                             / (double) MAX (context->n_samples, 1));                              \
  }

DEFINE_CELLS (self_samples)
DEFINE_CELLS (total_samples)

/* Defines a cell that only a .prof file gives. */
#define DEFINE_TOTAL(name, member)                                                                 \
  static HectoTableValue get_##name (const HectoTableResult *result, gconstpointer row)            \
  {                                                                                                \
    const HectoProfileContext *context = result->context;                                          \
                                                                                                   \
    return context->has_totals ? hecto_table_number (((const HectoProfileRow *) row)->member)      \
                               : HECTO_NO_TABLE_VALUE;                                             \
  }

DEFINE_TOTAL (alloc_bytes, allocation.self_samples)
DEFINE_TOTAL (total_alloc_bytes, allocation.total_samples)
DEFINE_TOTAL (entries, entries)

static char *
format_short_location (const HectoTableResult *result, gconstpointer row)
{
  return hecto_format_file_and_line (((const HectoProfileRow *) row)->centre.location);
}

#define FIELD(member) HECTO_TABLE_FIELD (HectoProfileRow, member)

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "id", .field = FIELD (figures.cost_centre) },
  { "label", .get = get_label },
  { NULL, N_ ("Cost Centre"),
    N_ ("Enter or a double click zooms the flame graph to its widest frame"),
    HECTO_COLUMN_WORDS, "name", HECTO_COLUMN_IGNORES_CASE,
    .field = FIELD (name), .width = 11, .stretch = 2 },
  { "self_samples", N_ ("Self"), N_ ("The time in which it was the innermost cost centre"),
    HECTO_COLUMN_COUNT, "self",
    .field = FIELD (figures.self_samples), .format = format_self_samples, .width = 7 },
  /* xgettext:no-c-format */
  { NULL, N_ ("%"), N_ ("Its self time as a share of all samples"),
    HECTO_COLUMN_PERCENT, .get = get_share_of_self_samples, .width = 5, .drop_order = 2 },
  { "total_samples", N_ ("Total"), N_ ("The time in which it was anywhere on the stack"),
    HECTO_COLUMN_COUNT, "total", .field = FIELD (figures.total_samples),
    .format = format_total_samples, .width = 7, .drop_order = 1 },
  /* xgettext:no-c-format */
  { NULL, N_ ("%"), N_ ("Its total time as a share of all samples"),
    HECTO_COLUMN_PERCENT, .get = get_share_of_total_samples, .width = 5, .drop_order = 3 },
  { "alloc_bytes", N_ ("Allocated"), N_ ("What it allocated itself, in the whole run"),
    HECTO_COLUMN_BYTES, "allocation", .get = get_alloc_bytes, .width = 9, .drop_order = 1 },
  { "total_alloc_bytes", .get = get_total_alloc_bytes },
  { "entries", N_ ("Entries"), N_ ("How often it was entered, in the whole run"),
    HECTO_COLUMN_COUNT, "entries", .get = get_entries, .width = 9, .drop_order = 3 },
  { "module", N_ ("Module"), N_ ("The module that defines it"),
    HECTO_COLUMN_WORDS, "module", HECTO_COLUMN_IGNORES_CASE,
    .field = FIELD (centre.module), .width = 6, .stretch = 1, .drop_order = 4 },

  /* The tab has room only for the file and the line. The other outputs give the whole location. */
  { NULL, N_ ("Location"), N_ ("The place in the source"),
    HECTO_COLUMN_WORDS, "location", HECTO_COLUMN_IGNORES_CASE, .not_in = HECTO_OUTPUT_TEXT,
    .field = FIELD (centre.location), .format = format_short_location,
    .width = 10, .stretch = 3, .drop_order = 5 },
  { "location", N_ ("Location"), .not_in = HECTO_OUTPUT_TAB, .field = FIELD (centre.location) },
};

static const char *const csv_keys[] = {
  "id", "label", "module", "location", "self_samples", "total_samples",
  "alloc_bytes", "total_alloc_bytes", "entries", NULL,
};
/* clang-format on */

static const GOptionEntry option_entries[] = {
  { "hide-runtime", 0, 0, G_OPTION_ARG_NONE,
    HECTO_TABLE_OPTION (HectoProfileOptions, hides_runtime),
    N_ ("Leave out the samples of GC, idling and the runtime itself"), NULL },
  G_OPTION_ENTRY_NULL,
};

HectoProfileQuery
hecto_profile_query_from_table (const HectoTableQuery *query)
{
  const HectoProfileOptions *options = query->options;

  return (HectoProfileQuery){
    query->range,
    (options->hides_runtime ? HECTO_PROFILE_HIDE_RUNTIME : HECTO_PROFILE_DEFAULT)
        | (options->inverts ? HECTO_PROFILE_INVERT : HECTO_PROFILE_DEFAULT) | options->measure,
    options->by_thread,
    options->thread,
  };
}

static void
clear_row (gpointer row)
{
  g_free (((HectoProfileRow *) row)->name);
}

static HectoProfileRow *
ensure_row (HectoTableResult *result, GHashTable *indexes, guint32 id)
{
  const HectoProfileContext *context = result->context;
  HectoTrace *trace = result->query.trace;
  gpointer index;

  if (!g_hash_table_lookup_extended (indexes, GUINT_TO_POINTER (id), NULL, &index))
    {
      HectoProfileRow row = { { id },
                              .centre = hecto_profile_find_centre (trace, id),
                              .name = hecto_profile_dup_name (context->profile, trace, id) };

      index = GUINT_TO_POINTER (result->measured->len);
      g_hash_table_insert (indexes, GUINT_TO_POINTER (id), index);
      g_array_append_val (result->measured, row);
    }

  return &g_array_index (result->measured, HectoProfileRow, GPOINTER_TO_UINT (index));
}

/* Adds the figures of one measure to the rows, and returns their sum. */
static guint64
add_figures (HectoTableResult *result, GHashTable *indexes, HectoProfileFlags measure)
{
  const HectoProfileContext *context = result->context;
  HectoProfileQuery query = hecto_profile_query_from_table (&result->query);
  guint64 sum;

  query.flags = (query.flags & HECTO_PROFILE_HIDE_RUNTIME) | measure;

  g_autoptr (GArray) all = hecto_profile_measure (context->profile, query, &sum);

  for (guint i = 0; i < all->len; i++)
    {
      HectoCentreFigures figures = g_array_index (all, HectoCentreFigures, i);
      HectoProfileRow *row = ensure_row (result, indexes, figures.cost_centre);

      if (measure == HECTO_PROFILE_BY_ENTRIES)
        row->entries = figures.self_samples;
      else
        *(measure == HECTO_PROFILE_BY_ALLOCATION ? &row->allocation : &row->figures) = figures;
    }

  return sum;
}

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  HectoTrace *trace = result->query.trace;

  if (!hecto_profile_is_recorded (trace))
    return hecto_table_result_set_absent (result, hecto_profile_describe_absence (),
                                          hecto_profile_get_advice ());

  HectoProfileContext *context = result->context = g_new0 (HectoProfileContext, 1);

  result->free_context = g_free;
  context->profile = hecto_profile_get (trace, progress, cancellable, error);
  if (context->profile == NULL)
    return FALSE;

  g_autoptr (GHashTable) indexes = g_hash_table_new (NULL, NULL);

  g_array_set_clear_func (result->measured, clear_row);
  context->n_samples = add_figures (result, indexes, HECTO_PROFILE_DEFAULT);
  context->has_totals = hecto_profile_has_totals_for (context->profile, trace, result->query.range);
  if (context->has_totals)
    {
      context->alloc_bytes = add_figures (result, indexes, HECTO_PROFILE_BY_ALLOCATION);
      add_figures (result, indexes, HECTO_PROFILE_BY_ENTRIES);
    }
  else
    {
      hecto_table_result_hide_column (result, "alloc_bytes");
      hecto_table_result_hide_column (result, "entries");
    }

  if (result->measured->len > 0)
    result->note = hecto_profile_describe_samples (context->profile, HECTO_PROFILE_DEFAULT,
                                                   context->n_samples);
  return TRUE;
}

static HectoPlace
get_place (const HectoTableResult *result, gconstpointer data)
{
  const HectoProfileRow *row = data;

  return hecto_profile_find_place (result->query.trace, row->figures.cost_centre);
}

/* The table finds what the flame graph finds. */
static gboolean
matches (const HectoTableResult *result, gconstpointer data, const HectoSearch *search)
{
  const HectoProfileRow *row = data;

  return hecto_search_finds_centre (search, result->query.trace, row->figures.cost_centre);
}

static void
add_json (const HectoTableResult *result, HectoJsonWriter *json)
{
  const HectoProfileContext *context = result->context;

  hecto_json_add_number (json, "samples", context != NULL ? context->n_samples : 0);
  if (context != NULL && hecto_profile_get_tick (context->profile) > 0)
    hecto_json_add_number (json, "tick_ns", hecto_profile_get_tick (context->profile));
  if (context != NULL && context->has_totals)
    {
      hecto_json_add_number (json, "alloc_bytes", context->alloc_bytes);
      hecto_json_add_boolean (json, "estimated",
                              hecto_profile_is_estimated (context->profile, FALSE));
    }
  hecto_table_result_add_json_rows (result, json);
}

const HectoTableType hecto_profile_table = {
  .name = "profile",
  .title = N_ ("Time Profile"),
  .if_empty = N_ ("There are no samples here"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoProfileRow),
  .measure = measure,
  .default_sort_key = "self",
  .tab_title = N_ ("Profile"),
  .search_hint = N_ ("Search cost centres"),
  .comes_first = hecto_profile_is_recorded,
  .may_have_rows = hecto_profile_is_recorded,
  .summary = N_ ("Print the time profile, by cost centre"),
  .json_key = "cost_centres",
  .csv_keys = csv_keys,
  .options_size = sizeof (HectoProfileOptions),
  .option_entries = option_entries,
  .takes_prof_files = TRUE,
  .names_code = TRUE,
  .get_place = get_place,
  .matches = matches,
  .add_json = add_json,
};
