#pragma once

#include "analysis/threads/hecto-thread-index.h"
#include "report/table/hecto-csv.h"
#include "report/table/hecto-table.h"

/* The numbers of a thread's figures, under their names in JSON and CSV. */
#define HECTO_N_THREAD_NUMBERS 14

extern const char *const hecto_thread_number_names[HECTO_N_THREAD_NUMBERS];

void hecto_thread_figures_get_numbers (const HectoThreadFigures *self,
                                       guint64 numbers[HECTO_N_THREAD_NUMBERS]);

/* What would record threads. */
const char *hecto_threads_get_advice (void);

/* @figures are the first of @n_threads. */
HectoTable *hecto_threads_to_table (HectoTrace *trace, const GArray *figures, gsize n_threads);

char *hecto_threads_dup_csv_header (void);
gboolean hecto_threads_write_csv (HectoTrace *trace, const GArray *figures, HectoCsv *csv,
                                  GError **error);
