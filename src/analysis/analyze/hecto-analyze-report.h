#pragma once

#include "analysis/analyze/hecto-analyze-index.h"
#include "analysis/analyze/hecto-script.h"

/* The rows that a script makes of one period of a ledger, which it borrows. */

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
  GArray *rows; /* of HectoAnalyzeReportRow */
  HectoRange range;
  HectoTime bucket_size;
  gsize n_columns; /* the buckets, and those that the remainder of the range needs */

  /*< private >*/
  const HectoAnalyzeIndex *analyze_index;
  GPtrArray *members; /* of HectoEntry */
} HectoAnalyzeReport;

/* @n_buckets is 0 for a sheet of totals. Fails past a limit, or if a pattern gives up. */
HectoAnalyzeReport *hecto_analyze_report_new (const HectoAnalyzeIndex *analyze_index,
                                              const HectoPeriod *period, const HectoScript *script,
                                              guint n_buckets, GError **error);
void hecto_analyze_report_free (HectoAnalyzeReport *self);

/* The column of @time, which lies in the sheet's range or at its end. */
gsize hecto_analyze_report_find_column (const HectoAnalyzeReport *self, HectoTime time);

/* Gives, in @cells, which has room for all columns, the nanoseconds that @row has in
 * each. Returns how many it filled: up to the last that the row touches. */
gsize hecto_analyze_report_fill_cells (const HectoAnalyzeReport *self,
                                       const HectoAnalyzeReportRow *row, double *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoAnalyzeReport, hecto_analyze_report_free)
