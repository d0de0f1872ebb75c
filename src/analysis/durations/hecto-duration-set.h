#pragma once

#include "analysis/durations/hecto-histogram.h"

/* The sparks, pauses, runs or intervals of a trace, wherever they are kept. The members are
 * private. */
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

/* The one label of intervals that they have, or NULL. */
const char *hecto_duration_set_get_label (const HectoDurationSet *self);

/* Roughly how many start in @range, in logarithmic time. */
guint64 hecto_duration_set_estimate (const HectoDurationSet *self, HectoRange range);

/* Is given a batch of members, and returns whether to go on. */
typedef gboolean (*HectoDurationSetFunc) (const HectoDurationItem *members, gsize n_members,
                                          gpointer user_data);

/* Hands out those that start in @range, in no particular order. Threads may walk at once. */
void hecto_duration_set_walk (const HectoDurationSet *self, HectoRange range,
                              HectoDurationSetFunc func, gpointer user_data);
