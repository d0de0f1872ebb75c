#include "app/intervals/hecto-label-query.h"

#include "base/hecto-search.h"
#include "report/intervals/hecto-interval-tables.h"

HectoLabelQuery *
hecto_label_query_new (const HectoTableQuestion *question, const HectoViewOptions *view_options,
                       const HectoLabelQuery *earlier)
{
  HectoLabelQuery *self = g_atomic_rc_box_new (HectoLabelQuery);

  *self = (HectoLabelQuery){ g_object_ref (question->trace), question->range,
                             hecto_view_options_copy (view_options), .reverse = question->reverse,
                             .search = g_strdup (question->search) };
  hecto_label_order_from_name (question->sort_key, &self->order);

  if (earlier != NULL && earlier->trace == self->trace
      && hecto_range_equal (earlier->range, self->range)
      && hecto_view_options_need_same_passes (earlier->view_options, view_options))
    self->all = g_array_ref (earlier->all);

  return self;
}

HectoLabelQuery *
hecto_label_query_ref (HectoLabelQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoLabelQuery *self = data;

  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->all, g_array_unref);
  g_object_unref (self->view_options);
  g_object_unref (self->trace);
  g_free (self->search);
}

void
hecto_label_query_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
hecto_label_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  HectoLabelQuery *self = data;
  g_autoptr (HectoSearch) search = hecto_search_new (self->search);

  self->intervals =
      hecto_intervals_get (self->trace, hecto_view_options_get_prefixes (self->view_options),
                           progress, cancellable, error);
  if (self->intervals == NULL)
    return FALSE;

  if (self->all == NULL)
    self->all = hecto_intervals_measure (self->intervals, self->range, cancellable, error);
  if (self->all == NULL)
    return FALSE;

  self->rows = g_array_new (FALSE, FALSE, sizeof (HectoLabelFigures));
  for (guint i = 0; i < self->all->len; i++)
    {
      const HectoLabelFigures *figures = &g_array_index (self->all, HectoLabelFigures, i);

      if (hecto_search_finds (search, hecto_intervals_get_label (self->intervals, figures->label)))
        g_array_append_vals (self->rows, figures, 1);
    }

  hecto_intervals_sort (self->intervals, self->rows, self->order, self->reverse);
  return TRUE;
}

static gboolean
write_csv (GOutputStream *stream, gpointer data, HectoProgress *progress, GCancellable *cancellable,
           GError **error)
{
  const HectoLabelQuery *self = data;
  g_autoptr (HectoCsv) csv = hecto_file_export_csv_new (HECTO_INTERVALS_CSV_HEADER, stream);

  return hecto_intervals_write_csv (self->intervals, self->rows, csv, error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

HectoFileExport
hecto_label_query_to_csv (HectoLabelQuery *self)
{
  return (HectoFileExport){ "-intervals.csv", hecto_trace_get_input (self->trace), write_csv,
                            hecto_label_query_ref (self), hecto_label_query_unref };
}
