/* Reads the samples of a time profile from a log, and stores each as a time and the number of
 * its stack. */

#include "analysis/profile/hecto-profile.h"

#include "analysis/hecto-derived.h"
#include "analysis/profile/hecto-stack-tree.h"
#include "base/hecto-series.h"
#include "base/hecto-text.h"
#include "model/events/hecto-event-cursor.h"

/* The root has this id until the log defines MAIN. The runtime numbers cost centres from 1. */
#define UNDEFINED_ROOT 0

struct _HectoProfile
{
  HectoStackTree tree;
  GArray *samples; /* a HectoSeries for each capability */
  HectoTime tick;
};

static void
profile_free (gpointer data)
{
  HectoProfile *self = data;

  hecto_stack_tree_clear (&self->tree);
  g_array_unref (self->samples);
  g_free (self);
}

static HectoSeries *
ensure_samples (HectoProfile *self, guint cap)
{
  while (self->samples->len <= cap)
    g_array_append_vals (self->samples, &HECTO_SERIES_OF (HectoProfileSample), 1);

  return &g_array_index (self->samples, HectoSeries, cap);
}

static void
add_sample (HectoProfile *self, const HectoEvent *event)
{
  guint64 cap = hecto_event_get_number (event, "cap");
  const guint8 *ids = (const guint8 *) hecto_event_get_bytes (event, "stack").data;
  HectoProfileSample sample = { event->time, HECTO_ROOT_STACK };

  if (cap >= HECTO_MAX_CAPS)
    return;

  /* The log lists the innermost cost centre first. */
  for (guint64 i = hecto_event_get_number (event, "stack"); i-- > 0;)
    sample.stack = hecto_stack_tree_extend (&self->tree, sample.stack,
                                            hecto_read_u32 (ids + i * sizeof (guint32)));

  hecto_series_append (ensure_samples (self, (guint) cap), HectoProfileSample, sample);
}

gboolean
hecto_cost_centre_is_built_in (const HectoCostCentre *centre)
{
  return centre != NULL && g_str_equal (centre->location, "<built-in>");
}

typedef struct
{
  HectoProfile *profile;
  const HectoSymbols *symbols;
} Pass;

static void
add_event (const HectoEvent *event, gpointer user_data)
{
  const Pass *pass = user_data;
  HectoProfile *self = pass->profile;

  if (event->tag == HECTO_EVENT_PROF_SAMPLE_COST_CENTRE)
    {
      add_sample (self, event);
    }
  else if (event->tag == HECTO_EVENT_PROF_BEGIN)
    {
      self->tick = MIN (hecto_event_get_number (event, "interval"), HECTO_TIME_MAX);
    }
  else if (event->tag == HECTO_EVENT_COST_CENTRE)
    {
      guint32 id = (guint32) hecto_event_get_number (event, "id");
      const HectoCostCentre *centre = hecto_symbols_find_cost_centre (pass->symbols, id);

      if (hecto_cost_centre_is_built_in (centre) && g_str_equal (centre->label, "MAIN"))
        hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK)->cost_centre = id;
    }
}

static void
take_earlier (HectoProfile *self, const HectoProfile *earlier, HectoTime before)
{
  *hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK) =
      *hecto_stack_tree_at (&earlier->tree, HECTO_ROOT_STACK);
  self->tick = earlier->tick;

  for (HectoStackId id = 1; id < earlier->tree.stacks->len; id++)
    {
      const HectoCallStack *stack = hecto_stack_tree_at (&earlier->tree, id);

      hecto_stack_tree_extend (&self->tree, stack->parent, stack->cost_centre);
    }

  for (guint cap = 0; cap < earlier->samples->len; cap++)
    {
      HectoSeries *series = ensure_samples (self, cap);
      gsize count;
      const HectoProfileSample *samples =
          hecto_profile_get_samples (earlier, (HectoCap) cap, (HectoRange){ 0, before }, &count);

      if (count > 0)
        memcpy (hecto_series_reserve (series, count), samples, count * sizeof *samples);
      series->length = count;
    }
}

static gboolean
add_events (HectoProfile *self, const HectoDerivedJob *job, GError **error)
{
  const HectoEventFilter filter = { .kinds = HECTO_KIND_BIT (HECTO_KIND_PROFILE) };
  Pass pass = { self, hecto_trace_get_symbols (job->trace) };

  return hecto_for_each_event (job->trace, &filter,
                               (HectoRange){ job->unchanged_before, HECTO_TIME_MAX }, add_event,
                               &pass, job->progress, job->cancellable, error);
}

static void
mark_runtime (HectoProfile *self, const HectoSymbols *symbols)
{
  for (HectoStackId id = 1; id < self->tree.stacks->len; id++)
    {
      HectoCallStack *stack = hecto_stack_tree_at (&self->tree, id);
      const HectoCostCentre *centre = hecto_symbols_find_cost_centre (symbols, stack->cost_centre);

      stack->is_runtime =
          hecto_cost_centre_is_built_in (centre) && !g_str_equal (centre->label, "MAIN");
    }
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  HectoProfile *self = g_new0 (HectoProfile, 1);

  self->tree = hecto_stack_tree_make (UNDEFINED_ROOT);
  self->samples = g_array_new (FALSE, FALSE, sizeof (HectoSeries));
  g_array_set_clear_func (self->samples, (GDestroyNotify) hecto_series_clear);
  if (!hecto_profile_is_recorded (job->trace))
    return self;

  /* An earlier profile without samples did not read the log at all, so it cannot be continued. */
  HectoDerivedJob rest = *job;

  if (job->earlier != NULL && hecto_profile_get_n_caps (job->earlier) > 0)
    take_earlier (self, job->earlier, job->unchanged_before);
  else
    rest.unchanged_before = 0;

  if (!add_events (self, &rest, error))
    {
      profile_free (self);
      return NULL;
    }

  mark_runtime (self, hecto_trace_get_symbols (job->trace));
  g_clear_pointer (&self->tree.children, g_hash_table_unref);
  return self;
}

static const HectoDerivation derivation = { compute, profile_free };

const HectoProfile *
hecto_profile_get (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                   GError **error)
{
  return hecto_derived_get (&derivation, trace, progress, cancellable, error);
}

const HectoProfile *
hecto_profile_peek (HectoTrace *trace)
{
  return hecto_derived_peek (&derivation, trace);
}

gboolean
hecto_profile_is_recorded (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_PROF_SAMPLE_COST_CENTRE) > 0;
}

HectoTime
hecto_profile_get_tick (const HectoProfile *self)
{
  return self->tick;
}

const HectoCallStack *
hecto_profile_get_stacks (const HectoProfile *self, gsize *n_stacks)
{
  *n_stacks = self->tree.stacks->len;
  return hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK);
}

char *
hecto_profile_dup_name (const HectoProfile *self, HectoTrace *trace, guint32 cost_centre)
{
  g_autofree char *name = NULL;

  if (cost_centre == hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK)->cost_centre)
    return g_strdup ("MAIN");

  name = hecto_symbols_dup_cost_centre_name (hecto_trace_get_symbols (trace), cost_centre);
  return hecto_text_dup_safe (name);
}

guint
hecto_profile_get_n_caps (const HectoProfile *self)
{
  return self->samples->len;
}

const HectoProfileSample *
hecto_profile_get_samples (const HectoProfile *self, HectoCap cap, HectoRange range,
                           gsize *n_samples)
{
  *n_samples = 0;
  if (cap >= self->samples->len)
    return NULL;

  return hecto_series_slice (&g_array_index (self->samples, HectoSeries, cap), range.from, range.to,
                             n_samples);
}
