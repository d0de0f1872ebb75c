/* Writes every file that the window saves: tables, pictures and eventlogs. It asks for the name
 * if need be, writes on a worker, and shows progress and the outcome in toasts. */

#include "config.h"

#include "app/export/hecto-file-export.h"

#include <glib/gi18n.h>

#include "analysis/hecto-derived.h"
#include "app/export/hecto-file-name.h"
#include "app/widgets/hecto-toast.h"
#include "report/hecto-units.h"

#define PROGRESS_INTERVAL_MS 400

typedef struct
{
  HectoFileExport file_export;
  GFile *file;
  AdwToastOverlay *toasts; /* a weak pointer, since the window may close first */
  HectoProgress progress;
  GCancellable *cancellable;
  guint timer;
} Job;

static void
job_free (Job *job)
{
  g_clear_handle_id (&job->timer, g_source_remove);
  job->file_export.free_data (job->file_export.data);
  g_clear_object (&job->file);
  g_clear_weak_pointer (&job->toasts);
  g_object_unref (job->cancellable);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static char *
describe_progress (const Job *job)
{
  double fraction = hecto_progress_get_fraction (&job->progress);
  g_autofree char *percent = hecto_format_percent (fraction);

  /* Some writers, such as that of a picture, cannot tell how far they are. */
  if (fraction == 0)
    return g_strdup (_ ("Saving…"));

  /* Translators: %s is a percentage. */
  return g_strdup_printf (_ ("Saving… %s"), percent);
}

static gboolean
show_progress_cb (gpointer data)
{
  Job *job = data;
  g_autofree char *title = describe_progress (job);

  if (hecto_toast_is_offered (job->toasts, job))
    hecto_toast_set_text (job->toasts, job, title);
  else if (!g_cancellable_is_cancelled (job->cancellable))
    hecto_toast_offer (job->toasts, job, title,
                       (HectoOffer){ _ ("_Cancel"), .cancellable = job->cancellable });

  return G_SOURCE_CONTINUE;
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (HectoDerivedScope) scope = hecto_derived_scope_new ();
  HectoDerivedScope *outer = hecto_derived_scope_enter (scope);
  GError *error = NULL;

  /* The scope lets go of any derived data that only this file needed. */
  hecto_output_write (job->file, job->file_export.write, job->file_export.data, &job->progress,
                      job->cancellable, &error);
  hecto_derived_scope_enter (outer);

  if (error == NULL)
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

  hecto_toast_withdraw (job->toasts, job);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    /* Translators: %s is the name of a file. */
    hecto_toast (job->toasts, _ ("Saved “%s”"), name);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    /* Translators: %s is the cause. */
    hecto_toast (job->toasts, _ ("Could not save: %s"), error->message);
  g_application_release (G_APPLICATION (application));
}

/* Takes ownership of the job in @data. */
static void
file_chosen_cb (GFile *file, guint filter, gpointer data)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = NULL;
  Job *job = data;

  if (file == NULL)
    {
      job_free (job);
      return;
    }

  job->file = g_object_ref (file);
  job->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, job);

  /* Closing the last window must not lose a file that is half written. */
  g_application_hold (application);
  task = g_task_new (application, NULL, saved_cb, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, save_in_thread);
}

void
hecto_file_export_save (HectoFileExport file_export, GFile *file, AdwToastOverlay *toasts)
{
  g_autofree char *name =
      file == NULL ? hecto_file_suggest_name (file_export.source, file_export.suffix) : NULL;
  Job *job = g_new (Job, 1);

  *job = (Job){ file_export, .cancellable = g_cancellable_new () };
  g_set_weak_pointer (&job->toasts, toasts);

  if (file != NULL)
    file_chosen_cb (file, 0, job);
  else
    hecto_choose_output (GTK_WIDGET (toasts), _ ("Save As"), name, NULL, file_export.options,
                         file_chosen_cb, job);
}

GFile *
hecto_file_export_parse_target (GVariant *parameter)
{
  return parameter != NULL ? g_file_new_for_commandline_arg (g_variant_get_string (parameter, NULL))
                           : NULL;
}
