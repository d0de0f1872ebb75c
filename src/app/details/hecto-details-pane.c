/* The pane under the timeline. It holds the tabs, and copies or exports the one that is open. */

#include "config.h"

#include "app/details/hecto-details-pane.h"

#include <glib/gi18n.h>

#include "app/compare/hecto-changes-page.h"
#include "app/details/hecto-tab-bar.h"
#include "app/durations/hecto-durations-page.h"
#include "app/export/hecto-picture-actions.h"
#include "app/findings/hecto-findings-page.h"
#include "app/heap/hecto-heap-page.h"
#include "app/intervals/hecto-intervals-page.h"
#include "app/path/hecto-path-page.h"
#include "app/profile/hecto-profile-page.h"
#include "app/scaling/hecto-scaling-page.h"
#include "app/session/hecto-latest-task.h"
#include "app/slowest/hecto-slowest-page.h"
#include "app/source/hecto-lines-page.h"
#include "app/summary/hecto-process-page.h"
#include "app/summary/hecto-summary-page.h"
#include "app/threads/hecto-threads-page.h"
#include "app/widgets/hecto-clipboard.h"
#include "app/widgets/hecto-toast.h"
#include "report/hecto-units.h"
#include "report/table/hecto-table-output.h"
#include "report/table/hecto-table-registry.h"

#define MAX_COPIED_ROWS 100000

struct _HectoDetailsPane
{
  GtkBox parent_instance;

  GtkStack *stack;
  HectoTabBar *tab_bar;
  HectoChangesPage *changes;
  GtkWidget *changes_button;
  GtkLabel *scope;
  GtkWidget *update_button;
  GtkLabel *update_label;
  GtkWidget *export_button;
  GtkWidget *table_button;
  HectoLatestTask *copying;
  HectoInput *log; /* the one that a first page was last chosen for */

  /* These belong to the window, which outlives the pane. */
  HectoSession *session;
  GActionMap *actions;
  AdwToastOverlay *toasts;
};

G_DEFINE_FINAL_TYPE (HectoDetailsPane, hecto_details_pane, GTK_TYPE_BOX)

static HectoDetailsPage *
get_page (HectoDetailsPane *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->changes)))
    return HECTO_DETAILS_PAGE (self->changes);

  return HECTO_DETAILS_PAGE (gtk_stack_get_visible_child (self->stack));
}

/* Offers an update if the page leaves out the latest growth of the log, and returns whether it
 * does. */
static gboolean
show_lag (HectoDetailsPane *self)
{
  HectoTime end = hecto_details_page_get_shown_end (get_page (self));
  gboolean lags = end < HECTO_TIME_MAX;

  if (lags)
    {
      g_autofree char *time = hecto_format_duration (end);
      /* Translators: %s is how much of a running program's time a tab covers */
      g_autofree char *text = g_strdup_printf (_ ("First %s"), time);

      gtk_label_set_text (self->update_label, text);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->update_button),
                                      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
    }

  gtk_widget_set_visible (self->update_button, lags);
  return lags;
}

static void
show_scope (HectoDetailsPane *self)
{
  if (self->session == NULL)
    return;

  HectoRange selection = { 0 };
  gboolean is_selection = hecto_session_get_selection (self->session, &selection)
                          && !HECTO_DETAILS_PAGE_GET_CLASS (get_page (self))->ignores_selection;
  g_autofree char *range = hecto_format_range (selection);
  /* Translators: %s is a range of time */
  g_autofree char *text = g_strdup_printf (_ ("Selection: %s"), range);
  gboolean lags = show_lag (self);

  gtk_widget_set_visible (GTK_WIDGET (self->scope), is_selection || !lags);
  gtk_label_set_text (self->scope, is_selection ? _ ("Selection") : _ ("Whole run"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->scope), is_selection ? text : NULL);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->scope),
      (const char *[]){ "numeric", is_selection ? "accent" : "dim-label", NULL });
}

static void
open_page (HectoDetailsPane *self, GtkWidget *child)
{
  gtk_stack_page_set_visible (gtk_stack_get_page (self->stack, child), TRUE);
  gtk_stack_set_visible_child (self->stack, child);
}

/* A tab has the topic of its own name, if there is one. */
static void
show_changes_or_tab (HectoDetailsPane *self, const char *name)
{
  g_autoptr (GVariant) is_wanted =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), "show-changes");
  HectoTopic topic = 0;

  while (topic < HECTO_N_TOPICS && !g_str_equal (name, hecto_topic_get_name (topic)))
    topic++;

  gboolean is_possible =
      topic < HECTO_N_TOPICS && hecto_session_get_baseline (self->session) != NULL;
  gboolean shows = is_possible && g_variant_get_boolean (is_wanted);

  if (shows)
    hecto_changes_page_set_topic (self->changes, topic);
  gtk_widget_set_visible (self->changes_button, is_possible);
  gtk_widget_set_visible (GTK_WIDGET (self->changes), shows);
  gtk_widget_set_visible (GTK_WIDGET (self->stack), !shows);
}

