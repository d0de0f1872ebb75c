/* The application: its command line, its own actions and the keyboard accelerators. It chooses
 * the window in which each log opens, also for a second invocation that is forwarded to this
 * one. */

#include "config.h"

#include "app/hecto-application.h"

#include <glib/gi18n.h>

#include "app/hecto-gtk-workarounds.h"
#include "app/hecto-high-contrast.h"
#include "app/hecto-keys.h"
#include "app/hecto-settings.h"
#include "app/session/hecto-file-load.h"
#include "app/window/hecto-window.h"
#include "base/hecto-platform.h"
#include "eventlog/input/hecto-input.h"

struct _HectoApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (HectoApplication, hecto_application, ADW_TYPE_APPLICATION)

static const GOptionEntry options[] = {
  { "compare", 0, 0, G_OPTION_ARG_NONE, NULL,
    N_ ("Compare two files: the run before and the run after"), NULL },
  { "follow", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Show the files as they grow"), NULL },
  { "for", 0, 0, G_OPTION_ARG_STRING, NULL,
    N_ ("What to record of a program: threads (default), heap, time or sparks"), N_ ("QUESTION") },
  { "sample", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open the sample log"), NULL },
  { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version and exit"), NULL },
  { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
  { NULL },
};

/* GTK handles an accelerator before the focused widget sees the key, so none of these may be a
 * key that types a character. Such keys are shortcuts of the window, in hecto-window.ui. */
static const struct
{
  const char *action;
  const char *keys[4];
} accelerators[] = {
  { "app.new-window", { HECTO_PRIMARY "n" } },
  { "app.quit", { HECTO_PRIMARY "q" } },
  { "win.close", { HECTO_PRIMARY "w" } },
  { "win.open", { HECTO_PRIMARY "o" } },
  { "win.reload", { HECTO_PRIMARY "r", "F5" } },
  { "win.follow", { "F7" } },
  { "win.save-stream", { HECTO_PRIMARY "s" } },
  { "win.export", { HECTO_PRIMARY "e" } },
  { "win.copy-image", { HECTO_PRIMARY "<Shift>c" } },
  { "win.choose-tracks", { HECTO_PRIMARY "t" } },
  { "win.show-labels", { HECTO_PRIMARY "l" } },
  { "win.find", { HECTO_PRIMARY "f" } },
  { "win.show-details", { HECTO_PRIMARY "F9" } },
  { "win.search-next", { HECTO_PRIMARY "g" } },
  { "win.search-previous", { HECTO_PRIMARY "<Shift>g" } },
  { "win.add-bookmark", { HECTO_PRIMARY "d" } },
  { "win.rename-selected-bookmark", { "F2" } },
  { "win.next-bookmark", { HECTO_PRIMARY "b" } },
  { "win.previous-bookmark", { HECTO_PRIMARY "<Shift>b" } },
  { "win.go-back", { "<Alt>Left", "Back" } },
  { "win.go-forward", { "<Alt>Right", "Forward" } },
  { "win.help", { "F1" } },
  { "win.next-interval", { "<Alt>Down" } },
  { "win.previous-interval", { "<Alt>Up" } },
  { "win.next-step", { "<Alt>period" } },
  { "win.previous-step", { "<Alt>comma" } },
  { "win.show-sidebar", { "F9" } },
  { "win.zoom-in", { HECTO_PRIMARY "plus", HECTO_PRIMARY "equal", HECTO_PRIMARY "KP_Add" } },
  { "win.zoom-out", { HECTO_PRIMARY "minus", HECTO_PRIMARY "KP_Subtract" } },
  { "win.zoom-fit", { HECTO_PRIMARY "0", HECTO_PRIMARY "KP_0" } },
};

static void
new_window_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  gtk_window_present (GTK_WINDOW (hecto_window_new (user_data)));
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_autofree char *versions = g_strdup_printf (
      "Hectograph %s\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\n", HECTO_VERSION, gtk_get_major_version (),
      gtk_get_minor_version (), gtk_get_micro_version (), adw_get_major_version (),
      adw_get_minor_version (), adw_get_micro_version ());
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/hectograph/Hectograph/hecto-about.ui");
  GObject *about = gtk_builder_get_object (builder, "about");

  g_object_set (about, "application-icon", HECTO_APPLICATION_ID, "version", HECTO_VERSION,
                "debug-info", versions, "transient-for",
                gtk_application_get_active_window (user_data), NULL);
  gtk_window_present (GTK_WINDOW (about));
}

/* Closing each window, unlike g_application_quit(), cancels its work. */
static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GList *windows;

  while ((windows = gtk_application_get_windows (user_data)) != NULL)
    gtk_window_destroy (windows->data);
}

static void
set_style_cb (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  static const struct
  {
    const char *name;
    AdwColorScheme scheme;
  } styles[] = {
    { "system", ADW_COLOR_SCHEME_DEFAULT },
    { "light", ADW_COLOR_SCHEME_FORCE_LIGHT },
    { "dark", ADW_COLOR_SCHEME_FORCE_DARK },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (styles[i].name, g_variant_get_string (state, NULL)))
      {
        adw_style_manager_set_color_scheme (adw_style_manager_get_default (), styles[i].scheme);
        g_simple_action_set_state (action, state);
      }
}

/* Returns the window that has @input open, or else one that has nothing open, or else a new one. */
static HectoWindow *
choose_window (GtkApplication *application, HectoInput *input)
{
  HectoWindow *vacant = NULL;

  for (GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    {
      HectoInput *open_input;

      if (!HECTO_IS_WINDOW (link->data))
        continue;

      open_input = hecto_load_controller_get_input (hecto_window_get_log (link->data));
      if (open_input != NULL && hecto_input_equal (open_input, input))
        return link->data;
      if (open_input == NULL && vacant == NULL)
        vacant = link->data;
    }

  return vacant != NULL ? vacant : hecto_window_new (application);
}

static void
follow_cb (GSimpleAction *action, GVariant *location, gpointer application)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_location (g_variant_get_bytestring (location));
  HectoWindow *window = choose_window (application, input);

  hecto_load_controller_follow (hecto_window_get_log (window), input);
  gtk_window_present (GTK_WINDOW (window));
}

static void
compare_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  const char *before_location, *after_location;
  gboolean follows;

  g_variant_get (parameter, "(^&ay^&ayb)", &before_location, &after_location, &follows);

  g_autoptr (HectoInput) before = hecto_input_new_for_location (before_location);
  g_autoptr (HectoInput) after = hecto_input_new_for_location (after_location);
  HectoWindow *window = choose_window (application, after);

  if (follows)
    hecto_load_controller_follow (hecto_window_get_log (window), after);
  else
    hecto_load_controller_open (hecto_window_get_log (window), after);
  hecto_session_controller_load_baseline (hecto_window_get_controller (window), before);
  gtk_window_present (GTK_WINDOW (window));
}

static const GActionEntry actions[] = {
  { "compare", compare_cb, "(ayayb)" },
  { "new-window", new_window_cb },
  { "follow", follow_cb, "ay" },
  { "about", about_cb },
  { "quit", quit_cb },
  { "style", NULL, "s", "'system'", set_style_cb },
};

static void
hecto_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    {
      g_autoptr (HectoInput) input = hecto_input_new_for_file (files[i]);
      HectoWindow *window = choose_window (GTK_APPLICATION (application), input);

      hecto_load_controller_open (hecto_window_get_log (window), input);
      gtk_window_present (GTK_WINDOW (window));
    }
}

