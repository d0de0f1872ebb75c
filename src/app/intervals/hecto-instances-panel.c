/* The side of the Intervals tab, which lists the slowest instances or the unmatched ends. */

#include "config.h"

#include "app/intervals/hecto-instances-panel.h"

#include <glib/gi18n.h>

#include "app/intervals/hecto-interval-stepper.h"
#include "app/slowest/hecto-slow-rows.h"
#include "app/table/hecto-bar-legend.h"
#include "app/table/hecto-data-table.h"
#include "app/widgets/hecto-busy-view.h"
#include "report/hecto-units.h"
#include "report/intervals/hecto-intervals-table.h"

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
  HectoTrace *asked_trace; /* only ever compared */
  gboolean is_behind;      /* the selection has moved on since the job began */
};

G_DEFINE_FINAL_TYPE (HectoInstancesPanel, hecto_instances_panel, HECTO_TYPE_DETAILS_PAGE)

static HectoSession *
get_session (HectoInstancesPanel *self)
{
  return hecto_details_page_get_session (HECTO_DETAILS_PAGE (self));
}

static void
fill_legend (gpointer self, const HectoPalette *palette, GArray *legend)
{
  hecto_slow_rows_fill_legend (hecto_instances_panel_get_slowest (self), palette, legend);
}

HectoTableResult *
hecto_instances_panel_get_slowest (HectoInstancesPanel *self)
{
  return hecto_data_table_get_result (self->slowest);
}

/* Querying */

typedef struct
{
  HectoTableResult *slowest;
  HectoTableResult *unmatched;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  hecto_table_result_unref (job->slowest);
  hecto_table_result_unref (job->unmatched);
  g_free (job);
}

static gboolean
run_job (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  return hecto_table_result_run (job->slowest, NULL, progress, cancellable, error)
         && hecto_table_result_run (job->unmatched, NULL, progress, cancellable, error);
}

static HectoDataTable *
get_open_table (HectoInstancesPanel *self)
{
  return self->lists_unmatched ? self->unmatched : self->slowest;
}

static void
show_list (HectoInstancesPanel *self)
{
  const HectoTableResult *result = hecto_data_table_get_result (get_open_table (self));
  gboolean has_rows = result != NULL && result->rows->len > 0;

  if (result != NULL)
    gtk_label_set_text (self->note, result->if_empty);
  gtk_stack_set_visible_child_name (self->stack, has_rows ? result->type->name : "note");
}

static void
job_done_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoInstancesPanel *self = owner;
  const Job *job = data;
  g_autofree char *count = hecto_format_count (error == NULL ? job->unmatched->rows->len : 0);
  /* Translators: %s is how many START and STOP messages have no partner */
  g_autofree char *title = g_strdup_printf (_ ("Unmatched (%s)"), count);

  if (error != NULL)
    gtk_label_set_text (self->note, error->message);

  hecto_data_table_set_result (self->slowest, error == NULL ? job->slowest : NULL);
  hecto_data_table_set_result (self->unmatched, error == NULL ? job->unmatched : NULL);
  hecto_bar_legend_refresh (self->legend);
  gtk_button_set_label (self->unmatched_button, title);
  show_list (self);
  hecto_busy_view_stop (self->busy_view);

  if (self->is_behind)
    hecto_details_page_invalidate (owner);
}

static void
hecto_instances_panel_update (HectoDetailsPage *page, HectoTrace *trace, HectoRange range)
{
  static const HectoJobClass job_class = { run_job, job_done_cb, free_job };
  HectoInstancesPanel *self = HECTO_INSTANCES_PANEL (page);

  /* A drag that cancelled each job would show nothing until it ended. */
  self->is_behind = hecto_latest_task_is_busy (self->latest_task) && trace == self->asked_trace;
  if (self->is_behind)
    return;

  const HectoViewOptions *view_options = hecto_details_page_get_view_options (page);
  const HectoSlowestOptions options = {
    { hecto_prefixes_intern (hecto_view_options_get_prefixes (view_options)) },
    .label = g_intern_string (view_options->chosen_label),
    .defaults_to_all = TRUE,
    .is_overview = TRUE,
    .ignores_unknown_label = TRUE,
  };
  const HectoTableQuery query = { .trace = trace, .range = range, .options = &options };
  Job *job = g_new (Job, 1);

  job->slowest = hecto_table_result_new (&hecto_slowest_table, &query);
  job->unmatched = hecto_table_result_new (&hecto_unmatched_ends_table, &query);
  self->asked_trace = trace;
  hecto_latest_task_submit (self->latest_task, &job_class, job);
  hecto_busy_view_start (self->busy_view, self->latest_task);
}

static void
hecto_instances_panel_drop_results (HectoDetailsPage *page)
{
  hecto_data_table_set_result (HECTO_INSTANCES_PANEL (page)->slowest, NULL);
  hecto_data_table_set_result (HECTO_INSTANCES_PANEL (page)->unmatched, NULL);
}

static void
query_again (HectoInstancesPanel *self)
{
  self->asked_trace = NULL;
  hecto_data_table_rewind (self->slowest);
  hecto_details_page_invalidate (HECTO_DETAILS_PAGE (self));
}

/* Going there */

static void
row_chosen_cb (HectoInstancesPanel *self, guint index, HectoDataTable *table)
{
  gconstpointer row = hecto_table_result_get_row (hecto_data_table_get_result (table), index);
  HectoSession *session = get_session (self);

  if (row == NULL)
    return;

  if (table == self->slowest)
    {
      hecto_slow_row_show (row, session);
      return;
    }

  const HectoLooseEnd *end = row;

  hecto_session_set_cursor (session, end->time);
  hecto_session_reveal (session, end->time);
  hecto_view_options_set_thread (hecto_session_get_view_options (session), end->thread);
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
  const HectoTableResult *result = hecto_data_table_get_result (get_open_table (self));

  if (result != NULL && row < result->rows->len
      && result->query.trace == hecto_session_get_trace (get_session (self)))
    hecto_data_table_choose (get_open_table (self), row);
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
    g_signal_connect_object (view_options, signals[i], G_CALLBACK (query_again), self,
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
hecto_instances_panel_class_init (HectoInstancesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_instances_panel_dispose;
  HECTO_DETAILS_PAGE_CLASS (klass)->update = hecto_instances_panel_update;
  HECTO_DETAILS_PAGE_CLASS (klass)->drop_results = hecto_instances_panel_drop_results;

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
  hecto_data_table_set_up (self->slowest, &hecto_slowest_table, hecto_slow_row_decorate);
  hecto_data_table_set_up (self->unmatched, &hecto_unmatched_ends_table, NULL);
}
