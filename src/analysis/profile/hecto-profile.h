#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* The samples of a time profile (+RTS -p -l). It lives as long as its trace. */
typedef struct _HectoProfile HectoProfile;

/* Slow the first time: call it on a worker. */
const HectoProfile *hecto_profile_get (HectoTrace *trace, HectoProgress *progress,
                                       GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoProfile *hecto_profile_peek (HectoTrace *trace);

/* Whether the log has samples. This does not read the file. */
gboolean hecto_profile_is_recorded (HectoTrace *trace);

/* The time that one sample stands for; 0 if the log does not say. */
HectoTime hecto_profile_get_tick (const HectoProfile *self);

/* Stacks are the nodes of a tree. The root is MAIN, and a parent comes before its children. */
typedef guint32 HectoStackId;

#define HECTO_ROOT_STACK ((HectoStackId) 0)
#define HECTO_MAX_STACK_DEPTH 255

typedef struct
{
  guint32 cost_centre; /* the innermost; see hecto-symbols.h */
  HectoStackId parent;
  guint16 depth;
  guint16 is_runtime; /* GC, IDLE, SYSTEM and the like, where the program itself did not run */
} HectoCallStack;

const HectoCallStack *hecto_profile_get_stacks (const HectoProfile *self, gsize *n_stacks);

/* Whether @centre is one of the runtime's own, such as MAIN, GC or IDLE. @centre may be NULL. */
gboolean hecto_cost_centre_is_built_in (const HectoCostCentre *centre);

/* The label of a cost centre, safe to show: as hecto_symbols_dup_cost_centre_name(), but it also
 * knows the root where the log does not define it. */
char *hecto_profile_dup_name (const HectoProfile *self, HectoTrace *trace, guint32 cost_centre);

typedef struct
{
  HectoTime time;
  HectoStackId stack;
} HectoProfileSample;

/* Returns one more than the highest capability that has a sample. */
guint hecto_profile_get_n_caps (const HectoProfile *self);

/* Returns the samples taken in @range, in time order. This takes logarithmic time. */
const HectoProfileSample *hecto_profile_get_samples (const HectoProfile *self, HectoCap cap,
                                                     HectoRange range, gsize *n_samples);

/* Figures for a range. Their cost is proportional to its samples, so compute them on a worker. */

typedef enum
{
  HECTO_PROFILE_DEFAULT = 0,
  HECTO_PROFILE_HIDE_RUNTIME = 1 << 0,
  HECTO_PROFILE_INVERT = 1 << 1, /* a call tree goes from the innermost cost centres outwards */
} HectoProfileFlags;

/* Returns, for each stack, the number of samples that have exactly that stack. Free the array
 * with g_free(). */
guint64 *hecto_profile_count_stacks (const HectoProfile *self, HectoRange range,
                                     HectoProfileFlags flags);

typedef struct
{
  guint32 cost_centre;
  guint64 self_samples;
  guint64 total_samples; /* each counts once, however often the cost centre is on its stack */
} HectoCentreFigures;

/* A GArray of the figures of each cost centre that was sampled, the largest self first. */
GArray *hecto_profile_measure (const HectoProfile *self, HectoRange range, HectoProfileFlags flags,
                               guint64 *n_samples);

/* A frame of a flame graph. */
typedef struct
{
  guint32 cost_centre;
  guint32 parent;
  guint16 depth;
  guint16 is_runtime;
  guint64 offset; /* the samples to its left */
  guint64 self_samples;
  guint64 total_samples;
} HectoCallNode;

/* A GArray of the nodes, depth first, the largest of siblings first. The root is always there. */
GArray *hecto_profile_make_tree (const HectoProfile *self, HectoRange range,
                                 HectoProfileFlags flags);
