/* Follows a growing log for a command, and passes each new snapshot to it. */

#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-error.h"
#include "cli/hecto-cli.h"
#include "eventlog/input/hecto-input.h"
#include "model/load/hecto-follower.h"

typedef struct
{
  const char *path;
  HectoCliUpdateFunc func;
  gpointer user_data;

  HectoTrace *trace;
  guint run;
  gboolean is_over;
  GError *error; /* set by func */
} Following;

static void
take_trace (Following *self, HectoTrace *trace, guint run)
{
  HectoTrace *earlier = run == self->run ? self->trace : NULL;

  if (run != self->run)
    hecto_cli_report (_ ("%s: The program was run again."), self->path);
  if (hecto_trace_get_n_restarts (trace) > (earlier ? hecto_trace_get_n_restarts (earlier) : 0))
    hecto_cli_report (_ ("%s: The program restarted its log."), self->path);

  /* If the file has just been overwritten, then the next run is on its way. */
  if (!self->func (trace, earlier, self->user_data, &self->error)
      && g_error_matches (self->error, HECTO_ERROR, HECTO_ERROR_CHANGED)
      && hecto_trace_is_growing (trace))
    g_clear_error (&self->error);
}

static void
changed_cb (HectoFollower *follower, Following *self)
{
  HectoTrace *trace = hecto_follower_get_trace (follower);
  HectoFollowState state = hecto_follower_get_state (follower);

  if (trace != self->trace && self->func != NULL)
    take_trace (self, trace, hecto_follower_get_run (follower));

  g_set_object (&self->trace, trace);
  self->run = hecto_follower_get_run (follower);
  self->is_over =
      self->error != NULL || state == HECTO_FOLLOW_ENDED || state == HECTO_FOLLOW_FAILED;
}

HectoTrace *
hecto_cli_follow (const char *path, HectoCliUpdateFunc func, gpointer user_data, GError **error)
{
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (path);
  g_autoptr (HectoFollower) follower = hecto_follower_new (input, hecto_cli_executable);
  Following self = { path, func, user_data };
  const GError *failure;

  g_signal_connect (follower, "changed", G_CALLBACK (changed_cb), &self);
  while (!self.is_over)
    g_main_context_iteration (NULL, TRUE);

  failure = hecto_follower_get_error (follower);
  if (self.error == NULL && failure == NULL)
    {
      hecto_cli_warn_of_loss (path, self.trace);
      return self.trace;
    }

  if (g_error_matches (failure, HECTO_ERROR, HECTO_ERROR_SPOOL) && hecto_input_is_pipe (input))
    {
      hecto_cli_report (_ ("%s: The log cannot be kept. The rest is read and dropped, so that the "
                           "program does not hang."),
                        path);
      hecto_input_drain_pipe (input);
    }

  if (self.error != NULL)
    g_propagate_error (error, self.error);
  else
    g_propagate_prefixed_error (error, g_error_copy (failure), "%s: ", path);

  g_clear_object (&self.trace);
  return NULL;
}
