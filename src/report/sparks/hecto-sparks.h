/* Names what can become of a spark, and tells which of those outcomes a log records. A @cap of
 * HECTO_NO_CAP stands for all capabilities. */

#pragma once

#include "model/hecto-trace.h"

/* A spark is counted twice: when it is asked for, and when it leaves the pool. */
typedef enum
{
  HECTO_SPARK_CREATION,
  HECTO_SPARK_CONVERSION,
  HECTO_N_SPARK_STAGES,
} HectoSparkStage;

#define HECTO_N_SPARK_OUTCOMES 3

/* One of the ways in which a stage can go. */
typedef struct
{
  HectoSparkCounter counter;
  HectoEventTag event; /* that +RTS -lf writes for each */
  const char *name;    /* both marked with N_() */
  const char *meaning;
} HectoSparkOutcome;

/* From the bottom of a stack; the wanted outcome comes first. */
extern const HectoSparkOutcome hecto_spark_outcomes[HECTO_N_SPARK_STAGES][HECTO_N_SPARK_OUTCOMES];

/* The capabilities from @first to just before @end. */
typedef struct
{
  guint first;
  guint end;
} HectoCapRange;

HectoCapRange hecto_sparks_get_caps (HectoTrace *trace, HectoCap cap);

/* Whether a counter or a single event tells of such a spark, or of any. */
gboolean hecto_sparks_has_outcome (HectoTrace *trace, const HectoSparkOutcome *outcome);
gboolean hecto_sparks_has_any (HectoTrace *trace);

/* For a log that has none: why, and what would record them. */
const char *hecto_sparks_describe_absence (HectoTrace *trace);
const char *hecto_sparks_get_advice (void);
