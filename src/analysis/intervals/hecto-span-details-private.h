/* The parts of the details of spans, and the state of the reader that fills them. */

#pragma once

#include "analysis/hecto-text-pool.h"
#include "analysis/intervals/hecto-span-reader.h"
#include "model/series/hecto-gauge-private.h"

/* These bits keep the numbers of spans and phases apart from those that START messages give. */
#define HECTO_SPAN_BIT ((guint64) 1 << 62)
#define HECTO_PHASE_BIT ((guint64) 1 << 61)

typedef struct
{
  guint64 serial; /* the key in its table */
  HectoLabelId label;
} HectoOpenSpan;

typedef struct
{
  guint64 number;
  HectoLabelId label;
  const char *module; /* or NULL */
  gboolean has_counter;
  gint64 counter; /* the thread's allocation counter at the start */
  guint64 nested_bytes;
} HectoOpenPhase;

typedef struct
{
  guint64 sender; /* the key in its table */
  GArray *open;   /* of HectoOpenPhase */
  const char *last_module;

  /* The allocation counter follows a start or a finish in a message of its own. */
  HectoMessageType awaits_counter_of;
  HectoOpenPhase finished;
} HectoCompilerThread;

typedef struct
{
  guint64 id;  /* the key in its table */
  guint index; /* among the counters */
  const char *name;
  gboolean is_increment;
} HectoMetric;

/* All that a reader remembers from one message to the next. */
typedef struct
{
  GHashTable *spans;
  GHashTable *threads;
  GHashTable *metrics;
  guint64 n_phases;
} HectoSpanState;

/* With NULL, this returns the state before the first message. Free it with the next function. */
HectoSpanState *hecto_span_state_copy (const HectoSpanState *self);
void hecto_span_state_unref (HectoSpanState *self);

/* Returns the number of items that a copy would have to make. */
guint64 hecto_span_state_count (const HectoSpanState *self);

/* Each of these is a series whose items begin with a number and a time, sorted by number. Numbers
 * mostly ascend within each, so a longer log changes only its end. */
typedef enum
{
  HECTO_DETAIL_SPAN_TAGS,
  HECTO_DETAIL_PHASE_TAGS,
  HECTO_DETAIL_ALLOCATIONS,
  HECTO_N_DETAIL_KINDS,
} HectoDetailKind;

typedef struct
{
  HectoTime time; /* the key */
  HectoSpanState *state;
  guint64 lowest[HECTO_N_DETAIL_KINDS]; /* of the numbers from here to the next checkpoint */
} HectoSpanCheckpoint;

struct _HectoCounter
{
  const char *name;
  HectoSeries samples;
  HectoGauge gauge;
};

struct _HectoSpanDetails
{
  HectoTextPool *texts;
  HectoSeries items[HECTO_N_DETAIL_KINDS];
  GPtrArray *counters;
  HectoSeries checkpoints; /* The first is at the first message. */
};

HectoSpanDetails *hecto_span_details_new (void);

/* Returns what @earlier had at its checkpoint at @time, and stores a copy of that state. */
HectoSpanDetails *hecto_span_details_resume (const HectoSpanDetails *earlier, HectoTime time,
                                             HectoSpanState **state);
void hecto_span_details_add_checkpoint (HectoSpanDetails *self, HectoTime time,
                                        const HectoSpanState *state);
void hecto_span_details_add_tag (HectoSpanDetails *self, HectoTag tag);
void hecto_span_details_add_allocation (HectoSpanDetails *self, HectoPhaseAllocation allocation);
void hecto_span_details_add_counter (HectoSpanDetails *self);

/* Sorts what was added, after which it may be queried. */
void hecto_span_details_finish (HectoSpanDetails *self, const HectoSpanState *state);