static void
hecto_application_activate (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window == NULL)
    window = GTK_WINDOW (hecto_window_new (GTK_APPLICATION (application)));

  gtk_window_present (window);
}

/* Returns whether the input is a file descriptor of this process, which an instance that is
 * already running could not read. */
static gboolean
is_own_descriptor (HectoInput *input)
{
  const char *path = hecto_input_get_path (input) != NULL ? hecto_input_get_path (input) : "";

  return hecto_input_get_kind (input) == HECTO_INPUT_STDIN || g_str_equal (path, "/dev/stdin")
         || g_str_has_prefix (path, "/dev/fd/") || g_str_has_prefix (path, "/proc/self/");
}

/* Relative paths are resolved here, since the running instance may be in another folder. */
static GPtrArray *
list_inputs (GVariantDict *given)
{
  GPtrArray *inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree const char **arguments = NULL;

  if (g_variant_dict_contains (given, "sample"))
    g_ptr_array_add (inputs, hecto_input_new_for_location (HECTO_SAMPLE_URI));
  if (g_variant_dict_lookup (given, G_OPTION_REMAINING, "^a&ay", &arguments))
    for (const char **argument = arguments; *argument != NULL; argument++)
      g_ptr_array_add (inputs, hecto_input_new_for_location (*argument));

  return inputs;
}

