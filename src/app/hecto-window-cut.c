/* Saves the selection as an eventlog. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/hecto-document.h"
#include "app/hecto-window-private.h"
#include "model/hecto-cut.h"

static void
free_slice (gpointer data)
{
  HectoSlice *slice = data;

  g_object_unref (slice->trace);
  g_free (slice);
}

/* Returns whether there is one that can be saved. */
static gboolean
get_selection (HectoWindow *self, HectoRange *range)
{
  HectoTrace *trace = hecto_session_get_trace (self->session);

  return trace != NULL && !hecto_trace_is_hp (trace)
         && hecto_session_get_selection (self->session, range);
}

static void
save_selection_cb (GSimpleAction *action, GVariant *location, gpointer user_data)
{
  HectoWindow *self = user_data;
  g_autoptr (GVariant) redacts = g_action_group_get_action_state (G_ACTION_GROUP (self), "redact");
  g_autoptr (GFile) file =
      location != NULL ? g_file_new_for_commandline_arg (g_variant_get_string (location, NULL))
                       : NULL;
  HectoSlice *slice;
  HectoRange range;

  if (!get_selection (self, &range))
    return;

  slice = g_new (HectoSlice, 1);
  *slice = (HectoSlice){ g_object_ref (hecto_session_get_trace (self->session)), range,
                         g_variant_get_boolean (redacts) };
  hecto_document_save (
      (HectoDocument){
          .suffix = "-selection.eventlog",
          .source = hecto_trace_get_file (slice->trace),
          .write = hecto_slice_write,
          .data = slice,
          .free_data = free_slice,
          .option = { _ ("Leave out the program’s arguments and environment"),
                      &slice->is_redacted },
      },
      file, self->toasts);
}

static void
refresh_cb (HectoWindow *self)
{
  HectoRange range;
  gboolean can_save = get_selection (self, &range);

  hecto_window_enable (self, "save-selection", can_save);
  hecto_window_enable (self, "save-selection-to", can_save);
}

void
hecto_window_init_cut (HectoWindow *self)
{
  static const GActionEntry entries[] = {
    { "save-selection", save_selection_cb },
    { "save-selection-to", save_selection_cb, "s" },
    { "redact", NULL, NULL, "false" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "notify", G_CALLBACK (refresh_cb), self,
                           G_CONNECT_SWAPPED);
  refresh_cb (self);
}
