/* Adds up samples, allocation and live data by the line that they come from. */

#include "analysis/source/hecto-line-costs.h"

#include "analysis/profile/hecto-profile.h"
#include "analysis/profile/hecto-ticky.h"
#include "base/hecto-compare.h"

#define NO_LINE G_MAXUINT

typedef struct
{
  HectoTrace *trace;
  HectoRange range;
  HectoLineCosts *result;
  GHashTable *indexes; /* of the lines, by module, file and line */
} Tally;

static void
clear_line (gpointer data)
{
  HectoLineCost *line = data;

  g_free (line->file);
  g_array_unref (line->items);
}

void
hecto_line_costs_free (HectoLineCosts *self)
{
  g_array_unref (self->lines);
  g_free (self);
}

static HectoLineCost *
line_at (const Tally *self, guint index)
{
  return &g_array_index (self->result->lines, HectoLineCost, index);
}

/* Returns the index of the item's line, or NO_LINE. Two packages may have a file with one path, so
 * the module tells lines apart too. */
static guint
add_item (Tally *self, HectoLineItem item)
{
  HectoSourceSpan span;
  gpointer index;

  if ((item.costs.samples | item.costs.alloc_bytes | item.costs.peak_bytes) == 0
      || !hecto_source_span_parse (item.place.location, &span))
    return NO_LINE;

  g_autofree char *file = g_strndup (item.place.location, span.path_length);
  g_autofree char *key = g_strdup_printf ("%u %s %s", span.line,
                                          item.place.module != NULL ? item.place.module : "", file);

  if (!g_hash_table_lookup_extended (self->indexes, key, NULL, &index))
    {
      HectoLineCost added = { g_steal_pointer (&file), span.line,
                              .items = g_array_new (FALSE, FALSE, sizeof item) };

      index = GUINT_TO_POINTER (self->result->lines->len);
      g_hash_table_insert (self->indexes, g_steal_pointer (&key), index);
      g_array_append_val (self->result->lines, added);
    }

  HectoLineCost *line = line_at (self, GPOINTER_TO_UINT (index));

  g_array_append_val (line->items, item);
  line->costs.samples += item.costs.samples;
  line->costs.alloc_bytes += item.costs.alloc_bytes;
  return GPOINTER_TO_UINT (index);
}

static void
add_profile (Tally *self, const HectoProfile *profile)
{
  HectoCosts *totals = &self->result->totals;

  /* A thread that waits costs no time. */
  HectoProfileFlags flags = hecto_profile_samples_threads (self->trace) ? HECTO_PROFILE_HIDE_RUNTIME
                                                                        : HECTO_PROFILE_DEFAULT;
  g_autoptr (GArray) times =
      hecto_profile_measure (profile, (HectoProfileQuery){ self->range, flags }, &totals->samples);
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (HectoCentreFigures));
  g_autoptr (GHashTable) unmatched = g_hash_table_new (NULL, NULL);

  if (hecto_profile_has_totals_for (profile, self->trace, self->range))
    {
      g_array_unref (sizes);
      sizes = hecto_profile_measure (
          profile, (HectoProfileQuery){ self->range, HECTO_PROFILE_BY_ALLOCATION },
          &totals->alloc_bytes);
    }
  for (guint i = 0; i < sizes->len; i++)
    g_hash_table_insert (
        unmatched, GUINT_TO_POINTER (g_array_index (sizes, HectoCentreFigures, i).cost_centre),
        &g_array_index (sizes, HectoCentreFigures, i));

  for (guint i = 0; i < times->len; i++)
    {
      const HectoCentreFigures *time = &g_array_index (times, HectoCentreFigures, i);
      HectoCentreFigures *size =
          g_hash_table_lookup (unmatched, GUINT_TO_POINTER (time->cost_centre));

      add_item (self,
                (HectoLineItem){ hecto_profile_find_place (self->trace, time->cost_centre),
                                 { time->self_samples, size != NULL ? size->self_samples : 0 } });
      if (size != NULL)
        size->self_samples = 0;
    }

  for (guint i = 0; i < sizes->len; i++)
    {
      const HectoCentreFigures *size = &g_array_index (sizes, HectoCentreFigures, i);

      add_item (self, (HectoLineItem){ hecto_profile_find_place (self->trace, size->cost_centre),
                                       { .alloc_bytes = size->self_samples } });
    }
}

static void
add_ticky (Tally *self, const GArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const HectoTickyRow *row = &g_array_index (rows, HectoTickyRow, i);

      self->result->totals.alloc_bytes += row->allocated_bytes;
      add_item (self, (HectoLineItem){ { row->location, row->module, row->name, TRUE },
                                       { .alloc_bytes = row->allocated_bytes } });
    }
}

