/* Keeps track of which rows of a tree are folded, and maps between rows and the lines on screen. */

#include "app/table/hecto-tree-folds.h"

struct _HectoTreeFolds
{
  const HectoTableResult *result;
  guint n_rows;
  gboolean is_tree;
  GHashTable *closed; /* the ids of folded rows */
  GArray *lines;      /* the row of each, for a tree only */
};

HectoTreeFolds *
hecto_tree_folds_new (void)
{
  HectoTreeFolds *self = g_new (HectoTreeFolds, 1);

  *self = (HectoTreeFolds){
    .closed = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
    .lines = g_array_new (FALSE, FALSE, sizeof (guint)),
  };
  return self;
}

void
hecto_tree_folds_free (HectoTreeFolds *self)
{
  g_hash_table_unref (self->closed);
  g_array_unref (self->lines);
  g_free (self);
}

void
hecto_tree_folds_reset (HectoTreeFolds *self, const HectoTableResult *result)
{
  guint n_rows = result != NULL ? result->rows->len : 0;
  guint deepest_shown = G_MAXUINT;

  self->result = result;
  self->n_rows = n_rows;
  self->is_tree = FALSE;
  for (guint row = 0; row < n_rows && result->type->get_depth != NULL && !self->is_tree; row++)
    self->is_tree = self->result->type->get_depth (self->result->rows->pdata[row]) > 0;

  g_array_set_size (self->lines, 0);
  for (guint row = 0; self->is_tree && row < n_rows; row++)
    {
      guint depth = hecto_tree_folds_get_depth (self, row);

      if (depth > deepest_shown)
        continue;

      g_array_append_val (self->lines, row);
      deepest_shown =
          hecto_tree_folds_get_fold (self, row) == HECTO_FOLD_CLOSED ? depth : G_MAXUINT;
    }
}

void
hecto_tree_folds_unfold_all (HectoTreeFolds *self)
{
  g_hash_table_remove_all (self->closed);
  hecto_tree_folds_reset (self, self->result);
}

guint
hecto_tree_folds_get_n_lines (const HectoTreeFolds *self)
{
  return self->is_tree ? self->lines->len : self->n_rows;
}

guint
hecto_tree_folds_get_row (const HectoTreeFolds *self, guint line)
{
  return self->is_tree ? g_array_index (self->lines, guint, line) : line;
}

guint
hecto_tree_folds_find_line (const HectoTreeFolds *self, guint row)
{
  guint low = 0;
  guint high = hecto_tree_folds_get_n_lines (self);

  while (high - low > 1)
    {
      guint middle = low + (high - low) / 2;

      if (hecto_tree_folds_get_row (self, middle) <= row)
        low = middle;
      else
        high = middle;
    }

  return low;
}

guint
hecto_tree_folds_get_depth (const HectoTreeFolds *self, guint row)
{
  return self->is_tree ? self->result->type->get_depth (self->result->rows->pdata[row]) : 0;
}

guint
hecto_tree_folds_get_parent (const HectoTreeFolds *self, guint row)
{
  guint depth = hecto_tree_folds_get_depth (self, row);

  while (depth > 0 && row > 0 && hecto_tree_folds_get_depth (self, row) >= depth)
    row--;

  return row;
}

HectoFold
hecto_tree_folds_get_fold (const HectoTreeFolds *self, guint row)
{
  if (!self->is_tree)
    return HECTO_FOLD_NONE;

  if (row + 1 == self->n_rows
      || hecto_tree_folds_get_depth (self, row + 1) <= hecto_tree_folds_get_depth (self, row))
    return HECTO_FOLD_LEAF;

  guint64 key = hecto_table_result_get_id (self->result, row);

  return g_hash_table_contains (self->closed, &key) ? HECTO_FOLD_CLOSED : HECTO_FOLD_OPEN;
}

void
hecto_tree_folds_toggle (HectoTreeFolds *self, guint row)
{
  guint64 key = hecto_table_result_get_id (self->result, row);

  if (!g_hash_table_remove (self->closed, &key))
    g_hash_table_add (self->closed, g_memdup2 (&key, sizeof key));

  hecto_tree_folds_reset (self, self->result);
}
