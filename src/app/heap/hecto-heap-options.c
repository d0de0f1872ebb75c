/* The controls for the form, the number of bands and the axis of the heap chart. */

#include "app/heap/hecto-heap-options.h"

#include "render/heap/hecto-heap-layers.h"

#define MEBIBYTE 0x1p20

struct _HectoHeapOptions
{
  GtkBox parent_instance;

  GtkAdjustment *bands;
  GtkAdjustment *maximum;
};

G_DEFINE_FINAL_TYPE (HectoHeapOptions, hecto_heap_options, GTK_TYPE_BOX)

static void
hecto_heap_options_class_init (HectoHeapOptionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-heap-options.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoHeapOptions, bands);
  gtk_widget_class_bind_template_child (widget_class, HectoHeapOptions, maximum);
}

static void
hecto_heap_options_init (HectoHeapOptions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_upper (self->bands, HECTO_MAX_HEAP_BANDS);
}

static gboolean
to_mebibytes (GBinding *binding, const GValue *from, GValue *to, gpointer unused)
{
  g_value_set_double (to, g_value_get_double (from) / MEBIBYTE);
  return TRUE;
}

static gboolean
to_bytes (GBinding *binding, const GValue *from, GValue *to, gpointer unused)
{
  g_value_set_double (to, g_value_get_double (from) * MEBIBYTE);
  return TRUE;
}

void
hecto_heap_options_bind (HectoHeapOptions *self, HectoViewOptions *view_options)
{
  GBindingFlags flags = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;

  g_return_if_fail (HECTO_IS_HEAP_OPTIONS (self));

  g_object_bind_property (view_options, "heap-bands", self->bands, "value", flags);
  g_object_bind_property_full (view_options, "heap-maximum", self->maximum, "value", flags,
                               to_mebibytes, to_bytes, NULL, NULL);
}
