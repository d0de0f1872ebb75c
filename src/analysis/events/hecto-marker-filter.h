#pragma once

#include "model/hecto-trace.h"

/* Which markers to draw. The lists hold substrings, and may be NULL. With both, a text passes if
 * it has one of @include or none of @exclude. All zeros keeps every marker. */
typedef struct
{
  GStrv include;
  GStrv exclude;
  gboolean keeps_none;
  gboolean adds_messages; /* those of traceEvent and of the runtime count as markers */
} HectoMarkerFilter;

gboolean hecto_marker_filter_is_set (const HectoMarkerFilter *self);

/* A sorted GArray of the HectoMarkers in @range that pass. Messages are read from the file. */
GArray *hecto_marker_filter_apply (const HectoMarkerFilter *self, HectoTrace *trace,
                                   HectoRange range, GError **error);
