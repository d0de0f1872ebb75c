/* Stores the tags, allocation and metrics that the span reader finds, and looks them up. */

#include "analysis/intervals/hecto-span-reader.h"

static void
counter_free (gpointer data)
{
  HectoCounter *self = data;

  hecto_series_clear (&self->samples);
  hecto_gauge_clear (&self->gauge);
  g_free (self);
}

HectoSpanDetails *
hecto_span_details_new (void)
{
  HectoSpanDetails *self = g_new (HectoSpanDetails, 1);

  *self = (HectoSpanDetails){ g_string_chunk_new (4096), HECTO_LARGE_SERIES_OF (HectoTag),
                              HECTO_SERIES_OF (HectoPhaseAllocation),
                              g_ptr_array_new_with_free_func (counter_free) };
  return self;
}

void
hecto_span_details_free (HectoSpanDetails *self)
{
  g_string_chunk_free (self->texts);
  hecto_series_clear (&self->tags);
  hecto_series_clear (&self->allocations);
  g_ptr_array_unref (self->counters);
  g_free (self);
}

HectoCounter *
hecto_span_details_add_counter (HectoSpanDetails *self)
{
  HectoCounter *counter = g_new0 (HectoCounter, 1);

  counter->samples = HECTO_LARGE_SERIES_OF (HectoCounterSample);
  hecto_gauge_init (&counter->gauge);
  g_ptr_array_add (self->counters, counter);
  return counter;
}

static int
compare_tags (gconstpointer first, gconstpointer second, gpointer unused)
{
  const HectoTag *a = first;
  const HectoTag *b = second;

  if (a->number != b->number)
    return a->number < b->number ? -1 : 1;

  return a->is_event != b->is_event ? a->is_event - b->is_event : strcmp (a->key, b->key);
}

void
hecto_span_details_finish (HectoSpanDetails *self)
{
  gsize n_kept = 0;

  hecto_series_sort (&self->allocations, NULL);
  hecto_series_sort (&self->tags, compare_tags);

  /* A later value of a tag replaces the earlier one. */
  for (gsize i = 0; i < self->tags.length; i++)
    {
      HectoTag *tags = self->tags.data;

      if (i + 1 == self->tags.length || tags[i].is_event
          || compare_tags (&tags[i], &tags[i + 1], NULL) != 0)
        tags[n_kept++] = tags[i];
    }
  hecto_series_truncate (&self->tags, n_kept);

  for (guint i = 0; i < self->counters->len; i++)
    {
      HectoCounter *counter = self->counters->pdata[i];
      HectoGauge snapshot = hecto_gauge_snapshot (&counter->gauge);

      hecto_gauge_clear (&counter->gauge);
      counter->gauge = snapshot;
    }
}

gboolean
hecto_span_details_has_tags (const HectoSpanDetails *self)
{
  return self != NULL && self->tags.length > 0;
}

const HectoTag *
hecto_span_details_get_tags (const HectoSpanDetails *self, const HectoInterval *instance,
                             gsize *n_tags)
{
  *n_tags = 0;
  return self != NULL && instance->number < G_MAXUINT64
             ? hecto_series_slice (&self->tags, instance->number, instance->number + 1, n_tags)
             : NULL;
}

const HectoPhaseAllocation *
hecto_span_details_get_allocation (const HectoSpanDetails *self, const HectoInterval *instance)
{
  gsize count = 0;
  const HectoPhaseAllocation *found =
      self != NULL && instance->number < G_MAXUINT64
          ? hecto_series_slice (&self->allocations, instance->number, instance->number + 1, &count)
          : NULL;

  return count > 0 ? found : NULL;
}

guint
hecto_span_details_get_n_counters (const HectoSpanDetails *self)
{
  return self != NULL ? self->counters->len : 0;
}

const HectoCounter *
hecto_span_details_get_counter (const HectoSpanDetails *self, guint index)
{
  return self->counters->pdata[index];
}

const char *
hecto_counter_get_name (const HectoCounter *self)
{
  return self->name;
}

const HectoCounterSample *
hecto_counter_get_samples (const HectoCounter *self, HectoRange range, gsize *n_samples)
{
  return hecto_series_slice (&self->samples, range.from, range.to, n_samples);
}

const HectoGauge *
hecto_counter_get_gauge (const HectoCounter *self)
{
  return &self->gauge;
}
