/* Interns call stacks as the nodes of a tree, so that each distinct stack has one number. */

#include "analysis/profile/hecto-stack-tree.h"

#include <stdatomic.h>

#include "base/hecto-platform.h"

#define FIRST_BITS 6
#define HUGE_TABLE_SIZE ((gsize) 4 << 20)

/* A hash table with open addressing. A profile has millions of stacks, and GHashTable would need an
 * allocation for each. A child that directly follows its parent is found there, and is left out. An
 * empty slot holds the root. */
typedef struct _HectoStackTable
{
  guint bits;
  gsize n_used;
  HectoStackId slots[];
} Table;

static inline HectoStackId *
find_slot (const HectoStackTree *self, Table *table, HectoStackId parent, guint32 cost_centre)
{
  gsize mask = ((gsize) 1 << table->bits) - 1;
  gsize at = ((guint64) parent << 32 | cost_centre) * 0x9e3779b97f4a7c15U >> (64 - table->bits);

  for (; table->slots[at] != HECTO_ROOT_STACK; at = (at + 1) & mask)
    {
      const HectoCallStack *stack = hecto_stack_tree_at (self, table->slots[at]);

      if (stack->parent == parent && stack->cost_centre == cost_centre)
        break;
    }

  return &table->slots[at];
}

/* Returns a table with at least two slots for each stack. */
static Table *
make_table (const HectoStackTree *self)
{
  guint bits = MAX (FIRST_BITS, g_bit_storage (self->stacks.length) + 1);
  gsize size = sizeof (Table) + (sizeof (HectoStackId) << bits);
  Table *table = g_malloc0 (size);

  if (size >= HUGE_TABLE_SIZE)
    hecto_platform_prefer_huge_pages (table, size);
  table->bits = bits;
  for (HectoStackId id = 1; id < self->stacks.length; id++)
    {
      const HectoCallStack *stack = hecto_stack_tree_at (self, id);

      if (stack->parent + 1 != id)
        {
          *find_slot (self, table, stack->parent, stack->cost_centre) = id;
          table->n_used++;
        }
    }

  return table;
}

void
hecto_stack_tree_init (HectoStackTree *self, guint32 root_cost_centre)
{
  *self = (HectoStackTree){ HECTO_SERIES_OF (HectoCallStack) };
  hecto_series_append (&self->stacks, HectoCallStack, (HectoCallStack){ root_cost_centre });
}

void
hecto_stack_tree_continue (HectoStackTree *self, HectoStackTree *finished)
{
  *self = (HectoStackTree){ hecto_series_continue (&finished->stacks),
                            atomic_exchange (&finished->table, NULL) };
}

void
hecto_stack_tree_clear (HectoStackTree *self)
{
  hecto_series_clear (&self->stacks);
  hecto_stack_tree_trim (self);
}

void
hecto_stack_tree_trim (HectoStackTree *self)
{
  g_free (atomic_exchange (&self->table, NULL));
}

HectoStackId
hecto_stack_tree_extend (HectoStackTree *self, HectoStackId parent, guint32 cost_centre)
{
  HectoStackId id = (HectoStackId) self->stacks.length;

  if (parent + 1 < id)
    {
      const HectoCallStack *next = hecto_stack_tree_at (self, parent + 1);
      Table *table = self->table;

      if (next->parent == parent && next->cost_centre == cost_centre)
        return parent + 1;

      if (table == NULL || table->n_used >= (gsize) 1 << (table->bits - 1))
        {
          g_free (table);
          self->table = table = make_table (self);
        }

      HectoStackId *slot = find_slot (self, table, parent, cost_centre);

      if (*slot != HECTO_ROOT_STACK)
        return *slot;

      *slot = id;
      table->n_used++;
    }

  guint16 depth = (guint16) (hecto_stack_tree_at (self, parent)->depth + 1);

  hecto_series_append (&self->stacks, HectoCallStack,
                       (HectoCallStack){ cost_centre, parent, depth });
  return id;
}