/* Registering first sends the requests to the running instance, if there is one. */
static gboolean
open_inputs (GApplication *application, const GPtrArray *inputs, GVariantDict *given,
             GError **error)
{
  gboolean follows = g_variant_dict_contains (given, "follow");

  /* Each start of a Flatpak has its own sandbox, which may be the only one to see these files. */
  for (guint i = 0; i < inputs->len; i++)
    if (is_own_descriptor (inputs->pdata[i]) || hecto_platform_is_sandboxed ())
      g_application_set_flags (application,
                               g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);

  if (!g_application_register (application, NULL, error))
    return FALSE;

  if (g_variant_dict_contains (given, "compare"))
    {
      g_autofree char *before = hecto_input_dup_location (inputs->pdata[0]);
      g_autofree char *after = hecto_input_dup_location (inputs->pdata[1]);

      g_action_group_activate_action (G_ACTION_GROUP (application), "compare",
                                      g_variant_new ("(^ay^ayb)", before, after, follows));
      return TRUE;
    }

  for (guint i = 0; i < inputs->len; i++)
    {
      GFile *file = hecto_input_get_file (inputs->pdata[i]);
      g_autofree char *location = hecto_input_dup_location (inputs->pdata[i]);

      if (follows || file == NULL)
        g_action_group_activate_action (G_ACTION_GROUP (application), "follow",
                                        g_variant_new_bytestring (location));
      else
        g_application_open (application, &file, 1, "");
    }

  return TRUE;
}

static int
hecto_application_handle_local_options (GApplication *application, GVariantDict *given)
{
  g_autoptr (GPtrArray) inputs = list_inputs (given);
  g_autoptr (GError) error = NULL;

  if (g_variant_dict_contains (given, "version"))
    {
      g_print ("hectograph %s\n", HECTO_VERSION);
      return EXIT_SUCCESS;
    }

  if (g_variant_dict_contains (given, "compare") && inputs->len != 2)
    {
      g_printerr ("hectograph: %s\n",
                  _ ("--compare takes two files: the run before and the run after"));
      return EXIT_FAILURE;
    }

  if (g_variant_dict_contains (given, "for"))
    {
      g_printerr ("hectograph: %s\n",
                  _ ("--for takes threads, heap, time or sparks, and then “-- PROGRAM”"));
      return EXIT_FAILURE;
    }

  if (inputs->len == 0)
    return G_APPLICATION_CLASS (hecto_application_parent_class)
        ->handle_local_options (application, given);

  /* Starting GTK takes a quarter of a second on one core, in which the others can read. */
  HectoInput *last = inputs->pdata[inputs->len - 1];

  if (!g_variant_dict_contains (given, "follow") && hecto_input_get_path (last) != NULL
      && g_file_test (hecto_input_get_path (last), G_FILE_TEST_IS_REGULAR))
    hecto_file_load_begin_early (last);

  gboolean was_opened = open_inputs (application, inputs, given, &error);

  hecto_file_load_begin_early (NULL);

  /* Despite this exit status, the program goes on running for as long as it has windows. */
  if (was_opened)
    return EXIT_SUCCESS;

  g_printerr ("hectograph: %s\n", error->message);
  return EXIT_FAILURE;
}

