#pragma once

#include "eventlog/input/hecto-source.h"
#include "model/hecto-trace.h"

/* Reads a .hp file into a trace that has censuses and markers, but no events or capabilities. */
HectoTrace *hecto_hp_trace_load (HectoSource *source, HectoProgress *progress,
                                 GCancellable *cancellable, GError **error);
