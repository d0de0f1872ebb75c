/* Numbers the sampled stacks depth first and keeps the numbers in a wavelet matrix, so that the
 * stack track can ask about any range. */

#include "analysis/profile/hecto-stack-index.h"

#include "analysis/hecto-derived.h"
#include "analysis/profile/hecto-profile-private.h"
#include "base/hecto-wavelet.h"

struct _HectoStackIndex
{
  const HectoProfile *profile;
  guint32 *numbers;     /* by stack */
  guint32 *sizes;       /* by stack, the size of its subtree */
  HectoStackId *stacks; /* by number */
  GPtrArray *wavelets;  /* by lane */
  guint32 runtime;      /* the numbers from this one on are the runtime's */
};

static void
index_free (gpointer data)
{
  HectoStackIndex *self = data;

  g_free (self->numbers);
  g_free (self->sizes);
  g_free (self->stacks);
  g_ptr_array_unref (self->wavelets);
  g_free (self);
}

/* GC, IDLE and similar stacks lie directly under MAIN and call nothing. They get the highest
 * numbers, so that they are easy to leave out. */
static gboolean
is_numbered_last (const HectoStackIndex *self, const HectoCallStack *stacks, HectoStackId id)
{
  return stacks[id].is_runtime && stacks[id].parent == HECTO_ROOT_STACK && self->sizes[id] == 1;
}

static void
number_stacks (HectoStackIndex *self)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (self->profile, &n_stacks);
  /* numbers already given to each stack's descendants */
  g_autofree guint32 *given = g_new0 (guint32, n_stacks);

  self->numbers = g_new0 (guint32, n_stacks);
  self->sizes = g_new0 (guint32, n_stacks);
  self->stacks = g_new0 (HectoStackId, n_stacks);

  for (gsize id = n_stacks - 1; id > 0; id--)
    self->sizes[stacks[id].parent] += ++self->sizes[id];
  self->sizes[HECTO_ROOT_STACK]++;

  self->runtime = (guint32) n_stacks;
  for (HectoStackId id = 1; id < n_stacks; id++)
    {
      HectoStackId parent = stacks[id].parent;

      if (is_numbered_last (self, stacks, id))
        {
          self->numbers[id] = --self->runtime;
        }
      else
        {
          self->numbers[id] = self->numbers[parent] + 1 + given[parent];
          given[parent] += self->sizes[id];
        }

      self->stacks[self->numbers[id]] = id;
    }
}

static HectoWavelet *
index_samples (const HectoStackIndex *self, guint lane)
{
  gsize n_samples;
  const HectoProfileSample *samples =
      hecto_profile_get_samples (self->profile, lane, HECTO_RANGE_ALL, &n_samples);
  g_autofree guint32 *numbers = g_new (guint32, n_samples);

  for (gsize i = 0; i < n_samples; i++)
    numbers[i] = self->numbers[samples[i].stack];

  return hecto_wavelet_new (numbers, n_samples, self->sizes[HECTO_ROOT_STACK]);
}

static gpointer
compute (const HectoDerivedJob *job, GError **error)
{
  const HectoProfile *profile =
      hecto_profile_get (job->trace, job->progress, job->cancellable, error);

  if (profile == NULL)
    return NULL;

  HectoStackIndex *self = g_new0 (HectoStackIndex, 1);

  self->profile = profile;
  self->wavelets = g_ptr_array_new_with_free_func ((GDestroyNotify) hecto_wavelet_free);
  number_stacks (self);

  for (guint lane = 0; lane < hecto_profile_get_n_lanes (profile); lane++)
    {
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        {
          index_free (self);
          return NULL;
        }

      g_ptr_array_add (self->wavelets, index_samples (self, lane));
    }

  return self;
}

static const HectoDerivation derivation = { compute, index_free };

const HectoStackIndex *
hecto_stack_index_get (HectoTrace *trace, HectoProgress *progress, GCancellable *cancellable,
                       GError **error)
{
  return hecto_derived_get (&derivation, trace, progress, cancellable, error);
}

const HectoStackIndex *
hecto_stack_index_peek (HectoTrace *trace)
{
  return hecto_derived_peek (&derivation, trace);
}

static const HectoSeries *
get_samples (const HectoStackIndex *self, guint lane)
{
  return &g_array_index (self->profile->lanes, HectoProfileLane, lane).samples;
}

void
hecto_stack_index_find_typical (const HectoStackIndex *self, guint lane, const HectoTime *edges,
                                gsize n_columns, HectoProfileFlags flags, HectoStackId *stacks)
{
  g_autofree gsize *ranks = g_new0 (gsize, n_columns + 1);
  g_autofree HectoWaveletQuery *queries = g_new0 (HectoWaveletQuery, n_columns);
  const HectoWavelet *wavelet = lane < self->wavelets->len ? self->wavelets->pdata[lane] : NULL;
  gsize n_queries = 0;

  if (wavelet != NULL)
    hecto_series_rank_all (get_samples (self, lane), edges, n_columns + 1,
                           hecto_series_rank (get_samples (self, lane), edges[0]), ranks);

  for (gsize i = 0; i < n_columns; i++)
    if (ranks[i] < ranks[i + 1])
      {
        gsize count = ranks[i + 1] - ranks[i];
        gsize n_counted =
            flags & HECTO_PROFILE_HIDE_RUNTIME
                ? hecto_wavelet_count_below (wavelet, ranks[i], ranks[i + 1], self->runtime)
                : count;

        queries[n_queries++] = (HectoWaveletQuery){ ranks[i], count, n_counted / 2 };
      }

  if (n_queries > 0)
    hecto_wavelet_select (wavelet, queries, n_queries);

  for (gsize i = n_columns; i-- > 0;)
    stacks[i] = ranks[i] < ranks[i + 1] ? self->stacks[queries[--n_queries].value] : HECTO_NO_STACK;
}

gsize
hecto_stack_index_count (const HectoStackIndex *self, guint lane, HectoRange range,
                         HectoStackId stack)
{
  guint32 number = self->numbers[stack];

  if (lane >= self->wavelets->len || range.from >= range.to)
    return 0;

  gsize first = hecto_series_rank (get_samples (self, lane), range.from);
  gsize end = hecto_series_rank_from (get_samples (self, lane), range.to, first);
  const HectoWavelet *wavelet = self->wavelets->pdata[lane];

  return hecto_wavelet_count_below (wavelet, first, end, number + self->sizes[stack])
         - hecto_wavelet_count_below (wavelet, first, end, number);
}
