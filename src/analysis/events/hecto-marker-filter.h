#pragma once

#include "model/hecto-trace.h"

/* Says which markers to draw. The lists hold substrings, and may be NULL. If both are given, a
 * text passes if it contains one of @include or none of @exclude. A filter of all zeros keeps
 * every marker. */
typedef struct
{
  GStrv include;
  GStrv exclude;
  gboolean keeps_none;
  gboolean adds_messages; /* messages of traceEvent and of the runtime count as markers */
} HectoMarkerFilter;

gboolean hecto_marker_filter_is_set (const HectoMarkerFilter *self);

/* Returns a sorted GArray of the HectoMarkers in @range that pass the filter. This reads the
 * file. */
GArray *hecto_marker_filter_apply (const HectoMarkerFilter *self, HectoTrace *trace,
                                   HectoRange range, GError **error);
