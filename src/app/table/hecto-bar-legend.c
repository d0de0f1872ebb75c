/* The legend under a table, which names the colours of its bars. */

#include "app/table/hecto-bar-legend.h"

#include "app/widgets/hecto-chart-style.h"

struct _HectoBarLegend
{
  AdwBin parent_instance;

  GtkLabel *label;
  HectoViewOptions *view_options; /* the session's, which outlives it */
  HectoBarLegendFunc fill;
  gpointer owner;
};

G_DEFINE_FINAL_TYPE (HectoBarLegend, hecto_bar_legend, ADW_TYPE_BIN)

static guint
to_byte (float channel)
{
  return (guint) (channel * G_MAXUINT8 + 0.5F);
}

void
hecto_bar_legend_refresh (HectoBarLegend *self)
{
  HectoPalette palette =
      hecto_chart_style_get_palette (GTK_WIDGET (self), self->view_options->greyscale);
  g_autoptr (GArray) legend = hecto_legend_new ();
  g_autoptr (GString) markup = g_string_new (NULL);

  self->fill (self->owner, &palette, legend);
  for (guint i = 0; i < legend->len; i++)
    {
      const HectoLegendEntry *entry = &g_array_index (legend, HectoLegendEntry, i);
      HectoColor color = entry->color;
      g_autofree char *item = g_markup_printf_escaped (
          "<span allow_breaks='false'><span color='#%02x%02x%02x' alpha='100%%'>■</span> %s</span>",
          to_byte (color.red), to_byte (color.green), to_byte (color.blue), entry->label);

      g_string_append_printf (markup, i > 0 ? "   %s" : "%s", item);
    }

  gtk_label_set_markup (self->label, markup->str);
}

void
hecto_bar_legend_set_up (HectoBarLegend *self, HectoViewOptions *view_options,
                         HectoBarLegendFunc fill, gpointer owner)
{
  self->view_options = view_options;
  self->fill = fill;
  self->owner = owner;

  g_signal_connect_object (view_options, "notify::greyscale", G_CALLBACK (hecto_bar_legend_refresh),
                           self, G_CONNECT_SWAPPED);
}

static void
dark_changed_cb (HectoBarLegend *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    hecto_bar_legend_refresh (self);
}

static void
hecto_bar_legend_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hecto_bar_legend_parent_class)->map (widget);

  hecto_bar_legend_refresh (HECTO_BAR_LEGEND (widget));
}

static void
hecto_bar_legend_class_init (HectoBarLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = hecto_bar_legend_map;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-bar-legend.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoBarLegend, label);
}

static void
hecto_bar_legend_init (HectoBarLegend *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (dark_changed_cb), self, G_CONNECT_SWAPPED);
}
