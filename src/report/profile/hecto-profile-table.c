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
    return hecto_profile_format_samples (context->profile, row->figures.samples);                  \
  }                                                                                                \
                                                                                                   \
  static HectoTableValue get_share_of_##samples (const HectoTableResult *result,                   \
                                                 gconstpointer data)                               \
  {                                                                                                \
    const HectoProfileContext *context = result->context;                                          \
    const HectoProfileRow *row = data;                                                             \
                                                                                                   \
    return hecto_table_real ((double) row->figures.samples / (double) context->n_samples);         \
  }

DEFINE_CELLS (self_samples)
DEFINE_CELLS (total_samples)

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
  "id", "label", "module", "location", "self_samples", "total_samples", NULL,
};
/* clang-format on */

static const GOptionEntry option_entries[] = {
  { "hide-runtime", 0, 0, G_OPTION_ARG_NONE,
    HECTO_TABLE_OPTION (HectoProfileOptions, hides_runtime),
    N_ ("Leave out the samples of GC, idling and the runtime itself"), NULL },
  G_OPTION_ENTRY_NULL,
};

HectoProfileFlags
hecto_profile_options_get_flags (const HectoProfileOptions *self)
{
  return (self->hides_runtime ? HECTO_PROFILE_HIDE_RUNTIME : HECTO_PROFILE_DEFAULT)
         | (self->inverts ? HECTO_PROFILE_INVERT : HECTO_PROFILE_DEFAULT);
}

static void
clear_row (gpointer row)
{
  g_free (((HectoProfileRow *) row)->name);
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

  g_autoptr (GArray) all = hecto_profile_measure (
      context->profile, result->query.range,
      hecto_profile_options_get_flags (result->query.options), &context->n_samples);

  g_array_set_clear_func (result->measured, clear_row);
  for (guint i = 0; i < all->len; i++)
    {
      HectoCentreFigures figures = g_array_index (all, HectoCentreFigures, i);
      HectoProfileRow row = {
        .figures = figures,
        .centre = hecto_profile_find_centre (trace, figures.cost_centre),
        .name = hecto_profile_dup_name (context->profile, trace, figures.cost_centre),
      };

      g_array_append_val (result->measured, row);
    }

  if (all->len > 0)
    result->note = hecto_profile_describe_samples (context->profile, context->n_samples);
  return TRUE;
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
  .summary = N_ ("Print the time profile, by cost centre"),
  .json_key = "cost_centres",
  .csv_keys = csv_keys,
  .options_size = sizeof (HectoProfileOptions),
  .option_entries = option_entries,
  .matches = matches,
  .add_json = add_json,
};
