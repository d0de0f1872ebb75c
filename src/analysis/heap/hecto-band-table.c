/* Builds the table of heap bands for a range, and lists its rows sorted, searched or limited. */

#include "analysis/heap/hecto-bands-private.h"

#include "base/hecto-compare.h"
#include "base/hecto-search.h"

struct _HectoBandTable
{
  HectoTrace *trace;
  HectoHeapSlice slice;
  HectoBandGroups groups;
};

typedef struct
{
  HectoBandOrder order;
  gboolean reverse;
} Sorting;

static void
finalize (gpointer data)
{
  HectoBandTable *self = data;

  hecto_band_groups_clear (&self->groups);
  g_object_unref (self->trace);
}

void
hecto_band_table_unref (HectoBandTable *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

/* Takes ownership of @groups. */
static HectoBandTable *
measure (HectoTrace *trace, HectoHeapSlice slice, HectoBandGroups groups, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (HectoBandTable) self = g_atomic_rc_box_new (HectoBandTable);

  *self = (HectoBandTable){ g_object_ref (trace), slice, groups };
  if (!hecto_band_groups_measure (&self->groups, &self->slice, cancellable, error))
    return NULL;

  return g_steal_pointer (&self);
}

HectoBandTable *
hecto_band_table_new (HectoTrace *trace, HectoRange range, HectoGrouping grouping,
                      GCancellable *cancellable, GError **error)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);

  return measure (trace, hecto_heap_slice (heap, range), hecto_band_groups_new (heap, grouping),
                  cancellable, error);
}

HectoBandTable *
hecto_band_table_new_rest (const HectoBandTable *self, const GPtrArray *rows,
                           GCancellable *cancellable, GError **error)
{
  return measure (self->trace, self->slice, hecto_band_groups_new_rest (self->slice.heap, rows),
                  cancellable, error);
}

static HectoBandRow *
get_row (const HectoBandTable *self, guint index)
{
  return &hecto_series_index (&self->groups.rows, HectoBandRow, index);
}

static guint
get_index (const HectoBandTable *self, const HectoBandRow *row)
{
  return (guint) (row - get_row (self, 0));
}

static guint
get_parent (const HectoBandTable *self, guint index)
{
  return g_array_index (self->groups.parents, guint, index);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Sorting *sorting = user_data;
  const HectoBandRow *first = *(const HectoBandRow *const *) (sorting->reverse ? b : a);
  const HectoBandRow *second = *(const HectoBandRow *const *) (sorting->reverse ? a : b);
  int order = hecto_band_order_compare (sorting->order, first, second);

  return order != 0 ? order : HECTO_COMPARE (first, second);
}

/* Arranges the @sorted rows of a tree depth first. Each row is given a position, followed by
 * room for its descendants. */
static GPtrArray *
nest (const HectoBandTable *self, const GPtrArray *sorted, const gboolean *is_kept)
{
  guint n_rows = self->groups.rows.length;
  g_autofree guint *n_below = g_new0 (guint, n_rows);
  g_autofree guint *n_taken = g_new0 (guint, n_rows);
  g_autofree guint *places = g_new0 (guint, n_rows);
  GPtrArray *nested = g_ptr_array_new ();
  guint n_placed = 0;

  for (guint i = n_rows; i-- > 0;)
    {
      if (is_kept[i] && get_parent (self, i) != HECTO_NO_ROW)
        n_below[get_parent (self, i)] += n_below[i] + 1;
    }

  /* First find each row's position relative to its parent, from the room that its earlier
   * siblings take. */
  for (guint i = 0; i < sorted->len; i++)
    {
      guint row = get_index (self, sorted->pdata[i]);
      guint parent = get_parent (self, row);
      guint *taken = parent != HECTO_NO_ROW ? &n_taken[parent] : &n_placed;

      places[row] = *taken;
      *taken += n_below[row] + 1;
    }

  g_ptr_array_set_size (nested, (int) n_placed);
  for (guint i = 0; i < n_rows; i++)
    {
      if (get_parent (self, i) != HECTO_NO_ROW)
        places[i] += places[get_parent (self, i)] + 1;
      if (is_kept[i])
        nested->pdata[places[i]] = get_row (self, i);
    }

  return nested;
}

/* Returns the rows that are kept, together with their ancestors, in display order. */
static GPtrArray *
arrange (const HectoBandTable *self, gboolean *is_kept, Sorting sorting)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  for (guint i = self->groups.rows.length; i-- > 0;)
    {
      if (!is_kept[i])
        continue;

      g_ptr_array_add (rows, get_row (self, i));
      if (get_parent (self, i) != HECTO_NO_ROW)
        is_kept[get_parent (self, i)] = TRUE;
    }

  g_ptr_array_sort_with_data (rows, compare_rows, &sorting);
  return nest (self, rows, is_kept);
}

static gboolean
has_text (const HectoBand *band, const HectoSearch *search)
{
  const char *texts[] = { band->label,    band->module,       band->type,
                          band->location, band->closure_type, band->symbol };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      if (hecto_search_finds (search, texts[i]))
        return TRUE;
    }

  return FALSE;
}

GPtrArray *
hecto_band_table_list (const HectoBandTable *self, HectoBandOrder order, gboolean reverse,
                       const char *search)
{
  g_autofree gboolean *is_kept = g_new (gboolean, self->groups.rows.length);
  g_autoptr (HectoSearch) pattern = hecto_search_new (search);

  for (guint i = 0; i < self->groups.rows.length; i++)
    is_kept[i] = get_row (self, i)->peak_bytes > 0 && has_text (&get_row (self, i)->about, pattern);

  return arrange (self, is_kept, (Sorting){ order, reverse });
}

GPtrArray *
hecto_band_table_list_top (const HectoBandTable *self, HectoBandOrder order, gboolean reverse,
                           guint n_wanted)
{
  gboolean is_about_growth = order == HECTO_BAND_ORDER_GROWTH
                             || order == HECTO_BAND_ORDER_STEADINESS
                             || order == HECTO_BAND_ORDER_LEAK;
  Sorting choice = { is_about_growth ? order : HECTO_BAND_ORDER_SIZE };
  g_autofree gboolean *is_kept = g_new0 (gboolean, self->groups.rows.length);
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  for (guint i = 0; i < self->groups.rows.length; i++)
    {
      if (get_row (self, i)->peak_bytes > 0)
        g_ptr_array_add (rows, get_row (self, i));
    }

  g_ptr_array_sort_with_data (rows, compare_rows, &choice);
  for (guint i = 0; i < MIN (rows->len, n_wanted); i++)
    is_kept[get_index (self, rows->pdata[i])] = TRUE;

  return arrange (self, is_kept, (Sorting){ order, reverse });
}
