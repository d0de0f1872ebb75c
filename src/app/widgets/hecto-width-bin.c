/* A container that tells its child when to adapt to a new width. */

#include "app/widgets/hecto-width-bin.h"

#include "app/widgets/hecto-chart-style.h"

struct _HectoWidthBin
{
  AdwBin parent_instance;

  int narrow_below;
  gboolean is_narrow;
  gboolean stacks_child;
  int width;
  int needed_width;
  guint report_id;
};

typedef enum
{
  PROP_NARROW_BELOW = 1,
  PROP_IS_NARROW,
  PROP_STACKS_CHILD,
} Property;

G_DEFINE_FINAL_TYPE (HectoWidthBin, hecto_width_bin, ADW_TYPE_BIN)

gboolean
hecto_width_bin_is_narrow (HectoWidthBin *self)
{
  return self->is_narrow;
}

/* Widgets must not change during a layout, so this runs before the next one. */
static gboolean
report_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  HectoWidthBin *self = HECTO_WIDTH_BIN (widget);
  const PangoFontDescription *font = hecto_chart_style_get_font (widget);
  gboolean is_narrow =
      self->width < self->narrow_below * pango_font_description_get_size (font) / PANGO_SCALE;

  self->report_id = 0;
  if (is_narrow != self->is_narrow)
    {
      self->is_narrow = is_narrow;
      if (self->stacks_child)
        gtk_orientable_set_orientation (GTK_ORIENTABLE (adw_bin_get_child (ADW_BIN (self))),
                                        is_narrow ? GTK_ORIENTATION_VERTICAL
                                                  : GTK_ORIENTATION_HORIZONTAL);
      g_object_notify (G_OBJECT (self), "is-narrow");
    }

  g_signal_emit_by_name (self, "resized");
  return G_SOURCE_REMOVE;
}

static int
measure_needed_width (GtkWidget *child)
{
  int minimum;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  return minimum;
}

static void
hecto_width_bin_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *child = adw_bin_get_child (ADW_BIN (widget));

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    gtk_widget_measure (child, orientation, -1, NULL, natural, NULL, NULL);
  else
    gtk_widget_measure (child, orientation,
                        for_size < 0 ? -1 : MAX (for_size, measure_needed_width (child)), minimum,
                        natural, NULL, NULL);
}

static GtkSizeRequestMode
hecto_width_bin_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
hecto_width_bin_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HectoWidthBin *self = HECTO_WIDTH_BIN (widget);
  GtkWidget *child = adw_bin_get_child (ADW_BIN (widget));
  int needed_width = measure_needed_width (child);

  gtk_widget_allocate (child, MAX (width, needed_width), height, baseline, NULL);
  if (self->report_id == 0 && (width != self->width || needed_width != self->needed_width))
    self->report_id = gtk_widget_add_tick_callback (widget, report_cb, NULL, NULL);

  self->width = width;
  self->needed_width = needed_width;
}

static void
hecto_width_bin_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, HECTO_WIDTH_BIN (object)->is_narrow);
}

static void
hecto_width_bin_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_NARROW_BELOW)
    HECTO_WIDTH_BIN (object)->narrow_below = g_value_get_int (value);
  else
    HECTO_WIDTH_BIN (object)->stacks_child = g_value_get_boolean (value);
}

static void
hecto_width_bin_class_init (HectoWidthBinClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = hecto_width_bin_get_property;
  object_class->set_property = hecto_width_bin_set_property;
  widget_class->measure = hecto_width_bin_measure;
  widget_class->get_request_mode = hecto_width_bin_get_request_mode;
  widget_class->size_allocate = hecto_width_bin_size_allocate;

  g_object_class_install_property (
      object_class, PROP_NARROW_BELOW,
      g_param_spec_int ("narrow-below", NULL, NULL, 0, 1000, 0, G_PARAM_WRITABLE));
  g_object_class_install_property (
      object_class, PROP_IS_NARROW,
      g_param_spec_boolean ("is-narrow", NULL, NULL, FALSE, G_PARAM_READABLE));
  g_object_class_install_property (
      object_class, PROP_STACKS_CHILD,
      g_param_spec_boolean ("stacks-child", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  g_signal_new ("resized", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
hecto_width_bin_init (HectoWidthBin *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
