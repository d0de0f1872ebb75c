/* Uses a real window, closes it, and checks that none of the program's objects is left. GTK leaks
 * too much by itself for LeakSanitizer, so this keeps a list of the objects. */

#include "app/hecto-application.h"
#include "app/window/hecto-window.h"

#define TIMEOUT (60 * G_TIME_SPAN_SECOND)

static HectoApplication *application;

/* Workers make and free objects too. */
static GMutex lock;
static GHashTable *live_objects; /* each maps to the name of its type */

static void
forget_object (gpointer object)
{
  g_mutex_lock (&lock);
  g_hash_table_remove (live_objects, object);
  g_mutex_unlock (&lock);
}

/* This replaces GObject's own constructed(), which does nothing and to which all classes chain. */
static void
note_object (GObject *object)
{
  if (!g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Hecto") || G_IS_APPLICATION (object))
    return;

  g_mutex_lock (&lock);
  g_hash_table_insert (live_objects, object, (gpointer) G_OBJECT_TYPE_NAME (object));
  g_mutex_unlock (&lock);
  g_object_set_data_full (object, "leak-test", object, forget_object);
}

static void
list_live_objects (GString *names)
{
  GHashTableIter iter;

  g_string_truncate (names, 0);
  g_mutex_lock (&lock);
  g_hash_table_iter_init (&iter, live_objects);
  for (gpointer name; g_hash_table_iter_next (&iter, NULL, &name);)
    g_string_append_printf (names, "%s ", (const char *) name);
  g_mutex_unlock (&lock);
}

static void
run_main_loop (GTimeSpan length)
{
  for (gint64 end = g_get_monotonic_time () + length; g_get_monotonic_time () < end;)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
}

static void
wait_for_state (GActionGroup *window, const char *action, const char *value)
{
  for (gint64 end = g_get_monotonic_time () + TIMEOUT;; run_main_loop (G_TIME_SPAN_MILLISECOND))
    {
      g_autoptr (GVariant) state = g_action_group_get_action_state (window, action);

      if (g_str_equal (g_variant_get_string (state, NULL), value))
        return;
      g_assert_cmpint (g_get_monotonic_time (), <, end);
    }
}

/* A tab may be left before its work is done, which must not leak either. */
static void
visit_tabs (GActionGroup *window)
{
  static const char *const tabs[] = { "summary",   "findings", "durations", "heap", "threads",
                                      "intervals", "profile",  "ticky",     "tags", "annotate" };

  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++)
    {
      g_action_group_activate_action (window, "details-page", g_variant_new_string (tabs[i]));
      run_main_loop (60 * G_TIME_SPAN_MILLISECOND);
    }
}

/* GTK 4.8 does not free the actions of a closed window, and some refer to the view options. */
static void
remove_property_actions (GActionGroup *window)
{
  g_auto (GStrv) names = g_action_group_list_actions (window);

  for (char **name = names; *name != NULL; name++)
    if (G_IS_PROPERTY_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), *name)))
      g_action_map_remove_action (G_ACTION_MAP (window), *name);
}

static void
test_nothing_is_left (gconstpointer fixture)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", fixture, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GString) left = g_string_new (NULL);
  GActionGroup *window;

  g_application_open (G_APPLICATION (application), &file, 1, "");
  window = gtk_application_get_windows (GTK_APPLICATION (application))->data;
  wait_for_state (window, "status", "ready");
  visit_tabs (window);
  g_action_group_activate_action (window, "find", NULL);
  g_action_group_activate_action (window, "compare-with", g_variant_new_string (path));
  wait_for_state (window, "compared-with", uri);
  visit_tabs (window);

  list_live_objects (left);
  g_assert_nonnull (strstr (left->str, "HectoTrace "));

  remove_property_actions (window);
  gtk_window_destroy (GTK_WINDOW (window));
  for (gint64 end = g_get_monotonic_time () + TIMEOUT / 4;
       left->len > 0 && g_get_monotonic_time () < end;)
    {
      run_main_loop (10 * G_TIME_SPAN_MILLISECOND);
      list_live_objects (left);
    }
  g_assert_cmpstr (left->str, ==, "");
}

int
main (int argc, char **argv)
{
  live_objects = g_hash_table_new (NULL, NULL);
  G_OBJECT_CLASS (g_type_class_ref (G_TYPE_OBJECT))->constructed = note_object;
  gtk_test_init (&argc, &argv, NULL);
  application = hecto_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));

  g_test_add_data_func ("/leaks/threads", "ghc9.0-server.eventlog", test_nothing_is_left);
  g_test_add_data_func ("/leaks/heap", "ghc9.10-leak-hi.eventlog", test_nothing_is_left);
  g_test_add_data_func ("/leaks/profile", "profile/ghc9.0-leak-time.eventlog.xz",
                        test_nothing_is_left);
  return g_test_run ();
}
