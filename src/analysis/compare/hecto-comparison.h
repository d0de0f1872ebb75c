#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/summary/hecto-summary.h"
#include "base/containers/hecto-series.h"

/* Two runs, figure by figure. Things are matched by name, never by id or address. */

typedef enum
{
  HECTO_TOPIC_SUMMARY,
  HECTO_TOPIC_DURATIONS,
  HECTO_TOPIC_HEAP,
  HECTO_TOPIC_INTERVALS,
  HECTO_TOPIC_PROFILE,
  HECTO_TOPIC_SLOWEST,
  HECTO_TOPIC_PATH,
  HECTO_TOPIC_SCALING,
  HECTO_N_TOPICS,
} HectoTopic;

/* Whether the changes of @topic are sorted by size, and not listed in a fixed order. */
static inline gboolean
hecto_topic_is_ranked (HectoTopic topic)
{
  return topic != HECTO_TOPIC_SUMMARY && topic != HECTO_TOPIC_DURATIONS && topic < HECTO_TOPIC_PATH;
}

/* Returns the name of @topic in keys, such as "heap". */
const char *hecto_topic_get_name (HectoTopic topic);

typedef enum
{
  HECTO_UNIT_COUNT,
  HECTO_UNIT_TIME,
  HECTO_UNIT_BYTES,
} HectoUnit;

typedef struct
{
  const char *key;   /* such as "p99_ns" */
  const char *title; /* marked with N_() */
  HectoUnit unit;
  gboolean is_0_if_absent; /* true of a count, but not of a median */
} HectoMetric;

typedef enum
{
  HECTO_BEFORE,
  HECTO_AFTER,
  HECTO_N_SIDES,
} HectoSide;

typedef struct
{
  const char
      *subject; /* a kind of duration, a band, a label or a cost centre; NULL for the whole */
  const HectoMetric *metric;
  HectoTopic topic;
  guint32 next; /* private: the next change of its subject */
  HectoFigure figures[HECTO_N_SIDES];
} HectoChange;

/* Returns its name for scripts, such as "elapsed_ns" or "intervals.parse.p99_ns". */
char *hecto_change_dup_key (const HectoChange *self);

/* Whether both figures are known. */
gboolean hecto_change_is_known (const HectoChange *self);

/* Returns FALSE for spark counts and causes that are zero in both runs. Most programs lack several
 * of them, so only scripts get those rows. */
gboolean hecto_change_is_worth_showing (const HectoChange *self);

/* The first function returns the later figure minus the earlier one. The second returns that as
 * a share of the earlier figure, which is infinite if that was 0 and has grown. */
double hecto_change_get_difference (const HectoChange *self);
double hecto_change_get_share (const HectoChange *self);

typedef struct
{
  HectoTrace *traces[HECTO_N_SIDES];
  HectoRange ranges[HECTO_N_SIDES];
  HectoPrefixes prefixes;
} HectoPair;

/* The changes of one topic. */
typedef struct
{
  GPtrArray *list; /* of HectoChange */

  /*< private >*/
  HectoSeries storage;
  GStringChunk *subjects;
} HectoChanges;

void hecto_changes_free (gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoChanges, hecto_changes_free)

/* Lists the changes of one topic, grouped by subject. Bands, labels and cost centres are
 * sorted by the change in their first figure, the largest first. This is slow, so call it on a
 * worker. */
HectoChanges *hecto_compare (const HectoPair *pair, HectoTopic topic, HectoProgress *progress,
                             GCancellable *cancellable, GError **error);
