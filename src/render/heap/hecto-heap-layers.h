#pragma once

#include "render/heap/hecto-band-colors.h"
#include "render/timeline/hecto-draw-context.h"

/* Which bands of a heap profile are drawn, and which of them together. */

/* More bands than this could not be told apart in any chart. */
#define HECTO_MAX_HEAP_BANDS 200

typedef enum
{
  HECTO_LAYER_BAND,
  HECTO_LAYER_FOUND,  /* the highlighted bands among the others */
  HECTO_LAYER_OTHERS, /* all that rank below those drawn apart */
  HECTO_LAYER_LARGER, /* those that were skipped; never drawn */
} HectoHeapLayerKind;

typedef struct
{
  HectoHeapLayerKind kind;
  HectoBandId band; /* or HECTO_NO_BAND, if it is not one band */
  guint n_bands;    /* in the range that was ranked */
  char *label;
  gboolean is_drawn;
  gboolean is_highlighted;
  HectoBandColorId color_id; /* if it is one band */
} HectoHeapLayer;

/* A place in the stack, counted from the bottom. */
typedef guint8 HectoHeapSlot;

#define HECTO_NO_SLOT ((HectoHeapSlot) G_MAXUINT8)

typedef struct
{
  GArray *legend;   /* of HectoHeapLayer, by rank; also those that isolating others hides */
  GPtrArray *stack; /* the layers that are drawn, by slot */
  GBytes *slots;    /* a HectoHeapSlot for each band */
  guint n_skipped;
  gboolean is_isolating;
  gboolean has_highlight; /* in the stack */
} HectoHeapLayers;

/* Ranks the bands for the selection, or else for what is visible. */
HectoHeapLayers *hecto_heap_layers_new (const HectoDrawContext *context);
void hecto_heap_layers_free (HectoHeapLayers *self);

/* Returns a slot for each band of another run: 0 if it has the name of an isolated band, and
 * otherwise none. */
GBytes *hecto_heap_layers_slot_same_names (const HectoDrawContext *context,
                                           const HectoHeapProfile *other);

/* How many bands are drawn apart at most. */
guint hecto_heap_layers_get_page_size (const HectoViewOptions *view_options);

HectoColor hecto_heap_layer_get_color (const HectoHeapLayer *self, const HectoPalette *palette);
