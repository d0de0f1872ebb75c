/* Runs the early passes on a worker, and holds their results until the window has asked for them.
 */

#include "app/session/hecto-early-passes.h"

#include "analysis/hecto-derived.h"
#include "report/findings/hecto-findings.h"

/* The window asks just after its first frame. */
#define HOLD_MS 3000

/* This is NULL once the main loop runs. The window then chooses its passes itself. */
static HectoDerivedScope *_Atomic unused_scope;

static void
run_passes (GTask *task, gpointer trace, gpointer scope, GCancellable *cancellable)
{
  HectoDerivedScope *outer = hecto_derived_scope_enter (scope);

  hecto_findings_prepare (trace, NULL);
  hecto_derived_scope_enter (outer);
  g_task_return_boolean (task, TRUE);
}

static void
loaded_cb (HectoTrace *trace)
{
  HectoDerivedScope *scope = atomic_exchange (&unused_scope, NULL);

  if (scope == NULL)
    return;

  g_autoptr (GTask) task = g_task_new (trace, NULL, NULL, NULL);

  g_task_set_task_data (task, scope, (GDestroyNotify) hecto_derived_scope_unref);
  g_task_run_in_thread (task, run_passes);
}

static void
main_loop_began_cb (gpointer scope)
{
  HectoDerivedScope *unused = atomic_exchange (&unused_scope, NULL);

  g_clear_pointer (&unused, hecto_derived_scope_unref);
  g_timeout_add_once (HOLD_MS, (GSourceOnceFunc) hecto_derived_scope_unref, scope);
}

void
hecto_early_passes_attach (HectoLoader *loader)
{
  HectoDerivedScope *scope = hecto_derived_scope_new ();

  unused_scope = hecto_derived_scope_ref (scope);
  hecto_loader_set_loaded_func (loader, loaded_cb);
  g_idle_add_once (main_loop_began_cb, scope);
}
