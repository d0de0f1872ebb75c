#pragma once

#include <gio/gio.h>

#include "eventlog/format/hecto-damage.h"
#include "eventlog/format/hecto-header.h"
#include "eventlog/input/hecto-input.h"
#include "model/capabilities/hecto-lane.h"
#include "model/capabilities/hecto-perf.h"
#include "model/heap/hecto-heap-profile.h"
#include "model/hecto-collection.h"
#include "model/hecto-process.h"
#include "model/hecto-symbols.h"
#include "model/memory/hecto-nonmoving.h"
#include "model/memory/hecto-segments.h"
#include "model/profile/hecto-prof-report.h"
#include "model/series/hecto-gauge.h"
#include "model/sparks/hecto-spark-tree.h"

G_BEGIN_DECLS

/* A loaded log. It never changes, so any thread may read it; a growing log is a succession of
 * traces that share their storage. Whatever a getter returns lives as long as the trace. Its
 * strings are valid UTF-8 but may hold control characters: see hecto_text_dup_safe(). */
#define HECTO_TYPE_TRACE (hecto_trace_get_type ())
G_DECLARE_FINAL_TYPE (HectoTrace, hecto_trace, HECTO, TRACE, GObject)

typedef enum
{
  HECTO_TRACE_COMPLETE,
  HECTO_TRACE_TRUNCATED, /* it has no end marker */
  HECTO_TRACE_DAMAGED,   /* bytes were skipped */
  HECTO_TRACE_GROWING,   /* it is being followed, and whole so far */
} HectoTraceState;

HectoInput *hecto_trace_get_input (HectoTrace *self);
HectoTraceState hecto_trace_get_state (HectoTrace *self);

/* Whether more may come; a damaged log may be growing too. */
gboolean hecto_trace_is_growing (HectoTrace *self);

/* How often the program stopped logging and began again, with a new header. */
guint hecto_trace_get_n_restarts (HectoTrace *self);

/* Whether the file has been written, replaced or deleted since it was read. For a file that is
 * followed only overwriting counts. */
gboolean hecto_trace_is_stale (HectoTrace *self);

/* A translated sentence or two on what was recovered and what was lost; NULL if nothing was. */
char *hecto_trace_describe_loss (HectoTrace *self);
const HectoDamage *hecto_trace_get_damage (HectoTrace *self, gsize *n_damage);

/* Returns the periods, in time order, for which the log lacks the events of @cap. */
const HectoRange *hecto_trace_get_gaps (HectoTrace *self, HectoCap cap, gsize *n_gaps);

/* While the log grows, the last of those gaps is not lost but not yet known: @cap has not flushed
 * it. Otherwise the range is empty, and lies at the end of the events. */
HectoRange hecto_trace_get_pending (HectoTrace *self, HectoCap cap);

/* Whether the format holds events, as an eventlog does, even if this log has none. A trace without
 * an event stream has no capabilities and no header either. */
gboolean hecto_trace_has_event_stream (HectoTrace *self);

/* Whether the run had heap profiling on, even if the trace holds no census. */
gboolean hecto_trace_declares_heap_profile (HectoTrace *self);

/* What the times of a trace measure. */
typedef enum
{
  HECTO_CLOCK_ELAPSED,
  HECTO_CLOCK_MUTATOR_CPU, /* adds up all threads, and stands still during collections and waits */
} HectoClock;

HectoClock hecto_trace_get_clock (HectoTrace *self);

/* The first header, or NULL without an event stream; and the size of the log without compression.
 */
const HectoHeader *hecto_trace_get_header (HectoTrace *self);
guint64 hecto_trace_get_size (HectoTrace *self);

/* 64 hex digits that name the run, from the header and the start of the first block. They stay the
 * same when the log is renamed, compressed, cut short or grows. Stored bookmarks depend on them. */
const char *hecto_trace_get_fingerprint (HectoTrace *self);

const HectoProcess *hecto_trace_get_process (HectoTrace *self);

/* From the time of the first event to that of the last; both 0 if there are none. */
HectoRange hecto_trace_get_event_span (HectoTrace *self);

/* Returns the time at which this log was cut from a longer one, or HECTO_TIME_MAX. The runs that
 * start at that time only restate what was going on, and are not counted as runs. */
HectoTime hecto_trace_get_slice_start (HectoTrace *self);

/* Returns the span of the events, widened to contain every heap census. This is what a timeline
 * shows. */
HectoRange hecto_trace_get_span (HectoTrace *self);

guint64 hecto_trace_get_n_events (HectoTrace *self);

typedef struct
{
  const HectoEventType *type;
  guint64 count;
} HectoEventCount;

/* The types that occur, by id. */
const HectoEventCount *hecto_trace_get_event_counts (HectoTrace *self, gsize *n_counts);
guint64 hecto_trace_count_events (HectoTrace *self, HectoEventTag tag);

/* At least the number of events of @cap in @range, and at most some hundreds more. It reads
 * nothing, so it tells cheaply whether a cursor over the range is affordable. */
guint64 hecto_trace_estimate_events (HectoTrace *self, HectoCap cap, HectoRange range);

/* Given an @earlier snapshot of the same growing log, the time of the first event that it lacked;
 * or HECTO_TIME_MAX. */
