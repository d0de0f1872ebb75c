/* One HTML file that tells a colleague what a run did. docs/findings.md says what is in it. */

#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "base/hecto-output.h"

/* Everything is borrowed. */
typedef struct
{
  HectoPair pair;             /* The report is on the run after; the one before may be NULL. */
  const char *aligned_at;     /* the marker at which the two are aligned, or NULL */
  GArray *bookmarks;          /* or NULL */
  const char *const *folders; /* further folders with source files, or NULL */
  gboolean with_arguments;    /* adds the tables of the Process tab, which name paths too */
  gboolean with_environment;  /* adds those, and the environment */
} HectoHtmlReport;

/* This is a HectoWriteFunc, whose data is a HectoHtmlReport. */
gboolean hecto_html_report_write (GOutputStream *stream, gpointer data, HectoProgress *progress,
                                  GCancellable *cancellable, GError **error);
