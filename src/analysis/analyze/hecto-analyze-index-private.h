#pragma once

#include "analysis/analyze/hecto-analyze-index.h"
#include "base/containers/hecto-pool.h"
#include "base/containers/hecto-series.h"

/* A GC pause with the total length of all earlier ones, so that the GC time of any range takes
 * two searches. */
typedef struct
{
  HectoRange range;
  HectoTime paused_before;
} HectoAnalyzeIndexPause;

struct _HectoAnalyzeIndex
{
  GHashTable *by_key;
  GPtrArray *items; /* in the order of their keys, once finished */
  HectoPool item_pool;
  GStringChunk *texts;
  HectoSeries pauses;
  HectoRange range;
  HectoUnmatched unclosed;
  HectoUnmatched unopened;
};

HectoAnalyzeIndex *hecto_analyze_index_new_empty (HectoRange range);

/* Returns the item with @key, and adds it if it is new. */
HectoItem *hecto_analyze_index_ensure (HectoAnalyzeIndex *self, const HectoItemKey *key);
void hecto_analyze_index_finish (HectoAnalyzeIndex *self);

/* Spans must be added in the order of their starts. The part that overlaps an earlier span is
 * cut off. */
void hecto_item_add_span (HectoItem *self, HectoRange span);

/* Splits the text after a message's prefix into a subscript and a label. The key borrows @text. */
HectoItemKey hecto_item_key_from_text (const char *text);
