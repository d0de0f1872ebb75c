/* One finding in the list of the Findings tab. */

#include "config.h"

#include "app/findings/hecto-finding-row.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

struct _HectoFindingRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *figure;
  GtkLabel *title;
  GtkLabel *range;
  GtkLabel *text;
  GtkLabel *symptoms;
  GtkLabel *advice;
  GtkLabel *quote;
  GtkWidget *try_button;
};

G_DEFINE_FINAL_TYPE (HectoFindingRow, hecto_finding_row, GTK_TYPE_LIST_BOX_ROW)

static void
hecto_finding_row_class_init (HectoFindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-finding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, figure);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, title);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, range);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, text);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, symptoms);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, advice);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, quote);
  gtk_widget_class_bind_template_child (widget_class, HectoFindingRow, try_button);
}

static void
hecto_finding_row_init (HectoFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* A line may otherwise break after a hyphen, in the middle of a flag such as --nonmoving-gc. */
static void
keep_flags_whole (GtkLabel *label)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_label_get_text (label);

  for (const char *space = text; (space = strstr (space, " -")) != NULL; space++)
    {
      PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);

      whole->start_index = (guint) (space + 1 - text);
      whole->end_index = whole->start_index + (guint) strcspn (space + 1, " ");
      pango_attr_list_insert (attributes, whole);
    }

  gtk_label_set_attributes (label, attributes);
}

void
hecto_finding_row_show (HectoFindingRow *self, const HectoFinding *finding)
{
  g_autofree char *range = hecto_format_range (finding->range);
  g_autofree char *symptoms = hecto_finding_describe_symptoms (finding);
  g_autofree char *description = g_strjoin (" ", finding->text, finding->advice, symptoms, NULL);
  const char *flags = finding->rts_flags != NULL ? finding->rts_flags : "";
  g_autofree char *tooltip = g_strdup_printf (_ ("Run Again With +RTS %s, and Compare"), flags);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->try_button), "s", flags);
  gtk_widget_set_tooltip_text (self->try_button, tooltip);
  gtk_widget_set_visible (self->try_button, finding->rts_flags != NULL);
  gtk_label_set_text (self->figure, finding->figure);
  gtk_label_set_text (self->title, finding->title);
  gtk_label_set_text (self->range, range);
  gtk_label_set_text (self->text, finding->text);
  gtk_label_set_text (self->symptoms, symptoms);
  gtk_widget_set_visible (GTK_WIDGET (self->symptoms), symptoms != NULL);
  gtk_label_set_text (self->advice, finding->advice);
  keep_flags_whole (self->advice);
  gtk_label_set_text (self->quote, finding->quote);
  gtk_widget_set_visible (GTK_WIDGET (self->quote), finding->quote != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  finding->title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description,
                                  -1);
}
