/* Remembers the START and STOP prefixes for the log that they were set for. Any other log opens
 * with the default ones. */

#include "app/hecto-settings.h"
#include "app/window/hecto-window-actions.h"

#define KEY "log-prefixes"
#define MAX_LOGS 100

typedef struct
{
  HectoSession *session;
  HectoInput *log; /* the one that the prefixes belong to; or NULL */
  gboolean is_restoring;
} Memory;

static void
memory_free (gpointer data)
{
  g_clear_object (&((Memory *) data)->log);
  g_free (data);
}

static Memory *
get_memory (HectoWindow *window)
{
  return g_object_get_data (G_OBJECT (window), KEY);
}

static void
remember (HectoWindow *window)
{
  const Memory *self = get_memory (window);
  HectoTrace *trace = hecto_session_get_trace (self->session);
  HectoPrefixes prefixes =
      hecto_view_options_get_prefixes (hecto_session_get_view_options (self->session));
  g_autoptr (GVariant) old = g_settings_get_value (hecto_settings_get (), KEY);
  GVariantBuilder all;

  if (trace == NULL || self->is_restoring)
    return;

  g_variant_builder_init (&all, G_VARIANT_TYPE ("a{s(ss)}"));
  g_variant_builder_add (&all, "{s(ss)}", hecto_trace_get_fingerprint (trace), prefixes.start,
                         prefixes.stop);
  for (gsize i = 0; i < MIN (g_variant_n_children (old), MAX_LOGS - 1); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (old, i);
      const char *fingerprint;

      g_variant_get_child (entry, 0, "&s", &fingerprint);
      if (!g_str_equal (fingerprint, hecto_trace_get_fingerprint (trace)))
        g_variant_builder_add_value (&all, entry);
    }
  g_settings_set_value (hecto_settings_get (), KEY, g_variant_builder_end (&all));
}

static void
restore (Memory *self, const char *fingerprint)
{
  GSettings *settings = hecto_settings_get ();
  g_autoptr (GVariant) all = g_settings_get_value (settings, KEY);
  g_autofree char *start = NULL;
  g_autofree char *stop = NULL;

  if (!g_variant_lookup (all, fingerprint, "(ss)", &start, &stop))
    {
      start = g_settings_get_string (settings, "start-prefix");
      stop = g_settings_get_string (settings, "stop-prefix");
    }

  self->is_restoring = TRUE;
  g_object_set (hecto_session_get_view_options (self->session), "start-prefix", start,
                "stop-prefix", stop, NULL);
  self->is_restoring = FALSE;
}

/* A new run of the same file keeps the prefixes, since it comes from the same program. */
static void
trace_changed_cb (HectoWindow *window)
{
  Memory *self = get_memory (window);
  HectoTrace *trace = hecto_session_get_trace (self->session);

  if (trace == NULL
      || (self->log != NULL && hecto_input_equal (self->log, hecto_trace_get_input (trace))))
    return;

  g_set_object (&self->log, hecto_trace_get_input (trace));
  restore (self, hecto_trace_get_fingerprint (trace));
}

void
hecto_window_remember_prefixes (HectoWindow *window)
{
  HectoSession *session = hecto_window_get_session (window);

  g_object_set_data_full (G_OBJECT (window), KEY, g_memdup2 (&(Memory){ session }, sizeof (Memory)),
                          memory_free);
  restore (get_memory (window), "");
  hecto_window_watch (window, session, "notify::trace", G_CALLBACK (trace_changed_cb));
  hecto_window_watch (window, hecto_session_get_view_options (session), "notify::start-prefix",
                      G_CALLBACK (remember));
  hecto_window_watch (window, hecto_session_get_view_options (session), "notify::stop-prefix",
                      G_CALLBACK (remember));
}
