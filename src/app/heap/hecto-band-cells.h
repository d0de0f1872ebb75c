#pragma once

#include "analysis/heap/hecto-bands.h"
#include "app/table/hecto-data-source.h"

G_BEGIN_DECLS

typedef enum
{
  HECTO_BAND_COLUMN_NAME,
  HECTO_BAND_COLUMN_HISTORY,
  HECTO_BAND_COLUMN_PEAK,
  HECTO_BAND_COLUMN_SIZE,
  HECTO_BAND_COLUMN_GROWTH,
  HECTO_BAND_COLUMN_STEADINESS,
  HECTO_BAND_COLUMN_LEAK,
  HECTO_BAND_COLUMN_TYPE,
  HECTO_BAND_COLUMN_MODULE,
  HECTO_BAND_COLUMN_LOCATION,
  HECTO_N_BAND_COLUMNS,
} HectoBandColumn;

/* The columns of the Heap tab, and what a row has in them. */
extern const HectoDataColumn hecto_band_columns[HECTO_N_BAND_COLUMNS];

void hecto_band_cells_fill (const HectoBandRow *row, HectoTrace *trace, const HectoPalette *palette,
                            HectoRowContent *content);

G_END_DECLS
