/* Groups heap bands into the rows of a table: by module, type or cost centre, or as a tree of
 * cost-centre stacks. */

#include "analysis/heap/hecto-bands-private.h"

#define ROOT_NAME "MAIN"

static const char *const grouping_names[HECTO_N_GROUPINGS] = {
  [HECTO_GROUP_BY_BAND] = "band",   [HECTO_GROUP_BY_MODULE] = "module",
  [HECTO_GROUP_BY_TYPE] = "type",   [HECTO_GROUP_BY_COST_CENTRE] = "cost-centre",
  [HECTO_GROUP_BY_STACK] = "stack",
};

typedef struct
{
  const HectoHeapProfile *heap;
  HectoGrouping grouping;
} Sorting;

const char *
hecto_grouping_get_name (HectoGrouping grouping)
{
  return grouping_names[grouping];
}

/* Returns NULL for a band that belongs to no group and gets a row of its own. */
static const char *
get_group_name (const HectoBand *band, HectoGrouping grouping)
{
  switch (grouping)
    {
    case HECTO_GROUP_BY_MODULE:
      return band->module;
    case HECTO_GROUP_BY_TYPE:
      return band->type;
    case HECTO_GROUP_BY_COST_CENTRE:
    case HECTO_GROUP_BY_STACK:
      return band->stack == NULL ? NULL : band->stack[0] != NULL ? band->stack[0] : ROOT_NAME;
    default:
      return NULL;
    }
}

gboolean
hecto_grouping_is_possible (HectoGrouping grouping, HectoTrace *trace)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);

  if (grouping == HECTO_GROUP_BY_BAND)
    return TRUE;

  for (HectoBandId band = 0; band < hecto_heap_profile_get_n_bands (heap); band++)
    {
      if (get_group_name (hecto_heap_profile_get_band (heap, band), grouping) != NULL)
        return TRUE;
    }

  return FALSE;
}

static guint
get_depth (const HectoBand *band)
{
  return band->stack != NULL ? g_strv_length ((char **) band->stack) : 0;
}

/* Compares stacks from the outermost frame on. A stack comes before the longer ones that begin
 * with it. */
static int
compare_stacks (const HectoBand *a, const HectoBand *b)
{
  guint i = get_depth (a);
  guint j = get_depth (b);
  int order = 0;

  while (order == 0 && i > 0 && j > 0)
    order = strcmp (a->stack[--i], b->stack[--j]);

  return order != 0 ? order : (i > 0) - (j > 0);
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Sorting *sorting = user_data;
  const HectoBand *first = hecto_heap_profile_get_band (sorting->heap, *(const HectoBandId *) a);
  const HectoBand *second = hecto_heap_profile_get_band (sorting->heap, *(const HectoBandId *) b);
  int order;

  if (sorting->grouping == HECTO_GROUP_BY_STACK)
    return compare_stacks (first, second);

  order = g_strcmp0 (get_group_name (first, sorting->grouping),
                     get_group_name (second, sorting->grouping));

  /* Cost centres in two places may have the same name. */
  if (order == 0 && sorting->grouping == HECTO_GROUP_BY_COST_CENTRE)
    order = g_strcmp0 (first->location, second->location);

  return order;
}

static HectoBandRow *
get_row (const HectoBandGroups *self, guint row)
{
  return &hecto_series_index (&self->rows, HectoBandRow, row);
}

static guint
get_parent (const HectoBandGroups *self, guint row)
{
  return g_array_index (self->parents, guint, row);
}

static guint
add_row (HectoBandGroups *self, HectoBand about, const HectoBandId *members, guint parent)
{
  HectoBandRow row = { about, members,
                       .depth = parent != HECTO_NO_ROW ? get_row (self, parent)->depth + 1 : 0 };

  hecto_series_append (&self->rows, HectoBandRow, row);
  g_array_append_val (self->parents, parent);
  return self->rows.length - 1;
}

/* The members of a row must be added one after another. */
static void
add_member (HectoBandGroups *self, guint row, HectoBandId band)
{
  self->row_of_band[band] = row;
  for (; row != HECTO_NO_ROW; row = get_parent (self, row))
    get_row (self, row)->n_members++;
}

static const char *
if_same (const char *a, const char *b)
{
  return g_strcmp0 (a, b) == 0 ? a : NULL;
}

