/* Copies highlights between the two sessions of a comparison. Ids differ from run to run, so a
 * worker first matches the bands and cost centres of both runs by name. */

#include "app/compare/hecto-highlight-sync.h"

#include "analysis/compare/hecto-name-map.h"
#include "app/session/hecto-latest-task.h"

static const struct
{
  const char *property;
  HectoNamed kind;
} links[] = {
  { "isolated-bands", HECTO_NAMED_BAND },
  { "highlighted-bands", HECTO_NAMED_BAND },
  { "highlighted-centre", HECTO_NAMED_COST_CENTRE },
};

struct _HectoHighlightSync
{
  GObject parent_instance;

  HectoSession *sessions[HECTO_N_SIDES];
  HectoLatestTask *latest_task;
  HectoNameMap *name_map; /* NULL until the worker has matched the present runs */
  gboolean is_copying;
};

typedef struct
{
  HectoTrace *traces[HECTO_N_SIDES];
  HectoNameMap *name_map;
} Job;

G_DEFINE_FINAL_TYPE (HectoHighlightSync, hecto_highlight_sync, G_TYPE_OBJECT)

/* The baseline's session learns of a new pair of runs just after the main session does, so both
 * are checked. */
static gboolean
is_comparing (HectoHighlightSync *self)
{
  HectoTrace *before = hecto_session_get_trace (self->sessions[HECTO_BEFORE]);

  return before != NULL
         && before == hecto_session_describe_baseline (self->sessions[HECTO_AFTER]).trace;
}

static HectoIdSet *
dup_ids (HectoHighlightSync *self, gsize link, HectoSide side)
{
  return hecto_view_options_dup_ids (hecto_session_get_view_options (self->sessions[side]),
                                     links[link].property);
}

static void
copy (HectoHighlightSync *self, gsize link, HectoSide from)
{
  g_autoptr (HectoIdSet) ids = dup_ids (self, link, from);
  g_autoptr (GArray) found = self->name_map != NULL
                                 ? hecto_name_map_find (self->name_map, links[link].kind, from, ids)
                                 : g_array_new (FALSE, FALSE, sizeof (guint32));

  self->is_copying = TRUE;
  hecto_view_options_set_ids (
      hecto_session_get_view_options (self->sessions[hecto_side_get_other (from)]),
      links[link].property, (const guint32 *) found->data, found->len);
  self->is_copying = FALSE;
}

static void
option_changed_cb (HectoHighlightSync *self, GParamSpec *pspec, HectoViewOptions *view_options)
{
  gboolean is_after = view_options == hecto_session_get_view_options (self->sessions[HECTO_AFTER]);

  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    if (g_str_equal (pspec->name, links[i].property) && !self->is_copying && is_comparing (self))
      copy (self, i, is_after ? HECTO_AFTER : HECTO_BEFORE);
}

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->name_map = hecto_name_map_new (job->traces, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
job_done (gpointer owner, gpointer job, const GError *error)
{
  HectoHighlightSync *self = owner;

  self->name_map = g_steal_pointer (&((Job *) job)->name_map);
  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    {
      g_autoptr (HectoIdSet) ids = dup_ids (self, i, HECTO_AFTER);

      copy (self, i, ids->len > 0 ? HECTO_AFTER : HECTO_BEFORE);
    }
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->name_map, hecto_name_map_free);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_object_unref (job->traces[side]);
  g_free (job);
}

static void
runs_changed_cb (HectoHighlightSync *self)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  Job *job;

  g_clear_pointer (&self->name_map, hecto_name_map_free);
  hecto_latest_task_cancel (self->latest_task);
  if (!is_comparing (self))
    return;

  job = g_new0 (Job, 1);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    job->traces[side] = g_object_ref (hecto_session_get_trace (self->sessions[side]));
  hecto_latest_task_submit (self->latest_task, &class, job);
}

HectoHighlightSync *
hecto_highlight_sync_new (HectoSession *before, HectoSession *after)
{
  HectoHighlightSync *self = g_object_new (HECTO_TYPE_HIGHLIGHT_SYNC, NULL);

  self->sessions[HECTO_BEFORE] = g_object_ref (before);
  self->sessions[HECTO_AFTER] = g_object_ref (after);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      g_signal_connect_object (self->sessions[side], "notify::trace", G_CALLBACK (runs_changed_cb),
                               self, G_CONNECT_SWAPPED);
      g_signal_connect_object (hecto_session_get_view_options (self->sessions[side]), "notify",
                               G_CALLBACK (option_changed_cb), self, G_CONNECT_SWAPPED);
    }

  runs_changed_cb (self);
  return self;
}

static void
hecto_highlight_sync_finalize (GObject *object)
{
  HectoHighlightSync *self = HECTO_HIGHLIGHT_SYNC (object);

  hecto_latest_task_free (self->latest_task);
  g_clear_pointer (&self->name_map, hecto_name_map_free);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_object_unref (self->sessions[side]);

  G_OBJECT_CLASS (hecto_highlight_sync_parent_class)->finalize (object);
}

static void
hecto_highlight_sync_class_init (HectoHighlightSyncClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_highlight_sync_finalize;
}

static void
hecto_highlight_sync_init (HectoHighlightSync *self)
{
  self->latest_task = hecto_latest_task_new (self);
}
