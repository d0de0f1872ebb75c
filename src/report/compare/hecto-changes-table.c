/* The table that takes the place of a tab while two runs are compared. */

#include "config.h"

#include "report/compare/hecto-changes-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/compare/hecto-change-text.h"

static HectoTopic
get_topic (const HectoTableResult *result)
{
  return ((const HectoChangesOptions *) result->query.options)->topic;
}

static HectoTableValue
get_figure (const HectoChange *change, HectoSide side)
{
  return change->figures[side].is_known ? hecto_table_number (change->figures[side].value)
                                        : HECTO_NO_TABLE_VALUE;
}

static HectoTableValue
get_before (const HectoTableResult *result, gconstpointer row)
{
  return get_figure (row, HECTO_BEFORE);
}

static HectoTableValue
get_after (const HectoTableResult *result, gconstpointer row)
{
  return get_figure (row, HECTO_AFTER);
}

/* The text lasts until the next call on this thread, which is all that writing a row needs. */
static HectoTableValue
get_key (const HectoTableResult *result, gconstpointer row)
{
  static GPrivate last_key = G_PRIVATE_INIT (g_free);

  g_private_replace (&last_key, hecto_change_dup_key (row));
  return hecto_table_text (g_private_get (&last_key));
}

static HectoTableValue
get_subject (const HectoTableResult *result, gconstpointer row)
{
  const HectoChange *change = row;

  return hecto_table_text (change->subject != NULL ? change->subject : "");
}

static HectoTableValue
get_metric (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_text (_ (((const HectoChange *) row)->metric->title));
}

static HectoTableValue
get_magnitude (const HectoTableResult *result, gconstpointer row)
{
  return hecto_change_is_known (row) ? hecto_table_real (fabs (hecto_change_get_share (row)))
                                     : HECTO_NO_TABLE_VALUE;
}

/* The summary's figures have no subject, so their own names take that column. */
static char *
format_subject (const HectoTableResult *result, gconstpointer row)
{
  return get_topic (result) == HECTO_TOPIC_SUMMARY
             ? g_strdup (get_metric (result, row).text)
             : hecto_change_dup_subject (row, get_topic (result));
}

static char *
format_before (const HectoTableResult *result, gconstpointer row)
{
  return hecto_change_format_figure (row, HECTO_BEFORE);
}

static char *
format_after (const HectoTableResult *result, gconstpointer row)
{
  return hecto_change_format_figure (row, HECTO_AFTER);
}

static char *
format_difference (const HectoTableResult *result, gconstpointer row)
{
  return hecto_change_format_difference (row);
}

static char *
format_share (const HectoTableResult *result, gconstpointer row)
{
  return hecto_change_format_share (row);
}

/* clang-format off */
static const HectoTableColumn columns[] = {
  { "key", .get = get_key },
  { NULL, N_ ("Name"), N_ ("What was measured, matched by name"), HECTO_COLUMN_WORDS, "name",
    .get = get_subject, .format = format_subject, .width = 10, .stretch = 3 },
  { "figure", N_ ("Figure"), N_ ("Which of its figures"),
    .not_in = HECTO_OUTPUT_CSV | HECTO_OUTPUT_JSON, .get = get_metric, .width = 12, .stretch = 1 },
  { "before", N_ ("Before"), N_ ("In the run that it is compared with"), HECTO_COLUMN_COUNT,
    .get = get_before, .format = format_before, .width = 9, .drop_order = 1 },
  { "after", N_ ("After"), N_ ("In this run"), HECTO_COLUMN_COUNT,
    .get = get_after, .format = format_after, .width = 9 },

  /* This column has no value, so sorting by it keeps the comparison's own ranking. */
  { NULL, N_ ("Change"), N_ ("After, less before"), HECTO_COLUMN_COUNT, "change",
    .format = format_difference, .width = 10 },
  { NULL, N_ ("Relative"), N_ ("The change as a share of the figure before"),
    HECTO_COLUMN_PERCENT, "share",
    .get = get_magnitude, .format = format_share, .width = 8, .drop_order = 2 },
  { NULL, N_ ("Less or More"), N_ ("Blue is what has gone, and red what has come"),
    HECTO_COLUMN_BAR, .width = 14, .stretch = 1, .drop_order = 3 },
};
/* clang-format on */

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  const HectoChangesOptions *options = result->query.options;
  const HectoPair pair = {
    .traces = { result->query.baseline, result->query.trace },
    .ranges = { options->baseline_range, result->query.range },
    .prefixes = options->prefixes,
  };

  if (result->query.baseline == NULL)
    return hecto_table_result_set_absent (result, "", NULL);

  HectoChanges *changes = hecto_compare (&pair, options->topic, progress, cancellable, error);

  if (changes == NULL)
    return FALSE;

  result->context = changes;
  result->free_context = hecto_changes_free;
  for (guint i = 0; i < changes->list->len; i++)
    if (hecto_change_is_worth_showing (changes->list->pdata[i]))
      g_array_append_vals (result->measured, changes->list->pdata[i], 1);

  if (options->topic == HECTO_TOPIC_SUMMARY)
    hecto_table_result_hide_column (result, "figure");
  return TRUE;
}

static gboolean
matches (const HectoTableResult *result, gconstpointer row, const HectoSearch *search)
{
  g_autofree char *subject = hecto_change_dup_subject (row, get_topic (result));
  g_autofree char *text = g_strjoin (" ", subject, get_metric (result, row).text, NULL);

  return hecto_search_finds (search, text);
}

/* The text is that of the command `compare`, which names each subject only once. */
static void
add_text (const HectoTableResult *result, guint max_rows, GPtrArray *tables)
{
  g_ptr_array_add (tables, hecto_changes_to_table (result->rows, get_topic (result), max_rows));
}

const HectoTableType hecto_changes_table = {
  .name = "changes",
  .title = N_ ("Figures before and after"),
  .if_empty = N_ ("Neither run has any of this here"),
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (HectoChange),
  .measure = measure,
  .default_sort_key = "change",
  .search_hint = N_ ("Search figures"),
  .options_size = sizeof (HectoChangesOptions),
  .matches = matches,
  .add_text = add_text,
};
