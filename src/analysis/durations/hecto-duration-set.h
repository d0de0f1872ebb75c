#pragma once

#include "analysis/durations/hecto-histogram.h"

/* A view of the sparks, pauses, runs or intervals of a trace, wherever they are stored. The
 * fields are private. */
typedef struct
{
  HectoTrace *trace;
  HectoDurationKind kind;
  gconstpointer derived;
  HectoLabelId label; /* or HECTO_NO_LABEL for all */
} HectoDurationSet;

/* Slow if the kind needs a pass over the log that nobody has made yet. There is nothing to free. */
gboolean hecto_duration_set_init (HectoDurationSet *self, HectoTrace *trace,
                                  HectoDurationSource source, HectoProgress *progress,
                                  GCancellable *cancellable, GError **error);

/* Returns the interval label that the set is restricted to, or NULL. */
const char *hecto_duration_set_get_label (const HectoDurationSet *self);

/* Estimates how many items start in @range, in logarithmic time. */
guint64 hecto_duration_set_estimate (const HectoDurationSet *self, HectoRange range);

/* Receives a batch of items, and returns whether the walk should continue. */
typedef gboolean (*HectoDurationSetFunc) (const HectoDurationItem *members, gsize n_members,
                                          gpointer user_data);

/* Passes the items that start in @range to @func, in no particular order. Several threads may
 * walk the same set at once. */
void hecto_duration_set_walk (const HectoDurationSet *self, HectoRange range,
                              HectoDurationSetFunc func, gpointer user_data);
