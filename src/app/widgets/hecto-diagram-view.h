#pragma once

#include <gtk/gtk.h>

#include "render/canvas/hecto-diagram.h"
#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* Shows any HectoDiagram in the desktop's style, and explains the part that the pointer or the
 * arrow keys are on. It emits "part-pointed" with that HectoDiagramPart, or with HECTO_NO_PART,
 * and "part-activated" for a click or Enter. */
#define HECTO_TYPE_DIAGRAM_VIEW (hecto_diagram_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoDiagramView, hecto_diagram_view, HECTO, DIAGRAM_VIEW, GtkWidget)

void hecto_diagram_view_follow_view_options (HectoDiagramView *self,
                                             HectoViewOptions *view_options);

/* With a NULL @diagram the view shows nothing. */
void hecto_diagram_view_set_diagram (HectoDiagramView *self, HectoDiagram *diagram);

/* Replaces the diagram with one that has every part of the previous one, and keeps the keyboard
 * focus on the same part. */
void hecto_diagram_view_update_diagram (HectoDiagramView *self, HectoDiagram *diagram);
void hecto_diagram_view_set_chosen (HectoDiagramView *self, HectoDiagramPart part);

/* Returns NULL while the view has no diagram. */
HectoPicture *hecto_diagram_view_to_picture (HectoDiagramView *self);

G_END_DECLS
