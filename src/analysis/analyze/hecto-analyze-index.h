#pragma once

#include "analysis/analyze/hecto-item-key.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* When GC, each label and each thread was active, by the rules of ghc-events-analyze: the uses of
 * a label count as their union, and without GC pauses. It takes 16 bytes for each span. */
typedef struct _HectoAnalyzeIndex HectoAnalyzeIndex;

typedef struct
{
  HectoTime time;
  const char *text;
} HectoThreadName;

typedef struct
{
  HectoItemKey key;
  GArray *spans;   /* of HectoRange, in order and apart */
  GArray *names;   /* of HectoThreadName, oldest first; or NULL */
  HectoRange life; /* of a thread */

  /*< private >*/
  gsize depth; /* the starts that still wait for a stop */
  HectoTime opened;
  guint n_closed; /* the spans that a stop ended */
  guint cap;      /* where a thread runs */
} HectoItem;

/* An item's part in a period. */
typedef struct
{
  const HectoItem *item;
  const HectoRange *spans; /* the first and the last may reach out of the period */
  gsize n_spans;
  HectoTime total;
} HectoEntry;

/* What one set of reports covers: the whole log or a window. */
typedef struct
{
  HectoRange range;
  GArray *entries; /* of HectoEntry, for the items that were active, in the order of their keys */
} HectoPeriod;

/* Starts or stops of labels that found no partner. */
typedef struct
{
  guint64 count;
  const char *example;
} HectoUnmatched;

/* @start and @stop are the prefixes of the messages. Slow: it reads the log on all cores. */
HectoAnalyzeIndex *hecto_analyze_index_new (HectoTrace *trace, const char *start, const char *stop,
                                            HectoProgress *progress, GError **error);
void hecto_analyze_index_free (HectoAnalyzeIndex *self);

/* NULL if the log never names it. */
const HectoItem *hecto_analyze_index_find (const HectoAnalyzeIndex *self, const HectoItemKey *key);

HectoUnmatched hecto_analyze_index_get_unclosed (const HectoAnalyzeIndex *self);
HectoUnmatched hecto_analyze_index_get_unopened (const HectoAnalyzeIndex *self);

/* The time that counts for @item of @range, which lies within one of its spans. */
HectoTime hecto_analyze_index_measure (const HectoAnalyzeIndex *self, const HectoItem *item,
                                       HectoRange range);

/* A GArray of HectoPeriod: one for each interval called @window, or the whole log if that is
 * NULL. It is empty if no such interval starts. */
GArray *hecto_analyze_index_divide (const HectoAnalyzeIndex *self, const char *window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoAnalyzeIndex, hecto_analyze_index_free)
