#pragma once

#include "model/hecto-trace.h"

/* For a log without a census: why it has none, what to do, and both as whole sentences. */
const char *hecto_heap_describe_absence (HectoTrace *trace);
const char *hecto_heap_get_advice (HectoTrace *trace);
char *hecto_heap_dup_hint (HectoTrace *trace);
