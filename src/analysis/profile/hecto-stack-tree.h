#pragma once

#include "analysis/profile/hecto-profile.h"
#include "base/containers/hecto-series.h"

/* Gives each distinct stack one number. */
typedef struct
{
  HectoSeries stacks; /* of HectoCallStack */

  /*< private >*/
  struct _HectoStackTable *_Atomic table; /* finds a stack by its parent and cost centre; or NULL */
} HectoStackTree;

void hecto_stack_tree_init (HectoStackTree *self, guint32 root_cost_centre);

/* Starts @self with the stacks of @finished, in the way of hecto_series_continue(). Those stacks
 * must not be changed. */
void hecto_stack_tree_continue (HectoStackTree *self, HectoStackTree *finished);
void hecto_stack_tree_clear (HectoStackTree *self);

/* Frees what only adding stacks needs. */
void hecto_stack_tree_trim (HectoStackTree *self);

/* Returns the stack in which @parent calls @cost_centre, and adds it if it is new. */
HectoStackId hecto_stack_tree_extend (HectoStackTree *self, HectoStackId parent,
                                      guint32 cost_centre);

static inline HectoCallStack *
hecto_stack_tree_at (const HectoStackTree *self, HectoStackId stack)
{
  return &hecto_series_index (&self->stacks, HectoCallStack, stack);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoStackTree, hecto_stack_tree_clear)
