/* The shortcuts window, against the keys that a real window binds. */

#include "app/hecto-application.h"
#include "app/window/hecto-window.h"

typedef void (*VisitFunc) (GtkWidget *widget, GPtrArray *found);

static GtkWindow *window;
static GtkWidget *overlay;

static void
walk (GtkWidget *widget, VisitFunc visit, GPtrArray *found)
{
  visit (widget, found);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    walk (child, visit, found);
}

static GPtrArray *
collect (gpointer root, VisitFunc visit)
{
  GPtrArray *found = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  walk (root, visit, found);
  g_assert_cmpuint (found->len, >, 0);
  return found;
}

static void
add_listed_keys (GtkWidget *widget, GPtrArray *found)
{
  g_autofree char *accelerator = NULL;
  g_auto (GStrv) keys = NULL;

  if (!GTK_IS_SHORTCUTS_SHORTCUT (widget))
    return;

  g_object_get (widget, "accelerator", &accelerator, NULL);
  keys = g_strsplit (accelerator, " ", -1);
  for (char **key = keys; *key != NULL; key++)
    {
      g_autoptr (GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string (*key);

      g_ptr_array_add (found, gtk_shortcut_trigger_to_string (trigger));
    }
}

/* Each is a list of alternatives, between bars. */
static void
add_triggers (GListModel *shortcuts, GPtrArray *found)
{
  for (guint i = 0; i < g_list_model_get_n_items (shortcuts); i++)
    {
      g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (shortcuts, i);

      g_ptr_array_add (found, gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut)));
    }
}

/* Leaves out the keys that a window inherits from GTK, and mnemonics. */
static void
add_keys_of (GtkWidget *widget, GPtrArray *found)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);
      const char *name = gtk_event_controller_get_name (controller);

      if (GTK_IS_SHORTCUT_CONTROLLER (controller)
          && (!GTK_IS_WINDOW (widget) || name == NULL
              || g_str_equal (name, "gtk-application-shortcuts")))
        add_triggers (G_LIST_MODEL (controller), found);
    }
}

/* Leaves out GTK's own widgets. */
static void
add_bound_keys (GtkWidget *widget, GPtrArray *found)
{
  if (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Hecto") && !GTK_IS_POPOVER (widget))
    add_keys_of (widget, found);
}

static gboolean
has_alternative_in (const char *trigger, GPtrArray *keys)
{
  g_auto (GStrv) alternatives = g_strsplit (trigger, "|", -1);

  for (char **key = alternatives; *key != NULL; key++)
    if (g_strv_contains ((const char *const *) keys->pdata, *key))
      return TRUE;
  return FALSE;
}

static void
test_bound_keys_are_listed (void)
{
  g_autoptr (GPtrArray) listed = collect (overlay, add_listed_keys);
  g_autoptr (GPtrArray) bound = collect (window, add_bound_keys);
  GtkWidget *plain = g_object_new (ADW_TYPE_APPLICATION_WINDOW, NULL);

  /* Recent versions of libadwaita give every window a key for debugging. */
  add_keys_of (plain, listed);
  gtk_window_destroy (GTK_WINDOW (plain));

  for (char **trigger = (char **) bound->pdata; *trigger != NULL; trigger++)
    if (!g_str_has_prefix (*trigger, "KP_") && !has_alternative_in (*trigger, listed))
      g_test_fail_printf ("%s is missing from help-overlay.ui", *trigger);
}

static void
test_listed_keys_are_bound (void)
{
  g_autoptr (GPtrArray) listed = collect (overlay, add_listed_keys);
  g_autoptr (GPtrArray) bound = collect (window, add_bound_keys);
  g_autofree char *joined = g_strjoinv ("|", (char **) bound->pdata);
  g_auto (GStrv) keys = g_strsplit (joined, "|", -1);

  /* GTK itself opens the main menu. */
  for (char **key = (char **) listed->pdata; *key != NULL; key++)
    if (!g_str_equal (*key, "F10") && !g_strv_contains ((const char *const *) keys, *key))
      g_test_fail_printf ("%s does nothing", *key);
}

static void
add_group_title (GtkWidget *widget, GPtrArray *found)
{
  char *title;

  if (!GTK_IS_SHORTCUTS_GROUP (widget))
    return;

  g_object_get (widget, "title", &title, NULL);
  g_ptr_array_add (found, title);
}

static void
test_groups_keep_their_order (void)
{
  static const char *const first[] = { "General", "Timeline", "Cursor",   "Panes",
                                       "Tracks",  "Events",   "Bookmarks" };
  g_autoptr (GPtrArray) titles = NULL;

  gtk_window_present (GTK_WINDOW (overlay));
  titles = collect (overlay, add_group_title);
  g_assert_cmpuint (titles->len, >=, G_N_ELEMENTS (first));
  for (gsize i = 0; i < G_N_ELEMENTS (first); i++)
    g_assert_cmpstr (titles->pdata[i], ==, first[i]);
}

int
main (int argc, char **argv)
{
  g_autoptr (HectoApplication) application = NULL;

  gtk_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  application = hecto_application_new ();
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  window = GTK_WINDOW (hecto_window_new (GTK_APPLICATION (application)));
  overlay = GTK_WIDGET (gtk_application_window_get_help_overlay (GTK_APPLICATION_WINDOW (window)));

  g_test_add_func ("/shortcuts/bound-are-listed", test_bound_keys_are_listed);
  g_test_add_func ("/shortcuts/listed-are-bound", test_listed_keys_are_bound);
  g_test_add_func ("/shortcuts/order", test_groups_keep_their_order);
  return g_test_run ();
}
