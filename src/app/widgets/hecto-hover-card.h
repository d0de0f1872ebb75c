#pragma once

#include <adwaita.h>

#include "render/canvas/hecto-tip.h"

G_BEGIN_DECLS

/* Explains what is under the pointer. Unlike a tooltip it appears at once, and as a child of the
 * chart that it explains it cannot leave the window. */
#define HECTO_TYPE_HOVER_CARD (hecto_hover_card_get_type ())
G_DECLARE_FINAL_TYPE (HectoHoverCard, hecto_hover_card, HECTO, HOVER_CARD, AdwBin)

/* NULL hides the card. */
void hecto_hover_card_set_tip (HectoHoverCard *self, const HectoTip *tip);

/* For the parent's size_allocate: puts the card beside @pointer, within the parent's size. */
void hecto_hover_card_allocate (HectoHoverCard *self, graphene_point_t pointer, int parent_width,
                                int parent_height);

G_END_DECLS
