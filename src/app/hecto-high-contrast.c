/* Loads high-contrast.css while the desktop asks for high contrast. No built-in way works on all
 * supported versions: libadwaita 1.2 has no media queries, and 1.9 warns of a style-hc.css. */

#include "app/hecto-high-contrast.h"

#include <adwaita.h>

static void
contrast_changed_cb (AdwStyleManager *manager, GParamSpec *pspec, GtkStyleProvider *provider)
{
  GdkDisplay *display = gdk_display_get_default ();

  gtk_style_context_remove_provider_for_display (display, provider);
  if (adw_style_manager_get_high_contrast (manager))
    gtk_style_context_add_provider_for_display (display, provider,
                                                GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}

void
hecto_high_contrast_install (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  GtkCssProvider *provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (provider, "/org/hectograph/Hectograph/high-contrast.css");
  g_object_set_data_full (G_OBJECT (manager), "hecto-high-contrast", provider, g_object_unref);
  g_signal_connect (manager, "notify::high-contrast", G_CALLBACK (contrast_changed_cb), provider);
  contrast_changed_cb (manager, NULL, GTK_STYLE_PROVIDER (provider));
}
