#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* What costs a run most. docs/findings.md gives each rule and its threshold. */

/* Where the evidence can be seen. */
typedef enum
{
  HECTO_EVIDENCE_CAPABILITIES,
  HECTO_EVIDENCE_SPARKS,
  HECTO_EVIDENCE_SPARK_DURATIONS,
  HECTO_EVIDENCE_GC_PAUSES,
  HECTO_EVIDENCE_MEMORY,
  HECTO_EVIDENCE_HEAP,
  HECTO_EVIDENCE_THREADS,
} HectoEvidence;

/* Its texts are translated, plain and safe to show. */
typedef struct
{
  const char *id;    /* such as "serial-stretch" */
  const char *title; /* a few words */
  char *text;        /* a sentence with the measured evidence */
  char *advice;      /* what to try */
  HectoRange range;
  double cost; /* from 0 to 1: the share of the run's time or memory that is at stake */
  HectoEvidence evidence;
  HectoThreadId thread; /* to single out, or HECTO_NO_THREAD */
} HectoFinding;

typedef struct
{
  GArray *findings; /* the costliest first */
  char *unchecked;  /* a sentence on what the log does not record, and its flags; or NULL */
  char *censuses;   /* a sentence on the time that the heap profiler took, if it shows; or NULL */
} HectoFindings;

/* Slow: call it on a worker. */
HectoFindings *hecto_findings_new (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);
void hecto_findings_free (HectoFindings *self);

/* A sentence that names those of @before that @self no longer has; or NULL. */
char *hecto_findings_describe_gone (const HectoFindings *self, const HectoFindings *before);

/* As the command line prints them, and the window copies them. */
GString *hecto_findings_to_text (const HectoFindings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoFindings, hecto_findings_free)
