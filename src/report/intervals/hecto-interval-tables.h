#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "report/table/hecto-csv.h"
#include "report/table/hecto-table.h"

/* What would record intervals. */
char *hecto_intervals_dup_advice (HectoPrefixes prefixes);

/* @figures, of HectoLabelFigures, and the loose ends in @range, as HectoTables. */
GPtrArray *hecto_intervals_to_tables (const HectoIntervals *intervals, HectoPrefixes prefixes,
                                      const GArray *figures, HectoRange range);

#define HECTO_INTERVALS_CSV_HEADER                                                                 \
  "label,count,total_ns,median_ns,p99_ns,max_ns,first_start_ns,unclosed,unopened"

/* Also finishes @csv. */
gboolean hecto_intervals_write_csv (const HectoIntervals *intervals, const GArray *figures,
                                    HectoCsv *csv, GError **error);
