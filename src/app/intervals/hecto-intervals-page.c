#include "config.h"

#include "app/intervals/hecto-intervals-page.h"

#include <glib/gi18n.h>

#include "app/intervals/hecto-instances-panel.h"
#include "app/intervals/hecto-label-query.h"
#include "report/hecto-units.h"
#include "report/intervals/hecto-interval-tables.h"

struct _HectoIntervalsPage
{
  HectoTablePage parent_instance;

  GtkPopover *prefix_popover;
  GtkEditable *start_entry;
  GtkEditable *stop_entry;
  GtkWidget *apply_button;
  HectoInstancesPanel *panel;

  HectoLabelQuery *shown; /* or NULL */
};

G_DEFINE_FINAL_TYPE (HectoIntervalsPage, hecto_intervals_page, HECTO_TYPE_TABLE_PAGE)

static HectoViewOptions *
get_view_options (gpointer self)
{
  return hecto_session_get_view_options (hecto_details_page_get_session (self));
}

/* Rows */

enum
{
  COLUMN_LABEL,
  COLUMN_COUNT,
  COLUMN_TOTAL,
  COLUMN_MEDIAN,
  COLUMN_P99,
  COLUMN_MAX,
  COLUMN_START,
  COLUMN_UNMATCHED,
  N_COLUMNS,
};

static const HectoDataColumn columns[N_COLUMNS] = {
  [COLUMN_LABEL] = { N_ ("Label"), NULL, HECTO_CELL_TEXT, "name", 9, 1 },
  [COLUMN_COUNT] = { N_ ("Count"), N_ ("How many instances start in this range"), HECTO_CELL_NUMBER,
                     "count", 8, 0, 1 },
  [COLUMN_TOTAL] = { N_ ("Total"), N_ ("The sum of their lengths, in wall time"), HECTO_CELL_NUMBER,
                     "total", 7 },
  [COLUMN_MEDIAN] = { N_ ("Median"), NULL, HECTO_CELL_NUMBER, "median", 7, 0, 4 },
  /* Translators: short for "99th percentile" */
  [COLUMN_P99] = { N_ ("p99"), N_ ("99th percentile"), HECTO_CELL_NUMBER, "p99", 7, 0, 3 },
  /* Translators: short for "Maximum" */
  [COLUMN_MAX] = { N_ ("Max"), N_ ("Maximum"), HECTO_CELL_NUMBER, "max", 7, 0, 2 },
  /* Translators: short for "When the first instance starts" */
  [COLUMN_START] = { N_ ("First"), N_ ("When the first instance starts"), HECTO_CELL_ORDINAL,
                     "start", 7, 0, 5 },
  [COLUMN_UNMATCHED] = { N_ ("Unmatched"),
                         N_ ("Starts that never stop, and stops that never started"),
                         HECTO_CELL_NUMBER, "unmatched", 6, 0, 6 },
};

static const HectoLabelFigures *
get_row (gpointer self, guint row)
{
  return &g_array_index (HECTO_INTERVALS_PAGE (self)->shown->rows, HectoLabelFigures, row);
}

static const char *
get_label (gpointer self, guint row)
{
  return hecto_intervals_get_label (HECTO_INTERVALS_PAGE (self)->shown->intervals,
                                    get_row (self, row)->label);
}

static void
fill_row (gpointer self, guint row, const HectoPalette *palette, HectoRowContent *content)
{
  const HectoLabelFigures *figures = get_row (self, row);
  guint64 n_unmatched = figures->n_unclosed + figures->n_unopened;
  HectoCell *cells = content->cells;

  cells[COLUMN_LABEL].text = g_strdup (get_label (self, row));
  cells[COLUMN_COUNT].text = hecto_format_count (figures->count);
  if (n_unmatched > 0)
    cells[COLUMN_UNMATCHED].text = hecto_format_count (n_unmatched);
  if (figures->count == 0)
    return;

  cells[COLUMN_TOTAL].text = hecto_format_duration (figures->total);
  cells[COLUMN_MEDIAN].text = hecto_format_duration (figures->median);
  cells[COLUMN_P99].text = hecto_format_duration (figures->p99);
  cells[COLUMN_MAX].text = hecto_format_duration (figures->max);
  cells[COLUMN_START].text = hecto_format_time (figures->first_start, HECTO_MILLISECOND);
}

