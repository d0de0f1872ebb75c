/* Interns call stacks as the nodes of a tree, so that each distinct stack has one number. */

#include "analysis/profile/hecto-stack-tree.h"

typedef struct
{
  HectoStackId parent;
  guint32 cost_centre;
  HectoStackId stack;
} Child;

static guint
hash_child (gconstpointer key)
{
  const Child *child = key;

  return child->parent * 2654435761U + child->cost_centre;
}

static gboolean
equal_children (gconstpointer first, gconstpointer second)
{
  const Child *a = first;
  const Child *b = second;

  return a->parent == b->parent && a->cost_centre == b->cost_centre;
}

HectoStackTree
hecto_stack_tree_make (guint32 root_cost_centre)
{
  HectoStackTree self = {
    g_array_new (FALSE, FALSE, sizeof (HectoCallStack)),
    g_hash_table_new_full (hash_child, equal_children, g_free, NULL),
  };

  g_array_append_vals (self.stacks, &(HectoCallStack){ root_cost_centre }, 1);
  return self;
}

void
hecto_stack_tree_clear (HectoStackTree *self)
{
  g_clear_pointer (&self->stacks, g_array_unref);
  g_clear_pointer (&self->children, g_hash_table_unref);
}

HectoStackId
hecto_stack_tree_extend (HectoStackTree *self, HectoStackId parent, guint32 cost_centre)
{
  Child child = { parent, cost_centre, self->stacks->len };
  const Child *known = g_hash_table_lookup (self->children, &child);
  HectoCallStack stack = { cost_centre, parent,
                           (guint16) (hecto_stack_tree_at (self, parent)->depth + 1) };

  if (known != NULL)
    return known->stack;

  g_array_append_val (self->stacks, stack);
  g_hash_table_add (self->children, g_memdup2 (&child, sizeof child));
  return child.stack;
}
