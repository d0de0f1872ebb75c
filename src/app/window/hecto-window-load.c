/* The window's actions that open, reload and follow a log through its HectoLoadController. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-chooser.h"
#include "app/export/hecto-file-name.h"
#include "app/hecto-application.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-connect-dialog.h"
#include "app/window/hecto-window-actions.h"

void
hecto_window_open_all (HectoWindow *self, GListModel *files)
{
  g_return_if_fail (HECTO_IS_WINDOW (self));

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);
      g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
      HectoWindow *window =
          i == 0 ? self : hecto_window_new (gtk_window_get_application (GTK_WINDOW (self)));

      hecto_load_controller_open (hecto_window_get_log (window), input);
      gtk_window_present (GTK_WINDOW (window));
    }
}

static void
files_chosen_cb (GtkWindow *window, GListModel *files)
{
  hecto_window_open_all (HECTO_WINDOW (window), files);
}

static void
open_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_choose_logs (self, hecto_load_controller_get_input (hecto_window_get_log (self)),
                     files_chosen_cb);
}

static void
open_file_cb (GSimpleAction *action, GVariant *location, gpointer self)
{
  g_autoptr (HectoInput) input =
      hecto_input_new_for_location (g_variant_get_string (location, NULL));

  hecto_load_controller_open (hecto_window_get_log (self), input);
}

static void
open_sample_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_location (HECTO_SAMPLE_URI);

  hecto_load_controller_open (hecto_window_get_log (self), input);
}

static void
connect_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_connect_dialog_present (self);
}

static void
reload_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  HectoLoadController *log = hecto_window_get_log (self);

  hecto_load_controller_open (log, hecto_load_controller_get_input (log));
}

static void
cancel_load_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_load_controller_cancel (hecto_window_get_log (self));
}

static void
set_follow_cb (GSimpleAction *action, GVariant *state, gpointer self)
{
  hecto_load_controller_set_following (hecto_window_get_log (self), g_variant_get_boolean (state));
}

static void
census_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = g_action_get_name (G_ACTION (action));
  gboolean was_sent =
      hecto_input_send_command (hecto_load_controller_get_input (hecto_window_get_log (self)),
                                g_str_equal (name, "take-census")      ? HECTO_TAKE_CENSUS
                                : g_str_equal (name, "start-censuses") ? HECTO_START_CENSUSES
                                                                       : HECTO_STOP_CENSUSES);

  hecto_toast (
      hecto_window_get_toasts (self), "%s",
      was_sent ? _ (
          "Sent. The program obeys only if it has +RTS -h flags and eventlog-socket’s +control")
               : _ ("The program is not connected"));
}

/* These are enabled for a socket. */
static const GActionEntry census_entries[] = {
  { "take-census", census_cb },
  { "start-censuses", census_cb },
  { "stop-censuses", census_cb },
};

static void
refresh_actions (HectoWindow *self)
{
  HectoLoadController *log = hecto_window_get_log (self);
  HectoInput *input = hecto_load_controller_get_input (log);

  hecto_window_enable_all (self, census_entries, G_N_ELEMENTS (census_entries),
                           input != NULL && hecto_input_is_socket (input));
  hecto_window_enable (self, "reload", hecto_load_controller_can_reload (log));
  hecto_window_enable (self, "cancel-load",
                       hecto_load_controller_get_status (log) == HECTO_LOAD_LOADING);
  hecto_window_enable (self, "follow", input != NULL && !hecto_input_is_bundled (input));
  hecto_window_set_action_state (self, "follow",
                                 g_variant_new_boolean (hecto_load_controller_get_following (log)));
}

void
hecto_window_add_load_actions (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", open_cb },
    { "open-file", open_file_cb, "s" },
    { "open-sample", open_sample_cb },
    { "connect", connect_cb },
    { "reload", reload_cb },
    { "cancel-load", cancel_load_cb },
    { "follow", NULL, NULL, "false", set_follow_cb },
    { "follow-state", NULL, NULL, "'off'", hecto_window_read_only_cb },
    { "status", NULL, NULL, "'empty'", hecto_window_read_only_cb },
    { "problem", NULL, NULL, "''", hecto_window_read_only_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), census_entries,
                                   G_N_ELEMENTS (census_entries), self);
  hecto_window_watch (self, hecto_window_get_log (self), "notify", G_CALLBACK (refresh_actions));
  refresh_actions (self);
}
