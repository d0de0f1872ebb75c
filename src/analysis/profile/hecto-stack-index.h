#pragma once

#include "analysis/profile/hecto-profile.h"

/* Answers for the samples of any range in logarithmic time. It numbers the stacks depth first, so
 * that those which share a frame are neighbours. The median of a range's numbers then has every
 * frame that more than half of its samples have. It lives as long as its trace. */
typedef struct _HectoStackIndex HectoStackIndex;

/* Slow the first time: call it on a worker. */
const HectoStackIndex *hecto_stack_index_get (HectoTrace *trace, HectoProgress *progress,
                                              GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoStackIndex *hecto_stack_index_peek (HectoTrace *trace);

#define HECTO_NO_STACK G_MAXUINT32

/* Sets stacks[i] to the median stack from edges[i] to edges[i + 1], which is the stack of one of
 * the samples there, or else to HECTO_NO_STACK. With HECTO_PROFILE_HIDE_RUNTIME only the program's
 * own samples count, if there are any. */
void hecto_stack_index_find_typical (const HectoStackIndex *self, guint lane,
                                     const HectoTime *edges, gsize n_columns,
                                     HectoProfileFlags flags, HectoStackId *stacks);

/* Counts the samples in @range whose stack is @stack or begins with it. */
gsize hecto_stack_index_count (const HectoStackIndex *self, guint lane, HectoRange range,
                               HectoStackId stack);
