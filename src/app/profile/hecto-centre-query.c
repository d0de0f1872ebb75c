#include "config.h"

#include "app/profile/hecto-centre-query.h"

#include <glib/gi18n.h>

#include "render/profile/hecto-centre-frame.h"
#include "report/hecto-units.h"
#include "report/profile/hecto-profile-tables.h"

enum
{
  COLUMN_NAME,
  COLUMN_SELF,
  COLUMN_SELF_SHARE,
  COLUMN_TOTAL,
  COLUMN_TOTAL_SHARE,
  COLUMN_MODULE,
  COLUMN_LOCATION,
};

const HectoDataColumn hecto_centre_columns[HECTO_N_CENTRE_COLUMNS] = {
  { N_ ("Cost Centre"), N_ ("Enter or a double click zooms the flame graph to its widest frame"),
    HECTO_CELL_TEXT, "name", .width = 11, .stretch = 2 },
  { N_ ("Self"), N_ ("The time in which it was the innermost cost centre"), HECTO_CELL_NUMBER,
    "self", .width = 7 },
  /* xgettext:no-c-format */
  { N_ ("%"), N_ ("Its self time as a share of all samples"), HECTO_CELL_NUMBER, .width = 5,
    .drop_order = 2 },
  { N_ ("Total"), N_ ("The time in which it was anywhere on the stack"), HECTO_CELL_NUMBER, "total",
    .width = 7, .drop_order = 1 },
  /* xgettext:no-c-format */
  { N_ ("%"), N_ ("Its total time as a share of all samples"), HECTO_CELL_NUMBER, .width = 5,
    .drop_order = 3 },
  { N_ ("Module"), N_ ("The module that defines it"), HECTO_CELL_TEXT, "module", .width = 6,
    .stretch = 1, .drop_order = 4 },
  { N_ ("Location"), N_ ("The place in the source"), HECTO_CELL_TEXT, "location", .width = 10,
    .stretch = 3, .drop_order = 5 },
};

HectoCentreQuery *
hecto_centre_query_new (const HectoTableQuestion *question, HectoProfileFlags flags,
                        const HectoCentreQuery *earlier)
{
  HectoCentreQuery *self = g_atomic_rc_box_new (HectoCentreQuery);

  *self = (HectoCentreQuery){
    g_object_ref (question->trace), question->range, flags, question->sort_key, question->reverse,
    g_strdup (question->search)
  };

  if (earlier != NULL && earlier->trace == self->trace && earlier->flags == flags
      && hecto_range_equal (earlier->range, self->range)
      && g_str_equal (earlier->search, self->search))
    self->call_tree = hecto_call_tree_ref (earlier->call_tree);

  return self;
}

HectoCentreQuery *
hecto_centre_query_ref (HectoCentreQuery *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoCentreQuery *self = data;

  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->call_tree, hecto_call_tree_unref);
  g_object_unref (self->trace);
  g_free (self->search);
}

void
hecto_centre_query_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gboolean
sorts_by (const HectoCentreQuery *self, guint column)
{
  return self->sort_key == hecto_centre_columns[column].sort_key;
}

static const char *
get_sort_text (const HectoCentreQuery *self, const HectoCentreFigures *row)
{
  HectoCostCentre centre = hecto_profile_find_centre (self->trace, row->cost_centre);

  if (sorts_by (self, COLUMN_LOCATION))
    return centre.location;

  return sorts_by (self, COLUMN_MODULE) || centre.is_caf ? centre.module : centre.label;
}

static int
larger_first (guint64 a, guint64 b)
{
  return (a < b) - (a > b);
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer data)
{
  const HectoCentreQuery *self = data;
  const HectoCentreFigures *a = self->reverse ? second : first;
  const HectoCentreFigures *b = self->reverse ? first : second;

  if (sorts_by (self, COLUMN_SELF))
    return larger_first (a->self_samples, b->self_samples);
  if (sorts_by (self, COLUMN_TOTAL))
    return larger_first (a->total_samples, b->total_samples);

  return g_ascii_strcasecmp (get_sort_text (self, a), get_sort_text (self, b));
}