/* Returns the words after "--" if they are a command. They may also be logs with awkward names. */
static char **
find_command (char **arguments)
{
  while (*arguments != NULL && !g_str_equal (*arguments, "--"))
    arguments++;

  if (*arguments == NULL || *++arguments == NULL)
    return NULL;

  g_autoptr (HectoInput) input = hecto_input_new_for_location (*arguments);
  gboolean is_program = g_file_test (*arguments, G_FILE_TEST_IS_EXECUTABLE)
                        && !g_str_has_suffix (*arguments, ".eventlog");

  return is_program
                 || (!g_file_test (*arguments, G_FILE_TEST_EXISTS)
                     && hecto_input_get_path (input) != NULL)
             ? arguments
             : NULL;
}

/* Returns whether the first @n_words of @arguments give no option but a valid --for. */
static gboolean
parse_question (char **arguments, gsize n_words, HectoQuestion *question)
{
  g_autofree char *name = NULL;
  const GOptionEntry entries[] = { { "for", 0, 0, G_OPTION_ARG_STRING, &name }, { NULL } };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char **words = g_memdup2 (arguments, (n_words + 1) * sizeof *arguments);
  int n_left = (int) n_words;

  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_add_main_entries (context, entries, NULL);
  return g_option_context_parse (context, &n_left, &words, NULL) && n_left == 1
         && (name == NULL || hecto_question_from_name (name, question));
}

/* The program must inherit this process's environment, so a running instance is not asked. */
static gboolean
hecto_application_local_command_line (GApplication *application, char ***arguments, int *status)
{
  char **command = find_command (*arguments);
  g_autoptr (GError) error = NULL;
  HectoQuestion question = HECTO_QUESTION_THREADS;

  if (command == NULL
      || !parse_question (*arguments, (gsize) (command - *arguments) - 1, &question))
    return G_APPLICATION_CLASS (hecto_application_parent_class)
        ->local_command_line (application, arguments, status);

  g_application_set_flags (application,
                           g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
  *status = g_application_register (application, NULL, &error) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (error != NULL)
    {
      g_printerr ("hectograph: %s\n", error->message);
      return TRUE;
    }

  HectoWindow *window = hecto_window_new (GTK_APPLICATION (application));

  gtk_window_present (GTK_WINDOW (window));
  hecto_window_run_command (window, (const char *const *) command, question);
  return TRUE;
}

static void
hecto_application_startup (GApplication *application)
{
  G_APPLICATION_CLASS (hecto_application_parent_class)->startup (application);
  hecto_high_contrast_install ();
  hecto_gtk_workarounds_install ();

  gtk_window_set_default_icon_name (HECTO_APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  hecto_settings_remember_actions (G_ACTION_GROUP (application));

  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i].action,
                                           accelerators[i].keys);
}

static void
hecto_application_class_init (HectoApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = hecto_application_handle_local_options;
  application_class->local_command_line = hecto_application_local_command_line;
  application_class->startup = hecto_application_startup;
  application_class->activate = hecto_application_activate;
  application_class->open = hecto_application_open;
}

static void
hecto_application_init (HectoApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_add_main_option_entries (application, options);
  g_application_set_option_context_summary (application,
                                            _ ("Opens each GHC eventlog in a window. With “-- "
                                               "PROGRAM ARGUMENT…”, runs that and shows its log."));
  g_application_set_option_context_description (
      application,
      _ ("A named pipe, - for standard input, unix:PATH and tcp:HOST:PORT are always followed."));
}

HectoApplication *
hecto_application_new (void)
{
  return g_object_new (HECTO_TYPE_APPLICATION, "application-id", HECTO_APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
