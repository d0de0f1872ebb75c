/* The panel beside the histogram, which shows its figures or the longest members of one bar. */

#include "config.h"

#include "app/durations/hecto-durations-panel.h"

#include <glib/gi18n.h>

#include "report/durations/hecto-histogram-tables.h"
#include "report/hecto-units.h"

struct _HectoDurationsPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkLabel *count;
  GtkLabel *total;
  GtkLabel *census_total;
  GtkLabel *median;
  GtkLabel *p90;
  GtkLabel *p99;
  GtkLabel *max;
  GtkActionable *max_button;
  GtkLabel *bounds;
  GtkLabel *extent;
  GtkListBox *list;
  GtkWidget *explain_button;
  GtkAdjustment *adjustment;

  HectoBucket listed;
};

G_DEFINE_FINAL_TYPE (HectoDurationsPanel, hecto_durations_panel, ADW_TYPE_BIN)

static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

static void
show_figures (HectoDurationsPanel *self, const HectoHistogram *histogram)
{
  take_text (self->count, hecto_format_count (histogram->count));
  take_text (self->total, hecto_format_duration (histogram->total));
  take_text (self->census_total, hecto_format_duration (histogram->census_total));
  gtk_widget_set_visible (GTK_WIDGET (self->census_total), histogram->census_total > 0);
  take_text (self->median, hecto_format_duration (histogram->median));
  take_text (self->p90, hecto_format_duration (histogram->p90));
  take_text (self->p99, hecto_format_duration (histogram->p99));
  take_text (self->max, hecto_format_duration (histogram->max));
  gtk_actionable_set_action_target (self->max_button, "x", (gint64) histogram->max);
}

static char *
describe_owner (const HectoDurationItem *member)
{
  if (member->cap == HECTO_NO_CAP)
    return member->thread != HECTO_NO_THREAD ? g_strdup_printf (_ ("Thread %u"), member->thread)
                                             : NULL;

  if (member->thread == HECTO_NO_THREAD)
    return g_strdup_printf (_ ("Cap %u"), member->cap);

  /* Translators: two numbers; "cap" is short for "capability" */
  return g_strdup_printf (_ ("Thread %u on cap %u"), member->thread, member->cap);
}

static void
show_member (GtkListBoxRow *row, const HectoDurationItem *member)
{
  g_autofree char *duration = hecto_format_duration (member->duration);
  g_autofree char *start = hecto_format_time (member->range.from, HECTO_MICROSECOND);
  g_autofree char *owner = describe_owner (member);

  /* Translators: a duration and when it began, such as "1.91 ms at 0.825000 s" */
  take_text (GTK_LABEL (gtk_list_box_row_get_child (row)),
             /* Translators: a length of time, and when it began */
             g_strdup_printf (_ ("%s at %s"), duration, start));
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), owner);
}

static void
select_again (HectoDurationsPanel *self, const HectoBucket *bucket, const HectoDurationItem *member)
{
  for (guint i = 0; i < bucket->n_longest; i++)
    if (hecto_range_equal (bucket->longest[i].range, member->range)
        && bucket->longest[i].cap == member->cap)
      hecto_durations_panel_select (self, i);
}

static void
show_members (HectoDurationsPanel *self, const HectoBucket *bucket)
{
  g_autofree char *count = hecto_format_count (bucket->count);
  GtkListBoxRow *selected = gtk_list_box_get_selected_row (self->list);
  gboolean is_same_bar = g_str_equal (gtk_stack_get_visible_child_name (self->stack), "members")
                         && self->listed.from == bucket->from;

  take_text (self->bounds, hecto_bucket_describe (bucket));
  /* Translators: how many are listed, such as "20 of 968, longest first" */
  take_text (self->extent,
             /* Translators: how many are listed, and how many there are */
             g_strdup_printf (_ ("%u of %s, longest first"), bucket->n_longest, count));

  for (guint i = 0; i < HECTO_MAX_LONGEST; i++)
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, (int) i);

      gtk_widget_set_visible (GTK_WIDGET (row), i < bucket->n_longest);
      if (i < bucket->n_longest)
        show_member (row, &bucket->longest[i]);
    }

  gtk_list_box_unselect_all (self->list);
  if (!is_same_bar)
    gtk_adjustment_set_value (self->adjustment, 0);
  else if (selected != NULL)
    select_again (self, bucket, &self->listed.longest[gtk_list_box_row_get_index (selected)]);
  self->listed = *bucket;
}

static void
row_activated_cb (HectoDurationsPanel *self, GtkListBoxRow *row)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.go-to-member", "u",
                              (guint) gtk_list_box_row_get_index (row));
}

static void
hecto_durations_panel_class_init (HectoDurationsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "durationspanel");
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-durations-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, count);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, total);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, census_total);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, median);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, p90);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, p99);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, max);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, max_button);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, bounds);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, extent);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, explain_button);
  gtk_widget_class_bind_template_child (widget_class, HectoDurationsPanel, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
hecto_durations_panel_init (HectoDurationsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < HECTO_MAX_LONGEST; i++)
    {
      GtkWidget *label =
          g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
      GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, "visible", FALSE, NULL);

      gtk_accessible_update_relation (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                      label, NULL, -1);
      gtk_list_box_append (self->list, row);
    }
}

void
hecto_durations_panel_show (HectoDurationsPanel *self, const HectoHistogram *histogram,
                            const HectoBucket *bucket)
{
  if (bucket != NULL)
    show_members (self, bucket);
  else
    show_figures (self, histogram);

  gtk_widget_set_visible (self->explain_button, histogram->kind == HECTO_DURATIONS_INTERVALS);
  gtk_stack_set_visible_child_name (self->stack, bucket != NULL ? "members" : "figures");
  gtk_widget_set_visible (GTK_WIDGET (self), histogram->count > 0);
}

void
hecto_durations_panel_select (HectoDurationsPanel *self, guint member)
{
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, (int) member));
}
