/* Loads a whole input: it opens and unpacks it, and gives it to the importer of its format. It then
 * adds what the files beside the log can tell. */

#include "model/load/hecto-loader.h"

#include "model/executable/hecto-band-naming.h"
#include "model/hecto-trace-private.h"
#include "model/profile/hecto-prof-reader.h"

/* This many bytes take about a tenth of a second to load. */
#define PREVIEW_STEP ((guint64) 128 << 20)

struct _HectoLoader
{
  GObject parent_instance;

  HectoInput *input;
  char *executable;
  gboolean leaves_out_lanes;
  HectoProgress progress;
  HectoTrace *_Atomic preview;
  void (*loaded) (HectoTrace *trace); /* or NULL */
};

G_DEFINE_FINAL_TYPE (HectoLoader, hecto_loader, G_TYPE_OBJECT)

static void
set_preview (HectoTrace *trace, gpointer self)
{
  HectoTrace *old = atomic_exchange (&((HectoLoader *) self)->preview,
                                     trace != NULL ? g_object_ref (trace) : NULL);

  g_clear_object (&old);
}

HectoTrace *
hecto_loader_take_preview (HectoLoader *self)
{
  return atomic_exchange (&self->preview, NULL);
}

static void
hecto_loader_finalize (GObject *object)
{
  HectoLoader *self = HECTO_LOADER (object);

  set_preview (NULL, self);
  g_clear_object (&self->input);
  g_free (self->executable);

  G_OBJECT_CLASS (hecto_loader_parent_class)->finalize (object);
}

static void
hecto_loader_class_init (HectoLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_loader_finalize;
}

static void
hecto_loader_init (HectoLoader *self)
{
}

HectoLoader *
hecto_loader_new (HectoInput *input)
{
  HectoLoader *self;

  g_return_val_if_fail (HECTO_IS_INPUT (input), NULL);

  self = g_object_new (HECTO_TYPE_LOADER, NULL);
  self->input = g_object_ref (input);
  return self;
}

void
hecto_loader_set_executable (HectoLoader *self, const char *path)
{
  g_free (self->executable);
  self->executable = g_strdup (path);
}

void
hecto_loader_leave_out_lanes (HectoLoader *self)
{
  self->leaves_out_lanes = TRUE;
}

void
hecto_loader_set_loaded_func (HectoLoader *self, void (*func) (HectoTrace *trace))
{
  self->loaded = func;
}

const HectoProgress *
hecto_loader_get_progress (HectoLoader *self)
{
  g_return_val_if_fail (HECTO_IS_LOADER (self), NULL);

  return &self->progress;
}

/* If the decompressor gave up, its reason comes first, because it explains whatever else is wrong
 * with the log. */
HectoTrace *
hecto_load_source (HectoSource *source, const HectoLoadJob *job, GError **error)
{
  const HectoImporter *importer = hecto_importer_find (source);
  const char *fault = hecto_source_get_fault (source);
  GError *load_error = NULL;
  HectoTrace *trace = importer->load (source, job, &load_error);

  if (trace == NULL)
    {
      if (fault != NULL && !g_cancellable_is_cancelled (job->cancellable))
        g_prefix_error (&load_error, "%s ", fault);
      g_propagate_error (error, load_error);
      return NULL;
    }

  trace->importer = importer;
  if (fault != NULL)
    {
      hecto_trace_add_fault (
          trace, hecto_source_is_corrupt (source) ? HECTO_TRACE_DAMAGED : HECTO_TRACE_TRUNCATED,
          fault);
    }

  return trace;
}

static HectoTrace *
load (HectoLoader *self, HectoPreviewFunc preview, GCancellable *cancellable, GError **error)
{
  const HectoLoadJob job = { &self->progress, cancellable, preview,
                             PREVIEW_STEP,    self,        self->leaves_out_lanes };
  g_autoptr (HectoSource) source =
      hecto_source_open (self->input, job.progress, cancellable, error);
  HectoTrace *trace = source != NULL ? hecto_load_source (source, &job, error) : NULL;

  if (trace != NULL)
    {
      hecto_trace_name_bands (trace, self->executable);
      hecto_trace_add_prof_report (trace, cancellable);
      if (self->loaded != NULL)
        self->loaded (trace);
    }

  return trace;
}

HectoTrace *
hecto_loader_load (HectoLoader *self, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (HECTO_IS_LOADER (self), NULL);

  return load (self, NULL, cancellable, error);
}

static void
load_in_thread (GTask *task, gpointer source_object, gpointer task_data, GCancellable *cancellable)
{
  GError *error = NULL;
  HectoTrace *trace = load (source_object, set_preview, cancellable, &error);

  if (trace != NULL)
    g_task_return_pointer (task, trace, g_object_unref);
  else
    g_task_return_error (task, error);
}

void
hecto_loader_load_async (HectoLoader *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (HECTO_IS_LOADER (self));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, hecto_loader_load_async);
  g_task_run_in_thread (task, load_in_thread);
}

HectoTrace *
hecto_loader_load_finish (HectoLoader *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
