/* Stores the spans in which each item of `analyze` was active, and adds them up for the whole
 * log or for each window. */

#include "analysis/analyze/hecto-analyze-index-private.h"

HectoItemKey
hecto_item_key_from_text (const char *text)
{
  const char *digit = text + (text[0] == '-' || text[0] == '+');
  guint64 number = 0;

  if (!g_ascii_isdigit (*digit))
    return (HectoItemKey){ HECTO_ITEM_LABEL, 0, text };

  for (; g_ascii_isdigit (*digit); digit++)
    number = number * 10 + (guint64) (*digit - '0');
  while (g_ascii_isspace (*digit))
    digit++;

  return (HectoItemKey){ HECTO_ITEM_LABEL, (gint64) (text[0] == '-' ? -number : number), digit };
}

static guint
hash_key (gconstpointer data)
{
  const HectoItemKey *key = data;
  guint hash = (guint) (((guint64) key->number * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 32);

  return key->label != NULL ? hash + g_str_hash (key->label) : hash;
}

static gboolean
equal_keys (gconstpointer a, gconstpointer b)
{
  return hecto_item_key_compare (a, b) == 0;
}

static void
clear_item (gpointer data)
{
  HectoItem *item = data;

  g_free (item->spans);
  for (HectoThreadName *name; (name = item->last_name) != NULL; g_free (name))
    item->last_name = name->previous;
}

HectoAnalyzeIndex *
hecto_analyze_index_new_empty (HectoRange range)
{
  HectoAnalyzeIndex *self = g_new (HectoAnalyzeIndex, 1);

  *self = (HectoAnalyzeIndex){
    .by_key = g_hash_table_new (hash_key, equal_keys),
    .items = g_ptr_array_new_with_free_func (clear_item),
    .item_pool = HECTO_POOL_OF (HectoItem),
    .texts = g_string_chunk_new (4096),
    .pauses = HECTO_SERIES_OF (HectoAnalyzeIndexPause),
    .range = range,
  };
  return self;
}

void
hecto_analyze_index_free (HectoAnalyzeIndex *self)
{
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->items);
  hecto_pool_clear (&self->item_pool);
  g_string_chunk_free (self->texts);
  hecto_series_clear (&self->pauses);
  g_free (self);
}

const HectoItem *
hecto_analyze_index_find (const HectoAnalyzeIndex *self, const HectoItemKey *key)
{
  return g_hash_table_lookup (self->by_key, key);
}

HectoItem *
hecto_analyze_index_ensure (HectoAnalyzeIndex *self, const HectoItemKey *key)
{
  HectoItem *item = g_hash_table_lookup (self->by_key, key);

  if (item != NULL)
    return item;

  item = hecto_pool_add (&self->item_pool, &(HectoItem){ .key = *key, .life = self->range });
  if (key->label != NULL)
    item->key.label = g_string_chunk_insert (self->texts, key->label);

  g_ptr_array_add (self->items, item);
  g_hash_table_add (self->by_key, item);
  return item;
}

void
hecto_item_add_span (HectoItem *self, HectoRange span)
{
  if (self->n_spans > 0)
    span.from = MAX (span.from, self->spans[self->n_spans - 1].to);

  /* There may be a million items with one span each, so the array starts at one and doubles. */
  if ((self->n_spans & (self->n_spans - 1)) == 0)
    self->spans = g_renew (HectoRange, self->spans, MAX (2 * self->n_spans, 1));

  span.to = MAX (span.from, span.to);
  self->spans[self->n_spans++] = span;
}

static void
index_pauses (HectoAnalyzeIndex *self)
{
  const HectoItem *gc = hecto_analyze_index_ensure (self, &(HectoItemKey){ HECTO_ITEM_GC });
  HectoTime paused = 0;

  for (gsize i = 0; i < gc->n_spans; i++)
    {
      HectoRange pause = gc->spans[i];

      hecto_series_append (&self->pauses, HectoAnalyzeIndexPause,
                           (HectoAnalyzeIndexPause){ pause, paused });
      paused += hecto_range_length (pause);
    }
}

/* Returns the last pause that starts before @time, or NULL. */
static const HectoAnalyzeIndexPause *
find_pause (const HectoAnalyzeIndex *self, HectoTime time)
{
  gsize rank = hecto_series_rank (&self->pauses, time);

  return rank > 0 ? &hecto_series_index (&self->pauses, HectoAnalyzeIndexPause, rank - 1) : NULL;
}

/* ghc-events-analyze counts a label that never stops up to the last collection. */
static void
close_label (HectoAnalyzeIndex *self, HectoItem *item)
{
  const HectoAnalyzeIndexPause *last = find_pause (self, HECTO_TIME_MAX);

  self->unclosed.count += item->depth;
  if (self->unclosed.example == NULL)
    self->unclosed.example = item->key.label;

  if (last != NULL && last->range.from >= item->opened)
    hecto_item_add_span (item, (HectoRange){ item->opened, last->range.from });
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  return hecto_item_key_compare (&(*(HectoItem *const *) a)->key, &(*(HectoItem *const *) b)->key);
}

