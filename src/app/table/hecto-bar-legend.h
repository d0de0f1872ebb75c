#pragma once

#include <adwaita.h>

#include "render/canvas/hecto-legend.h"
#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* Names the colours of the bars in a table. */
#define HECTO_TYPE_BAR_LEGEND (hecto_bar_legend_get_type ())
G_DECLARE_FINAL_TYPE (HectoBarLegend, hecto_bar_legend, HECTO, BAR_LEGEND, AdwBin)

typedef void (*HectoBarLegendFunc) (gpointer owner, const HectoPalette *palette, GArray *legend);

/* Call it once. @owner must outlive the legend. */
void hecto_bar_legend_set_up (HectoBarLegend *self, HectoViewOptions *view_options,
                              HectoBarLegendFunc fill, gpointer owner);

/* Asks the owner for the entries again. */
void hecto_bar_legend_refresh (HectoBarLegend *self);

G_END_DECLS
