/* Stores the tags, allocation and metrics that the span reader finds, and looks them up. */

#include "analysis/intervals/hecto-span-details-private.h"

/* Building */

static void
counter_free (gpointer data)
{
  HectoCounter *self = data;

  hecto_series_clear (&self->samples);
  hecto_gauge_clear (&self->gauge);
  g_free (self);
}

static inline HectoSpanCheckpoint *
get_checkpoint (const HectoSpanDetails *self, gsize index)
{
  return &hecto_series_index (&self->checkpoints, HectoSpanCheckpoint, index);
}

HectoSpanDetails *
hecto_span_details_new (void)
{
  HectoSpanDetails *self = g_new (HectoSpanDetails, 1);

  *self = (HectoSpanDetails){ hecto_text_pool_new (),
                              { HECTO_LARGE_SERIES_OF (HectoTag), HECTO_LARGE_SERIES_OF (HectoTag),
                                HECTO_LARGE_SERIES_OF (HectoPhaseAllocation) },
                              g_ptr_array_new_with_free_func (counter_free),
                              HECTO_SERIES_OF (HectoSpanCheckpoint) };
  return self;
}

void
hecto_span_details_free (HectoSpanDetails *self)
{
  hecto_text_pool_unref (self->texts);
  for (HectoDetailKind kind = 0; kind < HECTO_N_DETAIL_KINDS; kind++)
    hecto_series_clear (&self->items[kind]);
  g_ptr_array_unref (self->counters);
  for (gsize i = 0; i < self->checkpoints.length; i++)
    hecto_span_state_unref (get_checkpoint (self, i)->state);
  hecto_series_clear (&self->checkpoints);
  g_free (self);
}

void
hecto_span_details_add_checkpoint (HectoSpanDetails *self, HectoTime time,
                                   const HectoSpanState *state)
{
  hecto_series_append (&self->checkpoints, HectoSpanCheckpoint,
                       (HectoSpanCheckpoint){ time,
                                              hecto_span_state_copy (state),
                                              { G_MAXUINT64, G_MAXUINT64, G_MAXUINT64 } });
}

static HectoSeries *
note_number (HectoSpanDetails *self, HectoDetailKind kind, guint64 number)
{
  guint64 *lowest = &get_checkpoint (self, self->checkpoints.length - 1)->lowest[kind];

  *lowest = MIN (*lowest, number);
  return &self->items[kind];
}

static HectoDetailKind
get_kind_of_tags (guint64 number)
{
  return number / HECTO_PHASE_BIT == 1 ? HECTO_DETAIL_PHASE_TAGS : HECTO_DETAIL_SPAN_TAGS;
}

void
hecto_span_details_add_tag (HectoSpanDetails *self, HectoTag tag)
{
  hecto_series_append (note_number (self, get_kind_of_tags (tag.number), tag.number), HectoTag,
                       tag);
}

void
hecto_span_details_add_allocation (HectoSpanDetails *self, HectoPhaseAllocation allocation)
{
  hecto_series_append (note_number (self, HECTO_DETAIL_ALLOCATIONS, allocation.number),
                       HectoPhaseAllocation, allocation);
}

