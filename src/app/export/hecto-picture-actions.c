#include "config.h"

#include "app/export/hecto-picture-actions.h"

#include <glib/gi18n.h>

#include "app/export/hecto-file-chooser.h"
#include "app/export/hecto-file-name.h"
#include "app/widgets/hecto-toast.h"

typedef struct
{
  const char *label;
  HectoImageFormat format;
  double scale;
} Choice;

static const Choice view_options[] = {
  { N_ ("PNG Image"), HECTO_FORMAT_PNG, 1 },
  { N_ ("PNG Image at Double Size"), HECTO_FORMAT_PNG, 2 },
  { N_ ("SVG Drawing"), HECTO_FORMAT_SVG, 1 },
  { N_ ("PDF Document"), HECTO_FORMAT_PDF, 1 },
};

typedef struct
{
  HectoPicture *picture;
  AdwToastOverlay *toasts;
  GFile *file;
  HectoImageFormat format;
  double scale;
} Job;

static Job *
job_new (HectoPicture *picture, AdwToastOverlay *toasts)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ .picture = picture, .scale = 1 };
  g_set_weak_pointer (&job->toasts, toasts);
  return job;
}

static void
job_free (Job *job)
{
  hecto_picture_free (job->picture);
  g_clear_weak_pointer (&job->toasts);
  g_clear_object (&job->file);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

/* @callback takes over the job, so that it ends on this thread. */
static void
job_run (Job *job, GTaskThreadFunc work, GAsyncReadyCallback callback)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (application, NULL, callback, job);

  /* Closing the last window must not lose a picture that is half written. */
  g_application_hold (application);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
}

static void
job_report_failure (const Job *job, const char *cause)
{
  /* Translators: %s is the cause. */
  hecto_toast (job->toasts, _ ("Could not export: %s"), cause);
}

/* Saving */

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;

  hecto_picture_complete (job->picture, cancellable);
  if (hecto_picture_save (job->picture, job->format, job->scale, job->file, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
saved_cb (GObject *application, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Job) job = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = hecto_file_dup_name (job->file);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    /* Translators: %s is the name of a file. */
    hecto_toast (job->toasts, _ ("Exported “%s”"), name);
  else
    job_report_failure (job, error->message);
  g_application_release (G_APPLICATION (application));
}

void
hecto_picture_export_to (HectoPicture *picture, GFile *file, AdwToastOverlay *toasts)
{
  g_autoptr (Job) job = job_new (picture, toasts);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = hecto_file_dup_name (file);

  job->file = g_object_ref (file);
  if (hecto_image_format_from_name (name, &job->format, &error))
    job_run (g_steal_pointer (&job), save_in_thread, saved_cb);
  else
    job_report_failure (job, error->message);
}

/* The dialog */

static char *
suggest_name (const HectoPicture *picture, HectoImageFormat format)
{
  g_autofree char *suffix = g_strconcat (".", hecto_image_format_get_extension (format), NULL);

  return hecto_file_suggest_name (picture->source, suffix);
}

/* An extension that the user typed counts for more than the list of formats. The suggested one
 * does not, as a dialog cannot be made to change it along with the list. */
static gboolean
settle_file (Job *job, GFile *chosen, const Choice *choice)
{
  g_autofree char *name = hecto_file_dup_name (chosen);
  g_autofree char *suggested = suggest_name (job->picture, view_options[0].format);
  gboolean untouched = g_str_equal (name, suggested);

  job->scale = choice->scale;
  if (hecto_image_format_from_name (name, &job->format, NULL)
      && (!untouched || job->format == choice->format))
    {
      job->file = g_object_ref (chosen);
      return TRUE;
    }

  g_autoptr (GFile) folder = g_file_get_parent (chosen);
  g_autofree char *completed =
      untouched ? suggest_name (job->picture, choice->format)
                : g_strconcat (name, ".", hecto_image_format_get_extension (choice->format), NULL);

  if (hecto_file_is_from_portal (chosen))
    {
      /* Translators: %s is the name of a file, with the extension that the user left out. */
      hecto_toast (job->toasts, _ ("Not exported. Type the whole name, “%s”."), completed);
      return FALSE;
    }

  job->format = choice->format;
  job->file = g_file_get_child (folder, completed);

  /* The dialog has not asked about replacing this one. */
  if (!g_file_query_exists (job->file, NULL))
    return TRUE;

  /* Translators: %s is the name of a file. */
  hecto_toast (job->toasts, _ ("“%s” exists already. Choose it by name to replace it."), completed);
  return FALSE;
}

static void
file_chosen_cb (GFile *file, guint choice, gpointer user_data)
{
  g_autoptr (Job) job = user_data;

  if (file != NULL && settle_file (job, file, &view_options[choice]))
    job_run (g_steal_pointer (&job), save_in_thread, saved_cb);
}

void
hecto_picture_export (HectoPicture *picture, AdwToastOverlay *toasts)
{
  g_autoptr (GPtrArray) filters = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *name = suggest_name (picture, view_options[0].format);

  for (gsize i = 0; i < G_N_ELEMENTS (view_options); i++)
    {
      GtkFileFilter *filter = gtk_file_filter_new ();

      gtk_file_filter_set_name (filter, _ (view_options[i].label));
      gtk_file_filter_add_suffix (filter,
                                  hecto_image_format_get_extension (view_options[i].format));
      g_ptr_array_add (filters, filter);
    }

  hecto_choose_output (GTK_WIDGET (toasts), _ ("Export Image"), name, filters, file_chosen_cb,
                       job_new (picture, toasts));
}

/* The clipboard */

static void
render_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  GBytes *png;

  hecto_picture_complete (job->picture, cancellable);
  png = hecto_picture_encode (job->picture, HECTO_FORMAT_PNG, job->scale, &error);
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
  Job *job = job_new (picture, toasts);

  job->scale = gtk_widget_get_scale_factor (GTK_WIDGET (toasts));
  job_run (job, render_in_thread, rendered_cb);
}
