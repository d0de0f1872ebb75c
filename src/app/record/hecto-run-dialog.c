/* The dialog that asks what to run, and shows the whole command before it runs. */

#include "config.h"

#include "app/record/hecto-run-dialog.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-chooser.h"
#include "base/hecto-platform.h"
#include "base/hecto-text.h"

struct _HectoRunDialog
{
  AdwWindow parent_instance;

  GtkEditable *program;
  GtkEditable *arguments;
  GtkEditable *folder;
  AdwComboRow *question; /* The choice after the questions is to tune. */
  GtkLabel *preview;
  GtkWidget *run_button;

  HectoRunRequest *request;
  HectoRunFunc run;
};

G_DEFINE_FINAL_TYPE (HectoRunDialog, hecto_run_dialog, ADW_TYPE_WINDOW)

/* The arguments are split as a shell would, but nothing in them is expanded. */
static GStrv
read_command (HectoRunDialog *self)
{
  g_autofree char *program = g_shell_quote (gtk_editable_get_text (self->program));
  g_autofree char *line = g_strjoin (" ", program, gtk_editable_get_text (self->arguments), NULL);
  GStrv words = NULL;

  if (gtk_editable_get_text (self->program)[0] != '\0')
    g_shell_parse_argv (line, NULL, &words, NULL);

  return words;
}

static void
changed_cb (HectoRunDialog *self)
{
  g_auto (GStrv) command = read_command (self);
  g_autofree char *line =
      command != NULL ? hecto_quote_words ((const char *const *) command) : NULL;
  g_autofree char *text = NULL;

  if (line == NULL)
    text =
        g_strdup (gtk_editable_get_text (self->program)[0] != '\0'
                      ? _ ("A quote in the arguments is not closed.")
                      : _ ("Link the program with -rtsopts, and before GHC 9.4 with -eventlog."));
  else if (hecto_platform_is_sandboxed ())
    text = g_strdup_printf (_ ("The Flatpak cannot start programs. Run this in a terminal, and "
                               "open the log that it writes: %s +RTS -l"),
                            line);
  else
    text = g_strdup_printf (_ ("This will run: %s"), line);

  g_autofree char *safe = hecto_text_dup_safe (text);

  gtk_label_set_text (self->preview, safe);
  gtk_widget_set_sensitive (self->run_button, line != NULL && !hecto_platform_is_sandboxed ());
}

static void
program_chosen_cb (GtkWindow *dialog, GListModel *files)
{
  g_autoptr (GFile) file = g_list_model_get_item (files, 0);

  if (file == NULL || g_file_peek_path (file) == NULL)
    return;

  g_autofree char *path = g_filename_display_name (g_file_peek_path (file));

  gtk_editable_set_text (HECTO_RUN_DIALOG (dialog)->program, path);
}

static void
choose_program_cb (HectoRunDialog *self)
{
  hecto_choose_executable (GTK_WINDOW (self), NULL, program_chosen_cb);
}

static void
run_cb (HectoRunDialog *self)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  HectoRunRequest *request = g_steal_pointer (&self->request);
  guint choice = adw_combo_row_get_selected (self->question);
  HectoRunFunc run = self->run;

  g_strfreev (request->command);
  g_free (request->folder);
  request->command = read_command (self);
  request->folder = g_strdup (gtk_editable_get_text (self->folder));
  request->tunes = choice == HECTO_N_QUESTIONS;
  request->question = request->tunes ? HECTO_QUESTION_THREADS : choice;

  gtk_window_destroy (GTK_WINDOW (self));
  run (parent, request);
}

static void
set_text (GtkEditable *entry, const char *bytes)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);

  gtk_editable_set_text (entry, text);
}

void
hecto_run_dialog_present (GtkWindow *parent, HectoRunRequest *request, HectoRunFunc run)
{
  HectoRunDialog *self = g_object_new (HECTO_TYPE_RUN_DIALOG, "transient-for", parent, NULL);
  gboolean has_command = request->command[0] != NULL;
  g_autofree char *arguments =
      hecto_quote_words ((const char *const *) request->command + has_command);

  self->request = request;
  self->run = run;
  set_text (self->program, has_command ? request->command[0] : "");
  set_text (self->arguments, arguments);
  set_text (self->folder, request->folder);
  adw_combo_row_set_selected (self->question, request->question);
  changed_cb (self);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->program));
}

static void
hecto_run_dialog_finalize (GObject *object)
{
  g_clear_pointer (&HECTO_RUN_DIALOG (object)->request, hecto_run_request_free);

  G_OBJECT_CLASS (hecto_run_dialog_parent_class)->finalize (object);
}

static void
hecto_run_dialog_class_init (HectoRunDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_run_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-run-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoRunDialog, program);
  gtk_widget_class_bind_template_child (widget_class, HectoRunDialog, arguments);
  gtk_widget_class_bind_template_child (widget_class, HectoRunDialog, folder);
  gtk_widget_class_bind_template_child (widget_class, HectoRunDialog, question);
  gtk_widget_class_bind_template_child (widget_class, HectoRunDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, HectoRunDialog, run_button);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_program_cb);
  gtk_widget_class_bind_template_callback (widget_class, run_cb);
}

static void
hecto_run_dialog_init (HectoRunDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
