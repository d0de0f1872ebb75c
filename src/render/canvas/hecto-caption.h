#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "render/canvas/hecto-canvas.h"

/* The height of a caption in ems. */
#define HECTO_CAPTION_HEIGHT 2.5

/* The title of an exported picture: which log it shows, and which part of it. */
void hecto_caption_draw (const HectoCanvas *canvas, HectoBox box, HectoTrace *trace,
                         HectoRange range);

/* "Before" or "After", translated. */
const char *hecto_side_get_title (HectoSide side);

/* Draws the title for one run of a comparison, with its length. */
void hecto_caption_draw_side (const HectoCanvas *canvas, HectoBox box, HectoSide side,
                              HectoTrace *trace);
