#pragma once

#include "analysis/analyze/hecto-item-key.h"
#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* Records when GC, each label and each thread was active, by the rules of ghc-events-analyze:
 * overlapping uses of a label count as their union, and GC pauses are subtracted. Each span
 * takes 16 bytes. */
typedef struct _HectoAnalyzeIndex HectoAnalyzeIndex;

typedef struct _HectoThreadName
{
  HectoTime time;
  struct _HectoThreadName *previous; /* of the same thread, or NULL */
  char text[];
} HectoThreadName;

typedef struct
{
  HectoItemKey key;
  HectoRange *spans; /* in order and not overlapping */
  gsize n_spans;
  HectoThreadName *last_name; /* or NULL */
  HectoRange life;            /* the lifetime, if the item is a thread */

  /*< private >*/
  gsize depth; /* how many starts are still waiting for a stop */
  HectoTime opened;
  guint n_closed; /* how many spans were ended by a stop */
  guint cap;      /* the capability that a thread runs on */
} HectoItem;

/* The part of an item that lies in one period. */
typedef struct
{
  const HectoItem *item;
  const HectoRange *spans; /* the first and the last may reach out of the period */
  gsize n_spans;
  HectoTime total;
} HectoEntry;

/* The time that one set of reports covers: the whole log or one window. */
typedef struct
{
  HectoRange range;
  GArray *entries; /* of HectoEntry, for the items that were active, in the order of their keys */
} HectoPeriod;

/* The starts or the stops of labels that found no partner. */
typedef struct
{
  guint64 count;
  const char *example;
} HectoUnmatched;

/* @start and @stop are the prefixes of the messages. This reads the whole log, on all cores. */
HectoAnalyzeIndex *hecto_analyze_index_new (HectoTrace *trace, const char *start, const char *stop,
                                            HectoProgress *progress, GError **error);
void hecto_analyze_index_free (HectoAnalyzeIndex *self);

/* Returns NULL if the log never names @key. */
const HectoItem *hecto_analyze_index_find (const HectoAnalyzeIndex *self, const HectoItemKey *key);

HectoUnmatched hecto_analyze_index_get_unclosed (const HectoAnalyzeIndex *self);
HectoUnmatched hecto_analyze_index_get_unopened (const HectoAnalyzeIndex *self);

/* Returns how much of @range counts for @item, which for a label excludes GC pauses. @range must
 * lie within one of the item's spans. */
HectoTime hecto_analyze_index_measure (const HectoAnalyzeIndex *self, const HectoItem *item,
                                       HectoRange range);

/* Returns a GArray of HectoPeriod, with one for each interval called @window, or one for the
 * whole log if @window is NULL. The array is empty if no such interval starts. */
GArray *hecto_analyze_index_divide (const HectoAnalyzeIndex *self, const char *window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoAnalyzeIndex, hecto_analyze_index_free)
