/* Takes the colours and the font for our own drawing from the desktop's style. */

#include "app/widgets/hecto-chart-style.h"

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
