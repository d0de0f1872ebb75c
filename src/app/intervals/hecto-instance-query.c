#include "config.h"

#include "app/intervals/hecto-instance-query.h"

#include <glib/gi18n.h>

#include "analysis/threads/hecto-thread-index.h"
#include "app/table/hecto-bar-cell.h"
#include "report/hecto-units.h"

HectoInstanceQuery *
hecto_instance_query_new (HectoTrace *trace, HectoRange range, const HectoViewOptions *view_options)
{
  HectoInstanceQuery *self = g_atomic_rc_box_new (HectoInstanceQuery);

  *self =
      (HectoInstanceQuery){ g_object_ref (trace), range, hecto_view_options_copy (view_options) };
  return self;
}

HectoInstanceQuery *
hecto_instance_query_ref (HectoInstanceQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoInstanceQuery *self = data;

  g_clear_pointer (&self->slowest, g_array_unref);
  g_object_unref (self->view_options);
  g_object_unref (self->trace);
}

void
hecto_instance_query_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static const HectoInterval *
get_instance (const HectoInstanceQuery *self, guint row)
{
  return &g_array_index (self->slowest, HectoInterval, row);
}

static GArray *
find_slowest (const HectoInstanceQuery *self, GCancellable *cancellable, GError **error)
{
  const char *chosen = self->view_options->chosen_label;
  HectoLabelId label = HECTO_NO_LABEL;

  if (chosen[0] != '\0')
    {
      label = hecto_intervals_find_label (self->intervals, chosen);
      if (label == HECTO_NO_LABEL)
        return g_array_new (FALSE, FALSE, sizeof (HectoInterval));
    }

  return hecto_intervals_find_slowest (self->intervals, label, self->range, cancellable, error);
}

