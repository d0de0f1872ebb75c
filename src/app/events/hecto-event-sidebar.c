/* The sidebar page that lists events: it applies the filter on a worker and keeps the list up to
 * date as the log grows. */

#include "config.h"

#include "app/events/hecto-event-sidebar-private.h"

#include <glib/gi18n.h>

#include "app/events/hecto-event-menu.h"
#include "app/events/hecto-event-row.h"
#include "app/table/hecto-long-list.h"
#include "report/hecto-units.h"

#define PROGRESS_INTERVAL_MSEC 100

typedef enum
{
  PROP_SESSION = 1,
  PROP_N_MATCHES,
} Property;

static GParamSpec *properties[PROP_N_MATCHES + 1];

G_DEFINE_FINAL_TYPE (HectoEventSidebar, hecto_event_sidebar, GTK_TYPE_WIDGET)

static gboolean
show_progress_cb (gpointer user_data)
{
  HectoEventSidebar *self = user_data;
  HectoLatestTask *latest_task =
      hecto_latest_task_is_busy (self->filterer) ? self->filterer : self->searcher;
  gboolean is_busy = hecto_latest_task_is_busy (latest_task);

  gtk_widget_set_visible (GTK_WIDGET (self->progress_bar), is_busy);
  gtk_progress_bar_set_fraction (self->progress_bar, hecto_latest_task_get_fraction (latest_task));
  if (!is_busy)
    self->progress_source = 0;

  return is_busy;
}

void
hecto_event_sidebar_start_scan (HectoEventSidebar *self, HectoLatestTask *latest_task,
                                const HectoJobClass *class, HectoPattern *pattern)
{
  HectoEventFilter filter = hecto_filter_bar_get_filter (self->filter_bar);
  HectoEventJob *job = hecto_event_job_new (self->all);

  filter.pattern = pattern;
  job->filter = hecto_event_filter_copy (&filter);
  hecto_latest_task_submit (latest_task, class, job);

  if (self->progress_source == 0)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MSEC, show_progress_cb, self);
}

static void
show_list (HectoEventSidebar *self, HectoEventList *list)
{
  guint64 n_rows = hecto_event_list_get_n_rows (list);
  g_autofree char *count = hecto_format_count (n_rows);
  g_autofree char *hint =
      /* Translators: an invitation, in the empty search field */
      g_strdup_printf (ngettext ("Search %s event", "Search %s events", n_rows), count);

  g_object_set (self->entry, "placeholder-text", hint, NULL);
  if (self->shown != NULL)
    hecto_event_view_grow_list (self->view, list);
  else
    hecto_event_view_set_list (self->view, list);

  g_clear_pointer (&self->shown, hecto_event_list_unref);
  self->shown = hecto_event_list_ref (list);
}

static void
filtered_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    hecto_event_view_set_error (self->view, error);
  else
    show_list (self, job->list);
}

static void
filter_changed_cb (HectoEventSidebar *self)
{
  static const HectoJobClass class = { hecto_event_job_filter, filtered_cb, hecto_event_job_free };

  if (self->all == NULL)
    return;

  hecto_latest_task_cancel (self->list_extender);
  g_clear_pointer (&self->shown, hecto_event_list_unref);
  hecto_event_sidebar_start_scan (self, self->filterer, &class, NULL);
  hecto_event_sidebar_restart_search (self);
}

void
hecto_event_sidebar_extend (HectoEventSidebar *self, HectoEventList *list,
                            HectoLatestTask *latest_task, const HectoJobClass *class)
{
  HectoEventJob *job;

  if (list == NULL)
    return;

  job = hecto_event_job_new (list);
  job->later = hecto_event_list_ref (self->all);
  job->place = self->match;
  hecto_latest_task_submit (latest_task, class, job);
}

static void
grow_cb (gpointer owner)
{
  static const HectoJobClass class = { hecto_event_job_extend, filtered_cb, hecto_event_job_free };
  HectoEventSidebar *self = owner;
  HectoTrace *trace = hecto_session_get_trace (self->session);
  g_autoptr (HectoEventList) earlier = self->all;

  self->all = hecto_event_list_extend (earlier, trace, NULL, NULL, NULL);
  hecto_filter_bar_set_trace (self->filter_bar, trace);
  hecto_event_sidebar_extend (self, self->shown, self->list_extender, &class);
  hecto_event_sidebar_extend_matches (self);
}

