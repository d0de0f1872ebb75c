/* Shows the dialogs that ask for a file to open or to save. GTK 4.10 replaces
 * GtkFileChooserNative, so no other file uses that type. */

#include "config.h"

#include "app/export/hecto-file-chooser.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-name.h"
#include "model/load/hecto-importer.h"

#define REQUEST_KEY "hecto-open-request"
#define RELEASE_DELAY_MS 5000

typedef struct
{
  GtkWindow *parent;
  GtkNativeDialog *dialog;
  HectoFilesChosen chosen;
} Request;

/* In GTK 4.22, a dialog that is freed while it still looks up its folder fails an assertion when
 * the answer comes. So a closed dialog is kept for a while. */
static void
release_later (GtkNativeDialog *dialog)
{
  g_timeout_add_once (RELEASE_DELAY_MS, g_object_unref, dialog);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_signal_handlers_disconnect_by_data (request->dialog, request);
  gtk_native_dialog_hide (request->dialog);
  release_later (request->dialog);
  g_free (request);
}

static void
response_cb (GtkFileChooser *chooser, int response, Request *request)
{
  if (response == GTK_RESPONSE_ACCEPT)
    {
      g_autoptr (GListModel) files = gtk_file_chooser_get_files (chooser);

      request->chosen (request->parent, files);
    }

  g_object_set_data (G_OBJECT (request->parent), REQUEST_KEY, NULL);
}

static GtkFileFilter *
new_filter (const char *name)
{
  return g_object_new (GTK_TYPE_FILE_FILTER, "name", name, NULL);
}

static void
add_all_files_filter (GtkFileChooser *chooser)
{
  g_autoptr (GtkFileFilter) filter = new_filter (_ ("All Files"));

  gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (chooser, filter);
}

/* The second pattern is for compressed files. */
static void
add_patterns (GtkFileFilter *filter, const HectoImporter *importer)
{
  for (const char *const *suffix = importer->suffixes; *suffix != NULL; suffix++)
    {
      g_autofree char *plain = g_strconcat ("*", *suffix, NULL);
      g_autofree char *compressed = g_strconcat (plain, ".*", NULL);

      gtk_file_filter_add_pattern (filter, plain);
      gtk_file_filter_add_pattern (filter, compressed);
    }
}

static void
add_log_filters (GtkFileChooser *chooser)
{
  g_autoptr (GtkFileFilter) supported = new_filter (_ ("All Supported Files"));

  for (const HectoImporter *const *importer = hecto_importers; *importer != NULL; importer++)
    add_patterns (supported, *importer);
  gtk_file_chooser_add_filter (chooser, supported);

  for (const HectoImporter *const *importer = hecto_importers; *importer != NULL; importer++)
    {
      g_autoptr (GtkFileFilter) filter = new_filter (_ ((*importer)->name));

      add_patterns (filter, *importer);
      gtk_file_chooser_add_filter (chooser, filter);
    }
}

typedef enum
{
  WANTS_LOGS,
  WANTS_LOG,
  WANTS_FILE,
  WANTS_FOLDER,
} Wanted;

static void
choose_input (GtkWindow *parent, const char *title, Wanted wanted, HectoInput *current,
              HectoFilesChosen chosen)
{
  g_autoptr (GFile) folder = NULL;
  GtkFileChooser *chooser;
  Request *request;

  if (g_object_get_data (G_OBJECT (parent), REQUEST_KEY) != NULL)
    return;

  chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      title, parent,
      wanted == WANTS_FOLDER ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_OPEN,
      wanted <= WANTS_LOG ? _ ("_Open") : _ ("_Select"), NULL));
  gtk_file_chooser_set_select_multiple (chooser, wanted == WANTS_LOGS);
  if (wanted <= WANTS_LOG)
    {
      add_log_filters (chooser);
      add_all_files_filter (chooser);
    }

  if (hecto_input_get_user_file (current) != NULL)
    folder = g_file_get_parent (hecto_input_get_file (current));
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);

  request = g_new (Request, 1);
  *request = (Request){ parent, GTK_NATIVE_DIALOG (chooser), chosen };
  g_object_set_data_full (G_OBJECT (parent), REQUEST_KEY, request, request_free);
  g_signal_connect (chooser, "response", G_CALLBACK (response_cb), request);
  gtk_native_dialog_set_modal (request->dialog, TRUE);
  gtk_native_dialog_show (request->dialog);
}

