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

  /* The keyboard's way about: the neighbour of @from, or HECTO_NO_PART if there is none that way.
   * From HECTO_NO_PART it gives the part to start at. */
  HectoDiagramPart (*step) (const HectoDiagram *self, HectoDiagramPart from, HectoDiagramStep step);

  /* Frees what the kind's own fields hold; or NULL. */
  void (*clear) (HectoDiagram *self);

  /* Where a part is drawn, for the keyboard's explanation to go beside it; or NULL. */
  HectoBox (*locate) (const HectoDiagram *self, const HectoCanvas *canvas, HectoBox box,
                      HectoDiagramPart part);

  /* The height that it would like in a picture; or NULL. */
  double (*measure) (const HectoDiagram *self, double em);
} HectoDiagramClass;

struct _HectoDiagram
{
  const HectoDiagramClass *class;
  HectoTrace *trace;
  HectoRange range; /* the part of the run that it shows */
  char *title;
};

/* For the kinds of diagram: @size bytes, which are zero after the HectoDiagram. */
gpointer hecto_diagram_alloc (const HectoDiagramClass *class, gsize size, HectoTrace *trace,
                              HectoRange range, const char *title);

HectoDiagram *hecto_diagram_ref (HectoDiagram *self);
void hecto_diagram_unref (HectoDiagram *self);

/* Draws it under its title and the log's caption. A NULL @font and a @height of 0 give defaults. */
HectoPicture *hecto_diagram_to_picture (HectoDiagram *self, const HectoPalette *palette,
                                        const PangoFontDescription *font, int width, int height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoDiagram, hecto_diagram_unref)
