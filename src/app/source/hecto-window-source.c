/* The window's actions for source files and for the program's executable. It also opens the Source
 * page when a view chooses a place. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-chooser.h"
#include "app/source/hecto-editor.h"
#include "app/source/hecto-source-folders.h"
#include "app/widgets/hecto-toast.h"
#include "app/window/hecto-window-private.h"

/* In pixels. This is room for the gutter and some fifty characters. */
#define SOURCE_WIDTH 520
#define MAX_SOURCE_SHARE 0.42

/* This waits until the sidebar has been laid out. If the window changed size while that was hidden,
 * the first layout moves the handle. */
static gboolean
widen_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  GtkPaned *paned = GTK_PANED (widget);
  GtkWidget *sidebar = gtk_paned_get_end_child (paned);
  int width = gtk_widget_get_width (widget);

  if (sidebar == NULL || !gtk_widget_get_visible (sidebar))
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_width (sidebar) == 0)
    return G_SOURCE_CONTINUE;

  gtk_paned_set_position (paned,
                          MIN (gtk_paned_get_position (paned),
                               width - MIN (SOURCE_WIDTH, (int) (width * MAX_SOURCE_SHARE))));
  return G_SOURCE_REMOVE;
}

static void
source_wanted_cb (HectoWindow *self, const HectoPlace *place)
{
  gboolean was_shown = gtk_widget_get_mapped (GTK_WIDGET (self->source))
                       && hecto_source_sidebar_get_position (self->source, &(guint){ 0 }) != NULL;

  hecto_source_sidebar_show (self->source, place);
  hecto_window_show_sidebar_page (self, "source");
  if (!was_shown)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->sidebar_paned), widen_cb, NULL, NULL);
}

static void
bands_isolated_cb (HectoWindow *self)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);
  const HectoIdSet *bands = hecto_session_get_view_options (self->session)->isolated_bands;

  if (trace != NULL && bands->len == 1
      && g_array_index (bands, HectoBandId, 0)
             < hecto_heap_profile_get_n_bands (hecto_trace_get_heap (trace)))
    hecto_session_show_source (
        self->session, hecto_band_get_place (hecto_heap_profile_get_band (
                           hecto_trace_get_heap (trace), g_array_index (bands, HectoBandId, 0))));
}

static void
publish_position (HectoWindow *self)
{
  guint line;
  const char *path = hecto_source_sidebar_get_position (self->source, &line);
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;

  hecto_window_set_action_state (self, "source-position",
                                 path != NULL ? g_variant_new_printf ("%s:%u", name, line)
                                              : g_variant_new_string (""));
  hecto_window_enable (self, "open-in-editor", path != NULL);
}

static void
open_in_editor_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  HectoWindow *self = user_data;
  g_autoptr (GError) error = NULL;
  guint line;
  const char *path = hecto_source_sidebar_get_position (self->source, &line);

  if (!hecto_editor_open (path, line, &error))
    hecto_toast (self->toasts, _ ("The editor cannot be started: %s"), error->message);
}

static void
folder_chosen_cb (GtkWindow *window, GListModel *files)
{
  g_autoptr (GFile) folder = g_list_model_get_item (files, 0);

  if (folder != NULL)
    hecto_source_folders_add (folder);
}

static void
add_folder_cb (GSimpleAction *action, GVariant *path, gpointer self)
{
  g_autoptr (GFile) folder =
      path != NULL ? g_file_new_for_commandline_arg (g_variant_get_string (path, NULL)) : NULL;

  if (folder != NULL)
    hecto_source_folders_add (folder);
  else
    hecto_choose_source_folder (self, hecto_load_controller_get_input (hecto_window_get_log (self)),
                                folder_chosen_cb);
}

static void
forget_folders_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_source_folders_forget ();
}

static void
executable_chosen_cb (GtkWindow *window, GListModel *files)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  if (file != NULL)
    hecto_load_controller_use_executable (hecto_window_get_log (HECTO_WINDOW (window)),
                                          g_file_peek_path (file));
}

static void
executable_cb (GSimpleAction *action, GVariant *path, gpointer self)
{
  if (path != NULL)
    hecto_load_controller_use_executable (hecto_window_get_log (self),
                                          g_variant_get_string (path, NULL));
  else
    hecto_choose_executable (self, hecto_load_controller_get_input (hecto_window_get_log (self)),
                             executable_chosen_cb);
}

void
hecto_window_add_source_actions (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "open-in-editor", open_in_editor_cb },
    { "add-source-folder", add_folder_cb },
    { "add-source-folder-at", add_folder_cb, "s" },
    { "forget-source-folders", forget_folders_cb },
    { "choose-executable", executable_cb },
    { "use-executable", executable_cb, "s" },
    { "source-position", NULL, NULL, "''", hecto_window_read_only_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  hecto_source_sidebar_set_session (self->source, self->session);
  hecto_window_watch (self, self->session, "source-wanted", G_CALLBACK (source_wanted_cb));
  hecto_window_watch (self, self->source, "shown", G_CALLBACK (publish_position));
  hecto_window_watch (self, hecto_session_get_view_options (self->session),
                      "notify::isolated-bands", G_CALLBACK (bands_isolated_cb));
  publish_position (self);
}
