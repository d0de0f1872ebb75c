#pragma once

#include "analysis/profile/hecto-profile.h"
#include "base/hecto-search.h"

/* The call tree of a range, with what a flame graph needs to find its way about in it without
 * visiting every node. It never changes, so threads may share it. */
typedef struct
{
  HectoTrace *trace;
  const HectoProfile *profile;
  HectoRange range;
  HectoProfileFlags flags;
  char *search; /* empty for none */

  HectoCallNode *nodes;
  guint32 n_nodes;
  guint32 *ends;           /* of each node's subtree, which is where its next sibling begins */
  guint64 matched_samples; /* that have a frame which the search finds */

  /*< private >*/
  guint32 *matches_before;
} HectoCallTree;

#define HECTO_ROOT_NODE ((guint32) 0)

/* Call it on a worker. */
HectoCallTree *hecto_call_tree_new (HectoTrace *trace, const HectoProfile *profile,
                                    HectoRange range, HectoProfileFlags flags, const char *search);
HectoCallTree *hecto_call_tree_ref (HectoCallTree *self);
void hecto_call_tree_unref (HectoCallTree *self);

/* Whether the search finds any node from @first to just before @end. It never finds the root. */
gboolean hecto_call_tree_has_match (const HectoCallTree *self, guint32 first, guint32 end);

/* A path names a node in the tree of any range: the ids of its cost centres from below the root,
 * between commas. Following one stops at the last node that is there. */
char *hecto_call_tree_dup_path (const HectoCallTree *self, guint32 node);
guint32 hecto_call_tree_follow_path (const HectoCallTree *self, const char *path);

/* The widest node of @cost_centre in the subtree of @top, if it has one. */
gboolean hecto_call_tree_find_centre (const HectoCallTree *self, guint32 top, guint32 cost_centre,
                                      guint32 *node);

/* Looks in "Module.label". */
gboolean hecto_search_finds_centre (const HectoSearch *search, HectoTrace *trace,
                                    guint32 cost_centre);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoCallTree, hecto_call_tree_unref)
