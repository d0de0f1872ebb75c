#pragma once

#include "analysis/profile/hecto-profile.h"
#include "render/canvas/hecto-canvas.h"
#include "render/canvas/hecto-tip.h"

/* How a cost centre looks and reads, in the flame graph, its table and the timeline alike. */

/* The height of a row of frames where there is room, in ems. */
#define HECTO_FLAME_ROW_HEIGHT 1.25

/* The colour comes from the module's name, so it is the same in any run. GC keeps its orange,
 * and the rest of the runtime is grey. */
HectoColor hecto_centre_get_color (HectoTrace *trace, guint32 cost_centre,
                                   const HectoPalette *palette);

typedef enum
{
  HECTO_LOOK_PLAIN = 0,
  HECTO_LOOK_FADED = 1 << 0,
  HECTO_LOOK_OUTLINED = 1 << 1,
} HectoCentreLook;

/* Draws a frame with as much of its name as fits, and with a gap towards its neighbours if it is
 * wide enough. */
void hecto_centre_draw (const HectoCanvas *canvas, HectoBox box, HectoTrace *trace,
                        guint32 cost_centre, HectoCentreLook look);

/* Starts a tip with the cost centre's name, module and location. */
HectoTip *hecto_centre_begin_tip (HectoTrace *trace, guint32 cost_centre);

/* Draws as hecto_centre_draw() does, but row by row, and fast enough for a hundred thousand frames.
 * Free it with g_free(). */
typedef struct _HectoCentrePainter HectoCentrePainter;

HectoCentrePainter *hecto_centre_painter_new (const HectoCanvas *canvas, HectoTrace *trace);
void hecto_centre_painter_begin_row (HectoCentrePainter *self, HectoBox row);
void hecto_centre_painter_add (HectoCentrePainter *self, double x, double width,
                               guint32 cost_centre, HectoCentreLook look);
void hecto_centre_painter_end_row (HectoCentrePainter *self);
