/* Rewrites the list of shortcuts for the platform's modifier. */

#include "app/hecto-keys.h"

void
hecto_keys_adapt_list (GtkWidget *widget)
{
  g_autofree char *accelerator = NULL;

  if (GTK_IS_SHORTCUTS_SHORTCUT (widget))
    g_object_get (widget, "accelerator", &accelerator, NULL);

  if (accelerator != NULL && !g_str_equal (HECTO_PRIMARY, "<Control>"))
    {
      g_autoptr (GString) adapted = g_string_new (accelerator);

      g_string_replace (adapted, "<Control>", HECTO_PRIMARY, 0);
      g_object_set (widget, "accelerator", adapted->str, NULL);
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    hecto_keys_adapt_list (child);
}
