/* Takes the colours, the font and the scale for our own drawing from the desktop's style. */

#include "app/widgets/hecto-chart-style.h"

#include <math.h>

static void
look_up_color (GtkWidget *widget, const char *name, HectoColor *color)
{
  GdkRGBA rgba;

  if (gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), name, &rgba))
    *color = (HectoColor){ rgba.red, rgba.green, rgba.blue, rgba.alpha };
}

HectoPalette
hecto_chart_style_get_palette (GtkWidget *widget, gboolean greyscale)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  HectoPalette palette = *hecto_palette_get (dark ? HECTO_PALETTE_DARK : HECTO_PALETTE_LIGHT);

  if (greyscale)
    palette = *hecto_palette_get (HECTO_PALETTE_GREY);
  else
    {
      look_up_color (widget, "accent_bg_color", &palette.accent);
      look_up_color (widget, "accent_fg_color", &palette.on_accent);
    }

  if (adw_style_manager_get_high_contrast (adw_style_manager_get_default ()))
    hecto_palette_raise_contrast (&palette);
  return palette;
}

GdkRGBA
hecto_chart_style_to_rgba (HectoColor color)
{
  return (GdkRGBA){ color.red, color.green, color.blue, color.alpha };
}

const PangoFontDescription *
hecto_chart_style_get_font (GtkWidget *widget)
{
  return pango_context_get_font_description (gtk_widget_get_pango_context (widget));
}

double
hecto_chart_style_get_scale (GtkWidget *widget)
{
  double scale = gtk_widget_get_scale_factor (widget);

#if GTK_CHECK_VERSION(4, 14, 0)
  if (gtk_widget_get_realized (widget))
    g_object_get (gtk_native_get_surface (gtk_widget_get_native (widget)), "scale", &scale, NULL);
#endif
  return scale;
}

void
hecto_chart_style_align_to_pixels (GtkWidget *widget, GtkSnapshot *snapshot, float y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  double scale = hecto_chart_style_get_scale (widget);
  graphene_point_t origin;
  double left, top;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (0, y), &origin))
    return;

  gtk_native_get_surface_transform (native, &left, &top);
  left += origin.x;
  top += origin.y;
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (floor (left * scale) / scale - left,
                                                          y + floor (top * scale) / scale - top));
}
