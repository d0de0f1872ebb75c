/* Saves the picture of a chart as a file, or copies it to the clipboard. The picture is drawn on
 * a worker. Saving goes through HectoFileExport, like every other file that the window writes. */

#include "config.h"

#include "app/export/hecto-picture-actions.h"

#include <glib/gi18n.h>

#include "analysis/hecto-derived.h"
#include "app/export/hecto-file-export.h"
#include "app/export/hecto-file-name.h"
#include "app/widgets/hecto-toast.h"

typedef struct
{
  const char *label;
  HectoImageFormat format;
  double scale;
} FileType;

/* The entries of the dialog's list of formats. The first is the default. */
static const FileType file_types[] = {
  { N_ ("PNG Image"), HECTO_FORMAT_PNG, 1 },
  { N_ ("PNG Image at Double Size"), HECTO_FORMAT_PNG, 2 },
  { N_ ("SVG Drawing"), HECTO_FORMAT_SVG, 1 },
  { N_ ("PDF Document"), HECTO_FORMAT_PDF, 1 },
};

typedef struct
{
  HectoPicture *picture;
  AdwToastOverlay *toasts;  /* a weak pointer, since the window may close first */
  HectoDerivedScope *scope; /* keeps what the picture shows, even if the window moves on */
  HectoImageFormat format;
  double scale;
} Job;

static Job *
job_new (HectoPicture *picture, AdwToastOverlay *toasts)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ .picture = picture, .format = HECTO_FORMAT_PNG, .scale = 1 };
  job->scope = hecto_derived_scope_new ();
  hecto_derived_scope_hold_all (job->scope, NULL);
  g_set_weak_pointer (&job->toasts, toasts);
  return job;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  hecto_picture_free (job->picture);
  hecto_derived_scope_unref (job->scope);
  g_clear_weak_pointer (&job->toasts);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static GBytes *
job_encode (const Job *job, GCancellable *cancellable, GError **error)
{
  hecto_picture_complete (job->picture, cancellable);
  return hecto_picture_encode (job->picture, job->format, job->scale, error);
}

/* Saving */

static gboolean
write_picture (GOutputStream *stream, gpointer job, HectoProgress *progress,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) bytes = job_encode (job, cancellable, error);

  return bytes != NULL
         && g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL),
                                       g_bytes_get_size (bytes), NULL, cancellable, error);
}

/* Takes ownership of @job. */
static void
save (Job *job, GFile *file)
{
  hecto_file_export_save (
      (HectoFileExport){ .write = write_picture, .data = job, .free_data = job_free }, file,
      job->toasts);
}

static char *
suggest_name (const HectoPicture *picture, HectoImageFormat format)
{
  g_autofree char *suffix = g_strconcat (".", hecto_image_format_get_extension (format), NULL);

  return hecto_file_suggest_name (picture->source, suffix);
}

/* Sets the format of @job, and returns the file to write; or says in a toast why there is none.
 *
 * An extension that the user typed overrides the list of formats. The suggested extension does
 * not, because a dialog cannot be made to change it along with the list. */
static GFile *
resolve_file (Job *job, GFile *chosen, const FileType *type)
{
  g_autofree char *name = hecto_file_dup_name (chosen);
  g_autofree char *suggested = suggest_name (job->picture, file_types[0].format);
  gboolean untouched = g_str_equal (name, suggested);

  job->scale = type->scale;
  if (hecto_image_format_from_name (name, &job->format, NULL)
      && (!untouched || job->format == type->format))
    return g_object_ref (chosen);

  g_autoptr (GFile) folder = g_file_get_parent (chosen);
  g_autofree char *completed =
      untouched ? suggest_name (job->picture, type->format)
                : g_strconcat (name, ".", hecto_image_format_get_extension (type->format), NULL);

  if (hecto_file_is_from_portal (chosen))
    {
      /* Translators: %s is the name of a file, with the extension that the user left out. */
      hecto_toast (job->toasts, _ ("Not exported. Type the whole name, “%s”."), completed);
      return NULL;
    }

  g_autoptr (GFile) file = g_file_get_child (folder, completed);

  job->format = type->format;

  /* The dialog has not asked whether to replace the file with the completed name. */
  if (!g_file_query_exists (file, NULL))
    return g_steal_pointer (&file);

  /* Translators: %s is the name of a file. */
  hecto_toast (job->toasts, _ ("“%s” exists already. Choose it by name to replace it."), completed);
  return NULL;
}

static void
file_chosen_cb (GFile *chosen, guint filter, gpointer job)
{
  g_autoptr (GFile) file = chosen != NULL ? resolve_file (job, chosen, &file_types[filter]) : NULL;

  if (file != NULL)
    save (job, file);
  else
    job_free (job);
}

static void
ask_for_file (Job *job)
{
  g_autoptr (GPtrArray) filters = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *name = suggest_name (job->picture, file_types[0].format);

  for (gsize i = 0; i < G_N_ELEMENTS (file_types); i++)
    {
      GtkFileFilter *filter = gtk_file_filter_new ();

      gtk_file_filter_set_name (filter, _ (file_types[i].label));
      gtk_file_filter_add_suffix (filter, hecto_image_format_get_extension (file_types[i].format));
      g_ptr_array_add (filters, filter);
    }

  hecto_choose_output (GTK_WIDGET (job->toasts), _ ("Export Image"), name, filters,
                       (HectoOutputOptions){ 0 }, file_chosen_cb, job);
}

void
hecto_picture_export (HectoPicture *picture, GFile *file, AdwToastOverlay *toasts)
{
  g_autoptr (Job) job = job_new (picture, toasts);
  g_autofree char *name = file != NULL ? hecto_file_dup_name (file) : NULL;
  g_autoptr (GError) error = NULL;

  if (file == NULL)
    ask_for_file (g_steal_pointer (&job));
  else if (hecto_image_format_from_name (name, &job->format, &error))
    save (g_steal_pointer (&job), file);
  else
    /* Translators: %s is the cause. */
    hecto_toast (toasts, _ ("Could not save: %s"), error->message);
}

/* The clipboard */

static void
render_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  GBytes *png = job_encode (data, cancellable, &error);

  if (png != NULL)
    g_task_return_pointer (task, png, (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void
rendered_cb (GObject *application, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Job) job = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = g_task_propagate_pointer (G_TASK (result), &error);

  if (png != NULL)
    {
      g_autoptr (GdkContentProvider) content =
          gdk_content_provider_new_for_bytes ("image/png", png);

      gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), content);
      hecto_toast (job->toasts, _ ("Image copied"));
    }
  else
    /* Translators: %s is the cause. */
    hecto_toast (job->toasts, _ ("Could not copy the image: %s"), error->message);
  g_application_release (G_APPLICATION (application));
}

void
hecto_picture_copy (HectoPicture *picture, AdwToastOverlay *toasts)
{
  GApplication *application = g_application_get_default ();
  Job *job = job_new (picture, toasts);
  g_autoptr (GTask) task = g_task_new (application, NULL, rendered_cb, job);

  job->scale = gtk_widget_get_scale_factor (GTK_WIDGET (toasts));

  /* The program must not exit while the worker is drawing. */
  g_application_hold (application);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, render_in_thread);
}
