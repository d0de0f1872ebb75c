#include "app/heap/hecto-band-query.h"

#include "render/heap/hecto-band-colors.h"
#include "report/heap/hecto-band-tables.h"

HectoBandQuery *
hecto_band_query_new (const HectoTableQuestion *question, HectoGrouping grouping,
                      const HectoBandQuery *earlier)
{
  HectoBandQuery *self = g_atomic_rc_box_new (HectoBandQuery);

  *self = (HectoBandQuery){ g_object_ref (question->trace), question->range, grouping,
                            .reverse = question->reverse, .search = g_strdup (question->search) };

  for (HectoBandOrder order = 0; order < HECTO_N_BAND_ORDERS; order++)
    if (g_str_equal (question->sort_key, hecto_band_order_get_name (order)))
      self->order = order;

  if (earlier != NULL && earlier->trace == self->trace && earlier->grouping == grouping
      && hecto_range_equal (earlier->range, self->range))
    self->table = hecto_band_table_ref (earlier->table);

  return self;
}

HectoBandQuery *
hecto_band_query_ref (HectoBandQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoBandQuery *self = data;

  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->table, hecto_band_table_unref);
  g_object_unref (self->trace);
  g_free (self->search);
}

void
hecto_band_query_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Over the whole profile, so that no column comes and goes with the selection or the search. */
static void
survey_profile (HectoBandQuery *self)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (self->trace);

  for (HectoGrouping grouping = 0; grouping < HECTO_N_GROUPINGS; grouping++)
    self->is_possible[grouping] = hecto_grouping_is_possible (grouping, self->trace);

  for (HectoBandId id = 0; id < hecto_heap_profile_get_n_bands (heap); id++)
    {
      const HectoBand *band = hecto_heap_profile_get_band (heap, id);

      self->has_modules |= band->module != NULL && !g_str_equal (band->module, band->label);
      self->has_types |= band->type != NULL && !g_str_equal (band->type, band->label);
      self->has_locations |= band->location != NULL;
    }
}

gboolean
hecto_band_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                      GError **error)
{
  HectoBandQuery *self = data;

  hecto_band_color_map_prepare (self->trace);
  survey_profile (self);
  if (!self->is_possible[self->grouping])
    self->grouping = HECTO_GROUP_BY_BAND;

  if (self->table == NULL)
    self->table =
        hecto_band_table_new (self->trace, self->range, self->grouping, cancellable, error);
  if (self->table == NULL)
    return FALSE;

  self->rows = hecto_band_table_list (self->table, self->order, self->reverse, self->search);
  return TRUE;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const HectoBandId *) a > *(const HectoBandId *) b)
         - (*(const HectoBandId *) a < *(const HectoBandId *) b);
}

guint
hecto_band_query_find (const HectoBandQuery *self, GArray *bands)
{
  /* In a tree, the rows that have them lie on one path, so the last is the deepest. */
  for (guint i = self->rows->len; bands->len > 0 && i-- > 0;)
    {
      const HectoBandRow *row = self->rows->pdata[i];
      guint n_found = 0;

      for (guint j = 0; row->n_members >= bands->len && j < row->n_members; j++)
        n_found += (guint) g_array_binary_search (bands, &row->members[j], compare_ids, NULL);

      if (n_found == bands->len)
        return i;
    }

  return HECTO_NO_DATA_ROW;
}

char *
hecto_band_query_to_text (const HectoBandQuery *self)
{
  g_autoptr (GPtrArray) tables = hecto_tables_new ();

  g_ptr_array_add (tables, hecto_heap_to_table (self->trace, self->range));
  if (self->rows->len > 0)
    g_ptr_array_add (tables, hecto_band_rows_to_table (self->rows));

  return g_string_free (hecto_tables_to_text (tables), FALSE);
}

static gboolean
write_csv (GOutputStream *stream, gpointer data, HectoProgress *progress, GCancellable *cancellable,
           GError **error)
{
  const HectoBandQuery *self = data;
  g_autoptr (HectoCsv) csv = hecto_file_export_csv_new (HECTO_BAND_CSV_HEADER, stream);

  hecto_band_rows_add_to_csv (self->rows, csv);
  return hecto_csv_finish (csv, error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

HectoFileExport
hecto_band_query_to_csv (HectoBandQuery *self)
{
  return (HectoFileExport){ "-heap.csv", hecto_trace_get_input (self->trace), write_csv,
                            hecto_band_query_ref (self), hecto_band_query_unref };
}
