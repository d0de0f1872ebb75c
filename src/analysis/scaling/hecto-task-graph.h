/* What had to wait for what, as a graph. A node is a piece of one thread's or one spark's work, or
 * a wait that needs no core. Every edge leads to a later node, and the nodes of a phase lie side by
 * side. Pauses for collections are left out of all lengths. */

#pragma once

#include "analysis/scaling/hecto-scaling.h"
#include "base/containers/hecto-series.h"

/* An edge to this or any higher index leads nowhere. */
#define HECTO_NO_NODE (G_MAXUINT32 - 1)

typedef enum
{
  HECTO_NODE_WAITS = 1 << 0,
  HECTO_NODE_IS_DIVISIBLE = 1 << 1, /* It may be the work of sparks that no other core took. */
  HECTO_NODE_YIELDS = 1 << 2,       /* Its thread then goes to the back of the queue. */
  HECTO_NODE_ENDS_TASK = 1 << 3,
  HECTO_NODE_ENDS_PHASE = 1 << 4,
  HECTO_NODE_PRECEDES_PHASE = 1 << 5, /* It is the part of a wait that lies in earlier phases. */
} HectoNodeFlags;

#define HECTO_NODE_LENGTH_BITS 58

typedef struct
{
  guint32 next;  /* of the same task */
  guint32 wakes; /* of another task */
  guint64 length : HECTO_NODE_LENGTH_BITS;
  guint64 flags : 64 - HECTO_NODE_LENGTH_BITS;
} HectoNode;

typedef struct
{
  HectoRange range;
  guint32 first; /* The builder sets this and what follows. */
  guint32 end;
  HectoLimit limit;
  HectoTime span; /* how long it takes by itself with unlimited cores */
} HectoGraphPhase;

typedef struct
{
  HectoSeries nodes;
  GArray *phases; /* of HectoGraphPhase, which follow one another without a gap */

  /* These are set before building. */
  const HectoSeries *pauses;  /* a time set */
  const HectoSeries *sparked; /* a time set of when work is divisible, or NULL for never */
  guint32 max_ways;           /* into which it can be divided at most */

  HectoTime span; /* of all phases together; the builder sets it */
} HectoTaskGraph;

/* Reads the log up to the end of the last phase, on all cores. Where a collection has pruned a
 * pool, a graph with divisible work gives each spark its earliest possible creation, and one
 * without its latest. */
gboolean hecto_task_graph_build (HectoTaskGraph *graph, HectoTrace *trace, HectoProgress *progress,
                                 GCancellable *cancellable, GError **error);
