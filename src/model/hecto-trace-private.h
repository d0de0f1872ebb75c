#pragma once

#include "base/containers/hecto-arena.h"
#include "model/capabilities/hecto-cap-builder.h"
#include "model/capabilities/hecto-perf-private.h"
#include "model/heap/hecto-heap-profile-private.h"
#include "model/hecto-symbols-private.h"
#include "model/hecto-trace.h"
#include "model/load/hecto-importer.h"
#include "model/memory/hecto-nonmoving-private.h"
#include "model/memory/hecto-segments-private.h"
#include "model/profile/hecto-prof-report.h"

typedef struct
{
  guint64 thread; /* the key */
  HectoTime time;
  const char *text;
} HectoThreadLabel;

/* The runtime message by which a slice is known. Files hold it, so it must never change. */
#define HECTO_SLICE_START_NOTE "hectograph: the log was cut, and starts here"

/* Whether the runtime message @event is the one that starts a slice. */
static inline gboolean
hecto_event_starts_slice (const HectoEvent *event)
{
  return event->size == strlen (HECTO_SLICE_START_NOTE)
         && memcmp (event->payload, HECTO_SLICE_START_NOTE, event->size) == 0;
}

/* Filled in by hecto_trace_builder_snapshot(). */
struct _HectoTrace
{
  GObject parent_instance;

  HectoArena *arena;
  const HectoImporter *importer; /* NULL for an eventlog that is followed */
  const HectoHeader *header;
  HectoClock clock;
  gboolean declares_heap_profile;
  guint64 size;
  char fingerprint[65];
  HectoTraceState state;
  gboolean is_ended;
  gboolean is_growing;
  gboolean lacks_lanes; /* They are there, but empty. */
  guint n_restarts;
  HectoSeries damage;
  const char *fault; /* translated sentences on why the file could not be read whole; or NULL */

  HectoRange span;
  HectoRange event_span;
  HectoTime slice_start;
  guint64 n_events;
  GArray *event_counts;
  HectoEventIndex index;

  HectoProcess process;
  HectoCapData *caps;
  guint n_caps;
  HectoGauge memory[HECTO_N_MEMORY_GAUGES];
  HectoSeries collections;
  HectoNonmoving nonmoving;
  HectoSegments segments;
  HectoPerf perf;
  HectoSymbols symbols;
  HectoHeapProfile heap;
  HectoSeries markers;
  HectoSeries thread_labels;
  HectoSeries spark_threads;
  HectoSeries named_threads;
  HectoSeries large_stacks;
  HectoMessageCounts messages;
  HectoSeries message_definitions; /* of HectoEvent: the user messages that others refer to */

  /* The loader adds these two from other files. Both belong to the arena, and may be NULL. */
  const HectoProfReport *prof_report;
  const char *naming_note;
};

/* For a loader, before it hands the trace out: puts @fault before any that the trace has already.
 * A damaged trace stays damaged, whatever @state is. */
void hecto_trace_add_fault (HectoTrace *self, HectoTraceState state, const char *fault);