void
hecto_choose_logs (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen)
{
  choose_input (parent, _ ("Open a Log"), WANTS_LOGS, current, chosen);
}

void
hecto_choose_baseline (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen)
{
  choose_input (parent, _ ("Choose the Run Before"), WANTS_LOG, current, chosen);
}

void
hecto_choose_executable (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen)
{
  choose_input (parent, _ ("Choose the Program"), WANTS_FILE, current, chosen);
}

void
hecto_choose_source_folder (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen)
{
  choose_input (parent, _ ("Choose a Folder With Source Files"), WANTS_FOLDER, current, chosen);
}

typedef struct
{
  GPtrArray *filters;
  HectoOutputChosen chosen;
  gpointer user_data;
  HectoOutputOptions options;
} OutputRequest;

static const char *const option_ids[HECTO_MAX_OUTPUT_OPTIONS] = { "first", "second" };

static void
add_options (GtkFileChooser *chooser, const HectoOutputOptions *options)
{
  g_autoptr (GListModel) filters = gtk_file_chooser_get_filters (chooser);

  for (guint i = 0; i < HECTO_MAX_OUTPUT_OPTIONS; i++)
    {
      const HectoOutputOption *option = &options->entries[i];

      if (option->label == NULL)
        continue;

      /* GTK shows the list of filters beside a check box, even if that list is empty. */
      if (g_list_model_get_n_items (filters) == 0)
        add_all_files_filter (chooser);

      gtk_file_chooser_add_choice (chooser, option_ids[i], option->label, NULL, NULL);
      gtk_file_chooser_set_choice (chooser, option_ids[i], *option->is_on ? "true" : "false");
    }
}

static void
read_options (GtkFileChooser *chooser, const HectoOutputOptions *options)
{
  for (guint i = 0; i < HECTO_MAX_OUTPUT_OPTIONS; i++)
    if (options->entries[i].label != NULL)
      *options->entries[i].is_on =
          g_strcmp0 (gtk_file_chooser_get_choice (chooser, option_ids[i]), "true") == 0;
}

static void
output_response_cb (GtkFileChooser *owned_chooser, int response, gpointer data)
{
  g_autofree OutputRequest *request = data;
  g_autoptr (GPtrArray) filters = request->filters;
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (owned_chooser) : NULL;
  GtkFileFilter *filter = gtk_file_chooser_get_filter (owned_chooser);
  guint index = 0;

  /* A portal answers with a copy of the filter, so filters are compared by name. */
  for (guint i = 0; filter != NULL && i < filters->len; i++)
    if (g_strcmp0 (gtk_file_filter_get_name (filter), gtk_file_filter_get_name (filters->pdata[i]))
        == 0)
      index = i;

  if (file != NULL)
    read_options (owned_chooser, &request->options);

  request->chosen (file, index, request->user_data);
  release_later (GTK_NATIVE_DIALOG (owned_chooser));
}

void
hecto_choose_output (GtkWidget *parent, const char *title, const char *name, GPtrArray *filters,
                     HectoOutputOptions options, HectoOutputChosen chosen, gpointer user_data)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, GTK_WINDOW (gtk_widget_get_root (parent)),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
  OutputRequest *request = g_new (OutputRequest, 1);

  *request = (OutputRequest){ filters != NULL ? g_ptr_array_ref (filters) : g_ptr_array_new (),
                              chosen, user_data, options };
  for (guint i = 0; i < request->filters->len; i++)
    gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (dialog), request->filters->pdata[i]);

  add_options (GTK_FILE_CHOOSER (dialog), &options);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  g_signal_connect (dialog, "response", G_CALLBACK (output_response_cb), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
