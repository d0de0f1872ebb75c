/* The dialog that asks for the socket address of a running program. */

#include "config.h"

#include "app/window/hecto-connect-dialog.h"

#include <glib/gi18n.h>

#include "base/hecto-platform.h"
#include "eventlog/input/hecto-input.h"

static char *
dup_address (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
changed_cb (GtkEditable *entry, GtkWidget *connect_button)
{
  g_autofree char *address = dup_address (entry);
  g_autoptr (HectoInput) input = hecto_input_new_for_location (address);

  gtk_widget_set_sensitive (connect_button, hecto_input_is_socket (input));
}

static void
connect_cb (GtkWidget *connect_button, GtkEditable *entry)
{
  g_autofree char *address = dup_address (entry);
  GtkWindow *dialog = GTK_WINDOW (gtk_widget_get_root (connect_button));
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (dialog));

  gtk_window_destroy (dialog);
  gtk_widget_activate_action (parent, "win.open-file", "s", address);
}

void
hecto_connect_dialog_present (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/hectograph/Hectograph/hecto-connect-dialog.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  GtkWidget *entry = GTK_WIDGET (gtk_builder_get_object (builder, "entry"));
  GObject *connect_button = gtk_builder_get_object (builder, "connect_button");

  if (!hecto_platform_has_network ())
    gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "explanation")),
                        _ ("Enter the address at which it serves its eventlog, as unix:PATH. This "
                           "Flatpak has no network."));

  g_signal_connect_object (entry, "changed", G_CALLBACK (changed_cb), connect_button, 0);
  g_signal_connect_object (connect_button, "clicked", G_CALLBACK (connect_cb), entry, 0);
  gtk_window_set_transient_for (dialog, parent);
  gtk_window_present (dialog);
  gtk_widget_grab_focus (entry);
}
