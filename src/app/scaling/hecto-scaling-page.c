/* The Scaling tab. To its table it adds the curve of the selected row, and the way to its limit. */

#include "app/scaling/hecto-scaling-page.h"

#include "app/widgets/hecto-diagram-view.h"
#include "render/scaling/hecto-scaling-chart.h"
#include "report/scaling/hecto-scaling-table.h"

struct _HectoScalingPage
{
  HectoTablePage parent_instance;

  GtkLabel *note;
  HectoDiagramView *view;
};

G_DEFINE_FINAL_TYPE (HectoScalingPage, hecto_scaling_page, HECTO_TYPE_TABLE_PAGE)

/* With no row selected, the chart is of the whole range. */
static void
show_chart (HectoTablePage *page)
{
  HectoScalingPage *self = HECTO_SCALING_PAGE (page);
  const HectoTableResult *result = hecto_table_page_get_result (page);
  g_autoptr (HectoDiagram) chart = NULL;

  if (result != NULL && result->measured->len > 0)
    {
      const HectoScaling *selected = hecto_table_result_get_row (
          result, hecto_data_table_get_selected (hecto_table_page_get_table (page)));
      const HectoScaling *row =
          selected != NULL ? selected : (gconstpointer) result->measured->data;
      g_autofree char *name = hecto_scaling_dup_name (result, row);

      chart = hecto_scaling_chart_new (row, name, result->query.trace);
      gtk_label_set_text (self->note, result->note);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), result->note);
    }

  hecto_diagram_view_set_diagram (self->view, chart);
  gtk_widget_set_visible (GTK_WIDGET (self->view), chart != NULL);
}

static void
hecto_scaling_page_result_changed (HectoTablePage *page, const HectoTableResult *earlier)
{
  show_chart (page);
}

static void
row_activated_cb (HectoTablePage *page, guint row)
{
  HectoSession *session = hecto_details_page_get_session (HECTO_DETAILS_PAGE (page));
  const HectoScaling *scaling =
      hecto_table_result_get_row (hecto_table_page_get_result (page), row);

  if (scaling->limit.kind == HECTO_LIMIT_NONE)
    return;

  hecto_session_look_at (session, scaling->limit.range);
  hecto_view_options_set_thread (hecto_session_get_view_options (session), scaling->limit.thread);
  hecto_session_reveal_group (session, hecto_group_capabilities.id);
}

static HectoPicture *
hecto_scaling_page_to_picture (HectoDetailsPage *page)
{
  return hecto_diagram_view_to_picture (HECTO_SCALING_PAGE (page)->view);
}

static void
hecto_scaling_page_set_up (HectoDetailsPage *page, GActionMap *actions)
{
  HectoDataTable *table = hecto_table_page_get_table (HECTO_TABLE_PAGE (page));

  HECTO_DETAILS_PAGE_CLASS (hecto_scaling_page_parent_class)->set_up (page, actions);

  hecto_diagram_view_follow_view_options (HECTO_SCALING_PAGE (page)->view,
                                          hecto_details_page_get_view_options (page));
  g_signal_connect_swapped (table, "row-chosen", G_CALLBACK (show_chart), page);
  g_signal_connect_swapped (table, "row-activated", G_CALLBACK (row_activated_cb), page);
}

static void
hecto_scaling_page_class_init (HectoScalingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HECTO_DETAILS_PAGE_CLASS (klass)->set_up = hecto_scaling_page_set_up;
  HECTO_DETAILS_PAGE_CLASS (klass)->to_picture = hecto_scaling_page_to_picture;
  HECTO_TABLE_PAGE_CLASS (klass)->type = &hecto_scaling_table;
  HECTO_TABLE_PAGE_CLASS (klass)->result_changed = hecto_scaling_page_result_changed;

  g_type_ensure (HECTO_TYPE_DIAGRAM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-scaling-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoScalingPage, note);
  gtk_widget_class_bind_template_child (widget_class, HectoScalingPage, view);
}

static void
hecto_scaling_page_init (HectoScalingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
