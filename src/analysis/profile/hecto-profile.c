/* Makes the time profile of a log from whichever samples it has, adds the totals of a .prof file to
 * the stacks, and answers simple questions. */

#include "analysis/profile/hecto-profile-private.h"

#include "base/hecto-text.h"

/* The root has this id until the log defines MAIN. The runtime numbers cost centres from 1. */
#define UNDEFINED_ROOT 0

/* A sample is taken this often unless the program asks otherwise. */
#define USUAL_TICK HECTO_MILLISECOND

#define N_CACHED_CENTRES 16384

static void
profile_free (gpointer data)
{
  HectoProfile *self = data;

  hecto_stack_tree_clear (&self->tree);
  for (guint i = 0; i < self->lanes->len; i++)
    hecto_series_clear (&g_array_index (self->lanes, HectoProfileLane, i).samples);
  g_array_unref (self->lanes);
  g_clear_pointer (&self->totals, g_array_unref);
  g_clear_pointer (&self->frames, g_array_unref);
  g_clear_pointer (&self->texts, hecto_text_pool_unref);
  if (self->reader != NULL)
    hecto_sample_reader_free (self->reader);
  g_free (self);
}

HectoProfileLane *
hecto_profile_add_lane (HectoProfile *self, HectoThreadId thread)
{
  g_array_append_vals (
      self->lanes, &(HectoProfileLane){ HECTO_LARGE_SERIES_OF (HectoProfileSample), thread }, 1);
  return &g_array_index (self->lanes, HectoProfileLane, self->lanes->len - 1);
}

void
hecto_profile_take_earlier (HectoProfile *self, const HectoProfile *earlier, HectoTime before)
{
  hecto_stack_tree_clear (&self->tree);
  hecto_stack_tree_continue (&self->tree, (HectoStackTree *) &earlier->tree);
  self->tick = earlier->tick;
  self->lineage = earlier->lineage;

  for (guint i = 0; i < earlier->lanes->len; i++)
    {
      const HectoProfileLane *old = &g_array_index (earlier->lanes, HectoProfileLane, i);
      HectoSeries *samples = &hecto_profile_add_lane (self, old->thread)->samples;

      *samples = hecto_series_continue (&old->samples);
      hecto_series_truncate (samples, hecto_series_rank (samples, before));
    }
}

gboolean
hecto_cost_centre_is_built_in (const HectoCostCentre *centre)
{
  return centre != NULL && g_str_equal (centre->location, "<built-in>");
}

static gboolean
is_runtime (const HectoSymbols *symbols, guint32 id)
{
  const HectoCostCentre *centre = hecto_symbols_find_cost_centre (symbols, id);

  return hecto_cost_centre_is_built_in (centre) && !g_str_equal (centre->label, "MAIN");
}

typedef struct
{
  guint32 cost_centre;
  guint8 is_filled;
  guint8 is_runtime;
} CachedCentre;

/* Millions of stacks share a few thousand cost centres, so this caches the answer for each. */
void
hecto_profile_mark_runtime (HectoProfile *self, const HectoSymbols *symbols, HectoStackId first)
{
  g_autofree CachedCentre *cache = g_new0 (CachedCentre, N_CACHED_CENTRES);

  for (HectoStackId id = first; id < self->tree.stacks.length; id++)
    {
      HectoCallStack *stack = hecto_stack_tree_at (&self->tree, id);
      CachedCentre *cached = &cache[stack->cost_centre % N_CACHED_CENTRES];

      if (!cached->is_filled || cached->cost_centre != stack->cost_centre)
        *cached =
            (CachedCentre){ stack->cost_centre, TRUE, is_runtime (symbols, stack->cost_centre) };
      stack->is_runtime = cached->is_runtime;
    }
}

static gboolean
has_centre_samples (HectoTrace *trace)
{
  return hecto_trace_count_events (trace, HECTO_EVENT_PROF_SAMPLE_COST_CENTRE) > 0;
}

/* A report and a log of one run count the same ticks, but for the last one of each capability. The
 * runtime's own are left out, because the short form of the report lacks them. */
static gboolean
is_of_same_run (HectoProfile *self, const HectoProfReport *report, const HectoSymbols *symbols)
{
  g_autofree guint64 *counts = hecto_profile_count_stacks (
      self, (HectoProfileQuery){ HECTO_RANGE_ALL, HECTO_PROFILE_HIDE_RUNTIME });
  guint64 n_samples = 0;
  guint64 n_ticks = report->nodes[0].ticks;

  for (guint i = 0; i < self->tree.stacks.length; i++)
    n_samples += counts[i];
  for (guint32 i = 1; i < report->n_nodes; i++)
    if (!hecto_cost_centre_is_built_in (
            hecto_symbols_find_cost_centre (symbols, report->nodes[i].cost_centre)))
      n_ticks += report->nodes[i].ticks;

  return MAX (n_samples, n_ticks) - MIN (n_samples, n_ticks)
         <= 2 * self->lanes->len + n_samples / 500;
}

static void
add_totals (HectoProfile *self, const HectoProfReport *report)
{
  g_autofree HectoStackId *stacks = g_new0 (HectoStackId, report->n_nodes);

  self->totals = g_array_new (FALSE, TRUE, sizeof (HectoStackTotals));
  self->is_estimated = report->is_estimated;
  self->tick = self->tick > 0 ? self->tick : report->tick;
  hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK)->cost_centre = report->nodes[0].cost_centre;

  for (guint32 i = 0; i < report->n_nodes; i++)
    {
      const HectoProfNode *node = &report->nodes[i];
      HectoStackTotals *totals;

      if (i > 0)
        stacks[i] = hecto_stack_tree_extend (&self->tree, stacks[node->parent], node->cost_centre);
      g_array_set_size (self->totals, (guint) self->tree.stacks.length);
      totals = &g_array_index (self->totals, HectoStackTotals, stacks[i]);
      totals->ticks += node->ticks;
      totals->alloc_bytes += node->alloc_bytes;
      totals->entries += node->entries;
    }
}

