#pragma once

#include "cli/hecto-cli.h"
#include "report/analyze/hecto-analyze-files.h"

/* The reports, in the order in which they are written. */
typedef enum
{
  HECTO_REPORT_TOTALS,
  HECTO_REPORT_TIMED_SVG,
  HECTO_REPORT_TIMED_TEXT,
  HECTO_N_REPORTS,
} HectoReportKind;

/* The flags of ghc-events-analyze. */
typedef struct
{
  gboolean help_script; /* if set, the other fields are not valid */
  char *path;
  gboolean wants[HECTO_N_REPORTS];
  char *window;
  int n_buckets;
  char *start;
  char *stop;
  HectoPrefixes prefixes;
  char *totals_script;
  char *timed_script;
  HectoHeatMapStyle style;
} HectoAnalyzeOptions;

/* @self must be cleared even if this fails. */
gboolean hecto_analyze_options_parse (HectoAnalyzeOptions *self, int argc, char **argv,
                                      GError **error);
void hecto_analyze_options_clear (HectoAnalyzeOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoAnalyzeOptions, hecto_analyze_options_clear)
