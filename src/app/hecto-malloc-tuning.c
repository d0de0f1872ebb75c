/* Returns a trace's memory to the system after the window has dropped the trace. */

#include "app/hecto-malloc-tuning.h"

#include "base/containers/hecto-spill.h"
#include "base/hecto-platform.h"

static void
trim (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  hecto_spill_trim ();
  g_task_return_boolean (task, TRUE);
}

static void
start_trimming (gpointer unused)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_run_in_thread (task, trim);
}

/* This comes before the trace's memory is freed, which another thread may be doing. */
static void
trace_gone_cb (gpointer unused, GObject *trace)
{
  g_timeout_add_once (500, start_trimming, NULL);
}

/* What was derived from a trace lies in many small blocks, which malloc does not return unasked. */
void
hecto_malloc_trim_after (HectoTrace *trace)
{
  g_object_weak_ref (G_OBJECT (trace), trace_gone_cb, NULL);
}
