#pragma once

#include <adwaita.h>

#include "render/canvas/hecto-palette.h"

G_BEGIN_DECLS

/* What a widget that draws through src/render takes from the desktop. Read both anew in
 * css_changed, and when the style manager's properties change. */
HectoPalette hecto_chart_style_get_palette (GtkWidget *widget, gboolean greyscale);

GdkRGBA hecto_chart_style_to_rgba (HectoColor color);
const PangoFontDescription *hecto_chart_style_get_font (GtkWidget *widget);

/* Returns the device pixels in a logical one. From GTK 4.14 on, that may be a fraction. */
double hecto_chart_style_get_scale (GtkWidget *widget);

/* Moves the origin of @snapshot down by @y, and onto the corner of a device pixel. */
void hecto_chart_style_align_to_pixels (GtkWidget *widget, GtkSnapshot *snapshot, float y);

G_END_DECLS
