#pragma once

#include "base/hecto-time.h"

/* The counters and tracepoints of Linux perf that were merged into a log. */
typedef struct _HectoPerf HectoPerf;

/* One counter or tracepoint. */
typedef struct _HectoProbe HectoProbe;

#define HECTO_MAX_PROBES 64

typedef struct
{
  HectoTime time;
  guint64 os_thread;
  guint64 increment; /* of a counter: its period plus one, as in the event's text; otherwise 0 */
  guint64 total;     /* of the increments up to and including this one */
} HectoProbeHit;

/* Those that were hit, in the order in which the file first has them. */
guint hecto_perf_get_n_probes (const HectoPerf *self);
const HectoProbe *hecto_perf_get_probe (const HectoPerf *self, guint index);

/* Whether there were more than HECTO_MAX_PROBES. */
gboolean hecto_perf_has_more (const HectoPerf *self);

guint32 hecto_probe_get_number (const HectoProbe *self);

/* NULL if the log does not name it. */
const char *hecto_probe_get_name (const HectoProbe *self);

/* The hits in @range, in order, and the sum of their increments; both in logarithmic time. */
const HectoProbeHit *hecto_probe_get_hits (const HectoProbe *self, HectoRange range, gsize *n_hits);
guint64 hecto_probe_sum (const HectoProbe *self, HectoRange range);
