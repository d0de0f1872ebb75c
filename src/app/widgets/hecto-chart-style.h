#pragma once

#include <adwaita.h>

#include "render/canvas/hecto-palette.h"

G_BEGIN_DECLS

/* What a widget that draws through src/render takes from the desktop. Read both anew in
 * css_changed, and when the style manager's properties change. */
HectoPalette hecto_chart_style_get_palette (GtkWidget *widget, gboolean greyscale);

GdkRGBA hecto_chart_style_to_rgba (HectoColor color);
const PangoFontDescription *hecto_chart_style_get_font (GtkWidget *widget);

G_END_DECLS
