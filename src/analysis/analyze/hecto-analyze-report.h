#pragma once

#include "analysis/analyze/hecto-analyze-index.h"
#include "analysis/analyze/hecto-script.h"
#include "base/containers/hecto-series.h"

/* The result of `analyze` for one period: a row for each thread, label or sum that the script
 * selects. The index and the period must outlive it. */

#define HECTO_ANALYZE_REPORT_MAX_MEMBERS 10000000
#define HECTO_ANALYZE_REPORT_MAX_BUCKETS 100000
#define HECTO_ANALYZE_REPORT_MAX_CELLS 500000000

typedef struct
{
  char *name; /* safe to print */
  gboolean is_section;
  HectoItemKind kind; /* of its first member */
  HectoTime total;
  HectoRange life; /* empty unless all its members are threads */
  guint n_members;

  /*< private >*/
  guint first_member;
} HectoAnalyzeReportRow;

typedef struct
{
  HectoSeries rows; /* of HectoAnalyzeReportRow */
  HectoRange range;
  HectoTime bucket_size;
  gsize n_columns; /* the buckets asked for, plus those that the remainder of the range needs */

  /*< private >*/
  const HectoAnalyzeIndex *analyze_index;
  GPtrArray *members; /* of HectoEntry */
} HectoAnalyzeReport;

/* @n_buckets is 0 for a report of totals. This fails if the report exceeds a limit, or if
 * matching a regular expression fails. */
HectoAnalyzeReport *hecto_analyze_report_new (const HectoAnalyzeIndex *analyze_index,
                                              const HectoPeriod *period, const HectoScript *script,
                                              guint n_buckets, GError **error);
void hecto_analyze_report_free (HectoAnalyzeReport *self);

/* Returns the column of @time, which must lie in the report's range or at its end. */
gsize hecto_analyze_report_find_column (const HectoAnalyzeReport *self, HectoTime time);

/* Stores the nanoseconds that @row has in each column in @cells, which must have room for all
 * columns. Returns how many cells were filled, which is up to the last one that the row touches. */
gsize hecto_analyze_report_fill_cells (const HectoAnalyzeReport *self,
                                       const HectoAnalyzeReportRow *row, double *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoAnalyzeReport, hecto_analyze_report_free)
