/* Records opened logs in the desktop's list of recent files, and makes the Open button's menu
 * from that list. */

#include "config.h"

#include "app/hecto-recent-files.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "app/export/hecto-file-name.h"

#define RECENT_NAME "hectograph"
#define N_MENU_ITEMS 10

void
hecto_recent_files_add (HectoInput *input)
{
  g_autofree char *uri = hecto_input_dup_location (input);
  GtkRecentData data = {
    .mime_type = "application/x-ghc-eventlog",
    .app_name = RECENT_NAME,
    .app_exec = "hectograph %u",
  };

  if (hecto_input_get_user_file (input) != NULL)
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

void
hecto_recent_files_remove (HectoInput *input)
{
  g_autofree char *uri = hecto_input_dup_location (input);

  if (hecto_input_get_user_file (input) != NULL)
    gtk_recent_manager_remove_item (gtk_recent_manager_get_default (), uri, NULL);
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
hecto_recent_files_list (guint limit)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_latest_first);

  for (GList *link = items; link != NULL && files->len < limit; link = link->next)
    if (gtk_recent_info_has_application (link->data, RECENT_NAME))
      g_ptr_array_add (files, g_file_new_for_uri (gtk_recent_info_get_uri (link->data)));

  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return files;
}

static GMenuItem *
create_menu_item (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GString) label = g_string_new (NULL);
  g_autofree char *name = hecto_file_dup_name (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  GMenuItem *item;

  g_string_append (label, name);

  /* Every run of a program gives its log the same name, so the folder tells them apart. */
  if (folder != NULL && !hecto_file_is_from_portal (file))
    {
      g_autofree char *folder_name = hecto_file_dup_name (folder);

      g_string_append_printf (label, " — %s", folder_name);
    }

  /* A single underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);

  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.open-file", "s", uri);
  return item;
}

GMenuModel *
hecto_recent_files_to_menu (void)
{
  g_autoptr (GPtrArray) files = hecto_recent_files_list (N_MENU_ITEMS);
  g_autoptr (GMenu) recent = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GMenuItem) item = create_menu_item (files->pdata[i]);

      g_menu_append_item (recent, item);
    }

  g_menu_append (others, _ ("_Connect to a Program…"), "win.connect");
  g_menu_append (others, _ ("Open _Sample"), "win.open-sample");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (recent));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (others));
  return G_MENU_MODEL (menu);
}

void
hecto_recent_files_watch (GCallback callback, gpointer listener)
{
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed", callback, listener,
                           G_CONNECT_SWAPPED);
}
