#pragma once

#include "model/hecto-trace.h"
#include "render/canvas/hecto-palette.h"
#include "render/export/hecto-export.h"

/* Stands in for a view that @trace has no data for: says why, and what would record it. Borrows
 * both strings. A @height of 0 is the least that a picture may have. */
HectoPicture *hecto_note_picture_new (HectoTrace *trace, const HectoPalette *palette,
                                      const char *title, const char *advice, int width, int height);
