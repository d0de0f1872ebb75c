/* The main window. It puts the widgets together, and shows the state of its HectoLoadController
 * in its page, title and notices. It does no loading itself, and its actions are in the
 * hecto-window-*.c file of each feature. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-name.h"
#include "app/hecto-keys.h"
#include "app/hecto-recent-files.h"
#include "app/hecto-settings.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-welcome-page.h"
#include "app/window/hecto-window-private.h"
#include "app/window/hecto-window-setup.h"
#include "base/containers/hecto-spill.h"
#include "report/hecto-units.h"
#include "report/summary/hecto-process-tables.h"

/* The progress of a load needs this much room under its preview. */
#define PROGRESS_HEIGHT 280

G_DEFINE_FINAL_TYPE (HectoWindow, hecto_window, ADW_TYPE_APPLICATION_WINDOW)

HectoSession *
hecto_window_get_session (HectoWindow *self)
{
  return self->session;
}

HectoSessionController *
hecto_window_get_controller (HectoWindow *self)
{
  return self->controller;
}

HectoLoadController *
hecto_window_get_log (HectoWindow *self)
{
  return hecto_session_controller_get_log (self->controller);
}

gboolean
hecto_window_is_ready (HectoWindow *self)
{
  return hecto_load_controller_get_status (hecto_window_get_log (self)) == HECTO_LOAD_READY;
}

AdwToastOverlay *
hecto_window_get_toasts (HectoWindow *self)
{
  return self->toasts;
}

HectoPicture *
hecto_window_to_picture (HectoWindow *self)
{
  return hecto_timeline_pair_to_picture (self->timelines);
}

void
hecto_window_focus_timeline (HectoWindow *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (hecto_timeline_pair_get_view (self->timelines, HECTO_AFTER)));
}

static const char *
get_nick (GType type, guint value)
{
  return g_enum_get_value (g_type_class_peek (type), (int) value)->value_nick;
}

static void
refresh_title (HectoWindow *self, HectoTrace *shown)
{
  HectoInput *input = hecto_load_controller_get_input (hecto_window_get_log (self));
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

/* This runs only when the status or the problem changes, so a notice that the user has dismissed
 * does not come back each time the log grows. */
static void
refresh_problem (HectoWindow *self)
{
  HectoLoadController *log = hecto_window_get_log (self);
  const char *problem = hecto_load_controller_get_problem (log);

  if (hecto_load_controller_get_status (log) == HECTO_LOAD_FAILED)
    {
      g_autofree char *markup = g_markup_escape_text (problem, -1);

      adw_status_page_set_description (self->error_page, markup);
    }
  else if (hecto_window_is_ready (self))
    hecto_notice_bar_set_notice (self->notice_bar, problem,
                                 hecto_load_controller_is_out_of_date (log));

  hecto_window_set_action_state (self, "problem",
                                 g_variant_new_string (problem != NULL ? problem : ""));
}

static void
refresh_live_button (HectoWindow *self)
{
  HectoLiveState state = hecto_load_controller_get_live_state (hecto_window_get_log (self));
  const char *name = get_nick (HECTO_TYPE_LIVE_STATE, state);

  gtk_widget_set_visible (GTK_WIDGET (self->live_button),
                          g_action_group_get_action_enabled (G_ACTION_GROUP (self), "follow"));
  hecto_live_button_show (self->live_button, state,
                          state == HECTO_LIVE_LIVE && !hecto_session_keeps_to_end (self->session));
  hecto_window_set_action_state (self, "follow-state", g_variant_new_string (name));
}

/* The preview has a session of its own, so that nothing is computed for a part of a log. NULL hides
 * it. */
static void
show_preview (HectoWindow *self, HectoTrace *trace)
{
  hecto_session_open_trace (hecto_timeline_view_get_session (self->preview), trace);
  gtk_widget_set_visible (GTK_WIDGET (self->preview), trace != NULL);
  gtk_widget_set_vexpand (GTK_WIDGET (self->loading_page), trace == NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->loading_page), -1,
                               trace != NULL ? PROGRESS_HEIGHT : -1);
}

