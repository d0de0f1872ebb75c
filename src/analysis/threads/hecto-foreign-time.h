/* Measures the time that a program's own threads spend in safe foreign calls. The runtime's I/O and
 * timer managers are left out, and so is a call that never returns: both only wait. */

#pragma once

#include "analysis/threads/hecto-thread-index.h"

/* Fills columns[i] with the time in such calls from edges[i] to edges[i + 1], summed over the
 * threads. Families with less than a hundredth of the whole range are skipped. Returns the thread
 * with the most such time, or HECTO_NO_THREAD. */
HectoThreadId hecto_foreign_time_summarize (const HectoThreadIndex *index, const HectoTime *edges,
                                            gsize n_columns, HectoTime *columns);

/* Whether the log has the labels by which the runtime's managers are known. */
gboolean hecto_thread_index_names_managers (const HectoThreadIndex *index);