HectoTime hecto_trace_find_first_new_time (HectoTrace *self, HectoTrace *earlier);

guint hecto_trace_get_n_caps (HectoTrace *self);
const HectoLane *hecto_trace_get_lane (HectoTrace *self, HectoCap cap);

/* Returns the time of the last event of @cap. */
HectoTime hecto_trace_get_cap_end (HectoTrace *self, HectoCap cap);

const HectoSparkTree *hecto_trace_get_sparks (HectoTrace *self, HectoCap cap);

/* The running total of the bytes that @cap has allocated. */
const HectoGauge *hecto_trace_get_allocation (HectoTrace *self, HectoCap cap);

/* The gauges of memory. All are in bytes, and are for the whole heap. */
typedef enum
{
  HECTO_MEMORY_HEAP_SIZE,
  HECTO_MEMORY_BLOCKS,
  HECTO_MEMORY_LIVE,
  HECTO_MEMORY_BEFORE_RETURN, /* held just before some was returned to the system */
  HECTO_MEMORY_RETURNED,      /* how much was returned at that time */
  HECTO_N_MEMORY_GAUGES,
} HectoMemoryGauge;

const HectoGauge *hecto_trace_get_memory (HectoTrace *self, HectoMemoryGauge gauge);

/* The collections that start in @range, in order. */
const HectoCollection *hecto_trace_get_collections (HectoTrace *self, HectoRange range,
                                                    gsize *n_collections);

/* The last collection that starts at or before @time, or NULL. */
const HectoCollection *hecto_trace_find_collection (HectoTrace *self, HectoTime time);

/* Whether @collection is of the oldest generation. */
gboolean hecto_trace_is_major (HectoTrace *self, const HectoCollection *collection);

/* Whether the heap profiler forced @collection, to take a census that the log holds. */
gboolean hecto_trace_took_census (HectoTrace *self, const HectoCollection *collection);

const HectoHeapProfile *hecto_trace_get_heap (HectoTrace *self);
const HectoSymbols *hecto_trace_get_symbols (HectoTrace *self);
const HectoNonmoving *hecto_trace_get_nonmoving (HectoTrace *self);
const HectoSegments *hecto_trace_get_segments (HectoTrace *self);
const HectoPerf *hecto_trace_get_perf (HectoTrace *self);

/* Returns what a .prof file reports, or NULL. For an eventlog that is the file beside it with the
 * same command line, which may still come from another run. */
const HectoProfReport *hecto_trace_get_prof_report (HectoTrace *self);

/* Whether anything in the trace has a time. A .prof file has only totals. */
gboolean hecto_trace_has_time_axis (HectoTrace *self);

/* Returns a translated sentence on why some heap bands have only an address, or NULL. */
const char *hecto_trace_get_naming_note (HectoTrace *self);

/* How many user events of some kinds in hecto-user-message.h the log has. */
typedef struct
{
  guint64 stack_samples;
  guint64 binary_spans;     /* all binary messages of OpenTelemetry */
  guint64 compiler_markers; /* which are not among the trace's markers */
} HectoMessageCounts;

HectoMessageCounts hecto_trace_count_messages (HectoTrace *self);

/* A thread whose stack was full, and is at least this large. Smaller ones are not kept. */
#define HECTO_LARGE_STACK_BYTES ((guint64) 1 << 20)

typedef struct
{
  HectoTime time;
  guint64 bytes;
  HectoThreadId thread;
} HectoLargeStack;

/* Returns the overflows of large stacks in @range, in time order. */
const HectoLargeStack *hecto_trace_get_large_stacks (HectoTrace *self, HectoRange range,
                                                     gsize *n_stacks);

/* A call of traceMarker. */
typedef struct
{
  HectoTime time;
  const char *text;
  HectoCap cap;
} HectoMarker;

/* The markers in @range, in order; found in logarithmic time. */
const HectoMarker *hecto_trace_get_markers (HectoTrace *self, HectoRange range, gsize *n_markers);

/* How many of @markers, which are in order, lie before @time. */
gsize hecto_markers_count_before (const HectoMarker *markers, gsize n_markers, HectoTime time);

/* The last label that @thread was given, or NULL. */
const char *hecto_trace_get_thread_label (HectoTrace *self, HectoThreadId thread);

/* Returns the thread of each event that gives one a label or makes it a spark thread, in the order
 * of the file. So a growing log only appends to them. */
const HectoThreadId *hecto_trace_get_named_threads (HectoTrace *self, gsize *n_threads);

/* Whether @label, which may be NULL, is that of the runtime's I/O manager or timer manager. */
gboolean hecto_label_is_manager (const char *label);

/* Whether the runtime made @thread to run sparks. */
gboolean hecto_trace_is_spark_thread (HectoTrace *self, HectoThreadId thread);

/* The same, but it also knows such a thread by its label, in a log without spark events. */
gboolean hecto_trace_runs_sparks (HectoTrace *self, HectoThreadId thread);

/* The lowest thread that was ever given @label, or HECTO_NO_THREAD. */
HectoThreadId hecto_trace_find_thread (HectoTrace *self, const char *label);

G_END_DECLS