static void
refresh_loading_page (HectoWindow *self)
{
  g_autoptr (HectoTrace) preview = hecto_load_controller_take_preview (hecto_window_get_log (self));
  HectoLoadProgress progress = hecto_load_controller_get_progress (hecto_window_get_log (self));

  adw_status_page_set_title (self->loading_page, progress.is_waiting
                                                     ? _ ("Waiting for the Program…")
                                                     : _ ("Reading the Log…"));
  adw_status_page_set_description (
      self->loading_page,
      progress.is_waiting
          ? _ ("GHC writes events when a buffer of 2 MiB is full, and at exit. From GHC "
               "9.2, a program can write them sooner by calling flushEventLog.")
          : NULL);

  /* The size of compressed input is not known until it ends. */
  if (progress.is_waiting || progress.fraction == 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, progress.fraction);

  if (preview != NULL)
    show_preview (self, preview);
  gtk_stack_set_visible_child_name (self->pages, "loading");
}

static void
refresh (HectoWindow *self)
{
  HectoLoadStatus status = hecto_load_controller_get_status (hecto_window_get_log (self));
  const char *name = get_nick (HECTO_TYPE_LOAD_STATUS, status);
  HectoTrace *trace = hecto_session_get_trace (self->session);

  /* The pages are named after the statuses. Most loads are over at once, so a timeline stays up
   * until the first "progress" signal, which saves a flash of the loading page. */
  if (status != HECTO_LOAD_LOADING)
    {
      gtk_stack_set_visible_child_name (self->pages, name);
      show_preview (self, NULL);
    }
  else if (trace == NULL)
    refresh_loading_page (self);

  gtk_widget_set_visible (self->view_controls, trace != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->timelines),
                          trace == NULL || hecto_trace_has_time_axis (trace));
  refresh_title (self, status == HECTO_LOAD_READY ? trace : NULL);
  refresh_live_button (self);
  hecto_window_set_action_state (self, "status", g_variant_new_string (name));
}

static void
report_spill_failure (HectoWindow *self)
{
  g_autofree char *failure = hecto_spill_take_failure ();

  if (failure != NULL)
    hecto_notice_bar_set_notice (self->notice_bar, failure, FALSE);
}

static void
loaded_cb (HectoWindow *self, HectoTraceChange change, HectoLoadController *log)
{
  refresh (self);
  if (change != HECTO_TRACE_OPENED && change != HECTO_TRACE_RELOADED)
    return;

  /* A .prof file has neither a timeline nor events. */
  if (change == HECTO_TRACE_OPENED
      && !hecto_trace_has_time_axis (hecto_load_controller_get_trace (log)))
    {
      g_action_group_change_action_state (G_ACTION_GROUP (self), "show-details",
                                          g_variant_new_boolean (TRUE));
      gtk_stack_set_visible_child_name (self->sidebar_pages, "source");
    }

  if (change == HECTO_TRACE_OPENED || gtk_window_get_focus (GTK_WINDOW (self)) == NULL)
    hecto_window_focus_timeline (self);
  hecto_recent_files_add (hecto_load_controller_get_input (log));
}

static void
failed_cb (HectoWindow *self, HectoLoadController *log)
{
  if (g_error_matches (hecto_load_controller_get_error (log), G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    hecto_recent_files_remove (hecto_load_controller_get_input (log));
}

static void
restarted_cb (HectoWindow *self)
{
  hecto_toast (self->toasts, _ ("The program has restarted its log"));
}

static void
watch_controller (HectoWindow *self)
{
  HectoLoadController *log = hecto_window_get_log (self);

  hecto_window_watch (self, log, "notify", G_CALLBACK (refresh));
  hecto_window_watch (self, log, "notify::status", G_CALLBACK (refresh_problem));
  hecto_window_watch (self, log, "notify::problem", G_CALLBACK (refresh_problem));
  hecto_window_watch (self, log, "progress", G_CALLBACK (refresh_loading_page));
  hecto_window_watch (self, log, "loaded", G_CALLBACK (loaded_cb));
  hecto_window_watch (self, log, "failed", G_CALLBACK (failed_cb));
  hecto_window_watch (self, self->controller, "restarted", G_CALLBACK (restarted_cb));
  hecto_window_watch (self, self->session, "prepared", G_CALLBACK (report_spill_failure));
  hecto_window_watch (self, self->session, "notify::keeps-to-end",
                      G_CALLBACK (refresh_live_button));
  refresh (self);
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
  hecto_session_controller_stop (HECTO_WINDOW (widget)->controller);

  GTK_WIDGET_CLASS (hecto_window_parent_class)->unrealize (widget);
}

static void
hecto_window_finalize (GObject *object)
{
  HectoWindow *self = HECTO_WINDOW (object);

  g_clear_pointer (&self->pass_runner, hecto_pass_runner_free);
  g_clear_object (&self->controller);
  g_clear_object (&self->session);

  G_OBJECT_CLASS (hecto_window_parent_class)->finalize (object);
}

static void
hecto_window_class_init (HectoWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_window_finalize;
  widget_class->unrealize = hecto_window_unrealize;

  g_type_ensure (HECTO_TYPE_BOOKMARK_SIDEBAR);
  g_type_ensure (HECTO_TYPE_DETAILS_PANE);
  g_type_ensure (HECTO_TYPE_EVENT_SIDEBAR);
  g_type_ensure (HECTO_TYPE_LIVE_BUTTON);
  g_type_ensure (HECTO_TYPE_NOTICE_BAR);
  g_type_ensure (HECTO_TYPE_RUN_PANEL);
  g_type_ensure (HECTO_TYPE_SOURCE_SIDEBAR);
  g_type_ensure (HECTO_TYPE_TIMELINE_PAIR);
  g_type_ensure (HECTO_TYPE_TIMELINE_VIEW);
  g_type_ensure (HECTO_TYPE_TRACK_CHOOSER);
  g_type_ensure (HECTO_TYPE_WELCOME_PAGE);
  g_type_ensure (HECTO_TYPE_WIDTH_BIN);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, live_button);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, title);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, view_controls);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, track_chooser);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, preview);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, error_page);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, timelines);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, details);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, events);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, bookmarks);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, source);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, sidebar_pages);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, sidebar_paned);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, sidebar_revealer);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, width_bin);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, drop_highlight);
  gtk_widget_class_bind_template_child (widget_class, HectoWindow, run_panel);
}

