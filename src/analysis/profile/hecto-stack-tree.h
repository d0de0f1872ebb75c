#pragma once

#include "analysis/profile/hecto-profile.h"

/* Gives each distinct stack one number. */
typedef struct
{
  GArray *stacks;       /* of HectoCallStack */
  GHashTable *children; /* by parent and cost centre */
} HectoStackTree;

HectoStackTree hecto_stack_tree_make (guint32 root_cost_centre);
void hecto_stack_tree_clear (HectoStackTree *self);

/* Returns the stack in which @parent calls @cost_centre, and adds it if it is new. */
HectoStackId hecto_stack_tree_extend (HectoStackTree *self, HectoStackId parent,
                                      guint32 cost_centre);

static inline HectoCallStack *
hecto_stack_tree_at (const HectoStackTree *self, HectoStackId stack)
{
  return &g_array_index (self->stacks, HectoCallStack, stack);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoStackTree, hecto_stack_tree_clear)
