/* The table of the START and STOP messages that have no partner. */

#include "config.h"

#include <glib/gi18n.h>

#include "report/intervals/hecto-intervals-table.h"

static HectoTableValue
get_end_label (const HectoTableResult *result, gconstpointer row)
{
  const HectoLooseEnd *end = row;

  return hecto_table_text (hecto_intervals_get_label (result->context, end->label));
}

static HectoTableValue
get_end_problem (const HectoTableResult *result, gconstpointer row)
{
  const HectoLooseEnd *end = row;

  return hecto_table_text (end->is_start ? _ ("Never stopped") : _ ("Never started"));
}

static HectoTableValue
get_end_thread (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_thread (((const HectoLooseEnd *) row)->thread);
}

static guint64
get_end_id (gconstpointer row)
{
  return ((const HectoLooseEnd *) row)->time;
}

/* clang-format off */
static const HectoTableColumn end_columns[] = {
  { NULL, N_ ("Label"), .get = get_end_label, .width = 8, .stretch = 1 },
  { NULL, N_ ("Problem"), .get = get_end_problem, .width = 13, .stretch = 1 },
  { NULL, N_ ("Time"), NULL, HECTO_COLUMN_INSTANT,
    .field = HECTO_TABLE_FIELD (HectoLooseEnd, time), .width = 10, .drop_order = 1 },
  { NULL, N_ ("Thread"), NULL, HECTO_COLUMN_ID, .get = get_end_thread, .width = 6, .drop_order = 2 },
};
/* clang-format on */

static gboolean
measure_ends (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
              GError **error)
{
  if (!hecto_intervals_table_load (result, progress, cancellable, error))
    return FALSE;

  gsize n_ends;
  const HectoLooseEnd *ends =
      hecto_intervals_get_loose_ends (result->context, result->query.range, &n_ends);

  g_array_append_vals (result->measured, ends, (guint) MIN (n_ends, G_MAXINT));
  return TRUE;
}

const HectoTableType hecto_unmatched_ends_table = {
  .name = "unmatched",
  .title = N_ ("Unmatched Ends"),
  .if_empty = N_ ("Every end in this range is matched"),
  .columns = end_columns,
  .n_columns = G_N_ELEMENTS (end_columns),
  .row_size = sizeof (HectoLooseEnd),
  .measure = measure_ends,
  .options_size = sizeof (HectoIntervalOptions),
  .get_id = get_end_id,
};
