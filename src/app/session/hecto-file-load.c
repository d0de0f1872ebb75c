/* Runs a HectoLoader for whoever takes the load over, and keeps the one that began early. */

#include "app/session/hecto-file-load.h"

#include "app/hecto-malloc-tuning.h"
#include "app/session/hecto-early-passes.h"

struct _HectoFileLoad
{
  HectoInput *input;
  HectoLoader *loader;
  GCancellable *cancellable;
  HectoFileLoadFunc done;
  gpointer owner;
};

static HectoFileLoad *early_load;

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  const HectoFileLoad *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoTrace) trace = hecto_loader_load_finish (HECTO_LOADER (source), result, &error);

  /* A load that was cancelled has been freed. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  /* Should anything run the main loop while GTK starts, the window simply reads the log again. */
  if (self == early_load)
    {
      hecto_file_load_begin_early (NULL);
      return;
    }

  if (trace != NULL)
    hecto_malloc_trim_after (trace);
  self->done (self->owner, trace, error);
}

static HectoFileLoad *
begin (HectoInput *input, const char *executable, gboolean is_early)
{
  HectoFileLoad *self = g_new (HectoFileLoad, 1);

  *self = (HectoFileLoad){ g_object_ref (input), hecto_loader_new (input), g_cancellable_new () };
  hecto_loader_set_executable (self->loader, executable);
  if (is_early)
    hecto_early_passes_attach (self->loader);
  hecto_loader_load_async (self->loader, self->cancellable, loaded_cb, self);
  return self;
}

void
hecto_file_load_begin_early (HectoInput *input)
{
  g_clear_pointer (&early_load, hecto_file_load_free);
  if (input != NULL)
    early_load = begin (input, NULL, TRUE);
}

HectoFileLoad *
hecto_file_load_start (HectoInput *input, const char *executable, HectoFileLoadFunc done,
                       gpointer owner)
{
  HectoFileLoad *self =
      early_load != NULL && executable == NULL && hecto_input_equal (early_load->input, input)
          ? g_steal_pointer (&early_load)
          : begin (input, executable, FALSE);

  self->done = done;
  self->owner = owner;
  return self;
}

void
hecto_file_load_free (HectoFileLoad *self)
{
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_object_unref (self->loader);
  g_object_unref (self->input);
  g_free (self);
}

HectoLoader *
hecto_file_load_get_loader (const HectoFileLoad *self)
{
  return self->loader;
}
