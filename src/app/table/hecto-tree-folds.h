#pragma once

#include "app/table/hecto-data-source.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_FOLD_NONE, /* the table is no tree */
  HECTO_FOLD_LEAF,
  HECTO_FOLD_OPEN,
  HECTO_FOLD_CLOSED,
} HectoFold;

/* Which rows of a table are folded away. The others are its lines. */
typedef struct _HectoOutline HectoOutline;

HectoOutline *hecto_outline_new (const HectoDataSource *source, gpointer owner);
void hecto_outline_free (HectoOutline *self);

/* For new rows. Folds stay with their keys. */
void hecto_outline_reset (HectoOutline *self, guint n_rows);
void hecto_outline_unfold_all (HectoOutline *self);

guint hecto_outline_get_n_lines (const HectoOutline *self);
guint hecto_outline_get_row (const HectoOutline *self, guint line);

/* The line of @row, or of the row that it is folded into. */
guint hecto_outline_find_line (const HectoOutline *self, guint row);

guint hecto_outline_get_depth (const HectoOutline *self, guint row);

/* A root is its own parent. */
guint hecto_outline_get_parent (const HectoOutline *self, guint row);

HectoFold hecto_outline_get_fold (const HectoOutline *self, guint row);
void hecto_outline_toggle (HectoOutline *self, guint row);

G_END_DECLS
