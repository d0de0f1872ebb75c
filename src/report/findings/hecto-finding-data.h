#pragma once

#include "analysis/summary/hecto-summary.h"
#include "base/hecto-progress.h"

/* What the rules of docs/findings.md measured, before it is put into words. */

typedef enum
{
  HECTO_FINDING_SERIAL_STRETCH,
  HECTO_FINDING_SPARK_OVERFLOW,
  HECTO_FINDING_SPARKS_WASTED,
  HECTO_FINDING_TINY_SPARKS,
  HECTO_FINDING_GC_HEAVY,
  HECTO_FINDING_LONG_PAUSE,
  HECTO_FINDING_GC_SYNC,
  HECTO_FINDING_HEAP_GROWTH,
  HECTO_FINDING_FRAGMENTATION,
  HECTO_FINDING_CONTENTION,
  HECTO_FINDING_RUNNABLE_WAIT,
  HECTO_N_FINDING_KINDS,
} HectoFindingKind;

#define HECTO_MAX_NAMED 3

/* A share is of the range's time without heap censuses, unless it says otherwise. */
typedef struct
{
  HectoFindingKind kind;
  HectoRange range;
  double cost;          /* from 0 to 1 */
  HectoThreadId thread; /* the one most involved, or HECTO_NO_THREAD */

  union
  {
    struct
    {
      guint n_stretches;
      guint n_caps; /* enabled in the longest */
      HectoTime total;
      double share;
    } serial;

    HectoSparkCounts sparks; /* of overflow and of waste */

    struct
    {
      guint64 count;
      HectoTime median;
    } tiny_sparks;

    struct
    {
      guint64 count;
      guint64 copied_bytes;
      HectoTime total;
      double share;
      gboolean is_mostly_major;
    } gc_heavy;

    struct
    {
      guint64 count;
      const HectoCollection *longest; /* NULL for a pause of the non-moving collector */
    } long_pause;

    struct
    {
      HectoTime total;
      double share;
      HectoCap laggard; /* it ran on through the longest wait; or HECTO_NO_CAP */
    } gc_sync;

    struct
    {
      guint64 from_bytes; /* of all growing bands, or with none of all live data */
      guint64 to_bytes;
      guint n_bands; /* that grow */
      guint n_named;
      HectoBandId bands[HECTO_MAX_NAMED];
    } growth;

    struct
    {
      guint64 heap_bytes;
      guint64 unused_bytes;
      guint64 n_collections;
    } fragmentation;

    struct
    {
      double share;    /* of the time outside collections */
      guint n_threads; /* that were seen waiting; the first few follow */
      HectoThreadId threads[HECTO_MAX_NAMED];
      gboolean is_black_hole;
      gboolean is_handover; /* no capability ran meanwhile */
    } waiting;              /* of contention and of runnable threads */
  };
} HectoFindingData;

/* What the rules need. */
typedef enum
{
  HECTO_RECORD_SCHEDULER = 1 << 0,
  HECTO_RECORD_COLLECTIONS = 1 << 1,
  HECTO_RECORD_SPARK_COUNTS = 1 << 2,
  HECTO_RECORD_SPARK_DURATIONS = 1 << 3,
} HectoRecords;

/* What @trace lacks, of the records that could matter to it. It costs nothing. */
HectoRecords hecto_rules_get_missing_records (HectoTrace *trace);

/* How much of @range went on the collections that the rules leave out as heap censuses. */
HectoTime hecto_rules_get_census_time (HectoTrace *trace, HectoRange range);
