/* Counts the samples of a time range by cost centre, and as a call tree. */

#include "analysis/profile/hecto-profile-private.h"
#include "base/hecto-compare.h"

/* Turning a tree round can square its size, so only this many callers are followed. */
#define MAX_INVERTED_DEPTH 255

gboolean
hecto_profile_parse_measure (const char *name, HectoProfileFlags *flag)
{
  *flag = g_str_equal (name, "allocation") ? HECTO_PROFILE_BY_ALLOCATION
          : g_str_equal (name, "entries")  ? HECTO_PROFILE_BY_ENTRIES
                                           : HECTO_PROFILE_DEFAULT;

  return *flag != HECTO_PROFILE_DEFAULT || g_str_equal (name, "time");
}

static void
count_samples (const HectoProfile *self, HectoProfileQuery query, guint64 *counts)
{
  for (guint lane = 0; lane < hecto_profile_get_n_lanes (self); lane++)
    {
      HectoThreadId thread = hecto_profile_get_lane_thread (self, lane);
      gsize n_samples;
      const HectoProfileSample *samples =
          hecto_profile_get_samples (self, lane, query.range, &n_samples);

      if (!query.by_thread || thread == HECTO_NO_THREAD || thread == query.thread)
        for (gsize i = 0; i < n_samples; i++)
          counts[samples[i].stack]++;
    }
}

guint64 *
hecto_profile_count_stacks (const HectoProfile *self, HectoProfileQuery query)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (self, &n_stacks);
  guint64 *counts = g_new0 (guint64, n_stacks);

  if (self->lanes->len > 0
      && !(query.flags & (HECTO_PROFILE_BY_ALLOCATION | HECTO_PROFILE_BY_ENTRIES)))
    count_samples (self, query, counts);
  else
    for (gsize i = 0; self->totals != NULL && i < n_stacks; i++)
      {
        const HectoStackTotals *totals = &g_array_index (self->totals, HectoStackTotals, i);

        counts[i] = query.flags & HECTO_PROFILE_BY_ALLOCATION ? totals->alloc_bytes
                    : query.flags & HECTO_PROFILE_BY_ENTRIES  ? totals->entries
                                                              : totals->ticks;
      }

  for (gsize i = 0; (query.flags & HECTO_PROFILE_HIDE_RUNTIME) && i < n_stacks; i++)
    if (stacks[i].is_runtime)
      counts[i] = 0;

  return counts;
}

/* By cost centre */

typedef struct
{
  HectoCentreFigures figures;
  guint32 counted_until; /* the place at which the subtree of its last outermost frame ends */
} Tally;

static Tally *
ensure_tally (GHashTable *tallies, guint32 cost_centre)
{
  Tally *tally = g_hash_table_lookup (tallies, GUINT_TO_POINTER (cost_centre));

  if (tally == NULL)
    {
      tally = g_new (Tally, 1);
      *tally = (Tally){ { cost_centre } };
      g_hash_table_insert (tallies, GUINT_TO_POINTER (cost_centre), tally);
    }

  return tally;
}

static int
compare_figures (gconstpointer first, gconstpointer second)
{
  const HectoCentreFigures *a = first;
  const HectoCentreFigures *b = second;

  if (a->self_samples != b->self_samples)
    return HECTO_COMPARE (b->self_samples, a->self_samples);
  if (a->total_samples != b->total_samples)
    return HECTO_COMPARE (b->total_samples, a->total_samples);

  return HECTO_COMPARE (a->cost_centre, b->cost_centre);
}

/* Returns the stacks depth first, and sets the @sizes of their subtrees, less their roots. */
static HectoStackId *
order_depth_first (const HectoCallStack *stacks, gsize n_stacks, guint32 *sizes)
{
  g_autofree guint32 *next_places = g_new (guint32, n_stacks); /* of each stack's next child */
  HectoStackId *order = g_new0 (HectoStackId, n_stacks);

  for (gsize id = n_stacks - 1; id > 0; id--)
    sizes[stacks[id].parent] += sizes[id] + 1;

  next_places[HECTO_ROOT_STACK] = 1;
  for (HectoStackId id = 1; id < n_stacks; id++)
    {
      guint32 place = next_places[stacks[id].parent];

      next_places[stacks[id].parent] += sizes[id] + 1;
      next_places[id] = place + 1;
      order[place] = id;
    }

  return order;
}

GArray *
hecto_profile_measure (const HectoProfile *self, HectoProfileQuery query, guint64 *n_samples)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (self, &n_stacks);
  g_autofree guint64 *counts = hecto_profile_count_stacks (self, query);
  g_autofree guint64 *totals = g_memdup2 (counts, n_stacks * sizeof *counts);
  g_autofree guint32 *sizes = g_new0 (guint32, n_stacks);
  g_autofree HectoStackId *order = order_depth_first (stacks, n_stacks, sizes);
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GArray *all = g_array_new (FALSE, FALSE, sizeof (HectoCentreFigures));
  GHashTableIter iter;
  gpointer tally;

  for (gsize id = n_stacks - 1; id > 0; id--)
    totals[stacks[id].parent] += totals[id];
  *n_samples = totals[HECTO_ROOT_STACK];

  for (guint32 place = 0; place < n_stacks; place++)
    {
      HectoStackId id = order[place];

      if (totals[id] == 0)
        continue;

      Tally *own = ensure_tally (tallies, stacks[id].cost_centre);

      /* A frame below another of the same cost centre adds nothing to the total. */
      own->figures.self_samples += counts[id];
      if (place >= own->counted_until)
        {
          own->figures.total_samples += totals[id];
          own->counted_until = place + sizes[id] + 1;
        }
    }

  g_hash_table_iter_init (&iter, tallies);
  while (g_hash_table_iter_next (&iter, NULL, &tally))
    g_array_append_vals (all, &((Tally *) tally)->figures, 1);

  g_array_sort (all, compare_figures);
  return all;
}

