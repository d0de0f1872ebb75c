#pragma once

#include "edit/hecto-copy.h"
#include "edit/hecto-cut.h"
#include "eventlog/format/hecto-mutable-event.h"

/* How far a capability is through a collection, in the slice written so far. */
typedef enum
{
  HECTO_CUT_GC_NONE,
  HECTO_CUT_GC_EARLIER, /* whatever it still reports is of a collection before the slice */
  HECTO_CUT_GC_RESUMED, /* it is in a collection that began before the slice */
  HECTO_CUT_GC_REQUESTED,
  HECTO_CUT_GC_STARTED,
} HectoCutGc;

typedef struct
{
  HectoThreadId running;
  HectoCutGc gc;
} HectoCutCap;

typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  gboolean is_redacted;
  const HectoUnpairedStops *unpaired_stops;
  gboolean cuts_start; /* whether the log has events before the range, and after it */
  gboolean cuts_end;
  HectoTime first; /* the times of the slice's first and last event */
  HectoTime last;

  HectoWriter *writer;
  HectoProgress *progress;
  GCancellable *cancellable;
  HectoMutableEvent mutable_event;

  HectoCutCap *caps;
  gboolean is_in_census;              /* whether a census of the slice is open */
  GHashTable *threads;                /* the ids of the threads in the slice */
  GHashTable *opened_threads;         /* those that were known to be alive at its start */
  GHashTable *unmarked_spark_threads; /* those still lacking CREATE_SPARK_THREAD */
  GHashTable *info_tables;            /* the addresses that the slice refers to */
} HectoCut;

/* Adds an event from its fields, if the log has that type. */
#define hecto_cut_add(self, cap, time, tag, ...)                                                   \
  hecto_cut_add_values (self, cap, time, tag, (const HectoValue[HECTO_MAX_FIELDS]){ __VA_ARGS__ })

/* hecto-cut.c */
void hecto_cut_add_values (HectoCut *self, HectoCap cap, HectoTime time, HectoEventTag tag,
                           const HectoValue *values);

/* Copies @event to @time, unless it is to be redacted. */
void hecto_cut_copy (HectoCut *self, const HectoEvent *event, HectoTime time);

/* hecto-cut-definitions.c adds what the slice needs from outside its range. */
gboolean hecto_cut_add_definitions (HectoCut *self, GError **error);
gboolean hecto_cut_add_info_tables (HectoCut *self, GError **error);

/* hecto-cut-edges.c adds what is going on at the edges. */
gboolean hecto_cut_open (HectoCut *self, GError **error);
void hecto_cut_add_missing_labels (HectoCut *self);
void hecto_cut_close (HectoCut *self);

/* Adds a note after @event, if that is one of the unpaired STOPs. */
void hecto_cut_mark_if_unpaired (HectoCut *self, const HectoEvent *event);

/* Returns whether the events of @cap say that it takes part at @time in another's collection that
 * lies outside the slice. Without the leader's events, a reader would take that time for GC. */
gboolean hecto_cut_misses_collection (HectoCut *self, HectoCap cap, HectoTime time);

/* Ends what @cap is doing, at the end of the range. */
void hecto_cut_close_cap (HectoCut *self, HectoCap cap);

/* Adds the event that tells the phase of a collection that @cap is in at @time. */
void hecto_cut_add_gc_phase (HectoCut *self, HectoCap cap, HectoTime time);
