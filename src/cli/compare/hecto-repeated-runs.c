/* Each further run takes the place of its side's first in one more comparison. */

#include "cli/compare/hecto-repeated-runs.h"

#include "analysis/compare/hecto-repeats.h"
#include "cli/hecto-cli.h"

struct _HectoRepeatedRuns
{
  GHashTable *values[HECTO_N_SIDES]; /* from a figure's key to a GArray of guint64 */
};

static GArray *
find_values (const HectoRepeatedRuns *self, const HectoChange *change, HectoSide side)
{
  g_autofree char *key = hecto_change_dup_key (change);

  return g_hash_table_lookup (self->values[side], key);
}

static void
add_values (HectoRepeatedRuns *self, const HectoChanges *changes, HectoSide side)
{
  for (guint i = 0; i < changes->list->len; i++)
    {
      const HectoChange *change = changes->list->pdata[i];
      GArray *values = find_values (self, change, side);

      if (!change->figures[side].is_known)
        continue;

      if (values == NULL)
        g_hash_table_insert (self->values[side], hecto_change_dup_key (change),
                             values = g_array_new (FALSE, FALSE, sizeof (guint64)));
      g_array_append_val (values, change->figures[side].value);
    }
}

static gboolean
add_run (HectoRepeatedRuns *self, HectoPair pair, HectoSide side, const char *path, GError **error)
{
  g_autoptr (HectoTrace) trace = hecto_cli_load (path, error);

  pair.traces[side] = trace;
  for (HectoTopic topic = 0; trace != NULL && topic < HECTO_N_TOPICS; topic++)
    {
      g_autoptr (HectoChanges) changes = hecto_compare (&pair, topic, NULL, NULL, error);

      if (changes == NULL)
        return FALSE;
      add_values (self, changes, side);
    }

  return trace != NULL;
}

static void
take_medians (const HectoRepeatedRuns *self, const HectoChanges *changes, HectoSide side)
{
  for (guint i = 0; i < changes->list->len; i++)
    {
      HectoChange *change = changes->list->pdata[i];

      if (change->figures[side].is_known)
        change->figures[side].value =
            hecto_repeats_get_spread (find_values (self, change, side)).median;
    }
}

HectoRepeatedRuns *
hecto_repeated_runs_new (const HectoPair *pair, const GPtrArray *topics,
                         char **const paths[HECTO_N_SIDES], GError **error)
{
  g_autoptr (HectoRepeatedRuns) self = g_new (HectoRepeatedRuns, 1);

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    self->values[side] =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      for (guint topic = 0; topic < topics->len; topic++)
        add_values (self, topics->pdata[topic], side);
      for (char **path = paths[side]; *path != NULL; path++)
        if (!add_run (self, *pair, side, *path, error))
          return NULL;
      for (guint topic = 0; topic < topics->len; topic++)
        take_medians (self, topics->pdata[topic], side);
    }

  return g_steal_pointer (&self);
}

void
hecto_repeated_runs_free (HectoRepeatedRuns *self)
{
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    g_hash_table_unref (self->values[side]);
  g_free (self);
}

gboolean
hecto_repeated_runs_differ (const HectoRepeatedRuns *self, const HectoChange *change)
{
  const GArray *one = find_values (self, change, HECTO_BEFORE);
  const GArray *other = find_values (self, change, HECTO_AFTER);

  return hecto_repeats_are_below (one, other) || hecto_repeats_are_below (other, one);
}
