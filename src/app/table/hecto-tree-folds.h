#pragma once

#include "app/table/hecto-row-content.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_FOLD_NONE, /* the table is no tree */
  HECTO_FOLD_LEAF,
  HECTO_FOLD_OPEN,
  HECTO_FOLD_CLOSED,
} HectoFold;

/* Knows which rows of a table are folded away. A row that is not folded away is called a line. */
typedef struct _HectoTreeFolds HectoTreeFolds;

HectoTreeFolds *hecto_tree_folds_new (void);
void hecto_tree_folds_free (HectoTreeFolds *self);

/* Borrows @result, which may be NULL, until the next call. Folds stay with their rows' ids. */
void hecto_tree_folds_reset (HectoTreeFolds *self, const HectoTableResult *result);
void hecto_tree_folds_unfold_all (HectoTreeFolds *self);

guint hecto_tree_folds_get_n_lines (const HectoTreeFolds *self);
guint hecto_tree_folds_get_row (const HectoTreeFolds *self, guint line);

/* Returns the line of @row, or of the row that it is folded into. */
guint hecto_tree_folds_find_line (const HectoTreeFolds *self, guint row);

guint hecto_tree_folds_get_depth (const HectoTreeFolds *self, guint row);

/* A root is its own parent. */
guint hecto_tree_folds_get_parent (const HectoTreeFolds *self, guint row);

HectoFold hecto_tree_folds_get_fold (const HectoTreeFolds *self, guint row);
void hecto_tree_folds_toggle (HectoTreeFolds *self, guint row);

G_END_DECLS
