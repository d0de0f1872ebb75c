/* Finds who forked a thread. */

#pragma once

#include "analysis/threads/hecto-thread-index.h"

/* Returns the thread that was running where @thread was created, or HECTO_NO_THREAD if the runtime
 * made it. This reads a few events back from the file. */
HectoThreadId hecto_thread_find_parent (const HectoThreadIndex *index, HectoThreadId thread,
                                        HectoTrace *trace);
