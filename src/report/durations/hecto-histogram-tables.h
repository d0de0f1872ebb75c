#pragma once

#include "analysis/durations/hecto-histogram.h"
#include "report/table/hecto-table.h"

/* Translated: a heading such as "GC Pauses", and a sentence on the flag that records the kind. */
const char *hecto_duration_kind_get_title (HectoDurationKind kind);
const char *hecto_duration_kind_get_hint (HectoDurationKind kind);

/* Such as "1.02 µs to 2.05 µs". */
char *hecto_bucket_describe (const HectoBucket *bucket);

/* The histogram in words, as an array of HectoTables: its figures, and then any buckets. */
GPtrArray *hecto_histogram_to_tables (const HectoHistogram *histogram, HectoTrace *trace);

/* The title of its kind, with the label of intervals. */
char *hecto_histogram_dup_title (const HectoHistogram *histogram);