static gboolean
may_have_data (HectoTrace *trace, const char *name)
{
  for (const HectoTableType *const *type = hecto_table_types; *type != NULL; type++)
    if (g_str_equal ((*type)->name, name))
      return (*type)->may_have_rows == NULL || (*type)->may_have_rows (trace);

  return !g_str_equal (name, "durations") || hecto_trace_has_event_stream (trace);
}

static void
refresh_tabs (HectoDetailsPane *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);
  g_autoptr (GStrvBuilder) empty_pages = g_strv_builder_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      const char *name = gtk_stack_page_get_name (gtk_stack_get_page (self->stack, child));

      if (trace != NULL && !may_have_data (trace, name))
        g_strv_builder_add (empty_pages, name);
    }

  hecto_tab_bar_take_empty_pages (self->tab_bar, g_strv_builder_end (empty_pages));
}

static void
page_changed_cb (HectoDetailsPane *self)
{
  const char *name = gtk_stack_get_visible_child_name (self->stack);

  if (name == NULL || self->session == NULL)
    return;

  refresh_tabs (self);
  show_changes_or_tab (self, name);
  show_scope (self);
  gtk_widget_set_visible (self->export_button,
                          HECTO_DETAILS_PAGE_GET_CLASS (get_page (self))->to_picture != NULL);
  gtk_widget_set_visible (self->table_button,
                          HECTO_DETAILS_PAGE_GET_CLASS (get_page (self))->to_file_export != NULL);
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, "details-page")),
      g_variant_new_string (name));
}

static void
trace_changed_cb (HectoDetailsPane *self)
{
  HectoTrace *trace = self->session != NULL ? hecto_session_get_trace (self->session) : NULL;

  if (trace == NULL)
    return;

  if (self->log == NULL || !hecto_input_equal (self->log, hecto_trace_get_input (trace)))
    for (const HectoTableType *const *type = hecto_table_types; *type != NULL; type++)
      if ((*type)->comes_first != NULL && (*type)->comes_first (trace))
        {
          open_page (self, gtk_stack_get_child_by_name (self->stack, (*type)->name));
          break;
        }

  g_set_object (&self->log, hecto_trace_get_input (trace));
  refresh_tabs (self);
}

static void
set_page_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  HectoDetailsPane *self = user_data;
  GtkWidget *page = gtk_stack_get_child_by_name (self->stack, g_variant_get_string (state, NULL));

  if (page == NULL)
    return;

  open_page (self, page);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "show-details",
                                      g_variant_new_boolean (TRUE));
}

static void
set_shown_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  gtk_widget_set_visible (self, g_variant_get_boolean (state));
  g_simple_action_set_state (action, state);
}

static void
set_changes_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  page_changed_cb (self);
}

static void
update_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_details_page_invalidate (get_page (self));
}

/* Copying */

typedef struct
{
  GPtrArray *results;
  char *text;
} CopyJob;

static void
free_copy_job (gpointer data)
{
  CopyJob *job = data;

  g_ptr_array_unref (job->results);
  g_free (job->text);
  g_free (job);
}

static gboolean
make_text (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  CopyJob *job = data;
  g_autoptr (GPtrArray) tables = hecto_tables_new ();

  for (guint i = 0; i < job->results->len; i++)
    hecto_table_result_add_text (job->results->pdata[i], MAX_COPIED_ROWS, tables);

  job->text = g_string_free (hecto_tables_to_text (tables), FALSE);
  return TRUE;
}

static void
copy_text (HectoDetailsPane *self, const char *text)
{
  if (text == NULL || text[0] == '\0')
    return;

  hecto_clipboard_set_text (GTK_WIDGET (self), text);
  hecto_toast (self->toasts, _ ("Text copied"));
}

static void
text_made_cb (gpointer self, gpointer job, const GError *error)
{
  copy_text (self, ((const CopyJob *) job)->text);
}

static void
copy_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  static const HectoJobClass job_class = { make_text, text_made_cb, free_copy_job };
  HectoDetailsPane *self = user_data;
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (get_page (self));

  if (class->list_results != NULL)
    {
      CopyJob *job = g_new0 (CopyJob, 1);

      job->results = g_ptr_array_new_with_free_func (hecto_table_result_unref);
      class->list_results (get_page (self), job->results);
      hecto_latest_task_submit (self->copying, &job_class, job);
      return;
    }

  g_autofree char *text = class->dup_text != NULL ? class->dup_text (get_page (self)) : NULL;

  /* An earlier copy that finished later would overwrite this one. */
  hecto_latest_task_cancel (self->copying);
  copy_text (self, text);
}

/* Exporting */

static void
export_cb (GSimpleAction *action, GVariant *location, gpointer user_data)
{
  HectoDetailsPane *self = user_data;
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (get_page (self));
  HectoPicture *picture = class->to_picture != NULL ? class->to_picture (get_page (self)) : NULL;
  g_autoptr (GFile) file = hecto_file_export_parse_target (location);

  if (picture == NULL)
    hecto_toast (self->toasts, _ ("There is no chart to export"));
  else
    hecto_picture_export (picture, file, self->toasts);
}

