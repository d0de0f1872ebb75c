#pragma once

#include "analysis/analyze/hecto-analyze-report.h"

/* What libFuzzer calls, or replay.c in its place. */
int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed);

/* Its own blind mutation. */
gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize max_size);

/* Loads the bytes as a file. Unless they are refused, it runs the analyses on the trace, puts their
 * results into words and draws them. Whatever is chosen on the way follows from the bytes. */
void hecto_fuzz_open (const guint8 *data, gsize size);

void hecto_fuzz_check_passes (HectoTrace *trace, HectoRange range, GRand *rand);

/* Takes an array of HectoTables, whose text must be safe for a terminal. */
void hecto_fuzz_check_tables (GPtrArray *taken);

/* Writes the three reports of `analyze`, to nowhere. */
void hecto_fuzz_report (const HectoAnalyzeIndex *analyze_index, const char *window,
                        const HectoScript *script);

/* From 0 to just below @limit. */
static inline guint64
hecto_fuzz_pick (GRand *rand, guint64 limit)
{
  return ((guint64) g_rand_int (rand) << 32 | g_rand_int (rand)) % limit;
}
