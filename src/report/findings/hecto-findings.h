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

/* The texts of a finding are translated, plain and safe to show. They belong to its HectoFindings.
 */
typedef struct
{
  const char *id;        /* such as "serial-stretch" */
  const char *title;     /* a few words */
  const char *figure;    /* the main number of the text, exactly as it stands there */
  const char *text;      /* a sentence with the measured evidence */
  const char *advice;    /* what to try */
  const char *rts_flags; /* the runtime's flags that the advice asks for, such as "-I0"; or NULL */
  HectoRange range;
  double cost; /* from 0 to 1: the share of the run's time or memory that is at stake */
  HectoEvidence evidence;
  HectoThreadId thread; /* the thread to single out, or HECTO_NO_THREAD */
  GPtrArray *symptoms;  /* each HectoFinding that is only an effect of this one */

  /*< private >*/
  GPtrArray *explained_ids;
} HectoFinding;

typedef struct
{
  GPtrArray *findings;   /* of HectoFinding, the costliest first */
  GPtrArray *next_steps; /* sentences on what the log cannot tell, and which recording would */
  char *unchecked;       /* a sentence on what the log does not record, and its flags; or NULL */
  char *censuses; /* a sentence on the time that the heap profiler took, if it shows; or NULL */

  /*< private >*/
  GPtrArray *texts;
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
