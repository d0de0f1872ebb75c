/* The page of a window that has no log open. Its text is in the .ui file; this file fills in the
 * list of recent logs. */

#include "app/window/hecto-welcome-page.h"

#include "app/export/hecto-file-name.h"
#include "app/hecto-recent-files.h"

#define N_RECENT_ROWS 5

struct _HectoWelcomePage
{
  AdwBin parent_instance;

  GtkWidget *recent_group;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (HectoWelcomePage, hecto_welcome_page, ADW_TYPE_BIN)

static GtkWidget *
create_recent_row (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *name = hecto_file_dup_name (file);
  g_autofree char *folder = hecto_file_dup_folder (file);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "title-lines", 1, "subtitle-lines", 1, NULL);

  /* The texts are set after "use-markup", so that the row never parses them as markup. */
  g_object_set (row, "title", name, "subtitle", folder, NULL);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-file");
  return row;
}

static void
refresh_recent_files (HectoWelcomePage *self)
{
  g_autoptr (GPtrArray) files = hecto_recent_files_list (N_RECENT_ROWS);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));

  for (guint i = 0; i < files->len; i++)
    gtk_list_box_append (self->recent_list, create_recent_row (files->pdata[i]));

  gtk_widget_set_visible (self->recent_group, files->len > 0);
}

static void
hecto_welcome_page_class_init (HectoWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-welcome-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoWelcomePage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, HectoWelcomePage, recent_list);
}

static void
hecto_welcome_page_init (HectoWelcomePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  hecto_recent_files_watch (G_CALLBACK (refresh_recent_files), self);
  refresh_recent_files (self);
}
