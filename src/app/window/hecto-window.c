#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-name.h"
#include "app/export/hecto-window-export.h"
#include "app/hecto-recent-files.h"
#include "app/hecto-settings.h"
#include "app/window/hecto-welcome-page.h"
#include "app/window/hecto-window-private.h"
#include "render/canvas/hecto-caption.h"
#include "report/hecto-units.h"

G_DEFINE_FINAL_TYPE (HectoWindow, hecto_window, ADW_TYPE_APPLICATION_WINDOW)

/* The names of the pages, which are also the states of the "status" action. */
static const char *const status_names[] = {
  [HECTO_WINDOW_EMPTY] = "empty",
  [HECTO_WINDOW_LOADING] = "loading",
  [HECTO_WINDOW_READY] = "ready",
  [HECTO_WINDOW_FAILED] = "failed",
};

HectoWindowStatus
hecto_window_get_status (HectoWindow *self)
{
  if (self->loading_input != NULL)
    return HECTO_WINDOW_LOADING;
  if (hecto_session_get_trace (self->session) != NULL)
    return HECTO_WINDOW_READY;

  return self->error != NULL ? HECTO_WINDOW_FAILED : HECTO_WINDOW_EMPTY;
}

HectoInput *
hecto_window_get_input (HectoWindow *self)
{
  g_return_val_if_fail (HECTO_IS_WINDOW (self), NULL);

  return self->loading_input != NULL ? self->loading_input : self->input;
}

static void
refresh_title (HectoWindow *self, HectoTrace *shown)
{
  HectoInput *input = hecto_window_get_input (self);
  g_autofree char *name =
      input != NULL ? hecto_input_dup_title (input) : g_strdup (g_get_application_name ());
  g_autofree char *folder = hecto_file_dup_folder (hecto_input_get_user_file (input));
  g_autofree char *length =
      shown != NULL ? hecto_format_duration (hecto_range_length (hecto_trace_get_span (shown)))
                    : NULL;
  g_autofree char *subtitle = shown != NULL ? hecto_describe_run (shown, length) : g_strdup ("");

  gtk_window_set_title (GTK_WINDOW (self), name);
  adw_window_title_set_title (self->title, name);
  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), folder);
}

/* The most pressing thing that is wrong with the file, or NULL. */
static char *
describe_problem (HectoWindow *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);

  if (trace == NULL)
    return self->error != NULL ? g_strdup (self->error->message) : NULL;

  if (self->error == NULL && self->live_trace != NULL
      && hecto_live_trace_get_state (self->live_trace) == HECTO_FOLLOW_FAILED)
    /* Translators: %s is a sentence that gives the cause. */
    return g_strdup_printf (
        _ ("The log can no longer be followed. %s"),
        hecto_follower_get_error (hecto_live_trace_get_follower (self->live_trace))->message);

  if (self->error != NULL)
    /* Translators: %s is a sentence that gives the cause. */
    return g_strdup_printf (_ ("The log could not be reloaded, so this is the earlier run. %s"),
                            self->error->message);

  if (self->is_stale)
    return g_strdup (_ ("The file has changed since it was opened."));

  return hecto_trace_describe_loss (trace);
}

/* A notice that was dismissed must not come back each time the log grows. */
static gboolean
is_known_problem (HectoWindow *self, const char *problem)
{
  g_autoptr (GVariant) known = g_action_group_get_action_state (G_ACTION_GROUP (self), "problem");

  return self->live_trace != NULL && g_strcmp0 (problem, g_variant_get_string (known, NULL)) == 0;
}

static void
refresh_problem (HectoWindow *self, HectoWindowStatus status)
{
  g_autofree char *problem = status != HECTO_WINDOW_LOADING ? describe_problem (self) : NULL;

  if (status == HECTO_WINDOW_FAILED)
    {
      g_autofree char *markup = g_markup_escape_text (problem, -1);

      adw_status_page_set_description (self->error_page, markup);
    }
  else if (status == HECTO_WINDOW_READY && !is_known_problem (self, problem))
    hecto_notice_bar_set_notice (self->notice_bar, problem, self->is_stale || self->error != NULL);

  hecto_window_publish (self, "problem", g_variant_new_string (problem != NULL ? problem : ""));
}

