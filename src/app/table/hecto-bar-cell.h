#pragma once

#include "app/table/hecto-row-content.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  HectoColor color;
  HectoTime time;
} HectoBarPart;

/* Makes @cell a bar of times, in which @full would take the whole width, with words to match. */
void hecto_bar_cell_fill (HectoCell *cell, const HectoBarPart *parts, guint n_parts,
                          HectoTime full);

G_END_DECLS