/* The bands of a line need not peak in the same census, so their sum is taken in each. */
static void
add_heap (Tally *self)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (self->trace);
  guint32 n_bands = hecto_heap_profile_get_n_bands (heap);
  gsize n_censuses;
  const HectoCensus *censuses = hecto_heap_profile_get_censuses (heap, self->range, &n_censuses);
  g_autofree guint64 *peaks = g_new0 (guint64, n_bands);
  g_autofree guint *lines = g_new (guint, n_bands);

  for (gsize i = 0; i < n_censuses; i++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, &censuses[i]);

      self->result->totals.peak_bytes =
          MAX (self->result->totals.peak_bytes, censuses[i].total_bytes);
      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        peaks[entries[j].band] = MAX (peaks[entries[j].band], entries[j].bytes);
    }

  for (HectoBandId band = 0; band < n_bands; band++)
    lines[band] = add_item (
        self, (HectoLineItem){ hecto_band_get_place (hecto_heap_profile_get_band (heap, band)),
                               { .peak_bytes = peaks[band] } });

  g_autofree guint64 *sums = g_new0 (guint64, self->result->lines->len);

  for (gsize i = 0; i < n_censuses; i++)
    {
      const HectoHeapEntry *entries = hecto_heap_profile_get_entries (heap, &censuses[i]);

      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        if (lines[entries[j].band] != NO_LINE)
          {
            guint64 *peak = &line_at (self, lines[entries[j].band])->costs.peak_bytes;

            sums[lines[entries[j].band]] += entries[j].bytes;
            *peak = MAX (*peak, sums[lines[entries[j].band]]);
          }
      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        if (lines[entries[j].band] != NO_LINE)
          sums[lines[entries[j].band]] = 0;
    }
}

static double
get_share (HectoCosts costs, HectoCosts totals)
{
  return MAX ((double) costs.samples / (double) MAX (totals.samples, 1),
              MAX ((double) costs.alloc_bytes / (double) MAX (totals.alloc_bytes, 1),
                   (double) costs.peak_bytes / (double) MAX (totals.peak_bytes, 1)));
}

static int
compare_items (gconstpointer first, gconstpointer second, gpointer totals)
{
  double a = get_share (((const HectoLineItem *) first)->costs, *(const HectoCosts *) totals);
  double b = get_share (((const HectoLineItem *) second)->costs, *(const HectoCosts *) totals);

  return HECTO_COMPARE (b, a);
}

static int
compare_lines (gconstpointer first, gconstpointer second)
{
  double a = ((const HectoLineCost *) first)->share;
  double b = ((const HectoLineCost *) second)->share;

  return HECTO_COMPARE (b, a);
}

gboolean
hecto_line_costs_may_be_recorded (HectoTrace *trace)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);

  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    if (hecto_heap_profile_get_band (heap, band)->location != NULL)
      return TRUE;

  return hecto_profile_is_recorded (trace) || hecto_ticky_is_recorded (trace);
}

HectoLineCosts *
hecto_line_costs_measure (HectoTrace *trace, HectoRange range, HectoProgress *progress,
                          GCancellable *cancellable, GError **error)
{
  g_autoptr (HectoLineCosts) result = g_new0 (HectoLineCosts, 1);
  g_autoptr (GHashTable) indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Tally tally = { trace, range, result, indexes };
  const HectoProfile *profile = hecto_profile_get (trace, progress, cancellable, error);

  result->lines = g_array_new (FALSE, FALSE, sizeof (HectoLineCost));
  g_array_set_clear_func (result->lines, clear_line);
  if (profile == NULL)
    return NULL;

  add_profile (&tally, profile);
  if (result->totals.alloc_bytes == 0 && hecto_ticky_is_recorded (trace))
    {
      g_autoptr (GArray) rows = hecto_ticky_measure (trace, range, progress, cancellable, error);

      if (rows == NULL)
        return NULL;
      add_ticky (&tally, rows);
    }
  add_heap (&tally);

  for (guint i = 0; i < result->lines->len; i++)
    {
      line_at (&tally, i)->share = get_share (line_at (&tally, i)->costs, result->totals);
      g_array_sort_with_data (line_at (&tally, i)->items, compare_items, &result->totals);
    }
  g_array_sort (result->lines, compare_lines);
  return g_steal_pointer (&result);
}

HectoPlace
hecto_line_cost_get_place (const HectoLineCost *self)
{
  return g_array_index (self->items, HectoLineItem, 0).place;
}
