/* Pairs the figures of two runs into changes, and orders the changes by size. */

#include <math.h>
#include <string.h>

#include "analysis/compare/hecto-comparison-private.h"

#define NO_CHANGE G_MAXUINT32

/* The changes of one subject are linked from the first on. */
typedef struct _HectoSubjects
{
  GHashTable *by_name; /* gives the index of the first change plus one */
  guint32 whole;       /* the first change without a subject, or NO_CHANGE */
  GArray *firsts;      /* of all other subjects, in the order of their first mention */
} Subjects;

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
  gboolean may_be_absent = g_str_has_prefix (self->metric->key, "sparks.")
                           || self->topic == HECTO_TOPIC_SLOWEST || self->topic == HECTO_TOPIC_PATH;

  return !may_be_absent || self->figures[HECTO_BEFORE].value > 0
         || self->figures[HECTO_AFTER].value > 0;
}

char *
hecto_change_dup_key (const HectoChange *self)
{
  const char *topic = hecto_topic_get_name (self->topic);

  if (self->topic == HECTO_TOPIC_SUMMARY)
    return g_strdup (self->metric->key);

  return self->subject != NULL ? g_strjoin (".", topic, self->subject, self->metric->key, NULL)
                               : g_strjoin (".", topic, self->metric->key, NULL);
}

void
hecto_changes_free (gpointer data)
{
  HectoChanges *self = data;

  g_ptr_array_unref (self->list);
  hecto_series_clear (&self->storage);
  g_string_chunk_free (self->subjects);
  g_free (self);
}

static HectoChange *
change_at (const HectoChanges *self, guint32 index)
{
  return &hecto_series_index (&self->storage, HectoChange, index);
}

static HectoChange *
ensure_change (HectoComparisonBuilder *self, const char *subject, const HectoMetric *metric)
{
  HectoChanges *changes = self->changes;
  Subjects *subjects = self->subjects;
  guint32 fresh = (guint32) changes->storage.length;
  guint32 index = subject != NULL
                      ? GPOINTER_TO_UINT (g_hash_table_lookup (subjects->by_name, subject)) - 1
                      : subjects->whole;
  HectoChange *last = NULL;

  for (; index != NO_CHANGE; index = last->next)
    if ((last = change_at (changes, index))->metric == metric)
      return last;

  if (last != NULL)
    {
      last->next = fresh;
      subject = last->subject;
    }
  else if (subject != NULL)
    {
      subject = g_string_chunk_insert (changes->subjects, subject);
      g_hash_table_insert (subjects->by_name, (gpointer) subject, GUINT_TO_POINTER (fresh + 1));
      g_array_append_val (subjects->firsts, fresh);
    }
  else
    subjects->whole = fresh;

  hecto_series_append (&changes->storage, HectoChange,
                       (HectoChange){ subject, metric, self->topic, NO_CHANGE });
  return change_at (changes, fresh);
}

void
hecto_comparison_builder_add (HectoComparisonBuilder *self, const char *subject,
                              const HectoMetric *metric, guint64 value)
{
  HectoFigure *figure = &ensure_change (self, subject, metric)->figures[self->side];

  figure->is_known = TRUE;
  if (!g_uint64_checked_add (&figure->value, figure->value, value))
    figure->value = G_MAXUINT64;
}

static int
compare_subjects (gconstpointer first, gconstpointer second, gpointer changes)
{
  const HectoChange *a = change_at (changes, *(const guint32 *) first);
  const HectoChange *b = change_at (changes, *(const guint32 *) second);
  double a_size = fabs (hecto_change_get_difference (a));
  double b_size = fabs (hecto_change_get_difference (b));

  if (a_size != b_size)
    return a_size > b_size ? -1 : 1;
  if (a->figures[HECTO_AFTER].value != b->figures[HECTO_AFTER].value)
    return a->figures[HECTO_AFTER].value > b->figures[HECTO_AFTER].value ? -1 : 1;

  return strcmp (a->subject, b->subject);
}

static void
list_subject (HectoChanges *self, guint32 first)
{
  for (guint32 index = first; index != NO_CHANGE; index = change_at (self, index)->next)
    g_ptr_array_add (self->list, change_at (self, index));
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

HectoChanges *
hecto_compare (const HectoPair *pair, HectoTopic topic, HectoProgress *progress,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoChanges) changes = g_new (HectoChanges, 1);
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (guint32));
  Subjects subjects = { by_name, NO_CHANGE, firsts };
  gboolean is_recorded[HECTO_N_SIDES];

  *changes = (HectoChanges){ g_ptr_array_new (), HECTO_LARGE_SERIES_OF (HectoChange),
                             g_string_chunk_new (4096) };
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
        .subjects = &subjects,
      };

      if (!hecto_comparison_builder_measure (&builder, error)
          || g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      is_recorded[side] =
          builder.is_recorded && !(topic == HECTO_TOPIC_HEAP && breakdowns_differ (pair));
    }

  for (guint32 i = 0; i < changes->storage.length; i++)
    {
      HectoChange *change = change_at (changes, i);

      for (HectoSide side = 0; side < HECTO_N_SIDES; side++)
        if (!change->figures[side].is_known && is_recorded[side] && change->metric->is_0_if_absent)
          change->figures[side].is_known = TRUE;
    }

  if (hecto_topic_is_ranked (topic))
    g_array_sort_with_data (firsts, compare_subjects, changes);

  list_subject (changes, subjects.whole);
  for (guint i = 0; i < firsts->len; i++)
    list_subject (changes, g_array_index (firsts, guint32, i));

  return g_steal_pointer (&changes);
}
