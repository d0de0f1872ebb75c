#pragma once

#include "render/canvas/hecto-palette.h"
#include "render/canvas/hecto-typesetter.h"

/* A rectangle in logical pixels. */
typedef struct
{
  double x;
  double y;
  double width;
  double height;
} HectoBox;

typedef struct
{
  double x;
  double y;
} HectoPoint;

/* A cairo_t with what every drawing needs. Shapes snap to device pixels. */
typedef struct
{
  cairo_t *cr; /* NULL if the canvas only measures */
  const HectoPalette *palette;
  HectoTypesetter *typesetter;
  double scale;
  double em;
} HectoCanvas;

typedef enum
{
  HECTO_ALIGN_START,
  HECTO_ALIGN_CENTER,
  HECTO_ALIGN_END,
} HectoAlign;

HectoCanvas hecto_canvas_make (cairo_t *cr, const HectoPalette *palette,
                               HectoTypesetter *typesetter, double scale);

/* Whether the canvas is an SVG or a PDF, which must not contain bitmaps. */
gboolean hecto_canvas_is_vector (const HectoCanvas *self);

/* Saves the state of the cairo_t and clips: end with cairo_restore(). */
void hecto_canvas_push_clip (const HectoCanvas *self, HectoBox box);

/* Adds what hecto_canvas_fill() would cover to the path, so that many boxes cost one fill. */
void hecto_canvas_trace_box (const HectoCanvas *self, HectoBox box);

/* Covers at least one device pixel each way. */
void hecto_canvas_fill (const HectoCanvas *self, HectoBox box, HectoColor color);
void hecto_canvas_fill_rounded (const HectoCanvas *self, HectoBox box, double radius,
                                HectoColor color);
void hecto_canvas_outline (const HectoCanvas *self, HectoBox box, double radius, HectoColor color);
void hecto_canvas_hatch (const HectoCanvas *self, HectoBox box, HectoColor color);
void hecto_canvas_stipple (const HectoCanvas *self, HectoBox box, HectoColor color);

/* The chevron of something that folds, around a point. */
void hecto_canvas_expander (const HectoCanvas *self, double x, double y, gboolean folded);

/* A vertical arrow that stands out on any colour. */
void hecto_canvas_arrow (const HectoCanvas *self, double x, double from, double to);

double hecto_canvas_measure (const HectoCanvas *self, HectoFont font, const char *text);

/* One line of plain text, centred in the height of @box and cut to its width with an ellipsis.
 * Nothing is drawn in a box that is too small. Returns the width that it took. */
double hecto_canvas_text (const HectoCanvas *self, HectoBox box, HectoAlign align, HectoFont font,
                          HectoColor color, const char *text);

/* Draws @text small and centred, but only if it fits whole, because a row of cut labels tells
 * nothing. */
gboolean hecto_canvas_try_label (const HectoCanvas *self, HectoBox box, HectoColor color,
                                 const char *text);

/* @box without @margin at its left and right. */
static inline HectoBox
hecto_box_inset (HectoBox box, double margin)
{
  return (HectoBox){ box.x + margin, box.y, box.width - 2 * margin, box.height };
}

static inline gboolean
hecto_box_contains (HectoBox box, double x, double y)
{
  return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}