/* As a tree */

/* Fills @inverted with the stacks turned round, and returns their counts. */
static guint64 *
invert (HectoStackTree *inverted, const HectoCallStack *stacks, gsize n_stacks,
        const guint64 *counts)
{
  GArray *turned_counts = g_array_new (FALSE, TRUE, sizeof (guint64));

  for (HectoStackId id = 0; id < n_stacks; id++)
    {
      HectoStackId turned = HECTO_ROOT_STACK;

      for (HectoStackId outer = id;
           counts[id] > 0 && outer != HECTO_ROOT_STACK
           && hecto_stack_tree_at (inverted, turned)->depth < MAX_INVERTED_DEPTH;
           outer = stacks[outer].parent)
        {
          turned = hecto_stack_tree_extend (inverted, turned, stacks[outer].cost_centre);
          hecto_stack_tree_at (inverted, turned)->is_runtime = stacks[outer].is_runtime;
        }

      g_array_set_size (turned_counts, (guint) inverted->stacks.length);
      g_array_index (turned_counts, guint64, turned) += counts[id];
    }

  return (gpointer) g_array_free (turned_counts, FALSE);
}

/* Parents come before their children, and siblings together, the largest first. */
static int
compare_nodes (gconstpointer first, gconstpointer second, gpointer data)
{
  const HectoCallNode *a = (const HectoCallNode *) data + *(const HectoStackId *) first;
  const HectoCallNode *b = (const HectoCallNode *) data + *(const HectoStackId *) second;

  if (a->parent != b->parent)
    return HECTO_COMPARE (a->parent, b->parent);
  if (a->total_samples != b->total_samples)
    return HECTO_COMPARE (b->total_samples, a->total_samples);

  return HECTO_COMPARE (a->cost_centre, b->cost_centre);
}

static GArray *
lay_out (const HectoCallStack *stacks, gsize n_stacks, const guint64 *counts)
{
  g_autofree HectoCallNode *nodes = g_new0 (HectoCallNode, n_stacks);
  g_autofree guint32 *sizes = g_new0 (guint32, n_stacks); /* of the subtrees, less their roots */
  g_autofree guint32 *places = g_new0 (guint32, n_stacks);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (HectoStackId));
  GArray *tree = g_array_new (FALSE, FALSE, sizeof (HectoCallNode));

  for (gsize id = 0; id < n_stacks; id++)
    nodes[id] = (HectoCallNode){ stacks[id].cost_centre,
                                 stacks[id].parent,
                                 stacks[id].depth,
                                 stacks[id].is_runtime,
                                 0,
                                 counts[id],
                                 counts[id] };

  for (HectoStackId id = (HectoStackId) n_stacks - 1; id > 0; id--)
    if (nodes[id].total_samples > 0)
      {
        nodes[nodes[id].parent].total_samples += nodes[id].total_samples;
        sizes[nodes[id].parent] += sizes[id] + 1;
        g_array_append_val (order, id);
      }

  g_array_sort_with_data (order, compare_nodes, nodes);
  g_array_append_vals (tree, nodes, 1);
  g_array_set_size (tree, order->len + 1);

  for (guint i = 0; i < order->len; i++)
    {
      HectoStackId id = g_array_index (order, HectoStackId, i);
      HectoStackId left = i > 0 ? g_array_index (order, HectoStackId, i - 1) : HECTO_ROOT_STACK;
      HectoStackId parent = nodes[id].parent;
      gboolean is_first = i == 0 || nodes[left].parent != parent;

      places[id] = is_first ? places[parent] + 1 : places[left] + sizes[left] + 1;
      nodes[id].offset =
          is_first ? nodes[parent].offset : nodes[left].offset + nodes[left].total_samples;
      g_array_index (tree, HectoCallNode, places[id]) = nodes[id];
      g_array_index (tree, HectoCallNode, places[id]).parent = places[parent];
    }

  return tree;
}

GArray *
hecto_profile_make_tree (const HectoProfile *self, HectoProfileQuery query)
{
  gsize n_stacks;
  const HectoCallStack *stacks = hecto_profile_get_stacks (self, &n_stacks);
  g_autofree guint64 *counts = hecto_profile_count_stacks (self, query);

  if (!(query.flags & HECTO_PROFILE_INVERT))
    return lay_out (stacks, n_stacks, counts);

  g_auto (HectoStackTree) inverted;

  hecto_stack_tree_init (&inverted, stacks->cost_centre);

  g_autofree guint64 *turned_counts = invert (&inverted, stacks, n_stacks, counts);

  return lay_out (hecto_stack_tree_at (&inverted, HECTO_ROOT_STACK), inverted.stacks.length,
                  turned_counts);
}