gboolean
hecto_centre_query_run (gpointer data, HectoProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  HectoCentreQuery *self = data;
  const HectoProfile *profile = hecto_profile_get (self->trace, progress, cancellable, error);

  if (profile == NULL)
    return FALSE;

  g_autoptr (GArray) all =
      hecto_profile_measure (profile, self->range, self->flags, &self->n_samples);
  g_autoptr (HectoSearch) search = hecto_search_new (self->search);

  self->rows = g_array_new (FALSE, FALSE, sizeof (HectoCentreFigures));
  for (guint i = 0; i < all->len; i++)
    {
      const HectoCentreFigures *row = &g_array_index (all, HectoCentreFigures, i);

      if (hecto_search_finds_centre (search, self->trace, row->cost_centre))
        g_array_append_vals (self->rows, row, 1);
    }

  g_array_sort_with_data (self->rows, compare_rows, self);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;

  if (self->call_tree == NULL)
    self->call_tree =
        hecto_call_tree_new (self->trace, profile, self->range, self->flags, self->search);
  return TRUE;
}

guint32
hecto_centre_query_get_centre (const HectoCentreQuery *self, guint row)
{
  return g_array_index (self->rows, HectoCentreFigures, row).cost_centre;
}

guint
hecto_centre_query_find (const HectoCentreQuery *self, guint32 cost_centre)
{
  for (guint row = 0; row < self->rows->len; row++)
    if (hecto_centre_query_get_centre (self, row) == cost_centre)
      return row;

  return HECTO_NO_DATA_ROW;
}

void
hecto_centre_query_fill (const HectoCentreQuery *self, guint row, const HectoPalette *palette,
                         HectoRowContent *content)
{
  const HectoProfile *profile = self->call_tree->profile;
  HectoCentreFigures figures = g_array_index (self->rows, HectoCentreFigures, row);
  HectoCostCentre centre = hecto_profile_find_centre (self->trace, figures.cost_centre);
  double n_samples = (double) self->n_samples;
  HectoCell *cells = content->cells;

  content->color = hecto_centre_get_color (self->trace, figures.cost_centre, palette);
  cells[COLUMN_NAME].text = hecto_profile_dup_name (profile, self->trace, figures.cost_centre);
  cells[COLUMN_SELF].text = hecto_profile_format_samples (profile, figures.self_samples);
  cells[COLUMN_SELF_SHARE].text = hecto_format_percent ((double) figures.self_samples / n_samples);
  cells[COLUMN_TOTAL].text = hecto_profile_format_samples (profile, figures.total_samples);
  cells[COLUMN_TOTAL_SHARE].text =
      hecto_format_percent ((double) figures.total_samples / n_samples);
  cells[COLUMN_MODULE].text = g_strdup (centre.module);
  cells[COLUMN_LOCATION].text = hecto_format_file_and_line (centre.location);
}

static HectoProfileReport
get_report (const HectoCentreQuery *self)
{
  return (HectoProfileReport){ self->trace, self->call_tree->profile, self->rows, self->n_samples };
}

char *
hecto_centre_query_to_text (const HectoCentreQuery *self)
{
  HectoProfileReport report = get_report (self);
  g_autoptr (GPtrArray) tables = hecto_profile_to_tables (&report);

  return g_string_free (hecto_tables_to_text (tables), FALSE);
}

static gboolean
write_csv (GOutputStream *stream, gpointer self, HectoProgress *progress, GCancellable *cancellable,
           GError **error)
{
  HectoProfileReport report = get_report (self);
  g_autoptr (HectoCsv) csv = hecto_file_export_csv_new (HECTO_PROFILE_CSV_HEADER, stream);

  return hecto_profile_write_csv (&report, csv, error)
         && !g_cancellable_set_error_if_cancelled (cancellable, error);
}

HectoFileExport
hecto_centre_query_to_csv (HectoCentreQuery *self)
{
  return (HectoFileExport){ "-profile.csv", hecto_trace_get_input (self->trace), write_csv,
                            hecto_centre_query_ref (self), hecto_centre_query_unref };
}
