/* What the Slowest tab and the list in the Intervals tab both do with a slow instance. */

#pragma once

#include "app/session/hecto-session.h"
#include "app/table/hecto-row-content.h"
#include "report/slowest/hecto-slowest-table.h"

/* This is a HectoDecorateFunc that draws the causes of a row as one bar. */
void hecto_slow_row_decorate (const HectoTableResult *result, gconstpointer row,
                              const HectoPalette *palette, HectoColor *swatch, HectoCell *drawing);

/* Names the causes that some row of @result has. @result may be NULL. */
void hecto_slow_rows_fill_legend (const HectoTableResult *result, const HectoPalette *palette,
                                  GArray *legend);

/* Zooms to the instance and chooses its thread, so that the lanes show what it waited for. */
void hecto_slow_row_show (const HectoSlowInstance *row, HectoSession *session);