static guint64
get_key (gpointer self, guint row)
{
  return get_row (self, row)->label;
}

static void
hecto_intervals_page_choose (HectoTablePage *page, guint row, HectoViewOptions *view_options)
{
  g_object_set (view_options, "chosen-label", row != HECTO_NO_DATA_ROW ? get_label (page, row) : "",
                NULL);
}

static guint
hecto_intervals_page_find_chosen (HectoTablePage *page, const HectoViewOptions *view_options)
{
  const HectoLabelQuery *shown = HECTO_INTERVALS_PAGE (page)->shown;
  HectoLabelId label = hecto_intervals_find_label (shown->intervals, view_options->chosen_label);

  for (guint row = 0; view_options->chosen_label[0] != '\0' && row < shown->rows->len; row++)
    if (get_row (page, row)->label == label)
      return row;

  return HECTO_NO_DATA_ROW;
}

/* Asking */

static void
show_note (HectoIntervalsPage *self, const char *title, const char *advice)
{
  g_clear_pointer (&self->shown, hecto_label_query_unref);
  gtk_widget_set_visible (GTK_WIDGET (self->panel), FALSE);
  hecto_table_page_show_note (HECTO_TABLE_PAGE (self), title, advice);
}

static void
listed_cb (gpointer owner, gpointer query, const GError *error)
{
  HectoIntervalsPage *self = owner;

  if (error != NULL)
    {
      show_note (self, error->message, NULL);
      return;
    }

  g_clear_pointer (&self->shown, hecto_label_query_unref);
  self->shown = hecto_label_query_ref (query);

  gboolean has_labels = hecto_intervals_get_n_labels (self->shown->intervals) > 0;
  /* Translators: each %s is a prefix, such as "START " */
  g_autofree char *absence = g_strdup_printf (_ ("No message begins with “%s” or “%s”"),
                                              self->shown->view_options->start_prefix,
                                              self->shown->view_options->stop_prefix);
  gsize n_ends;

  hecto_intervals_get_loose_ends (self->shown->intervals, HECTO_RANGE_ALL, &n_ends);
  hecto_data_table_set_column_visible (hecto_table_page_get_table (owner), COLUMN_UNMATCHED,
                                       n_ends > 0);
  hecto_table_page_show_rows (owner, self->shown->rows->len,
                              has_labels ? _ ("No interval starts in the selection") : absence);
  gtk_widget_set_visible (GTK_WIDGET (self->panel), has_labels);
}

static gpointer
hecto_intervals_page_ask (HectoTablePage *page, const HectoTableQuestion *question)
{
  HectoIntervalsPage *self = HECTO_INTERVALS_PAGE (page);

  if (hecto_intervals_may_be_recorded (question->trace))
    return hecto_label_query_new (question, get_view_options (self), self->shown);

  g_autofree char *advice =
      hecto_intervals_dup_advice (hecto_view_options_get_prefixes (get_view_options (self)));

  show_note (self, _ ("This log has no intervals"), advice);
  return NULL;
}

/* Prefixes. Each pair costs a pass over the log, so they do not follow the typing. */

static void
edit_prefixes_cb (HectoIntervalsPage *self)
{
  gtk_editable_set_text (self->start_entry, get_view_options (self)->start_prefix);
  gtk_editable_set_text (self->stop_entry, get_view_options (self)->stop_prefix);
  gtk_editable_select_region (self->start_entry, 0, -1);
}

static void
check_prefixes_cb (HectoIntervalsPage *self)
{
  gtk_widget_set_sensitive (self->apply_button,
                            !g_str_equal (gtk_editable_get_text (self->start_entry),
                                          gtk_editable_get_text (self->stop_entry)));
}

static void
apply_prefixes_cb (HectoIntervalsPage *self)
{
  if (!gtk_widget_get_sensitive (self->apply_button))
    return;

  g_object_set (get_view_options (self), "start-prefix", gtk_editable_get_text (self->start_entry),
                "stop-prefix", gtk_editable_get_text (self->stop_entry), NULL);
  gtk_popover_popdown (self->prefix_popover);
}