gboolean
hecto_instance_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                          GError **error)
{
  HectoInstanceQuery *self = data;
  gsize n_ends;

  self->intervals =
      hecto_intervals_get (self->trace, hecto_view_options_get_prefixes (self->view_options),
                           progress, cancellable, error);
  if (self->intervals == NULL)
    return FALSE;

  self->ends = hecto_intervals_get_loose_ends (self->intervals, self->range, &n_ends);
  self->n_ends = (guint) MIN (n_ends, G_MAXINT);
  self->slowest = find_slowest (self, cancellable, error);
  if (self->slowest == NULL)
    return FALSE;

  if (self->slowest->len > 0 && hecto_thread_index_is_recorded (self->trace)
      && hecto_thread_index_get (self->trace, progress, cancellable, error) == NULL)
    return FALSE;

  for (guint i = 0; i < self->slowest->len && !g_cancellable_is_cancelled (cancellable); i++)
    self->splits[i] = hecto_interval_split (get_instance (self, i), self->trace);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

/* The slowest */

#define N_PARTS 6

static void
list_parts (const HectoIntervalSplit *split, const HectoPalette *palette,
            HectoBarPart parts[N_PARTS])
{
  /* No single reason's colour, since it stands for all. */
  HectoColor blocked = hecto_color_mix (palette->thread_states[HECTO_THREAD_BLOCKED_MVAR],
                                        palette->thread_states[HECTO_THREAD_BLOCKED_THROW_TO], 0.4);

  parts[0] = (HectoBarPart){ _ ("Running"), palette->running, split->running };
  parts[1] = (HectoBarPart){ _ ("Runnable"), palette->thread_states[HECTO_THREAD_RUNNABLE],
                             split->runnable };
  parts[2] = (HectoBarPart){ _ ("Blocked"), blocked, split->blocked };
  parts[3] = (HectoBarPart){ _ ("Foreign call"), palette->thread_states[HECTO_THREAD_FOREIGN],
                             split->foreign };
  parts[4] = (HectoBarPart){ _ ("GC"), palette->gc_work, split->gc };
  parts[5] = (HectoBarPart){ _ ("Unknown"), palette->missing, split->unknown };
}

void
hecto_instance_query_fill_legend (const HectoInstanceQuery *self, const HectoPalette *palette,
                                  GArray *legend)
{
  for (guint part = 0; self != NULL && part < N_PARTS; part++)
    for (guint row = 0; row < self->slowest->len; row++)
      {
        HectoBarPart parts[N_PARTS];

        list_parts (&self->splits[row], palette, parts);
        if (parts[part].time == 0)
          continue;

        hecto_legend_add (
            legend, (HectoLegendEntry){ .color = parts[part].color, .label = parts[part].name });
        break;
      }
}

static char *
format_thread (HectoThreadId thread)
{
  return thread != HECTO_NO_THREAD ? g_strdup_printf ("%u", thread) : NULL;
}

static const HectoDataColumn slowest_columns[] = {
  { N_ ("Label"), NULL, HECTO_CELL_TEXT, NULL, 8, 1, 1 },
  { N_ ("Start"), NULL, HECTO_CELL_NUMBER, NULL, 10, 0, 2 },
  { N_ ("Thread"), N_ ("The thread that started it"), HECTO_CELL_NUMBER, NULL, 6, 0, 3 },
  { N_ ("Length"), NULL, HECTO_CELL_NUMBER, NULL, 7 },
  { N_ ("Spent"), N_ ("What its thread did meanwhile. GC pauses count apart."), HECTO_CELL_BAR,
    NULL, 8, 3 },
};

static void
fill_slowest (gpointer owner, guint row, const HectoPalette *palette, HectoRowContent *content)
{
  const HectoInstanceQuery *self = *(HectoInstanceQuery **) owner;
  const HectoInterval *instance = get_instance (self, row);
  HectoCell *cell = content->cells;
  HectoBarPart parts[N_PARTS];

  cell++->text = g_strdup (hecto_intervals_get_label (self->intervals, instance->label));
  cell++->text = hecto_format_time (instance->range.from, HECTO_MICROSECOND);
  cell++->text = format_thread (instance->thread);
  cell++->text = hecto_format_duration (hecto_range_length (instance->range));

  list_parts (&self->splits[row], palette, parts);
  hecto_bar_cell_fill (cell, parts, N_PARTS, hecto_range_length (get_instance (self, 0)->range));
}

static guint64
get_slowest_key (gpointer owner, guint row)
{
  const HectoInterval *instance = get_instance (*(HectoInstanceQuery **) owner, row);

  return instance->range.from ^ instance->range.to << 32;
}

const HectoDataSource hecto_slowest_source = { slowest_columns, G_N_ELEMENTS (slowest_columns),
                                               fill_slowest, get_slowest_key };

HectoTable *
hecto_instance_query_to_table (const HectoInstanceQuery *self)
{
  HectoTable *table = hecto_table_new (_ ("Slowest"));

  hecto_table_add_heading (table, _ ("Label"), _ ("Start"), _ ("Length"), _ ("Running"),
                           _ ("Runnable"), _ ("Blocked"), _ ("Foreign call"), _ ("GC"),
                           _ ("Unknown"), NULL);
  for (guint i = 0; i < self->slowest->len; i++)
    {
      const HectoInterval *instance = get_instance (self, i);
      const HectoIntervalSplit *split = &self->splits[i];

      hecto_table_add (
          table, hecto_intervals_get_label (self->intervals, instance->label),
          hecto_format_time (instance->range.from, 1),
          hecto_format_duration (hecto_range_length (instance->range)),
          hecto_format_duration (split->running), hecto_format_duration (split->runnable),
          hecto_format_duration (split->blocked), hecto_format_duration (split->foreign),
          hecto_format_duration (split->gc), hecto_format_duration (split->unknown), NULL);
    }

  return table;
}

/* Unmatched ends */

static const HectoDataColumn loose_end_columns[] = {
  { N_ ("Label"), NULL, HECTO_CELL_TEXT, NULL, 8, 1 },
  { N_ ("Problem"), NULL, HECTO_CELL_TEXT, NULL, 13, 1 },
  { N_ ("Time"), NULL, HECTO_CELL_NUMBER, NULL, 10, 0, 1 },
  { N_ ("Thread"), NULL, HECTO_CELL_NUMBER, NULL, 6, 0, 2 },
};

static void
fill_loose_end (gpointer owner, guint row, const HectoPalette *palette, HectoRowContent *content)
{
  const HectoInstanceQuery *self = *(HectoInstanceQuery **) owner;
  const HectoLooseEnd *end = &self->ends[row];
  HectoCell *cell = content->cells;

  cell++->text = g_strdup (hecto_intervals_get_label (self->intervals, end->label));
  cell++->text = g_strdup (end->is_start ? _ ("Never stopped") : _ ("Never started"));
  cell++->text = hecto_format_time (end->time, HECTO_MICROSECOND);
  cell->text = format_thread (end->thread);
}

static guint64
get_loose_end_key (gpointer owner, guint row)
{
  return (*(HectoInstanceQuery **) owner)->ends[row].time;
}

const HectoDataSource hecto_loose_end_source = { loose_end_columns,
                                                 G_N_ELEMENTS (loose_end_columns), fill_loose_end,
                                                 get_loose_end_key };
