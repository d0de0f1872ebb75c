#include "config.h"

#include "app/hecto-event-sidebar.h"

#include <glib/gi18n.h>

#include "app/hecto-event-jobs.h"
#include "app/hecto-event-menu.h"
#include "app/hecto-event-row.h"
#include "app/hecto-filter-bar.h"
#include "app/hecto-long-list.h"
#include "app/hecto-pacer.h"
#include "render/hecto-units.h"

#define PROGRESS_INTERVAL_MSEC 100

struct _HectoEventSidebar
{
  GtkWidget parent_instance;

  GtkEditable *entry;
  GtkToggleButton *regex_button;
  GtkWidget *result_bar;
  GtkLabel *result_label;
  GtkWidget *step_buttons;
  HectoFilterBar *filter_bar;
  GtkProgressBar *progress_bar;
  HectoEventView *view;

  HectoSession *session;
  HectoEventList *all;
  HectoEventList *shown; /* NULL until the filter has been applied */
  HectoEventList *matches;
  gboolean is_at_match;
  HectoEventPlace match;
  char *searched_text;
  gboolean must_step; /* to a match, as soon as the search is over */

  HectoWorker *filterer;
  HectoWorker *searcher;
  HectoWorker *stepper;
  guint progress_source;

  /* For a log that grows. They show no progress, and whatever the user asks cancels them. */
  HectoPacer *pacer;
  HectoWorker *list_extender;
  HectoWorker *match_extender;
};

typedef enum
{
  PROP_SESSION = 1,
  PROP_N_MATCHES,
} Property;

static GParamSpec *properties[PROP_N_MATCHES + 1];

G_DEFINE_FINAL_TYPE (HectoEventSidebar, hecto_event_sidebar, GTK_TYPE_WIDGET)

static guint64
count_matches (HectoEventSidebar *self)
{
  return self->matches != NULL ? hecto_event_list_get_n_rows (self->matches) : 0;
}

static gboolean
show_progress_cb (gpointer user_data)
{
  HectoEventSidebar *self = user_data;
  HectoWorker *worker = hecto_worker_is_busy (self->filterer) ? self->filterer : self->searcher;
  gboolean is_busy = hecto_worker_is_busy (worker);

  gtk_widget_set_visible (GTK_WIDGET (self->progress_bar), is_busy);
  gtk_progress_bar_set_fraction (self->progress_bar, hecto_worker_get_fraction (worker));
  if (!is_busy)
    self->progress_source = 0;

  return is_busy;
}

static void
start_scan (HectoEventSidebar *self, HectoWorker *worker, const HectoJobClass *class,
            HectoPattern *pattern)
{
  HectoEventFilter filter = hecto_filter_bar_get_filter (self->filter_bar);
  HectoEventJob *job = hecto_event_job_new (self->all);

  filter.pattern = pattern;
  job->filter = hecto_event_filter_copy (&filter);
  hecto_worker_submit (worker, class, job);

  if (self->progress_source == 0)
    self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MSEC, show_progress_cb, self);
}

/* NULL hides the bar. */
static void
show_result (HectoEventSidebar *self, const char *text)
{
  gtk_widget_set_visible (self->result_bar, text != NULL);
  gtk_label_set_text (self->result_label, text != NULL ? text : "");
  gtk_widget_set_sensitive (self->step_buttons, count_matches (self) > 0);
}

static void
show_match (HectoEventSidebar *self, guint64 match)
{
  guint64 n_matches = count_matches (self);
  g_autofree char *total = hecto_format_count (n_matches);
  g_autofree char *number = hecto_format_count (match + 1);
  g_autofree char *text =
      match == HECTO_NO_ROW
          ? g_strdup_printf (ngettext ("%s match", "%s matches", n_matches), total)
          /* Translators: which match this is, such as "3 of 1,204" */
          : g_strdup_printf (_ ("%s of %s"), number, total);

  show_result (self, n_matches > 0 ? text : _ ("No matches"));
}

static void
stepped_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    {
      hecto_event_view_set_error (self->view, error);
      return;
    }

  self->is_at_match = TRUE;
  self->match = job->place;
  hecto_event_view_go_to (self->view, job->place);
  show_match (self, job->row);
}

static void
step (HectoEventSidebar *self, int direction)
{
  static const HectoJobClass class = { hecto_event_job_step, stepped_cb, hecto_event_job_free };
  HectoEventJob *job;

  self->must_step = hecto_worker_is_busy (self->searcher);
  if (count_matches (self) == 0)
    return;

  job = hecto_event_job_new (self->matches);
  job->place = hecto_event_view_get_place (self->view);
  job->direction = direction;
  hecto_worker_submit (self->stepper, &class, job);
}

static void
set_matches (HectoEventSidebar *self, HectoEventList *matches)
{
  g_clear_pointer (&self->matches, hecto_event_list_unref);
  self->matches = matches != NULL ? hecto_event_list_ref (matches) : NULL;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_N_MATCHES]);
}

static void
searched_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    {
      show_result (self, error->message);
      return;
    }

  set_matches (self, job->list);
  show_match (self, HECTO_NO_ROW);
  if (self->must_step)
    step (self, 0);
}