void
hecto_analyze_index_finish (HectoAnalyzeIndex *self)
{
  index_pauses (self);
  g_ptr_array_sort (self->items, compare_items);

  for (guint i = 0; i < self->items->len; i++)
    {
      HectoItem *item = self->items->pdata[i];

      if (item->key.kind == HECTO_ITEM_LABEL && item->depth > 0)
        close_label (self, item);
    }
}

HectoUnmatched
hecto_analyze_index_get_unclosed (const HectoAnalyzeIndex *self)
{
  return self->unclosed;
}

HectoUnmatched
hecto_analyze_index_get_unopened (const HectoAnalyzeIndex *self)
{
  return self->unopened;
}

static HectoTime
paused_until (const HectoAnalyzeIndexPause *pause, HectoTime time)
{
  return pause->paused_before + MIN (time, pause->range.to) - pause->range.from;
}

HectoTime
hecto_analyze_index_measure (const HectoAnalyzeIndex *self, const HectoItem *item, HectoRange range)
{
  const HectoAnalyzeIndexPause *last =
      item->key.kind == HECTO_ITEM_LABEL ? find_pause (self, range.to) : NULL;
  const HectoAnalyzeIndexPause *first;

  if (last == NULL || last->range.to <= range.from)
    return hecto_range_length (range);

  first = find_pause (self, range.from);
  return hecto_range_length (range) - paused_until (last, range.to)
         + (first != NULL ? paused_until (first, range.from) : 0);
}

static void
clear_period (gpointer data)
{
  HectoPeriod *period = data;

  g_array_unref (period->entries);
}

static void
add_period (GArray *periods, HectoRange range)
{
  HectoPeriod period = { range, g_array_new (FALSE, FALSE, sizeof (HectoEntry)) };

  g_array_append_val (periods, period);
}

/* Adds a period for each span of @window. A span that never stops counts only if there is no
 * other. */
static void
add_windows (const HectoAnalyzeIndex *self, const HectoItem *window, GArray *periods)
{
  for (guint i = 0; i < window->n_closed; i++)
    add_period (periods, window->spans[i]);

  if (window->n_closed == 0 && window->depth > 0)
    add_period (periods, (HectoRange){ window->opened, self->range.to });
}

static guint
count_periods_before (const GArray *periods, HectoTime time)
{
  guint low = 0;

  for (guint high = periods->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (periods, HectoPeriod, middle).range.to < time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

static void
enter_span (const HectoAnalyzeIndex *self, const HectoItem *item, const HectoRange *span,
            HectoPeriod *period)
{
  HectoRange part = hecto_range_intersect (*span, period->range);
  GArray *entries = period->entries;
  HectoEntry *entry;

  /* A span that only touches an edge of the period is not part of it. */
  if (part.from == part.to && span->from != span->to)
    return;

  if (entries->len == 0 || g_array_index (entries, HectoEntry, entries->len - 1).item != item)
    g_array_append_vals (entries, &(HectoEntry){ .item = item, .spans = span }, 1);

  entry = &g_array_index (entries, HectoEntry, entries->len - 1);
  entry->n_spans = (gsize) (span - entry->spans) + 1;
  entry->total += hecto_analyze_index_measure (self, item, part);
}

static void
enter_item (const HectoAnalyzeIndex *self, const HectoItem *item, GArray *periods)
{
  for (gsize i = 0; i < item->n_spans; i++)
    {
      const HectoRange *span = &item->spans[i];

      for (guint j = count_periods_before (periods, span->from);
           j < periods->len && g_array_index (periods, HectoPeriod, j).range.from <= span->to; j++)
        enter_span (self, item, span, &g_array_index (periods, HectoPeriod, j));
    }
}

GArray *
hecto_analyze_index_divide (const HectoAnalyzeIndex *self, const char *window)
{
  GArray *periods = g_array_new (FALSE, FALSE, sizeof (HectoPeriod));
  const HectoItem *divider = NULL;

  g_array_set_clear_func (periods, clear_period);

  if (window == NULL)
    add_period (periods, self->range);
  else
    {
      g_autofree char *text = g_utf8_make_valid (window, -1);
      HectoItemKey key = hecto_item_key_from_text (text);

      divider = hecto_analyze_index_find (self, &key);
      if (divider != NULL)
        add_windows (self, divider, periods);
    }

  for (guint i = 0; i < self->items->len; i++)
    if (self->items->pdata[i] != divider)
      enter_item (self, self->items->pdata[i], periods);

  return periods;
}