void
hecto_span_details_add_counter (HectoSpanDetails *self)
{
  HectoCounter *counter = g_new0 (HectoCounter, 1);

  counter->samples = HECTO_LARGE_SERIES_OF (HectoCounterSample);
  hecto_gauge_init (&counter->gauge);
  g_ptr_array_add (self->counters, counter);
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
hecto_span_details_finish (HectoSpanDetails *self, const HectoSpanState *state)
{
  GHashTableIter iter;

  for (HectoDetailKind kind = 0; kind < HECTO_N_DETAIL_KINDS; kind++)
    hecto_series_sort (&self->items[kind], kind != HECTO_DETAIL_ALLOCATIONS ? compare_tags : NULL);

  g_hash_table_iter_init (&iter, state->metrics);
  for (const HectoMetric *metric; g_hash_table_iter_next (&iter, (gpointer *) &metric, NULL);)
    {
      HectoCounter *counter = self->counters->pdata[metric->index];
      HectoGauge snapshot = hecto_gauge_snapshot (&counter->gauge);

      hecto_gauge_clear (&counter->gauge);
      counter->gauge = snapshot;
      counter->name = metric->name;
    }
}

/* Resuming */

HectoTime
hecto_span_details_find_resumption (const HectoSpanDetails *self, HectoTime time)
{
  gsize n_passed = self != NULL ? hecto_series_rank (&self->checkpoints, time + 1) : 0;

  return n_passed > 0 ? get_checkpoint (self, n_passed - 1)->time : time;
}

/* Returns the items of @earlier from before @time. Those with numbers below @lowest all are. */
static HectoSeries
resume_items (const HectoSeries *earlier, gsize item_size, guint64 lowest, HectoTime time)
{
  HectoSeries items = hecto_series_continue (earlier);

  G_STATIC_ASSERT (offsetof (HectoTag, time) == offsetof (HectoPhaseAllocation, time));

  hecto_series_truncate (&items, hecto_series_rank (earlier, lowest));
  for (gsize i = items.length; i < earlier->length; i++)
    {
      const guint8 *item = (const guint8 *) earlier->data + i * item_size;

      if (G_STRUCT_MEMBER (HectoTime, item, offsetof (HectoTag, time)) < time)
        hecto_series_append_all (&items, item, 1);
    }

  return items;
}

static HectoCounter *
resume_counter (const HectoCounter *earlier, HectoTime time)
{
  HectoCounter counter = { NULL, hecto_series_continue (&earlier->samples),
                           hecto_gauge_continue (&earlier->gauge, time) };

  hecto_series_truncate (&counter.samples, hecto_series_rank (&counter.samples, time));
  return g_memdup2 (&counter, sizeof counter);
}

HectoSpanDetails *
hecto_span_details_resume (const HectoSpanDetails *earlier, HectoTime time, HectoSpanState **state)
{
  HectoSpanDetails *self = hecto_span_details_new ();
  gsize index = hecto_series_rank (&earlier->checkpoints, time);

  *state = hecto_span_state_copy (get_checkpoint (earlier, index)->state);
  hecto_text_pool_unref (self->texts);
  self->texts = hecto_text_pool_ref (earlier->texts);
  hecto_series_append_all (&self->checkpoints, earlier->checkpoints.data, index + 1);
  for (gsize i = 0; i <= index; i++)
    g_atomic_rc_box_acquire (get_checkpoint (self, i)->state);

  for (HectoDetailKind kind = 0; kind < HECTO_N_DETAIL_KINDS; kind++)
    {
      guint64 lowest = G_MAXUINT64;

      for (gsize i = index; i < earlier->checkpoints.length; i++)
        lowest = MIN (lowest, get_checkpoint (earlier, i)->lowest[kind]);
      self->items[kind] = resume_items (
          &earlier->items[kind],
          kind != HECTO_DETAIL_ALLOCATIONS ? sizeof (HectoTag) : sizeof (HectoPhaseAllocation),
          lowest, time);
    }

  for (guint i = 0; i < g_hash_table_size ((*state)->metrics); i++)
    g_ptr_array_add (self->counters, resume_counter (earlier->counters->pdata[i], time));

  return self;
}

/* Queries */

gboolean
hecto_span_details_has_tags (const HectoSpanDetails *self)
{
  return self != NULL
         && self->items[HECTO_DETAIL_SPAN_TAGS].length + self->items[HECTO_DETAIL_PHASE_TAGS].length
                > 0;
}

const HectoTag *
hecto_span_details_get_next_tag (const HectoSpanDetails *self, const HectoInterval *instance,
                                 const HectoTag *previous)
{
  if (self == NULL)
    return NULL;

  const HectoSeries *series = &self->items[get_kind_of_tags (instance->number)];
  const HectoTag *tags = series->data;
  gsize index = previous != NULL ? (gsize) (previous - tags) + 1
                                 : hecto_series_rank (series, instance->number);

  if (index == series->length || tags[index].number != instance->number)
    return NULL;

  /* A later value of a tag replaces the earlier one. */
  while (!tags[index].is_event && index + 1 < series->length
         && compare_tags (&tags[index], &tags[index + 1], NULL) == 0)
    index++;

  return &tags[index];
}

const HectoPhaseAllocation *
hecto_span_details_get_allocation (const HectoSpanDetails *self, const HectoInterval *instance)
{
  gsize count = 0;
  const HectoPhaseAllocation *found =
      self != NULL && instance->number < G_MAXUINT64 ? hecto_series_slice (
          &self->items[HECTO_DETAIL_ALLOCATIONS], instance->number, instance->number + 1, &count)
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
