/* Indexes the call tree of a time range for a flame graph: the extent of each subtree, the
 * matches of a search, and paths to nodes. */

#include "analysis/profile/hecto-call-tree.h"

gboolean
hecto_search_finds_centre (const HectoSearch *search, HectoTrace *trace, guint32 cost_centre)
{
  HectoCostCentre centre = hecto_profile_find_centre (trace, cost_centre);
  g_autofree char *name = centre.label[0] != '\0'
                              ? g_strconcat (centre.module, ".", centre.label, NULL)
                              : g_strdup_printf ("%u", cost_centre);

  return hecto_search_finds (search, name);
}

static void
find_ends (HectoCallTree *self)
{
  self->ends = g_new0 (guint32, self->n_nodes);
  for (guint32 i = self->n_nodes; i-- > 0;)
    {
      guint32 *of_parent = &self->ends[self->nodes[i].parent];

      self->ends[i] = MAX (self->ends[i], i + 1);
      *of_parent = MAX (*of_parent, self->ends[i]);
    }
}

static void
find_matches (HectoCallTree *self)
{
  g_autoptr (HectoSearch) search = hecto_search_new (self->search);
  g_autoptr (GHashTable) match_cache = g_hash_table_new (NULL, NULL);
  guint32 counted_until = 0;

  self->matches_before = g_new0 (guint32, (gsize) self->n_nodes + 1);
  for (guint32 i = 1; self->search[0] != '\0' && i < self->n_nodes; i++)
    {
      guint32 centre = self->nodes[i].cost_centre;
      gpointer matches;

      if (!g_hash_table_lookup_extended (match_cache, GUINT_TO_POINTER (centre), NULL, &matches))
        {
          matches = GINT_TO_POINTER (hecto_search_finds_centre (search, self->trace, centre));
          g_hash_table_insert (match_cache, GUINT_TO_POINTER (centre), matches);
        }

      self->matches_before[i + 1] = self->matches_before[i] + (matches != NULL);
      if (matches != NULL && i >= counted_until)
        {
          self->matched_samples += self->nodes[i].total_samples;
          counted_until = self->ends[i];
        }
    }
}

HectoCallTree *
hecto_call_tree_new (HectoTrace *trace, const HectoProfile *profile, HectoProfileQuery query,
                     const char *search)
{
  HectoCallTree *self = g_atomic_rc_box_new (HectoCallTree);
  GArray *tree = hecto_profile_make_tree (profile, query);

  *self = (HectoCallTree){ g_object_ref (trace), profile,           query.range,
                           query.flags,          g_strdup (search), .n_nodes = tree->len };
  self->nodes = (gpointer) g_array_free (tree, FALSE);
  find_ends (self);
  find_matches (self);
  return self;
}

HectoCallTree *
hecto_call_tree_ref (HectoCallTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoCallTree *self = data;

  g_object_unref (self->trace);
  g_free (self->search);
  g_free (self->nodes);
  g_free (self->ends);
  g_free (self->matches_before);
}

void
hecto_call_tree_unref (HectoCallTree *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
hecto_call_tree_has_match (const HectoCallTree *self, guint32 first, guint32 end)
{
  return self->matches_before[end] > self->matches_before[first];
}

char *
hecto_call_tree_dup_path (const HectoCallTree *self, guint32 node)
{
  GString *path = g_string_new (NULL);

  for (; node != HECTO_ROOT_NODE; node = self->nodes[node].parent)
    {
      g_autofree char *id =
          g_strdup_printf ("%u%s", self->nodes[node].cost_centre, path->len > 0 ? "," : "");

      g_string_prepend (path, id);
    }

  return g_string_free (path, FALSE);
}

guint32
hecto_call_tree_follow_path (const HectoCallTree *self, const char *path)
{
  g_auto (GStrv) ids = g_strsplit (path, ",", -1);
  guint32 node = HECTO_ROOT_NODE;
  guint64 centre;

  for (char **id = ids;
       *id != NULL && g_ascii_string_to_unsigned (*id, 10, 0, G_MAXUINT32, &centre, NULL); id++)
    {
      guint32 child = node + 1;

      while (child < self->ends[node] && self->nodes[child].cost_centre != centre)
        child = self->ends[child];
      if (child == self->ends[node])
        break;

      node = child;
    }

  return node;
}

gboolean
hecto_call_tree_find_centre (const HectoCallTree *self, guint32 top, guint32 cost_centre,
                             guint32 *node)
{
  guint64 widest = 0;

  for (guint32 i = top; i < self->ends[top]; i++)
    if (self->nodes[i].cost_centre == cost_centre && self->nodes[i].total_samples > widest)
      {
        widest = self->nodes[i].total_samples;
        *node = i;
      }

  return widest > 0;
}
