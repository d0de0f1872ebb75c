/* The Intervals tab. To its table it adds the choice of prefixes, and the panel of instances. */

#include "config.h"

#include "app/intervals/hecto-intervals-page.h"

#include <glib/gi18n.h>

#include "app/intervals/hecto-instances-panel.h"
#include "report/intervals/hecto-intervals-table.h"

struct _HectoIntervalsPage
{
  HectoTablePage parent_instance;

  GtkPopover *prefix_popover;
  GtkEditable *start_entry;
  GtkEditable *stop_entry;
  GtkWidget *apply_button;
  HectoInstancesPanel *panel;
};

G_DEFINE_FINAL_TYPE (HectoIntervalsPage, hecto_intervals_page, HECTO_TYPE_TABLE_PAGE)

static HectoViewOptions *
get_view_options (gpointer self)
{
  return hecto_details_page_get_view_options (self);
}

static void
choose (const HectoTableResult *result, gconstpointer row, HectoViewOptions *view_options)
{
  const HectoLabelFigures *figures = row;

  g_object_set (view_options, "chosen-label",
                row != NULL ? hecto_intervals_get_label (result->context, figures->label) : "",
                NULL);
}

static guint64
get_chosen_id (const HectoTableResult *result, const HectoViewOptions *view_options)
{
  return view_options->chosen_label[0] != '\0'
             ? hecto_intervals_find_label (result->context, view_options->chosen_label)
             : HECTO_NO_LABEL;
}

static void
hecto_intervals_page_complete_query (HectoTablePage *page, HectoTableQuery *query, gpointer options)
{
  ((HectoIntervalOptions *) options)->prefixes =
      hecto_prefixes_intern (hecto_view_options_get_prefixes (get_view_options (page)));
}

static void
hecto_intervals_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  const HectoTableResult *result = hecto_table_page_get_result (page);

  gtk_widget_set_visible (GTK_WIDGET (HECTO_INTERVALS_PAGE (page)->panel),
                          result != NULL && hecto_intervals_get_n_labels (result->context) > 0);
}

static void
hecto_intervals_page_list_results (HectoDetailsPage *page, GPtrArray *results)
{
  HectoInstancesPanel *panel = HECTO_INTERVALS_PAGE (page)->panel;
  HectoTableResult *slowest = hecto_instances_panel_get_slowest (panel);

  HECTO_DETAILS_PAGE_CLASS (hecto_intervals_page_parent_class)->list_results (page, results);

  if (gtk_widget_get_visible (GTK_WIDGET (panel)) && slowest != NULL && slowest->rows->len > 0)
    g_ptr_array_add (results, hecto_table_result_ref (slowest));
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
                           G_CALLBACK (hecto_table_page_query_again), page, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_view_options (page), "notify::stop-prefix",
                           G_CALLBACK (hecto_table_page_query_again), page, G_CONNECT_SWAPPED);
}

static void
hecto_intervals_page_class_init (HectoIntervalsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);
  HectoTablePageClass *table_class = HECTO_TABLE_PAGE_CLASS (klass);

  page_class->list_results = hecto_intervals_page_list_results;
  page_class->set_up = hecto_intervals_page_set_up;

  table_class->type = &hecto_intervals_table;
  table_class->complete_query = hecto_intervals_page_complete_query;
  table_class->result_changed = hecto_intervals_page_result_changed;
  table_class->choice = "chosen-label";
  table_class->choose = choose;
  table_class->get_chosen_id = get_chosen_id;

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
