#include "config.h"

#include <glib/gi18n.h>

#include "app/hecto-file-name.h"
#include "app/hecto-toast.h"
#include "app/hecto-window-private.h"

static void
baseline_loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoTrace) trace = hecto_loader_load_finish (HECTO_LOADER (source), result, &error);
  HectoWindow *self = user_data;

  /* The window may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->baseline_cancellable);
  if (trace != NULL)
    hecto_session_set_baseline (self->session, trace);
  else
    /* Translators: %s is the cause. */
    hecto_toast (self->toasts, _ ("Could not compare: %s"), error->message);
}

void
hecto_window_cancel_baseline (HectoWindow *self)
{
  g_cancellable_cancel (self->baseline_cancellable);
  g_clear_object (&self->baseline_cancellable);
}

static void
compare_with_cb (GSimpleAction *action, GVariant *location, gpointer user_data)
{
  HectoWindow *self = user_data;
  g_autoptr (GFile) file = hecto_file_new_for_argument (g_variant_get_string (location, NULL));
  g_autoptr (HectoLoader) loader = hecto_loader_new (file);

  hecto_window_cancel_baseline (self);
  self->baseline_cancellable = g_cancellable_new ();
  hecto_loader_load_async (loader, self->baseline_cancellable, baseline_loaded_cb, self);
}

static void
stop_comparing_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hecto_window_cancel_baseline (self);
  hecto_session_set_baseline (HECTO_WINDOW (self)->session, NULL);
}

void
hecto_window_init_compare (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "compare-with", compare_with_cb, "s" },
    { "stop-comparing", stop_comparing_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
