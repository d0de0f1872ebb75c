#pragma once

#include "analysis/profile/hecto-profile.h"
#include "base/hecto-search.h"

/* The call tree of a range, with the indexes that let a flame graph navigate it without visiting
 * every node. It never changes, so threads may share it. */
typedef struct
{
  HectoTrace *trace;
  const HectoProfile *profile;
  HectoRange range;
  HectoProfileFlags flags;
  char *search; /* empty for none */

  HectoCallNode *nodes;
  guint32 n_nodes;
  guint32 *ends;           /* the end of each node's subtree, where its next sibling begins */
  guint64 matched_samples; /* the samples with a frame that matches the search */

  /*< private >*/
  guint32 *matches_before;
} HectoCallTree;

#define HECTO_ROOT_NODE ((guint32) 0)

/* Call it on a worker. */
HectoCallTree *hecto_call_tree_new (HectoTrace *trace, const HectoProfile *profile,
                                    HectoProfileQuery query, const char *search);
HectoCallTree *hecto_call_tree_ref (HectoCallTree *self);
void hecto_call_tree_unref (HectoCallTree *self);

/* Whether the search matches any node from @first up to, but not including, @end. It never
 * matches the root. */
gboolean hecto_call_tree_has_match (const HectoCallTree *self, guint32 first, guint32 end);

/* A path identifies a node in the tree of any range. It lists the ids of the cost centres below
 * the root, separated by commas. Following a path stops at the last node that exists in this
 * tree. */
char *hecto_call_tree_dup_path (const HectoCallTree *self, guint32 node);
guint32 hecto_call_tree_follow_path (const HectoCallTree *self, const char *path);

/* Finds the node of @cost_centre with the most samples in the subtree of @top. Returns FALSE if
 * there is none. */
gboolean hecto_call_tree_find_centre (const HectoCallTree *self, guint32 top, guint32 cost_centre,
                                      guint32 *node);

/* Whether @search matches the cost centre's name in the form "Module.label". */
gboolean hecto_search_finds_centre (const HectoSearch *search, HectoTrace *trace,
                                    guint32 cost_centre);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoCallTree, hecto_call_tree_unref)