/* Without an "activate" handler, GLib sets an action's state to the parameter of the activation.
 * It tries that even for a read-only action that takes no parameter, so those get a handler that
 * does nothing. */
static void
ignore_activation_of_read_only_actions (HectoWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (char **name = names; *name != NULL; name++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (self), *name);
      const GVariantType *state = g_action_get_state_type (action);

      if (state != NULL && !g_variant_type_equal (state, G_VARIANT_TYPE_BOOLEAN)
          && g_action_get_parameter_type (action) == NULL)
        g_signal_connect (action, "activate", G_CALLBACK (hecto_window_read_only_cb), self);
    }
}

static void
hecto_window_init (HectoWindow *self)
{
  g_autoptr (HectoSession) preview_session = hecto_session_new ();

  self->session = hecto_session_new ();
  self->controller = hecto_session_controller_new (self->session);
  self->pass_runner = hecto_pass_runner_new (self->session);

  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_track_chooser_set_session (self->track_chooser, self->session);
  hecto_timeline_pair_set_session (self->timelines, self->session);
  g_object_set (self->events, "session", self->session, NULL);
  hecto_timeline_view_set_session (self->preview, preview_session);
  hecto_view_options_set_hidden (hecto_session_get_view_options (preview_session), "intervals",
                                 TRUE);
  hecto_view_options_set_hidden (hecto_session_get_view_options (preview_session), "threads", TRUE);

  hecto_window_add_view_actions (self);
  hecto_window_add_sidebar_actions (self);
  hecto_window_add_load_actions (self);
  hecto_window_add_export_actions (self);
  hecto_details_pane_set_up (self->details, self->session, G_ACTION_MAP (self), self->toasts);
  hecto_window_add_bookmark_actions (self, self->bookmarks);
  hecto_window_add_compare_actions (self);
  hecto_window_add_thread_actions (self);
  hecto_window_add_cut_actions (self);
  hecto_window_add_report_actions (self);
  hecto_window_add_source_actions (self);
  hecto_window_add_record_actions (self);
  hecto_window_add_history_actions (self);
  hecto_window_add_help_action (self);
  hecto_window_remember_prefixes (self);
  ignore_activation_of_read_only_actions (self);

  hecto_window_init_drop (self, self->drop_highlight);
  hecto_window_init_pointer (self);
  hecto_window_init_layout (GTK_WINDOW (self), self->sidebar, GTK_WIDGET (self->details));

  hecto_recent_files_watch (G_CALLBACK (refresh_recent_menu), self);
  refresh_recent_menu (self);
  watch_controller (self);
}

HectoWindow *
hecto_window_new (GtkApplication *application)
{
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  HectoWindow *self = g_object_new (HECTO_TYPE_WINDOW, "application", application, NULL);
  GtkShortcutsWindow *shortcuts =
      gtk_application_window_get_help_overlay (GTK_APPLICATION_WINDOW (self));

  if (shortcuts != NULL)
    hecto_keys_adapt_list (GTK_WIDGET (shortcuts));
  hecto_settings_remember_actions (G_ACTION_GROUP (self));

  /* With a group for each window, a modal dialog blocks only its own window. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  return self;
}
