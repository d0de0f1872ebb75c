/* Pairs the figures of two runs into changes, and orders the changes by size. */

#include <math.h>
#include <string.h>

#include "analysis/compare/hecto-comparison-private.h"

const char *
hecto_topic_get_name (HectoTopic topic)
{
  static const char *const names[HECTO_N_TOPICS] = { "summary", "durations", "heap", "intervals",
                                                     "profile", "slowest",   "path", "scaling" };

  return names[topic];
}

gboolean
hecto_change_is_known (const HectoChange *self)
{
  return self->figures[HECTO_BEFORE].is_known && self->figures[HECTO_AFTER].is_known;
}

double
hecto_change_get_difference (const HectoChange *self)
{
  guint64 before = self->figures[HECTO_BEFORE].value;
  guint64 after = self->figures[HECTO_AFTER].value;

  return after >= before ? (double) (after - before) : -(double) (before - after);
}

double
hecto_change_get_share (const HectoChange *self)
{
  double difference = hecto_change_get_difference (self);
  guint64 before = self->figures[HECTO_BEFORE].value;

  if (before == 0)
    return difference > 0 ? INFINITY : 0;

  return difference / (double) before;
}

gboolean
hecto_change_is_worth_showing (const HectoChange *self)
{
  gboolean may_be_absent = g_str_has_prefix (self->key, "sparks.")
                           || g_str_has_prefix (self->key, "slowest.")
                           || g_str_has_prefix (self->key, "path.");

  return !may_be_absent || self->figures[HECTO_BEFORE].value > 0
         || self->figures[HECTO_AFTER].value > 0;
}

static void
change_free (gpointer data)
{
  HectoChange *change = data;

  g_free (change->key);
  g_free (change->subject);
  g_free (change);
}

static char *
make_key (HectoTopic topic, const char *subject, const HectoMetric *metric)
{
  if (topic == HECTO_TOPIC_SUMMARY)
    return g_strdup (metric->key);

  return subject != NULL ? g_strjoin (".", hecto_topic_get_name (topic), subject, metric->key, NULL)
                         : g_strjoin (".", hecto_topic_get_name (topic), metric->key, NULL);
}

void
hecto_comparison_builder_add (HectoComparisonBuilder *self, const char *subject,
                              const HectoMetric *metric, guint64 value)
{
  g_autofree char *key = make_key (self->topic, subject, metric);
  HectoChange *change = g_hash_table_lookup (self->by_key, key);
  HectoFigure *figure;

  if (change == NULL)
    {
      change = g_new (HectoChange, 1);
      *change = (HectoChange){ g_steal_pointer (&key), g_strdup (subject), metric };
      g_ptr_array_add (self->changes, change);
      g_hash_table_insert (self->by_key, change->key, change);
    }

  figure = &change->figures[self->side];
  figure->is_known = TRUE;
  if (!g_uint64_checked_add (&figure->value, figure->value, value))
    figure->value = G_MAXUINT64;
}

static int
compare_changes (gconstpointer first, gconstpointer second, gpointer leaders)
{
  const HectoChange *a = *(const HectoChange *const *) first;
  const HectoChange *b = *(const HectoChange *const *) second;

  if (a->subject == NULL || b->subject == NULL)
    return (a->subject != NULL) - (b->subject != NULL);

  a = g_hash_table_lookup (leaders, a->subject);
  b = g_hash_table_lookup (leaders, b->subject);

  double a_size = fabs (hecto_change_get_difference (a));
  double b_size = fabs (hecto_change_get_difference (b));

  if (a_size != b_size)
    return a_size > b_size ? -1 : 1;
  if (a->figures[HECTO_AFTER].value != b->figures[HECTO_AFTER].value)
    return a->figures[HECTO_AFTER].value > b->figures[HECTO_AFTER].value ? -1 : 1;

  return strcmp (a->subject, b->subject);
}

static void
sort_subjects (GPtrArray *changes)
{
  g_autoptr (GHashTable) leaders = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = changes->len; i-- > 0;)
    {
      HectoChange *change = changes->pdata[i];

      if (change->subject != NULL)
        g_hash_table_insert (leaders, change->subject, change);
    }

  g_ptr_array_sort_with_data (changes, compare_changes, leaders);
}

/* Heap profiles with different breakdowns cannot be compared: a band that is missing from one is
 * unknown there, not empty. */
static gboolean
breakdowns_differ (const HectoPair *pair)
{
  HectoBreakdown breakdowns[HECTO_N_SIDES];

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    breakdowns[side] =
        hecto_heap_profile_get_settings (hecto_trace_get_heap (pair->traces[side]))->breakdown;

  return breakdowns[HECTO_BEFORE] != breakdowns[HECTO_AFTER]
         && breakdowns[HECTO_BEFORE] != HECTO_BREAKDOWN_UNKNOWN
         && breakdowns[HECTO_AFTER] != HECTO_BREAKDOWN_UNKNOWN;
}

GPtrArray *
hecto_compare (const HectoPair *pair, HectoTopic topic, HectoProgress *progress,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) changes = g_ptr_array_new_with_free_func (change_free);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_recorded[HECTO_N_SIDES];

  for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
    {
      HectoComparisonBuilder builder = {
        .trace = pair->traces[side],
        .range = pair->ranges[side],
        .prefixes = pair->prefixes,
        .progress = progress,
        .cancellable = cancellable,
        .topic = topic,
        .side = side,
        .changes = changes,
        .by_key = by_key,
      };

      if (!hecto_comparison_builder_measure (&builder, error)
          || g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      is_recorded[side] =
          builder.is_recorded && !(topic == HECTO_TOPIC_HEAP && breakdowns_differ (pair));
    }

  for (guint i = 0; i < changes->len; i++)
    {
      HectoChange *change = changes->pdata[i];

      for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
        change->figures[side].is_known |= is_recorded[side] && change->metric->is_0_if_absent;
    }

  if (hecto_topic_is_ranked (topic))
    sort_subjects (changes);

  return g_steal_pointer (&changes);
}