static void
restart_search (HectoEventSidebar *self)
{
  static const HectoJobClass class = { hecto_event_job_filter, searched_cb, hecto_event_job_free };
  const char *text = gtk_editable_get_text (self->entry);
  gboolean is_regex = gtk_toggle_button_get_active (self->regex_button);
  g_autoptr (HectoPattern) pattern = NULL;
  g_autoptr (GError) error = NULL;

  g_free (self->searched_text);
  self->searched_text = g_strdup (text);
  self->must_step = FALSE;
  self->is_at_match = FALSE;
  hecto_worker_cancel (self->searcher);
  hecto_worker_cancel (self->stepper);
  hecto_worker_cancel (self->match_extender);
  set_matches (self, NULL);

  if (*text != '\0' && self->all != NULL)
    pattern =
        hecto_pattern_new (text, HECTO_PATTERN_IGNORE_CASE | (is_regex ? HECTO_PATTERN_REGEX : 0),
                           HECTO_WINDOW_TEXT_FLAGS, &error);

  hecto_event_view_set_highlight (self->view, pattern);
  show_result (self, pattern != NULL ? _ ("Searching…") : error != NULL ? error->message : NULL);
  if (pattern != NULL)
    start_scan (self, self->searcher, &class, pattern);
}

/* The entry reports a change only after a pause in the typing, which Enter does not wait for. */
static void
text_changed_cb (HectoEventSidebar *self)
{
  if (g_strcmp0 (gtk_editable_get_text (self->entry), self->searched_text) != 0)
    restart_search (self);
}

static void
stop_search_cb (HectoEventSidebar *self)
{
  hecto_event_sidebar_search (self, "");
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

  hecto_worker_cancel (self->list_extender);
  g_clear_pointer (&self->shown, hecto_event_list_unref);
  start_scan (self, self->filterer, &class, NULL);
  restart_search (self);
}

static void
matches_extended_cb (gpointer owner, gpointer data, const GError *error)
{
  HectoEventSidebar *self = owner;
  const HectoEventJob *job = data;

  if (error != NULL)
    {
      show_result (self, error->message);
      return;
    }

  set_matches (self, job->list);
  if (job->place.offset == self->match.offset)
    show_match (self, self->is_at_match ? job->row : HECTO_NO_ROW);
}

static void
extend (HectoEventSidebar *self, HectoEventList *list, HectoWorker *worker,
        const HectoJobClass *class)
{
  HectoEventJob *job;

  if (list == NULL)
    return;

  job = hecto_event_job_new (list);
  job->later = hecto_event_list_ref (self->all);
  job->place = self->match;
  hecto_worker_submit (worker, class, job);
}

static void
grow_cb (gpointer owner)
{
  static const HectoJobClass for_list = { hecto_event_job_extend, filtered_cb,
                                          hecto_event_job_free };
  static const HectoJobClass for_matches = { hecto_event_job_extend, matches_extended_cb,
                                             hecto_event_job_free };
  HectoEventSidebar *self = owner;
  HectoTrace *trace = hecto_session_get_trace (self->session);
  g_autoptr (HectoEventList) earlier = self->all;

  self->all = hecto_event_list_extend (earlier, trace, NULL, NULL, NULL);
  hecto_filter_bar_set_trace (self->filter_bar, trace);
  extend (self, self->shown, self->list_extender, &for_list);
  extend (self, self->matches, self->match_extender, &for_matches);
}

static void
trace_changed_cb (HectoEventSidebar *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);

  if (hecto_session_has_grown (self->session))
    {
      hecto_pacer_request (self->pacer);
      return;
    }

  hecto_pacer_reset (self->pacer);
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
      g_value_set_uint64 (value, count_matches (self));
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
  g_clear_pointer (&self->filterer, hecto_worker_free);
  g_clear_pointer (&self->searcher, hecto_worker_free);
  g_clear_pointer (&self->stepper, hecto_worker_free);
  g_clear_pointer (&self->pacer, hecto_pacer_free);
  g_clear_pointer (&self->list_extender, hecto_worker_free);
  g_clear_pointer (&self->match_extender, hecto_worker_free);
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
  gtk_widget_class_bind_template_callback (widget_class, restart_search);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, text_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, hecto_event_sidebar_search_next);
}

static void
hecto_event_sidebar_init (HectoEventSidebar *self)
{
  self->filterer = hecto_worker_new (self);
  self->searcher = hecto_worker_new (self);
  self->stepper = hecto_worker_new (self);
  self->pacer = hecto_pacer_new (grow_cb, self);
  self->list_extender = hecto_worker_new (self);
  self->match_extender = hecto_worker_new (self);

  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hecto_event_sidebar_focus_search (HectoEventSidebar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

void
hecto_event_sidebar_search (HectoEventSidebar *self, const char *text)
{
  gtk_editable_set_text (self->entry, text);
  text_changed_cb (self);
}

void
hecto_event_sidebar_search_next (HectoEventSidebar *self)
{
  text_changed_cb (self);
  step (self, 1);
}

void
hecto_event_sidebar_search_previous (HectoEventSidebar *self)
{
  text_changed_cb (self);
  step (self, -1);
}

void
hecto_event_sidebar_toggle_thread (HectoEventSidebar *self, HectoThreadId thread)
{
  gboolean is_set = hecto_filter_bar_get_filter (self->filter_bar).thread == thread;

  hecto_filter_bar_set_thread (self->filter_bar, is_set ? HECTO_NO_THREAD : thread);
}
