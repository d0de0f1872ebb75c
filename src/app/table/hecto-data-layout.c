/* Shares the width of a table among its columns, and drops columns that do not fit. */

#include "app/table/hecto-data-layout.h"

/* Drops the least important column. Returns its width, or 0 if all remaining columns must stay. */
static int
drop_column (HectoDataLayout *self)
{
  int *dropped = NULL;
  guint order = 1;
  int width;

  for (guint i = 0; i < self->n_columns; i++)
    if (self->width[i] > 0 && i != self->sorted && self->columns[i].drop_order >= order)
      {
        dropped = &self->width[i];
        order = self->columns[i].drop_order;
      }

  if (dropped == NULL)
    return 0;

  width = *dropped;
  *dropped = 0;
  return width;
}

/* In a very narrow table, the columns that stretch give up half of their width, and then the last
 * ones go after all. Returns the width that this frees, of the @missing pixels. */
static int
squeeze (HectoDataLayout *self, int missing)
{
  int freed = 0;

  for (guint i = 0; i < self->n_columns && freed < missing; i++)
    if (self->columns[i].stretch > 0)
      {
        int part = MIN (self->width[i] / 2, missing - freed);

        self->width[i] -= part;
        freed += part;
      }

  for (guint i = self->n_columns; i-- > 1 && freed < missing;)
    if (i != self->sorted && self->columns[i].stretch == 0)
      {
        freed += self->width[i];
        self->width[i] = 0;
      }

  return freed;
}

void
hecto_data_layout_fit (HectoDataLayout *self, int available)
{
  int spare = available;
  int stretch = 0;
  int freed;
  int x = 0;

  for (guint i = 0; i < self->n_columns; i++)
    spare -= self->width[i];
  while (spare < 0 && (freed = drop_column (self)) > 0)
    spare += freed;
  spare += squeeze (self, -spare);

  for (guint i = 0; i < self->n_columns; i++)
    stretch += self->width[i] > 0 ? self->columns[i].stretch : 0;

  for (guint i = 0; i < self->n_columns; i++)
    {
      if (self->width[i] > 0 && stretch > 0)
        self->width[i] += MAX (spare, 0) * self->columns[i].stretch / stretch;

      self->x[i] = x;
      x += self->width[i];
    }
}
