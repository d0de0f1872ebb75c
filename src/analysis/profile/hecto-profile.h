#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* A time profile: the samples of +RTS -p -l or of ghc-stack-profiler, the totals of a .prof file,
 * or the first and the last together. It lives as long as its trace. */
typedef struct _HectoProfile HectoProfile;

/* Slow the first time: call it on a worker. */
const HectoProfile *hecto_profile_get (HectoTrace *trace, HectoProgress *progress,
                                       GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoProfile *hecto_profile_peek (HectoTrace *trace);

/* Whether the trace has a time profile. This does not read the file. */
gboolean hecto_profile_is_recorded (HectoTrace *trace);

/* The time that one sample stands for; 0 if the log does not say. */
HectoTime hecto_profile_get_tick (const HectoProfile *self);

/* Returns the usual time between two samples of a lane, which is the tick if that is known. */
HectoTime hecto_profile_get_spacing (const HectoProfile *self);

/* Whether it has allocation and entries too. Those are known only for the whole run. */
gboolean hecto_profile_has_totals (const HectoProfile *self);

/* The same, and whether @range is the whole run. */
gboolean hecto_profile_has_totals_for (const HectoProfile *self, HectoTrace *trace,
                                       HectoRange range);

/* Whether its figures come from percentages with one decimal. */
gboolean hecto_profile_is_estimated (const HectoProfile *self, gboolean for_time);

/* Whether it has the samples of ghc-stack-profiler. Their frames take the place of cost centres,
 * and a waiting thread takes that of the runtime. */
gboolean hecto_profile_samples_threads (HectoTrace *trace);

/* Stacks are the nodes of a tree. The root is MAIN, and a parent comes before its children. */
typedef guint32 HectoStackId;

#define HECTO_ROOT_STACK ((HectoStackId) 0)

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

/* The result has empty texts if the cost centre is not defined. */
HectoCostCentre hecto_profile_find_centre (HectoTrace *trace, guint32 cost_centre);

/* The label of a cost centre, safe to show: as hecto_symbols_dup_cost_centre_name(), but it also
 * knows the root where the log does not define it. */
char *hecto_profile_dup_name (const HectoProfile *self, HectoTrace *trace, guint32 cost_centre);

typedef struct
{
  HectoTime time;
  HectoStackId stack;
} HectoProfileSample;

/* A lane has the samples of the capability with its number, or else of one thread. */
guint hecto_profile_get_n_lanes (const HectoProfile *self);

/* Returns HECTO_NO_THREAD for the lane of a capability. */
HectoThreadId hecto_profile_get_lane_thread (const HectoProfile *self, guint lane);

/* Returns the samples taken in @range, in time order. This takes logarithmic time. */
const HectoProfileSample *hecto_profile_get_samples (const HectoProfile *self, guint lane,
                                                     HectoRange range, gsize *n_samples);

/* Figures for a range. Their cost is proportional to its samples, so compute them on a worker. */

typedef enum
{
  HECTO_PROFILE_DEFAULT = 0,
  HECTO_PROFILE_HIDE_RUNTIME = 1 << 0,
  HECTO_PROFILE_INVERT = 1 << 1, /* a call tree goes from the innermost cost centres outwards */

  /* With one of these, bytes or entries are counted in place of samples, and for the whole run. */
  HECTO_PROFILE_BY_ALLOCATION = 1 << 2,
  HECTO_PROFILE_BY_ENTRIES = 1 << 3,
} HectoProfileFlags;

/* Gives the flag for "time", "allocation" or "entries". Returns FALSE for any other name. */
gboolean hecto_profile_parse_measure (const char *name, HectoProfileFlags *flag);

typedef struct
{
  HectoRange range;
  HectoProfileFlags flags;
  gboolean by_thread; /* it has an effect only where lanes are threads */
  HectoThreadId thread;
} HectoProfileQuery;

/* Returns, for each stack, the number of samples that have exactly that stack. Free the array
 * with g_free(). */
guint64 *hecto_profile_count_stacks (const HectoProfile *self, HectoProfileQuery query);

typedef struct
{
  guint32 cost_centre;
  guint64 self_samples;
  guint64 total_samples; /* each counts once, however often the cost centre is on its stack */
} HectoCentreFigures;

/* A GArray of the figures of each cost centre that was sampled, the largest self first. */
GArray *hecto_profile_measure (const HectoProfile *self, HectoProfileQuery query,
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
GArray *hecto_profile_make_tree (const HectoProfile *self, HectoProfileQuery query);
