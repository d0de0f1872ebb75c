/* The states of a thread in translated words. */

#pragma once

#include "analysis/threads/hecto-thread-index.h"

/* Returns a short name, such as "MVar". */
const char *hecto_thread_state_get_label (HectoThreadState state);

/* Returns a phrase, such as "Blocked on an MVar". */
const char *hecto_thread_state_get_meaning (HectoThreadState state);
