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

struct _HectoNameLink
{
  GObject parent_instance;

  HectoSession *sessions[HECTO_N_SIDES];
  HectoWorker *worker;
  HectoNamesakes *namesakes; /* NULL until the worker has matched the present runs */
  gboolean is_copying;
};

typedef struct
{
  HectoTrace *traces[HECTO_N_SIDES];
  HectoNamesakes *namesakes;
} Job;

G_DEFINE_FINAL_TYPE (HectoNameLink, hecto_name_link, G_TYPE_OBJECT)

/* The session of the run before learns of a new pair a moment after the other. */
static gboolean
is_comparing (HectoNameLink *self)
{
  HectoTrace *before = hecto_session_get_trace (self->sessions[HECTO_BEFORE]);

  return before != NULL
         && before == hecto_session_get_counterpart (self->sessions[HECTO_AFTER]).trace;
}

static GArray *
get_ids (HectoNameLink *self, gsize link, HectoSide side)
{
  g_autofree char *list = NULL;

  g_object_get (hecto_session_get_choices (self->sessions[side]), links[link].property, &list,
                NULL);
  return hecto_choices_parse_ids (list);
}

static void
copy (HectoNameLink *self, gsize link, HectoSide from)
{
  g_autoptr (GArray) ids = get_ids (self, link, from);
  g_autoptr (GArray) found =
      self->namesakes != NULL ? hecto_namesakes_find (self->namesakes, links[link].kind, from, ids)
                              : g_array_new (FALSE, FALSE, sizeof (guint32));

  /* That choice holds one id at most. */
  if (links[link].kind == HECTO_NAMED_COST_CENTRE)
    g_array_set_size (found, MIN (found->len, 1));

  self->is_copying = TRUE;
  hecto_choices_set_ids (hecto_session_get_choices (self->sessions[hecto_side_get_other (from)]),
                         links[link].property, (const guint32 *) found->data, found->len);
  self->is_copying = FALSE;
}

static void
choice_changed_cb (HectoNameLink *self, GParamSpec *pspec, HectoChoices *choices)
{
  gboolean is_after = choices == hecto_session_get_choices (self->sessions[HECTO_AFTER]);

  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    if (g_str_equal (pspec->name, links[i].property) && !self->is_copying && is_comparing (self))
      copy (self, i, is_after ? HECTO_AFTER : HECTO_BEFORE);
}

static gboolean
job_run (gpointer data, HectoProgress *progress, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  job->namesakes = hecto_namesakes_new (job->traces, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
job_done (gpointer owner, gpointer job, const GError *error)
{
  HectoNameLink *self = owner;

  self->namesakes = g_steal_pointer (&((Job *) job)->namesakes);
  for (gsize i = 0; i < G_N_ELEMENTS (links); i++)
    {
      g_autoptr (GArray) ids = get_ids (self, i, HECTO_AFTER);

      copy (self, i, ids->len > 0 ? HECTO_AFTER : HECTO_BEFORE);
    }
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->namesakes, hecto_namesakes_free);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_object_unref (job->traces[side]);
  g_free (job);
}

static void
runs_changed_cb (HectoNameLink *self)
{
  static const HectoJobClass class = { job_run, job_done, job_free };
  Job *job;

  g_clear_pointer (&self->namesakes, hecto_namesakes_free);
  hecto_worker_cancel (self->worker);
  if (!is_comparing (self))
    return;

  job = g_new0 (Job, 1);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    job->traces[side] = g_object_ref (hecto_session_get_trace (self->sessions[side]));
  hecto_worker_submit (self->worker, &class, job);
}

HectoNameLink *
hecto_name_link_new (HectoSession *before, HectoSession *after)
{
  HectoNameLink *self = g_object_new (HECTO_TYPE_NAME_LINK, NULL);

  self->sessions[HECTO_BEFORE] = g_object_ref (before);
  self->sessions[HECTO_AFTER] = g_object_ref (after);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      g_signal_connect_object (self->sessions[side], "notify::trace", G_CALLBACK (runs_changed_cb),
                               self, G_CONNECT_SWAPPED);
      g_signal_connect_object (hecto_session_get_choices (self->sessions[side]), "notify",
                               G_CALLBACK (choice_changed_cb), self, G_CONNECT_SWAPPED);
    }

  runs_changed_cb (self);
  return self;
}

static void
hecto_name_link_finalize (GObject *object)
{
  HectoNameLink *self = HECTO_NAME_LINK (object);

  hecto_worker_free (self->worker);
  g_clear_pointer (&self->namesakes, hecto_namesakes_free);
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_object_unref (self->sessions[side]);

  G_OBJECT_CLASS (hecto_name_link_parent_class)->finalize (object);
}

static void
hecto_name_link_class_init (HectoNameLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_name_link_finalize;
}

static void
hecto_name_link_init (HectoNameLink *self)
{
  self->worker = hecto_worker_new (self);
}
