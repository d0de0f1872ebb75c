/* Words for threads, their families, and the causes of their time. */

#pragma once

#include "analysis/threads/hecto-causes.h"

/* Returns, for example, "worker 3 (14)" or "Thread 14". */
char *hecto_dup_thread_name (HectoTrace *trace, HectoThreadId thread);

const char *hecto_family_get_title (const HectoFamily *family);

const char *hecto_cause_get_title (HectoCause cause);
const char *hecto_cause_get_meaning (HectoCause cause);
