#pragma once

#include "model/hecto-trace.h"
#include "model/load/hecto-block-summary.h"

/* Takes the summaries of a log's pieces, in file order, and gives a trace of all that it has so
 * far. */
typedef struct _HectoTraceBuilder HectoTraceBuilder;

HectoTraceBuilder *hecto_trace_builder_new (HectoSource *source);
void hecto_trace_builder_free (HectoTraceBuilder *self);

/* See hecto_loader_leave_out_lanes(). */
void hecto_trace_builder_leave_out_lanes (HectoTraceBuilder *self);

/* Fails if the log is past a limit, or if the piece belongs to another log. */
gboolean hecto_trace_builder_add (HectoTraceBuilder *self, const HectoBlockSummary *block_summary,
                                  GError **error);

/* @size is that of the log, whose last bytes may be in no piece. */
HectoTrace *hecto_trace_builder_snapshot (HectoTraceBuilder *self, guint64 size, gboolean final);

/* Returns an empty trace, for the importer of a format without events to fill. */
HectoTrace *hecto_trace_new_without_events (HectoSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTraceBuilder, hecto_trace_builder_free)

/* Fails with HECTO_ERROR_CHANGED if the file no longer begins with the events that were added. */
gboolean hecto_trace_builder_check_source (const HectoTraceBuilder *self, GError **error);
