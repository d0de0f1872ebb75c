#pragma once

#include "analysis/source/hecto-place.h"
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
  HECTO_EVIDENCE_SLOWEST,
} HectoEvidence;

/* A finding's texts are translated, plain and safe to show. They belong to its HectoFindings. */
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
  HectoTime moment;     /* the best place for the cursor, or 0 for the start of the range */
  const char *label;    /* of the intervals to single out, or NULL */
  HectoPlace place;     /* in the source; it borrows from the trace, and its location may be NULL */
  const char *quote;    /* the line there, once hecto_findings_quote() has found it; or NULL */
  GPtrArray *symptoms;  /* each HectoFinding that is only an effect of this one */

  /*< private >*/
  GPtrArray *explained_ids;
} HectoFinding;

typedef struct
{
  GPtrArray *findings;   /* of HectoFinding, the costliest first */
  GPtrArray *next_steps; /* sentences on what the log cannot tell, and which recording would */
  gboolean wants_heap_profile; /* These say which recordings the next steps ask for. */
  gboolean wants_time_profile;
  gboolean wants_sparks;
  const char *unchecked; /* a sentence on what the log does not record, and its flags; or NULL */

  /*< private >*/
  GPtrArray *texts;
} HectoFindings;

/* Slow: call it on a worker. */
HectoFindings *hecto_findings_new (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);

/* Takes ownership of @so_far. It has the texts, ranges and evidence of the findings until now, but
 * no notes, and some may still turn out to be symptoms. */
typedef void (*HectoFindingsFunc) (HectoFindings *so_far, gpointer user_data);

/* Does the same, and calls @func on the same thread after each rule that has found something. */
HectoFindings *hecto_findings_new_reporting (HectoTrace *trace, HectoRange range,
                                             HectoFindingsFunc func, gpointer user_data,
                                             HectoProgress *progress, GCancellable *cancellable,
                                             GError **error);
/* Makes only the passes over the log that the findings of the whole run need. */
void hecto_findings_prepare (HectoTrace *trace, GCancellable *cancellable);

void hecto_findings_free (HectoFindings *self);

/* Looks up the line of source of each finding, also under @folders, which may be NULL. This is slow
 * too. A file that may be the wrong one is not quoted. */
void hecto_findings_quote (HectoFindings *self, HectoTrace *trace, const char *const *folders,
                           GCancellable *cancellable);

/* Returns the findings of @self that @other does not have, not even as a symptom. The array borrows
 * them. */
GPtrArray *hecto_findings_list_own (const HectoFindings *self, const HectoFindings *other);

/* Returns the title and figure of each HectoFinding in @findings, as one line. */
char *hecto_findings_join_titles (const GPtrArray *findings);

/* Returns a sentence that names the symptoms of @self, or NULL if it has none. */
char *hecto_finding_describe_symptoms (const HectoFinding *self);

/* Returns the next steps and what was not checked, a line for each; or NULL. */
char *hecto_findings_dup_notes (const HectoFindings *self);

/* As the command line prints them, and the window copies them. */
GString *hecto_findings_to_text (const HectoFindings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoFindings, hecto_findings_free)