static void
trace_changed_cb (HectoEventSidebar *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);

  if (hecto_session_has_grown (self->session))
    {
      hecto_update_throttle_request (self->update_throttle);
      return;
    }

  hecto_update_throttle_reset (self->update_throttle);
  g_clear_pointer (&self->all, hecto_event_list_unref);
  if (trace == NULL)
    return;

  self->all = hecto_event_list_new (trace, NULL, NULL, NULL, NULL);
  hecto_filter_bar_set_trace (self->filter_bar, trace);
  filter_changed_cb (self);
}

static void
hecto_event_sidebar_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HectoEventSidebar *self = HECTO_EVENT_SIDEBAR (object);

  switch ((Property) id)
    {
    case PROP_SESSION:
      g_value_set_object (value, self->session);
      break;
    case PROP_N_MATCHES:
      g_value_set_uint64 (value, hecto_event_sidebar_count_matches (self));
      break;
    }
}

static void
hecto_event_sidebar_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HectoEventSidebar *self = HECTO_EVENT_SIDEBAR (object);

  g_return_if_fail (id == PROP_SESSION && self->session == NULL);

  self->session = g_value_dup_object (value);
  hecto_event_view_set_session (self->view, self->session);
  hecto_event_menu_attach (self->view, self->filter_bar, self->session);
  hecto_event_sidebar_watch_view (self);
  g_signal_connect_object (self->session, "notify::trace", G_CALLBACK (trace_changed_cb), self,
                           G_CONNECT_SWAPPED);
  trace_changed_cb (self);
}

static void
hecto_event_sidebar_dispose (GObject *object)
{
  HectoEventSidebar *self = HECTO_EVENT_SIDEBAR (object);
  GtkWidget *child;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->filterer, hecto_latest_task_free);
  g_clear_pointer (&self->searcher, hecto_latest_task_free);
  g_clear_pointer (&self->stepper, hecto_latest_task_free);
  g_clear_pointer (&self->sampler, hecto_latest_task_free);
  g_clear_pointer (&self->update_throttle, hecto_update_throttle_free);
  g_clear_pointer (&self->list_extender, hecto_latest_task_free);
  g_clear_pointer (&self->match_extender, hecto_latest_task_free);
  g_clear_pointer (&self->all, hecto_event_list_unref);
  g_clear_pointer (&self->shown, hecto_event_list_unref);
  g_clear_pointer (&self->matches, hecto_event_list_unref);
  g_clear_pointer (&self->searched_text, g_free);
  g_clear_object (&self->session);

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (hecto_event_sidebar_parent_class)->dispose (object);
}

static void
hecto_event_sidebar_class_init (HectoEventSidebarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = hecto_event_sidebar_dispose;
  object_class->get_property = hecto_event_sidebar_get_property;
  object_class->set_property = hecto_event_sidebar_set_property;

  properties[PROP_SESSION] = g_param_spec_object ("session", NULL, NULL, HECTO_TYPE_SESSION,
                                                  G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
  properties[PROP_N_MATCHES] = g_param_spec_uint64 ("n-matches", NULL, NULL, 0, G_MAXUINT64, 0,
                                                    G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  g_type_ensure (HECTO_TYPE_EVENT_VIEW);
  g_type_ensure (HECTO_TYPE_FILTER_BAR);

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-event-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, entry);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, regex_button);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, result_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, result_label);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, step_buttons);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoEventSidebar, view);
  gtk_widget_class_bind_template_callback (widget_class, filter_changed_cb);
  hecto_event_sidebar_bind_search (widget_class);
}

static void
hecto_event_sidebar_init (HectoEventSidebar *self)
{
  self->filterer = hecto_latest_task_new (self);
  self->searcher = hecto_latest_task_new (self);
  self->stepper = hecto_latest_task_new (self);
  self->sampler = hecto_latest_task_new (self);
  self->update_throttle = hecto_update_throttle_new (grow_cb, self);
  self->list_extender = hecto_latest_task_new (self);
  self->match_extender = hecto_latest_task_new (self);

  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hecto_event_sidebar_toggle_thread (HectoEventSidebar *self, HectoThreadId thread)
{
  gboolean is_set = hecto_filter_bar_get_filter (self->filter_bar).thread == thread;

  hecto_filter_bar_set_thread (self->filter_bar, is_set ? HECTO_NO_THREAD : thread);
}
