/* The dialog that asks for the socket address of a running program. */

#include "app/window/hecto-connect-dialog.h"

#include "app/export/hecto-file-name.h"

static char *
dup_address (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

/* AdwMessageDialog is deprecated, but what replaces it is newer than libadwaita 1.2. */
static void
changed_cb (GtkEditable *entry, gpointer dialog)
{
  g_autofree char *address = dup_address (entry);
  g_autoptr (GFile) file = hecto_file_new_for_argument (address);

  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  adw_message_dialog_set_response_enabled (dialog, "connect", hecto_file_is_socket (file));
  G_GNUC_END_IGNORE_DEPRECATIONS
}

static void
connect_cb (GtkWindow *dialog, const char *response, GtkEditable *entry)
{
  g_autofree char *address = dup_address (entry);

  gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (dialog)), "win.open-file",
                              "s", address);
}

void
hecto_connect_dialog_present (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/hectograph/Hectograph/hecto-connect-dialog.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  GtkWidget *entry = GTK_WIDGET (gtk_builder_get_object (builder, "entry"));

  g_signal_connect_object (entry, "changed", G_CALLBACK (changed_cb), dialog, 0);
  g_signal_connect_object (dialog, "response::connect", G_CALLBACK (connect_cb), entry, 0);
  gtk_window_set_transient_for (dialog, parent);
  gtk_window_present (dialog);
  gtk_widget_grab_focus (entry);
}
