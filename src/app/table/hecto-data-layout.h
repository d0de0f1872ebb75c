#pragma once

#include "app/table/hecto-row-content.h"

G_BEGIN_DECLS

/* Where the columns of a table lie, for its headings and its rows alike. */
typedef struct
{
  const HectoTableColumn *columns;
  guint n_columns;
  guint sorted; /* the column that is never dropped, since it explains the order */
  int x[HECTO_MAX_TABLE_COLUMNS];
  int width[HECTO_MAX_TABLE_COLUMNS]; /* 0 for one that does not show */
} HectoDataLayout;

/* Each side of a cell has this many pixels of padding. style.css gives the headings as many. */
#define HECTO_CELL_PADDING 6

/* Takes each column's least width in @self, and makes them fill @available. */
void hecto_data_layout_fit (HectoDataLayout *self, int available);

G_END_DECLS