static void
export_table_cb (GSimpleAction *action, GVariant *location, gpointer user_data)
{
  HectoDetailsPane *self = user_data;
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (get_page (self));
  g_autoptr (GFile) file = hecto_file_export_parse_target (location);
  HectoFileExport file_export;

  if (class->to_file_export != NULL && class->to_file_export (get_page (self), &file_export))
    hecto_file_export_save (file_export, file, self->toasts);
  else
    hecto_toast (self->toasts, _ ("There is no table to export"));
}

static void
hecto_details_pane_dispose (GObject *object)
{
  HECTO_DETAILS_PANE (object)->session = NULL;
  g_clear_object (&HECTO_DETAILS_PANE (object)->log);
  g_clear_pointer (&HECTO_DETAILS_PANE (object)->copying, hecto_latest_task_free);

  G_OBJECT_CLASS (hecto_details_pane_parent_class)->dispose (object);
}

static void
hecto_details_pane_class_init (HectoDetailsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_details_pane_dispose;

  g_type_ensure (HECTO_TYPE_CHANGES_PAGE);
  g_type_ensure (HECTO_TYPE_DURATIONS_PAGE);
  g_type_ensure (HECTO_TYPE_FINDINGS_PAGE);
  g_type_ensure (HECTO_TYPE_SUMMARY_PAGE);
  g_type_ensure (HECTO_TYPE_TAB_BAR);

  gtk_widget_class_set_css_name (widget_class, "detailspane");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-details-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, stack);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, tab_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, changes);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, changes_button);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, scope);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, update_button);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, update_label);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, export_button);
  gtk_widget_class_bind_template_child (widget_class, HectoDetailsPane, table_button);
  gtk_widget_class_bind_template_callback (widget_class, page_changed_cb);
}

/* A few tables have a page of their own, which adds colours or controls to the plain one. */
static GtkWidget *
create_table_page (const HectoTableType *type)
{
  const GType own_pages[] = { HECTO_TYPE_HEAP_PAGE,    HECTO_TYPE_INTERVALS_PAGE,
                              HECTO_TYPE_LINES_PAGE,   HECTO_TYPE_PATH_PAGE,
                              HECTO_TYPE_PROFILE_PAGE, HECTO_TYPE_SCALING_PAGE,
                              HECTO_TYPE_SLOWEST_PAGE, HECTO_TYPE_THREADS_PAGE };

  for (gsize i = 0; i < G_N_ELEMENTS (own_pages); i++)
    {
      g_autoptr (GTypeClass) class = g_type_class_ref (own_pages[i]);

      if (HECTO_TABLE_PAGE_CLASS (class)->type == type)
        return g_object_new (own_pages[i], NULL);
    }

  return GTK_WIDGET (hecto_table_page_new (type));
}

static void
hecto_details_pane_init (HectoDetailsPane *self)
{
  self->copying = hecto_latest_task_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const HectoTableType *const *type = hecto_table_types; *type != NULL; type++)
    gtk_stack_add_titled (self->stack, create_table_page (*type), (*type)->name,
                          _ ((*type)->tab_title != NULL ? (*type)->tab_title : (*type)->title));
  gtk_stack_add_titled (self->stack, g_object_new (HECTO_TYPE_PROCESS_PAGE, NULL), "process",
                        _ ("Process"));
  hecto_tab_bar_set_stack (self->tab_bar, self->stack);
}

static void
set_up_page (HectoDetailsPane *self, HectoDetailsPage *page)
{
  HectoDetailsPageClass *class = HECTO_DETAILS_PAGE_GET_CLASS (page);

  hecto_details_page_set_session (page, self->session);
  g_signal_connect_object (page, "shown-end-changed", G_CALLBACK (show_scope), self,
                           G_CONNECT_SWAPPED);
  if (class->set_up != NULL)
    class->set_up (page, self->actions);
}

void
hecto_details_pane_set_up (HectoDetailsPane *self, HectoSession *session, GActionMap *actions,
                           AdwToastOverlay *toasts)
{
  static const GActionEntry entries[] = {
    { "show-details", NULL, NULL, "true", set_shown_cb },
    { "show-changes", NULL, NULL, "true", set_changes_cb },
    { "details-page", NULL, "s", "''", set_page_cb },
    { "update-details", update_cb },
    { "copy-details", copy_cb },
    { "export-details", export_cb },
    { "export-details-to", export_cb, "s" },
    { "export-table", export_table_cb },
    { "export-table-to", export_table_cb, "s" },
  };

  self->session = session;
  self->actions = actions;
  self->toasts = toasts;
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);

  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    set_up_page (self, HECTO_DETAILS_PAGE (page));
  set_up_page (self, HECTO_DETAILS_PAGE (self->changes));

  g_signal_connect_object (session, "notify::baseline", G_CALLBACK (page_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::trace", G_CALLBACK (trace_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::selection", G_CALLBACK (show_scope), self,
                           G_CONNECT_SWAPPED);
  page_changed_cb (self);
}
