#pragma once

#include <glib.h>

#include "render/canvas/hecto-palette.h"

G_BEGIN_DECLS

/* What the owner of a HectoDataTable tells it. */

#define HECTO_MAX_DATA_COLUMNS 20
#define HECTO_MAX_CELL_PARTS 10

typedef enum
{
  HECTO_CELL_TEXT,      /* aligned at the start; sorts upwards */
  HECTO_CELL_NUMBER,    /* aligned at the end */
  HECTO_CELL_ORDINAL,   /* a number that sorts upwards too: an instant or an id */
  HECTO_CELL_LINK,      /* a number on which one click activates the row */
  HECTO_CELL_BADGE,     /* a word of warning */
  HECTO_CELL_SPARKLINE, /* in the row's colour */
  HECTO_CELL_BAR,       /* parts side by side */
} HectoCellKind;

static inline gboolean
hecto_cell_kind_is_number (HectoCellKind kind)
{
  return kind == HECTO_CELL_NUMBER || kind == HECTO_CELL_ORDINAL || kind == HECTO_CELL_LINK;
}

typedef struct
{
  const char *title;   /* both are marked with N_() */
  const char *tooltip; /* or NULL */
  HectoCellKind kind;
  const char *sort_key; /* or NULL if it cannot be sorted by */
  guint8 width;         /* the least, in digits; the title always fits */
  guint8 stretch;       /* its weight when spare width is shared out */
  guint8 drop_order;    /* where width is short the highest goes first, and 0 never */
} HectoDataColumn;

typedef struct
{
  HectoColor color;
  double fraction; /* of the cell's width */
} HectoCellPart;

/* The table frees what it points to. */
typedef struct
{
  char *text;        /* or NULL; may come straight from a log. A drawing has it as its tooltip. */
  GBytes *sparkline; /* heights from 0 to 255 */
  HectoCellPart parts[HECTO_MAX_CELL_PARTS];
} HectoCell;

typedef struct
{
  HectoColor color; /* of a swatch in the first cell, unless it is transparent */
  HectoCell cells[HECTO_MAX_DATA_COLUMNS];
} HectoRowContent;

typedef struct
{
  const HectoDataColumn *columns;
  guint n_columns;

  /* Called only for rows on screen. @content is all zeros. */
  void (*fill) (gpointer owner, guint row, const HectoPalette *palette, HectoRowContent *content);

  /* What tells a row from the others, so that it stays selected or folded when they change. */
  guint64 (*get_key) (gpointer owner, guint row);

  /* For a tree, whose rows come depth first; or NULL. */
  guint (*get_depth) (gpointer owner, guint row);
} HectoDataSource;

G_END_DECLS
