#pragma once

#include "model/hecto-trace.h"
#include "render/canvas/hecto-canvas.h"
#include "render/canvas/hecto-tip.h"
#include "render/export/hecto-export.h"

/* A chart outside the timeline, such as a histogram. It never changes, so any thread may draw it.
 * A kind of diagram is a struct that begins with a HectoDiagram. */
typedef struct _HectoDiagram HectoDiagram;

/* Something to point at, such as a bar. Each kind of diagram numbers its own, from 0. */
typedef int HectoDiagramPart;

#define HECTO_NO_PART ((HectoDiagramPart) (-1))

typedef struct
{
  HectoDiagramPart pointed; /* by the pointer or the keyboard */
  HectoDiagramPart chosen;
} HectoDiagramHighlight;

typedef enum
{
  HECTO_STEP_LEFT,
  HECTO_STEP_RIGHT,
  HECTO_STEP_UP,
  HECTO_STEP_DOWN,
} HectoDiagramStep;

typedef struct
{
  void (*draw) (const HectoDiagram *self, const HectoCanvas *canvas, HectoBox box,
                HectoDiagramHighlight highlight);
  HectoDiagramPart (*hit_test) (const HectoDiagram *self, const HectoCanvas *canvas, HectoBox box,
                                double x, double y);
  HectoTip *(*explain) (const HectoDiagram *self, HectoDiagramPart part);

  /* Moves the keyboard focus: returns the neighbour of @from, or HECTO_NO_PART if there is none
   * in that direction. From HECTO_NO_PART it returns the part to start at. */
  HectoDiagramPart (*step) (const HectoDiagram *self, HectoDiagramPart from, HectoDiagramStep step);

  /* Frees what the fields of this kind of diagram hold. It may be NULL. */
  void (*clear) (HectoDiagram *self);

  /* Returns where a part is drawn, so that its tip can be put beside it. It may be NULL. */
  HectoBox (*locate) (const HectoDiagram *self, const HectoCanvas *canvas, HectoBox box,
                      HectoDiagramPart part);

  /* Returns the diagram's preferred height in a picture. It may be NULL. */
  double (*measure) (const HectoDiagram *self, double em);
} HectoDiagramClass;

struct _HectoDiagram
{
  const HectoDiagramClass *class;
  HectoTrace *trace; /* or NULL, if it never becomes a picture */
  HectoRange range;  /* the part of the run that it shows */
  char *title;
};

/* Allocates a diagram of @size bytes for one of the kinds. The bytes after the HectoDiagram are
 * zero. */
gpointer hecto_diagram_alloc (const HectoDiagramClass *class, gsize size, HectoTrace *trace,
                              HectoRange range, const char *title);

HectoDiagram *hecto_diagram_ref (HectoDiagram *self);
void hecto_diagram_unref (HectoDiagram *self);

/* Draws it under its title and the log's caption. A NULL @font and a @height of 0 give defaults. */
HectoPicture *hecto_diagram_to_picture (HectoDiagram *self, const HectoPalette *palette,
                                        const PangoFontDescription *font, int width, int height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoDiagram, hecto_diagram_unref)