static void
reset_prefixes_cb (HectoIntervalsPage *self)
{
  gtk_editable_set_text (self->start_entry, HECTO_DEFAULT_PREFIXES.start);
  gtk_editable_set_text (self->stop_entry, HECTO_DEFAULT_PREFIXES.stop);
  apply_prefixes_cb (self);
}

/* The type */

static void
hecto_intervals_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  HECTO_DETAILS_PAGE_CLASS (hecto_intervals_page_parent_class)->set_up (page, actions);

  hecto_instances_panel_set_up (HECTO_INTERVALS_PAGE (page)->panel,
                                hecto_details_page_get_session (page), actions);
  g_signal_connect_object (get_view_options (page), "notify::start-prefix",
                           G_CALLBACK (hecto_table_page_ask_again), page, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_view_options (page), "notify::stop-prefix",
                           G_CALLBACK (hecto_table_page_ask_again), page, G_CONNECT_SWAPPED);
}

static char *
hecto_intervals_page_dup_text (HectoDetailsPage *page)
{
  HectoIntervalsPage *self = HECTO_INTERVALS_PAGE (page);

  if (self->shown == NULL)
    return hecto_intervals_dup_advice (hecto_view_options_get_prefixes (get_view_options (self)));

  g_autoptr (GPtrArray) tables = hecto_intervals_to_tables (
      self->shown->intervals, hecto_view_options_get_prefixes (self->shown->view_options),
      self->shown->rows, self->shown->range);
  HectoTable *slowest = gtk_widget_get_visible (GTK_WIDGET (self->panel))
                            ? hecto_instances_panel_to_table (self->panel)
                            : NULL;

  if (slowest != NULL)
    g_ptr_array_add (tables, slowest);

  return g_string_free (hecto_tables_to_text (tables), FALSE);
}

static gboolean
hecto_intervals_page_to_file_export (HectoDetailsPage *page, HectoFileExport *file_export)
{
  HectoLabelQuery *shown = HECTO_INTERVALS_PAGE (page)->shown;

  if (shown != NULL)
    *file_export = hecto_label_query_to_csv (shown);

  return shown != NULL;
}

static void
hecto_intervals_page_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_INTERVALS_PAGE (object)->shown, hecto_label_query_unref);

  G_OBJECT_CLASS (hecto_intervals_page_parent_class)->finalize (object);
}

static void
hecto_intervals_page_class_init (HectoIntervalsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_intervals_page_finalize;
  page_class->dup_text = hecto_intervals_page_dup_text;
  page_class->to_file_export = hecto_intervals_page_to_file_export;
  page_class->set_up = hecto_intervals_page_set_up;

  table_class->name = "intervals";
  table_class->label = N_ ("Labels of intervals");
  table_class->search_label = N_ ("Search labels");
  table_class->default_sort_key = "total";
  table_class->source = (HectoDataSource){ columns, N_COLUMNS, fill_row, get_key };
  table_class->ask = hecto_intervals_page_ask;
  table_class->job_class =
      (HectoJobClass){ hecto_label_query_run, listed_cb, hecto_label_query_unref };
  table_class->choice = "chosen-label";
  table_class->choose = hecto_intervals_page_choose;
  table_class->find_chosen = hecto_intervals_page_find_chosen;

  g_type_ensure (HECTO_TYPE_INSTANCES_PANEL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-intervals-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoIntervalsPage, prefix_popover);
  gtk_widget_class_bind_template_child (widget_class, HectoIntervalsPage, start_entry);
  gtk_widget_class_bind_template_child (widget_class, HectoIntervalsPage, stop_entry);
  gtk_widget_class_bind_template_child (widget_class, HectoIntervalsPage, apply_button);
  gtk_widget_class_bind_template_child (widget_class, HectoIntervalsPage, panel);
  gtk_widget_class_bind_template_callback (widget_class, check_prefixes_cb);
  gtk_widget_class_bind_template_callback (widget_class, apply_prefixes_cb);
  gtk_widget_class_bind_template_callback (widget_class, edit_prefixes_cb);
  gtk_widget_class_bind_template_callback (widget_class, reset_prefixes_cb);
}

static void
hecto_intervals_page_init (HectoIntervalsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