void
hecto_window_refresh (HectoWindow *self)
{
  HectoWindowStatus status = hecto_window_get_status (self);
  HectoTrace *trace = hecto_session_get_trace (self->session);

  /* Most loads are over at once. Leaving the timeline up until there is progress to report
   * saves them a flash of the loading page. */
  if (status != HECTO_WINDOW_LOADING || trace == NULL)
    {
      gtk_stack_set_visible_child_name (self->pages, status_names[status]);
      gtk_widget_set_visible (self->view_controls, trace != NULL);
    }

  refresh_title (self, status == HECTO_WINDOW_READY ? trace : NULL);
  refresh_problem (self, status);
  hecto_window_refresh_actions (self);
  hecto_window_refresh_bookmark_actions (self);
  hecto_window_refresh_compare (self);
  hecto_window_refresh_follow (self);
  hecto_window_refresh_thread_actions (self);
  hecto_window_publish (self, "status", g_variant_new_string (status_names[status]));
}

static void
refresh_recent_menu (HectoWindow *self)
{
  g_autoptr (GMenuModel) menu = hecto_recent_files_to_menu ();

  adw_split_button_set_menu_model (self->open_button, menu);
}

/* Other objects may hold the window for longer, but its work ends when it leaves the screen. */
static void
hecto_window_unrealize (GtkWidget *widget)
{
  hecto_window_cancel_load (HECTO_WINDOW (widget));
  hecto_window_cancel_baseline (HECTO_WINDOW (widget));
  g_clear_object (&HECTO_WINDOW (widget)->live_trace);

  GTK_WIDGET_CLASS (hecto_window_parent_class)->unrealize (widget);
}

static void
hecto_window_dispose (GObject *object)
{
  HectoWindow *self = HECTO_WINDOW (object);

  hecto_window_cancel_load (self);
  hecto_window_cancel_baseline (self);
  hecto_window_forget_file (self);
  hecto_window_dispose_bookmarks (self);
  g_clear_pointer (&self->pass_runner, hecto_pass_runner_free);
  g_clear_object (&self->previous_run);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (hecto_window_parent_class)->dispose (object);
}

static void
hecto_window_class_init (HectoWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_window_dispose;
  widget_class->unrealize = hecto_window_unrealize;

  g_type_ensure (HECTO_TYPE_BOOKMARK_SIDEBAR);
  g_type_ensure (HECTO_TYPE_DETAILS_PANE);
  g_type_ensure (HECTO_TYPE_EVENT_SIDEBAR);
  g_type_ensure (HECTO_TYPE_LIVE_BUTTON);
  g_type_ensure (HECTO_TYPE_NOTICE_BAR);
  g_type_ensure (HECTO_TYPE_TIMELINE_PAIR);
  g_type_ensure (HECTO_TYPE_TRACK_CHOOSER);
  g_type_ensure (HECTO_TYPE_WELCOME_PAGE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, live_button);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, title);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, view_controls);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, track_chooser);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, error_page);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, timelines);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, details);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, events);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, bookmarks);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, sidebar_pages);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, drop_highlight);
}

/* Unless it has a handler, activating an action sets its state to the parameter. GLib tries that
 * even for one that takes no parameter and only reports a state. */
static void
ignore_activation_of_reports (HectoWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (char **name = names; *name != NULL; name++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), *name);
      const GVariantType *state = g_action_get_state_type (action);

      if (state != NULL && !g_variant_type_equal (state, G_VARIANT_TYPE_BOOLEAN)
          && g_action_get_parameter_type (action) == NULL)
        g_signal_connect (action, "activate", G_CALLBACK (hecto_window_keep_state), self);
    }
}

static void
hecto_window_init (HectoWindow *self)
{
  self->session = hecto_session_new ();
  self->pass_runner = hecto_pass_runner_new (self->session);

  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_track_chooser_set_session (self->track_chooser, self->session);
  hecto_timeline_pair_set_session (self->timelines, self->session);
  self->timeline = hecto_timeline_pair_get_view (self->timelines, HECTO_AFTER);
  g_object_set (self->events, "session", self->session, NULL);

  hecto_window_init_actions (self);
  hecto_window_export_add_actions (GTK_APPLICATION_WINDOW (self), self->timelines, self->toasts);
  hecto_details_pane_set_up (self->details, self->session, G_ACTION_MAP (self), self->toasts);
  hecto_window_init_bookmarks (self);
  hecto_window_init_compare (self);
  hecto_window_init_follow (self);
  hecto_window_init_threads (self);
  hecto_window_init_cut (self);
  hecto_window_init_drop (self);
  hecto_window_init_pointer (self);
  hecto_window_init_layout (self);
  ignore_activation_of_reports (self);

  hecto_recent_files_watch (G_CALLBACK (refresh_recent_menu), self);
  refresh_recent_menu (self);
  hecto_window_refresh (self);
}

HectoWindow *
hecto_window_new (GtkApplication *application)
{
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  HectoWindow *self = g_object_new (HECTO_TYPE_WINDOW, "application", application, NULL);

  hecto_settings_remember_actions (G_ACTION_GROUP (self));

  /* A modal dialog then blocks only its own window. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  return self;
}
