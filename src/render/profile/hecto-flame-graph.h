#pragma once

#include "analysis/profile/hecto-call-tree.h"
#include "render/canvas/hecto-diagram.h"

/* The subtree of the node @top across the whole width, under a trail of the nodes that lead to it.
 * Its parts are the nodes. Every frame of the chosen node's cost centre is outlined. */
HectoDiagram *hecto_flame_graph_new (HectoCallTree *call_tree, guint32 top);
