/* The Process tab: the program's arguments, its runtime, the state of the log and, on request,
 * the environment. */

#include "app/summary/hecto-process-page.h"

#include "app/table/hecto-tables-view.h"
#include "report/summary/hecto-process-tables.h"

struct _HectoProcessPage
{
  HectoDetailsPage parent_instance;

  HectoTablesView *view;
  GtkCheckButton *environment_button;
  HectoInput *input;
};

G_DEFINE_FINAL_TYPE (HectoProcessPage, hecto_process_page, HECTO_TYPE_DETAILS_PAGE)

static void
hecto_process_page_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  HectoProcessPage *self = HECTO_PROCESS_PAGE (page);
  gboolean is_other_file =
      self->input == NULL || !hecto_input_equal (self->input, hecto_trace_get_input (trace));
  g_autoptr (GPtrArray) tables = NULL;

  /* The environment is hidden again for another file, because it may hold secrets. */
  g_set_object (&self->input, hecto_trace_get_input (trace));
  if (is_other_file)
    gtk_check_button_set_active (self->environment_button, FALSE);

  tables = hecto_process_to_tables (trace, gtk_check_button_get_active (self->environment_button));
  hecto_tables_view_set_tables (self->view, tables);
  gtk_widget_set_visible (GTK_WIDGET (self->environment_button),
                          hecto_trace_get_process (trace)->environment != NULL);
}

static char *
hecto_process_page_dup_text (HectoDetailsPage *page)
{
  return hecto_tables_view_dup_text (HECTO_PROCESS_PAGE (page)->view);
}

static void
hecto_process_page_finalize (GObject *object)
{
  g_clear_object (&HECTO_PROCESS_PAGE (object)->input);

  G_OBJECT_CLASS (hecto_process_page_parent_class)->finalize (object);
}

static void
hecto_process_page_class_init (HectoProcessPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HectoDetailsPageClass *page_class = HECTO_DETAILS_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_process_page_finalize;
  page_class->update = hecto_process_page_update;
  page_class->dup_text = hecto_process_page_dup_text;
  page_class->ignores_selection = TRUE;

  g_type_ensure (HECTO_TYPE_TABLES_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-process-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoProcessPage, view);
  gtk_widget_class_bind_template_child (widget_class, HectoProcessPage, environment_button);
  gtk_widget_class_bind_template_callback (widget_class, hecto_details_page_invalidate);
}

static void
hecto_process_page_init (HectoProcessPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
