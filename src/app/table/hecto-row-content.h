/* What the widget of a row draws: the words of its cells, and what a page adds to them. */

#pragma once

#include "render/canvas/hecto-palette.h"
#include "report/table/hecto-table-result.h"

G_BEGIN_DECLS

#define HECTO_MAX_CELL_PARTS 12

typedef struct
{
  HectoColor color;
  double fraction; /* of the cell's width */
} HectoCellPart;

/* The row's widget frees what a cell points to. */
typedef struct
{
  char *text;        /* or NULL; may come straight from a log. A drawing has it as its tooltip. */
  GBytes *sparkline; /* heights from 0 to 255 */
  HectoCellPart parts[HECTO_MAX_CELL_PARTS];
} HectoCell;

typedef struct
{
  HectoColor color; /* of a swatch in the first cell, unless it is transparent */
  HectoCell cells[HECTO_MAX_TABLE_COLUMNS];
} HectoRowContent;

/* Adds what needs colours to a row on screen: its @swatch, and the @drawing in its bar or sparkline
 * column. Both start as zeros, and @drawing is NULL if the table has no such column. */
typedef void (*HectoDecorateFunc) (const HectoTableResult *result, gconstpointer row,
                                   const HectoPalette *palette, HectoColor *swatch,
                                   HectoCell *drawing);

G_END_DECLS
