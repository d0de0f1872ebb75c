/* The states of each family's threads, summed so that a range costs the same however many threads
 * there are. Only drawing needs that, so it is no part of the thread index. */

#pragma once

#include "analysis/threads/hecto-thread-index.h"

typedef struct _HectoFamilySums HectoFamilySums;

/* Slow the first time: call it on a worker. It also makes the thread index, and keeps it alive. */
const HectoFamilySums *hecto_family_sums_get (HectoTrace *trace, HectoProgress *progress,
                                              GCancellable *cancellable, GError **error);

/* NULL until that has finished. */
const HectoFamilySums *hecto_family_sums_peek (HectoTrace *trace);

/* For tests: the sums for the result of hecto_thread_index_get_paged(). */
const HectoFamilySums *hecto_family_sums_get_paged (HectoTrace *trace, guint page_size,
                                                    HectoProgress *progress,
                                                    GCancellable *cancellable, GError **error);

/* Like hecto_thread_index_summarize(), but summed over the threads of @family. */
void hecto_family_sums_summarize (const HectoFamilySums *self, const HectoFamily *family,
                                  const HectoTime *edges, gsize n_columns,
                                  HectoStateTimes *columns);