static gboolean
fill (HectoProfile *self, const HectoDerivedJob *job, GError **error)
{
  const HectoSymbols *symbols = hecto_trace_get_symbols (job->trace);
  const HectoProfReport *report = hecto_trace_get_prof_report (job->trace);

  if (hecto_profile_samples_threads (job->trace))
    return hecto_profile_read_thread_samples (self, job, error);
  if (has_centre_samples (job->trace) && !hecto_profile_read_centre_samples (self, job, error))
    return FALSE;

  if (report != NULL
      && (!hecto_trace_has_time_axis (job->trace) || is_of_same_run (self, report, symbols)))
    {
      add_totals (self, report);
      hecto_profile_mark_runtime (self, symbols, 1);
    }

  return TRUE;
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  static _Atomic guint64 n_lineages;
  HectoProfile *self = g_new0 (HectoProfile, 1);

  self->lineage = n_lineages++;
  hecto_stack_tree_init (&self->tree, UNDEFINED_ROOT);
  self->lanes = g_array_new (FALSE, FALSE, sizeof (HectoProfileLane));
  if (!fill (self, job, error))
    {
      profile_free (self);
      return NULL;
    }

  if (!hecto_trace_is_growing (job->trace))
    hecto_stack_tree_trim (&self->tree);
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
hecto_profile_samples_threads (HectoTrace *trace)
{
  return hecto_trace_count_messages (trace).stack_samples > 0 && !has_centre_samples (trace);
}

gboolean
hecto_profile_is_recorded (HectoTrace *trace)
{
  return has_centre_samples (trace) || hecto_profile_samples_threads (trace)
         || hecto_trace_get_prof_report (trace) != NULL;
}

gboolean
hecto_profile_has_totals (const HectoProfile *self)
{
  return self->totals != NULL;
}

gboolean
hecto_profile_has_totals_for (const HectoProfile *self, HectoTrace *trace, HectoRange range)
{
  HectoRange span = hecto_trace_get_span (trace);

  return self->totals != NULL
         && (!hecto_trace_has_time_axis (trace)
             || (range.from <= span.from && range.to >= span.to));
}

gboolean
hecto_profile_is_estimated (const HectoProfile *self, gboolean for_time)
{
  return self->is_estimated && (!for_time || self->lanes->len == 0);
}

HectoTime
hecto_profile_get_spacing (const HectoProfile *self)
{
  const HectoSeries *first =
      self->lanes->len > 0 ? &g_array_index (self->lanes, HectoProfileLane, 0).samples : NULL;
  const HectoProfileSample *samples = first != NULL ? first->data : NULL;

  if (self->tick > 0 || self->frames == NULL || first == NULL || first->length < 2)
    return self->tick > 0 ? self->tick : USUAL_TICK;

  return (samples[first->length - 1].time - samples->time) / (first->length - 1);
}

HectoTime
hecto_profile_get_tick (const HectoProfile *self)
{
  return self->tick;
}

const HectoCallStack *
hecto_profile_get_stacks (const HectoProfile *self, gsize *n_stacks)
{
  *n_stacks = self->tree.stacks.length;
  return hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK);
}

static const HectoCostCentre *
find_frame (const HectoProfile *self, guint32 id)
{
  return self != NULL && self->frames != NULL && id - HECTO_FIRST_FRAME_ID < self->frames->len
             ? &g_array_index (self->frames, HectoCostCentre, id - HECTO_FIRST_FRAME_ID)
             : NULL;
}

HectoCostCentre
hecto_profile_find_centre (HectoTrace *trace, guint32 cost_centre)
{
  const HectoCostCentre *centre = cost_centre >= HECTO_FIRST_FRAME_ID
                                      ? find_frame (hecto_profile_peek (trace), cost_centre)
                                      : NULL;

  if (centre == NULL)
    centre = hecto_symbols_find_cost_centre (hecto_trace_get_symbols (trace), cost_centre);

  return centre != NULL ? *centre : (HectoCostCentre){ cost_centre, "", "", "" };
}

char *
hecto_profile_dup_name (const HectoProfile *self, HectoTrace *trace, guint32 cost_centre)
{
  g_autofree char *name = NULL;

  if (find_frame (self, cost_centre) != NULL)
    return hecto_text_dup_safe (find_frame (self, cost_centre)->label);
  if (cost_centre == hecto_stack_tree_at (&self->tree, HECTO_ROOT_STACK)->cost_centre)
    return g_strdup ("MAIN");

  name = hecto_symbols_dup_cost_centre_name (hecto_trace_get_symbols (trace), cost_centre);
  return hecto_text_dup_safe (name);
}

guint
hecto_profile_get_n_lanes (const HectoProfile *self)
{
  return self->lanes->len;
}

HectoThreadId
hecto_profile_get_lane_thread (const HectoProfile *self, guint lane)
{
  return g_array_index (self->lanes, HectoProfileLane, lane).thread;
}

const HectoProfileSample *
hecto_profile_get_samples (const HectoProfile *self, guint lane, HectoRange range, gsize *n_samples)
{
  *n_samples = 0;
  if (lane >= self->lanes->len)
    return NULL;

  return hecto_series_slice (&g_array_index (self->lanes, HectoProfileLane, lane).samples,
                             range.from, range.to, n_samples);
}
