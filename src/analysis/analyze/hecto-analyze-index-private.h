#pragma once

#include "analysis/analyze/hecto-analyze-index.h"
#include "base/hecto-series.h"

/* With the sum of all before it, so that the GC time of any range takes two searches. */
typedef struct
{
  HectoRange range;
  HectoTime paused_before;
} HectoAnalyzeIndexPause;

struct _HectoAnalyzeIndex
{
  GHashTable *by_key;
  GPtrArray *items; /* in the order of their keys, once finished */
  GStringChunk *texts;
  HectoSeries pauses;
  HectoRange range;
  HectoUnmatched unclosed;
  HectoUnmatched unopened;
};

HectoAnalyzeIndex *hecto_analyze_index_new_empty (HectoRange range);

/* Adds the item if it is new. */
HectoItem *hecto_analyze_index_ensure (HectoAnalyzeIndex *self, const HectoItemKey *key);
void hecto_analyze_index_finish (HectoAnalyzeIndex *self);

/* Spans come in the order of their starts; what overlaps an earlier one is cut off. */
void hecto_item_add_span (HectoItem *self, HectoRange span);

/* Splits what follows a message's prefix into subscript and label. The key borrows @text. */
HectoItemKey hecto_item_key_from_text (const char *text);