static HectoBand
find_shared (const HectoBand *group, const HectoBand *band)
{
  return (HectoBand){
    .label = group->label,
    .module = if_same (group->module, band->module),
    .type = if_same (group->type, band->type),
    .location = if_same (group->location, band->location),
    .closure_type = if_same (group->closure_type, band->closure_type),
    .symbol = if_same (group->symbol, band->symbol),
  };
}

static void
add_list (HectoBandGroups *self, Sorting *sorting, guint32 n_bands)
{
  guint row = HECTO_NO_ROW;

  for (guint32 i = 0; i < n_bands; i++)
    {
      const HectoBandId *member = &self->members[i];
      HectoBand band = *hecto_heap_profile_get_band (sorting->heap, *member);
      const char *name = get_group_name (&band, sorting->grouping);

      if (name != NULL)
        band.label = name;

      if (name != NULL && i > 0 && compare_groups (member - 1, member, sorting) == 0)
        get_row (self, row)->about = find_shared (&get_row (self, row)->about, &band);
      else
        row = add_row (self, band, member, HECTO_NO_ROW);

      add_member (self, row, *member);
    }
}

static void
add_tree (HectoBandGroups *self, const HectoHeapProfile *heap, guint32 n_bands)
{
  static const char *const empty_stack[] = { NULL };
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint));
  guint row =
      add_row (self, (HectoBand){ ROOT_NAME, .stack = empty_stack }, self->members, HECTO_NO_ROW);

  g_array_append_val (path, row);
  for (guint32 i = 0; i < n_bands; i++)
    {
      const HectoBand *band = hecto_heap_profile_get_band (heap, self->members[i]);
      guint depth = get_depth (band);

      for (guint level = 1; level <= depth; level++)
        {
          const char *const *stack = &band->stack[depth - level];

          if (level < path->len
              && g_str_equal (get_row (self, g_array_index (path, guint, level))->about.label,
                              stack[0]))
            continue;

          row = add_row (self, (HectoBand){ stack[0], .stack = stack }, &self->members[i],
                         g_array_index (path, guint, level - 1));
          g_array_append_val (g_array_set_size (path, level), row);
        }

      /* A band gives the source location of its innermost cost centre only. */
      row = g_array_index (path, guint, depth);
      get_row (self, row)->about.module = band->module;
      get_row (self, row)->about.location = band->location;
      add_member (self, row, self->members[i]);
    }
}

static HectoBandGroups
make_empty (guint32 n_bands)
{
  return (HectoBandGroups){ HECTO_LARGE_SERIES_OF (HectoBandRow),
                            g_array_new (FALSE, FALSE, sizeof (guint)),
                            g_new (HectoBandId, n_bands), g_new0 (guint, n_bands) };
}

HectoBandGroups
hecto_band_groups_new (const HectoHeapProfile *heap, HectoGrouping grouping)
{
  guint32 n_bands = hecto_heap_profile_get_n_bands (heap);
  HectoBandGroups self = make_empty (n_bands);
  Sorting sorting = { heap, grouping };

  for (HectoBandId band = 0; band < n_bands; band++)
    self.members[band] = band;
  if (grouping != HECTO_GROUP_BY_BAND)
    g_qsort_with_data (self.members, (int) n_bands, sizeof (HectoBandId), compare_groups, &sorting);

  if (grouping == HECTO_GROUP_BY_STACK)
    add_tree (&self, heap, n_bands);
  else
    add_list (&self, &sorting, n_bands);

  return self;
}

HectoBandGroups
hecto_band_groups_new_rest (const HectoHeapProfile *heap, const GPtrArray *rows)
{
  guint32 n_bands = hecto_heap_profile_get_n_bands (heap);
  HectoBandGroups self = make_empty (n_bands);
  guint rest = add_row (&self, (HectoBand){ "OTHER" }, self.members, HECTO_NO_ROW);

  for (guint i = 0; i < rows->len; i++)
    {
      const HectoBandRow *row = rows->pdata[i];

      for (guint j = 0; j < row->n_members; j++)
        self.row_of_band[row->members[j]] = HECTO_NO_ROW;
    }

  for (HectoBandId band = 0; band < n_bands; band++)
    {
      if (self.row_of_band[band] != HECTO_NO_ROW)
        self.members[get_row (&self, rest)->n_members++] = band;
    }

  return self;
}

void
hecto_band_groups_clear (HectoBandGroups *self)
{
  hecto_series_clear (&self->rows);
  g_array_unref (self->parents);
  g_free (self->members);
  g_free (self->row_of_band);
}
