/* Matches the heap bands and cost centres of two runs by name, since their ids differ between
 * runs. */

#include "analysis/compare/hecto-name-map.h"

#include "analysis/compare/hecto-alignment.h"
#include "analysis/compare/hecto-comparison-private.h"
#include "analysis/heap/hecto-bands.h"

/* The names of either the bands or the cost centres of one run. */
typedef struct
{
  GHashTable *names; /* by id */
  GHashTable *ids;   /* a GArray for each name */
} NameTable;

struct _HectoNameMap
{
  NameTable tables[HECTO_N_SIDES][HECTO_N_NAMED];
};

/* Takes ownership of @name. */
static void
add_name (NameTable *self, guint32 id, char *name)
{
  GArray *ids = g_hash_table_lookup (self->ids, name);

  if (ids == NULL)
    g_hash_table_insert (self->ids, name, ids = g_array_new (FALSE, FALSE, sizeof id));
  g_array_append_val (ids, id);
  g_hash_table_insert (self->names, GUINT_TO_POINTER (id), name);
}

static void
add_bands (NameTable *self, const HectoHeapProfile *heap)
{
  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    add_name (self, band, hecto_band_dup_lasting_name (hecto_heap_profile_get_band (heap, band)));
}

/* Errors are ignored: the time profile of an overwritten log cannot be read, but its bands can
 * still be matched. */
static void
add_cost_centres (NameTable *self, HectoTrace *trace, GCancellable *cancellable)
{
  const HectoProfile *profile = hecto_profile_get (trace, NULL, cancellable, NULL);
  gsize n_stacks = 0;
  const HectoCallStack *stacks =
      profile != NULL ? hecto_profile_get_stacks (profile, &n_stacks) : NULL;

  for (gsize i = 0; i < n_stacks; i++)
    if (!g_hash_table_contains (self->names, GUINT_TO_POINTER (stacks[i].cost_centre)))
      add_name (self, stacks[i].cost_centre,
                hecto_cost_centre_dup_lasting_name (profile, trace, stacks[i].cost_centre));
}

HectoNameMap *
hecto_name_map_new (HectoTrace *const traces[HECTO_N_SIDES], GCancellable *cancellable)
{
  HectoNameMap *self = g_new (HectoNameMap, 1);

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    for (HectoNamed kind = 0; kind < HECTO_N_NAMED; kind++)
      self->tables[side][kind] = (NameTable){
        g_hash_table_new_full (NULL, NULL, NULL, g_free),
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref),
      };

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      NameTable *tables = self->tables[side];

      add_bands (&tables[HECTO_NAMED_BAND], hecto_trace_get_heap (traces[side]));
      if (hecto_profile_is_recorded (traces[side]))
        add_cost_centres (&tables[HECTO_NAMED_COST_CENTRE], traces[side], cancellable);
    }

  return self;
}

void
hecto_name_map_free (HectoNameMap *self)
{
  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    for (HectoNamed kind = 0; kind < HECTO_N_NAMED; kind++)
      {
        g_hash_table_unref (self->tables[side][kind].ids);
        g_hash_table_unref (self->tables[side][kind].names);
      }

  g_free (self);
}

GArray *
hecto_name_map_find (const HectoNameMap *self, HectoNamed kind, HectoSide side, const GArray *ids)
{
  const NameTable *own = &self->tables[side][kind];
  const NameTable *other = &self->tables[hecto_side_get_other (side)][kind];
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < ids->len; i++)
    {
      const char *name =
          g_hash_table_lookup (own->names, GUINT_TO_POINTER (g_array_index (ids, guint32, i)));
      GArray *matches = name != NULL ? g_hash_table_lookup (other->ids, name) : NULL;

      if (matches != NULL && g_hash_table_add (seen, matches))
        g_array_append_vals (found, matches->data, matches->len);
    }

  return found;
}
