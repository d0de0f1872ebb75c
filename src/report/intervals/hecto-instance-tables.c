/* The two tables beside the interval labels: the slowest instances, and the unmatched ends. */

#include "config.h"

#include <glib/gi18n.h>

#include "analysis/threads/hecto-thread-index.h"
#include "report/intervals/hecto-intervals-table.h"

static HectoTableValue
thread_to_value (HectoThreadId thread)
{
  return thread != HECTO_NO_THREAD ? hecto_table_number (thread) : HECTO_NO_TABLE_VALUE;
}

/* The slowest instances */

static const HectoInterval *
get_instance (gconstpointer row)
{
  return &((const HectoSlowInstance *) row)->instance;
}

static HectoTableValue
get_instance_label (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_text (hecto_intervals_get_label (result->context, get_instance (row)->label));
}

static HectoTableValue
get_instance_thread (const HectoTableResult *result, gconstpointer row)
{
  return thread_to_value (get_instance (row)->thread);
}

static HectoTableValue
get_instance_length (const HectoTableResult *result, gconstpointer row)
{
  return hecto_table_number (hecto_range_length (get_instance (row)->range));
}

static guint64
get_instance_id (gconstpointer row)
{
  return get_instance (row)->range.from ^ get_instance (row)->range.to << 32;
}

/* The tab draws the parts of an instance as one bar, and the text has a column for each. */
/* clang-format off */
#define PART_COLUMN(title, part)                                                                   \
  { NULL, title, .kind = HECTO_COLUMN_DURATION, .not_in = HECTO_OUTPUT_TAB,                        \
    .field = HECTO_TABLE_FIELD (HectoSlowInstance, split.part) }

static const HectoTableColumn instance_columns[] = {
  { NULL, N_ ("Label"), .get = get_instance_label, .width = 8, .stretch = 1, .drop_order = 1 },
  { NULL, N_ ("Start"), NULL, HECTO_COLUMN_INSTANT,
    .field = HECTO_TABLE_FIELD (HectoSlowInstance, instance.range.from),
    .width = 10, .drop_order = 2 },
  { NULL, N_ ("Thread"), N_ ("The thread that started it"), HECTO_COLUMN_ID,
    .get = get_instance_thread, .width = 6, .drop_order = 3 },
  { NULL, N_ ("Length"), NULL, HECTO_COLUMN_DURATION, .get = get_instance_length, .width = 7 },
  { NULL, N_ ("Spent"), N_ ("What its thread did meanwhile. GC pauses count apart."),
    HECTO_COLUMN_BAR, .width = 8, .stretch = 3 },
  PART_COLUMN (N_ ("Running"), running),
  PART_COLUMN (N_ ("Runnable"), runnable),
  PART_COLUMN (N_ ("Blocked"), blocked),
  PART_COLUMN (N_ ("Foreign call"), foreign),
  PART_COLUMN (N_ ("GC"), gc),
  PART_COLUMN (N_ ("Unknown"), unknown),
};
/* clang-format on */

static gboolean
measure_slowest (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
                 GError **error)
{
  const HectoIntervalOptions *options = result->query.options;
  HectoTrace *trace = result->query.trace;
  HectoLabelId label = HECTO_NO_LABEL;

  if (!hecto_intervals_table_load (result, progress, cancellable, error))
    return FALSE;

  if (options->label != NULL && options->label[0] != '\0')
    {
      label = hecto_intervals_find_label (result->context, options->label);
      if (label == HECTO_NO_LABEL)
        return TRUE;
    }

  g_autoptr (GArray) slowest = hecto_intervals_find_slowest (
      result->context, label, result->query.range, cancellable, error);

  if (slowest == NULL)
    return FALSE;

  if (slowest->len > 0 && hecto_thread_index_is_recorded (trace)
      && hecto_thread_index_get (trace, progress, cancellable, error) == NULL)
    return FALSE;

  for (guint i = 0; i < slowest->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const HectoInterval *instance = &g_array_index (slowest, HectoInterval, i);
      HectoSlowInstance row = { *instance, hecto_interval_split (instance, trace) };

      g_array_append_val (result->measured, row);
    }

  return TRUE;
}

const HectoTableType hecto_slowest_instances_table = {
  .name = "slowest",
  .title = N_ ("Slowest"),
  .if_empty = N_ ("No interval starts in this range"),
  .columns = instance_columns,
  .n_columns = G_N_ELEMENTS (instance_columns),
  .row_size = sizeof (HectoSlowInstance),
  .measure = measure_slowest,
  .options_size = sizeof (HectoIntervalOptions),
  .get_id = get_instance_id,
};

/* Unmatched ends */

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
  return thread_to_value (((const HectoLooseEnd *) row)->thread);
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
