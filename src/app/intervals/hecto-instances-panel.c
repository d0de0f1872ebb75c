#include "config.h"

#include "app/intervals/hecto-instances-panel.h"

#include <glib/gi18n.h>

#include "app/intervals/hecto-instance-query.h"
#include "app/intervals/hecto-interval-stepper.h"
#include "app/table/hecto-bar-legend.h"
#include "app/table/hecto-data-table.h"
#include "app/widgets/hecto-busy-view.h"
#include "report/hecto-units.h"

struct _HectoInstancesPanel
{
  HectoDetailsPage parent_instance;

  GtkButton *unmatched_button;
  HectoIntervalStepper *stepper;
  HectoBusyView *busy_view;
  GtkStack *stack;
  HectoDataTable *slowest;
  HectoBarLegend *legend;
  HectoDataTable *unmatched;
  GtkLabel *note;

  gboolean lists_unmatched;
  HectoLatestTask *latest_task;
  HectoTrace *asked_trace;   /* only ever compared */
  gboolean is_behind;        /* the selection has moved on since the job began */
  HectoInstanceQuery *shown; /* or NULL */
};

G_DEFINE_FINAL_TYPE (HectoInstancesPanel, hecto_instances_panel, HECTO_TYPE_DETAILS_PAGE)

static HectoSession *
get_session (HectoInstancesPanel *self)
{
  return hecto_details_page_get_session (HECTO_DETAILS_PAGE (self));
}

/* Showing */

static guint
count_rows (HectoInstancesPanel *self, gboolean of_unmatched)
{
  if (self->shown == NULL)
    return 0;

  return of_unmatched ? self->shown->n_ends : self->shown->slowest->len;
}

static void
show_list (HectoInstancesPanel *self)
{
  const char *page = self->lists_unmatched ? "unmatched" : "slowest";

  if (self->shown != NULL)
    gtk_label_set_text (self->note, self->lists_unmatched
                                        ? _ ("Every end in this range is matched.")
                                        : _ ("None starts in this range."));
  gtk_stack_set_visible_child_name (self->stack,
                                    count_rows (self, self->lists_unmatched) > 0 ? page : "note");
}

static void
listed_cb (gpointer owner, gpointer query, const GError *error)
{
  HectoInstancesPanel *self = owner;

  g_clear_pointer (&self->shown, hecto_instance_query_unref);
  if (error == NULL)
    self->shown = hecto_instance_query_ref (query);
  else
    gtk_label_set_text (self->note, error->message);

  g_autofree char *count = hecto_format_count (count_rows (self, TRUE));
  /* Translators: %s is how many START and STOP messages have no partner */
  g_autofree char *title = g_strdup_printf (_ ("Unmatched (%s)"), count);

  hecto_data_table_set_n_rows (self->slowest, count_rows (self, FALSE));
  hecto_data_table_set_n_rows (self->unmatched, count_rows (self, TRUE));
  hecto_bar_legend_refresh (self->legend);
  gtk_button_set_label (self->unmatched_button, title);
  show_list (self);
  hecto_busy_view_stop (self->busy_view);

  if (self->is_behind)
    hecto_details_page_invalidate (owner);
}

static void
fill_legend (gpointer self, const HectoPalette *palette, GArray *legend)
{
  hecto_instance_query_fill_legend (HECTO_INSTANCES_PANEL (self)->shown, palette, legend);
}

HectoTable *
hecto_instances_panel_to_table (HectoInstancesPanel *self)
{
  return count_rows (self, FALSE) > 0 ? hecto_instance_query_to_table (self->shown) : NULL;
}

/* Asking */

static void
hecto_instances_panel_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  static const HectoJobClass class = { hecto_instance_query_run, listed_cb,
                                       hecto_instance_query_unref };
  HectoInstancesPanel *self = HECTO_INSTANCES_PANEL (page);

  /* A drag that cancelled each job would show nothing until it ended. */
  self->is_behind = hecto_latest_task_is_busy (self->latest_task) && trace == self->asked_trace;
  if (self->is_behind)
    return;

  self->asked_trace = trace;
  hecto_latest_task_submit (
      self->latest_task, &class,
      hecto_instance_query_new (trace, range, hecto_session_get_view_options (get_session (self))));
  hecto_busy_view_start (self->busy_view, self->latest_task);
}

static void
ask_again (HectoInstancesPanel *self)
{
  self->asked_trace = NULL;
  hecto_data_table_rewind (self->slowest);
  hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self));
}

/* Going there */

static void
row_chosen_cb (HectoInstancesPanel *self, guint row, HectoDataTable *table)
{
  HectoSession *session = get_session (self);
  HectoThreadId thread;

  if (row == HECTO_NO_DATA_ROW)
    return;

  if (table == self->slowest)
    {
      const HectoInterval *instance = &g_array_index (self->shown->slowest, HectoInterval, row);

      thread = instance->thread;
      hecto_session_look_at (session, instance->range);
    }
  else
    {
      thread = self->shown->ends[row].thread;
      hecto_session_set_cursor (session, self->shown->ends[row].time);
      hecto_session_reveal (session, self->shown->ends[row].time);
    }

  hecto_view_options_set_thread (hecto_session_get_view_options (session), thread);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal-thread", NULL);
}

/* Actions */

static void
set_list_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoInstancesPanel *self = user_data;
  const char *name = g_variant_get_string (state, NULL);

  if (!g_str_equal (name, "slowest") && !g_str_equal (name, "unmatched"))
    return;

  self->lists_unmatched = g_str_equal (name, "unmatched");
  g_simple_action_set_state (action, state);
  show_list (self);
}

static void
go_to_row_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoInstancesPanel *self = user_data;
  guint row = g_variant_get_uint32 (parameter);

  if (row < count_rows (self, self->lists_unmatched)
      && self->shown->trace == hecto_session_get_trace (get_session (self)))
    hecto_data_table_choose (self->lists_unmatched ? self->unmatched : self->slowest, row);
}

void
hecto_instances_panel_set_up (HectoInstancesPanel *self, HectoSession *session, GActionMap *actions)
{
  static const GActionEntry entries[] = {
    { "intervals-list", NULL, "s", "'slowest'", set_list_cb },
    { "go-to-instance", go_to_row_cb, "u" },
  };
  static const char *const signals[] = { "notify::chosen-label", "notify::start-prefix",
                                         "notify::stop-prefix" };
  HectoViewOptions *view_options = hecto_session_get_view_options (session);

  hecto_details_page_set_session (HECTO_DETAILS_PAGE (self), session);
  hecto_interval_stepper_set_up (self->stepper, session, actions);
  hecto_bar_legend_set_up (self->legend, view_options, fill_legend, self);
  hecto_data_table_follow_view_options (self->slowest, view_options);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (view_options, signals[i], G_CALLBACK (ask_again), self,
                             G_CONNECT_SWAPPED);
}

/* The type */

static void
hecto_instances_panel_dispose (GObject *object)
{
  HectoInstancesPanel *self = HECTO_INSTANCES_PANEL (object);

  if (self->latest_task != NULL)
    hecto_busy_view_stop (self->busy_view);
  g_clear_pointer (&self->latest_task, hecto_latest_task_free);

  G_OBJECT_CLASS (hecto_instances_panel_parent_class)->dispose (object);
}

static void
hecto_instances_panel_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_INSTANCES_PANEL (object)->shown, hecto_instance_query_unref);

  G_OBJECT_CLASS (hecto_instances_panel_parent_class)->finalize (object);
}

static void
hecto_instances_panel_class_init (HectoInstancesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_instances_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = hecto_instances_panel_finalize;
  HECTO_DETAILS_PAGE_CLASS (klass)->update = hecto_instances_panel_update;

  g_type_ensure (HECTO_TYPE_BAR_LEGEND);
  g_type_ensure (HECTO_TYPE_BUSY_VIEW);
  g_type_ensure (HECTO_TYPE_DATA_TABLE);
  g_type_ensure (HECTO_TYPE_INTERVAL_STEPPER);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/hectograph/Hectograph/hecto-instances-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, unmatched_button);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, stepper);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, busy_view);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, slowest);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, legend);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, unmatched);
  gtk_widget_class_bind_template_child (widget_class, HectoInstancesPanel, note);
  gtk_widget_class_bind_template_callback (widget_class, row_chosen_cb);
}

static void
hecto_instances_panel_init (HectoInstancesPanel *self)
{
  self->latest_task = hecto_latest_task_new (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_data_table_set_source (self->slowest, &hecto_slowest_source, &self->shown,
                               _ ("Slowest instances"));
  hecto_data_table_set_source (self->unmatched, &hecto_loose_end_source, &self->shown,
                               _ ("Unmatched Ends"));
}
