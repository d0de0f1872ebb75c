/* The widget that shows a diagram, such as a histogram or flame graph, and lets pointer and
 * keyboard move among its parts. */

#include "app/widgets/hecto-diagram-view.h"

#include "app/widgets/hecto-chart-style.h"
#include "app/widgets/hecto-hover-card.h"

struct _HectoDiagramView
{
  GtkWidget parent_instance;

  HectoHoverCard *card;

  HectoViewOptions *view_options;
  HectoDiagram *diagram;
  HectoDiagramHighlight highlight;
  HectoPalette palette;
  HectoTypesetter *typesetter;
  PangoFontDescription *font;

  graphene_point_t pointer;
  gboolean follows_pointer; /* FALSE while the keyboard is in use */
  guint pointer_tick;
};

static guint part_activated_signal;
static guint part_pointed_signal;

G_DEFINE_FINAL_TYPE (HectoDiagramView, hecto_diagram_view, GTK_TYPE_WIDGET)

static HectoBox
get_box (HectoDiagramView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  return (HectoBox){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
}

static HectoCanvas
make_canvas (HectoDiagramView *self, cairo_t *cr)
{
  return hecto_canvas_make (cr, &self->palette, self->typesetter,
                            hecto_chart_style_get_scale (GTK_WIDGET (self)));
}

/* Pointing */

static void
point_at (HectoDiagramView *self, HectoDiagramPart part)
{
  g_autoptr (HectoTip) tip =
      part != HECTO_NO_PART ? self->diagram->class->explain (self->diagram, part) : NULL;
  g_autofree char *body = tip != NULL ? hecto_tip_dup_body (tip) : NULL;
  g_autofree char *spoken = tip != NULL ? g_strjoin ("\n", tip->title, body, NULL) : g_strdup ("");

  self->highlight.pointed = part;
  hecto_hover_card_set_tip (self->card, tip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  spoken, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, part_pointed_signal, 0, part);
}

static HectoDiagramPart
find_part_under_pointer (HectoDiagramView *self)
{
  HectoCanvas canvas = make_canvas (self, NULL);

  if (self->diagram == NULL || !self->follows_pointer)
    return HECTO_NO_PART;

  return self->diagram->class->hit_test (self->diagram, &canvas, get_box (self), self->pointer.x,
                                         self->pointer.y);
}

static void
follow_pointer (HectoDiagramView *self)
{
  HectoDiagramPart part = find_part_under_pointer (self);

  if (self->pointer_tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->pointer_tick);
  self->pointer_tick = 0;

  if (part != self->highlight.pointed)
    point_at (self, part);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static gboolean
pointer_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  follow_pointer (HECTO_DIAGRAM_VIEW (widget));
  return G_SOURCE_REMOVE;
}

/* The pointer also enters and leaves in the middle of a layout, when the widget that it was on goes
 * away. The card must not change then, so it waits for the next frame. */
static void
queue_pointer (HectoDiagramView *self, gboolean is_inside)
{
  self->follows_pointer = is_inside;
  if (self->pointer_tick == 0)
    self->pointer_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), pointer_tick_cb, NULL, NULL);
}

static void
motion_cb (HectoDiagramView *self, double x, double y)
{
  graphene_point_t pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);

  /* GTK repeats the last motion after a layout, which must not undo what the keys did. */
  if (graphene_point_equal (&pointer, &self->pointer))
    return;

  self->pointer = pointer;
  queue_pointer (self, TRUE);
}

static void
leave_cb (HectoDiagramView *self)
{
  queue_pointer (self, FALSE);
}

static void
activate_pointed (HectoDiagramView *self)
{
  if (self->highlight.pointed != HECTO_NO_PART)
    g_signal_emit (self, part_activated_signal, 0, self->highlight.pointed);
}

static void
released_cb (HectoDiagramView *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);
  self->follows_pointer = TRUE;
  follow_pointer (self);
  activate_pointed (self);
}

static gboolean
step_cb (GtkWidget *widget, GVariant *step, gpointer user_data)
{
  HectoDiagramView *self = HECTO_DIAGRAM_VIEW (widget);

  if (self->pointer_tick != 0)
    follow_pointer (self);

  HectoDiagramPart from =
      self->highlight.pointed != HECTO_NO_PART ? self->highlight.pointed : self->highlight.chosen;

  if (self->diagram == NULL)
    return FALSE;

  HectoDiagramPart to =
      self->diagram->class->step (self->diagram, from, g_variant_get_uint32 (step));

  if (to != HECTO_NO_PART)
    {
      self->follows_pointer = FALSE;
      point_at (self, to);
      gtk_widget_queue_allocate (widget);
    }
  return TRUE;
}

static gboolean
enter_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  activate_pointed (HECTO_DIAGRAM_VIEW (widget));
  return TRUE;
}

/* Drawing */

static graphene_point_t
find_card_anchor (HectoDiagramView *self)
{
  if (self->follows_pointer)
    return self->pointer;

  if (self->highlight.pointed == HECTO_NO_PART || self->diagram->class->locate == NULL)
    return *graphene_point_zero ();

  HectoCanvas canvas = make_canvas (self, NULL);
  HectoBox part = self->diagram->class->locate (self->diagram, &canvas, get_box (self),
                                                self->highlight.pointed);

  return GRAPHENE_POINT_INIT ((float) (part.x + part.width / 2),
                              (float) (part.y + part.height / 2));
}

static void
hecto_diagram_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HectoDiagramView *self = HECTO_DIAGRAM_VIEW (widget);

  hecto_hover_card_allocate (self->card, find_card_anchor (self), width, height);
}

static void
hecto_diagram_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HectoDiagramView *self = HECTO_DIAGRAM_VIEW (widget);
  HectoBox box = get_box (self);

  if (self->diagram == NULL)
    return;

  gtk_snapshot_save (snapshot);
  hecto_chart_style_align_to_pixels (widget, snapshot, 0);

  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, box.width, box.height));
  HectoCanvas canvas = make_canvas (self, cr);

  hecto_canvas_fill (&canvas, box, self->palette.background);
  self->diagram->class->draw (self->diagram, &canvas, box, self->highlight);
  cairo_destroy (cr);
  gtk_snapshot_restore (snapshot);

  GTK_WIDGET_CLASS (hecto_diagram_view_parent_class)->snapshot (widget, snapshot);
}

static void
follow_style (HectoDiagramView *self)
{
  const PangoFontDescription *font = hecto_chart_style_get_font (GTK_WIDGET (self));

  self->palette = hecto_chart_style_get_palette (
      GTK_WIDGET (self), self->view_options != NULL && self->view_options->greyscale);
  if (self->font == NULL || !pango_font_description_equal (font, self->font))
    {
      pango_font_description_free (self->font);
      g_clear_pointer (&self->typesetter, hecto_typesetter_free);
      self->font = pango_font_description_copy (font);
      self->typesetter = hecto_typesetter_new (font);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
hecto_diagram_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (hecto_diagram_view_parent_class)->css_changed (widget, change);

  follow_style (HECTO_DIAGRAM_VIEW (widget));
}

/* The type */

static void
hecto_diagram_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), HECTO_TYPE_DIAGRAM_VIEW);

  G_OBJECT_CLASS (hecto_diagram_view_parent_class)->dispose (object);
}

static void
hecto_diagram_view_finalize (GObject *object)
{
  HectoDiagramView *self = HECTO_DIAGRAM_VIEW (object);

  g_clear_object (&self->view_options);
  g_clear_pointer (&self->diagram, hecto_diagram_unref);
  hecto_typesetter_free (self->typesetter);
  pango_font_description_free (self->font);

  G_OBJECT_CLASS (hecto_diagram_view_parent_class)->finalize (object);
}

static void
add_key_bindings (GtkWidgetClass *widget_class)
{
  static const guint arrows[] = {
    [HECTO_STEP_LEFT] = GDK_KEY_Left,
    [HECTO_STEP_RIGHT] = GDK_KEY_Right,
    [HECTO_STEP_UP] = GDK_KEY_Up,
    [HECTO_STEP_DOWN] = GDK_KEY_Down,
  };
  static const guint enters[] = { GDK_KEY_Return, GDK_KEY_KP_Enter, GDK_KEY_space };

  for (guint step = 0; step < G_N_ELEMENTS (arrows); step++)
    gtk_widget_class_add_binding (widget_class, arrows[step], 0, step_cb, "u", step);
  for (gsize i = 0; i < G_N_ELEMENTS (enters); i++)
    gtk_widget_class_add_binding (widget_class, enters[i], 0, enter_cb, NULL);
}

static void
hecto_diagram_view_class_init (HectoDiagramViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hecto_diagram_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = hecto_diagram_view_finalize;
  widget_class->size_allocate = hecto_diagram_view_size_allocate;
  widget_class->snapshot = hecto_diagram_view_snapshot;
  widget_class->css_changed = hecto_diagram_view_css_changed;

  part_activated_signal =
      g_signal_new ("part-activated", HECTO_TYPE_DIAGRAM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  part_pointed_signal = g_signal_new ("part-pointed", HECTO_TYPE_DIAGRAM_VIEW, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);

  g_type_ensure (HECTO_TYPE_HOVER_CARD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-diagram-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoDiagramView, card);
  gtk_widget_class_bind_template_callback (widget_class, motion_cb);
  gtk_widget_class_bind_template_callback (widget_class, leave_cb);
  gtk_widget_class_bind_template_callback (widget_class, released_cb);
  gtk_widget_class_set_css_name (widget_class, "diagramview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  add_key_bindings (widget_class);
}

static void
hecto_diagram_view_init (HectoDiagramView *self)
{
  self->highlight = (HectoDiagramHighlight){ HECTO_NO_PART, HECTO_NO_PART };
  gtk_widget_init_template (GTK_WIDGET (self));

  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (follow_style),
                           self, G_CONNECT_SWAPPED);
  follow_style (self);
}

void
hecto_diagram_view_follow_view_options (HectoDiagramView *self, HectoViewOptions *view_options)
{
  g_return_if_fail (self->view_options == NULL);

  self->view_options = g_object_ref (view_options);
  g_signal_connect_object (view_options, "notify::greyscale", G_CALLBACK (follow_style), self,
                           G_CONNECT_SWAPPED);
  follow_style (self);
}

void
hecto_diagram_view_set_diagram (HectoDiagramView *self, HectoDiagram *diagram)
{
  g_autoptr (HectoDiagram) previous = self->diagram;

  self->diagram = diagram != NULL ? hecto_diagram_ref (diagram) : NULL;
  point_at (self, find_part_under_pointer (self));
}

void
hecto_diagram_view_update_diagram (HectoDiagramView *self, HectoDiagram *diagram)
{
  HectoDiagramPart pointed = self->highlight.pointed;

  hecto_diagram_view_set_diagram (self, diagram);
  if (diagram != NULL && !self->follows_pointer)
    point_at (self, pointed);
}

void
hecto_diagram_view_set_chosen (HectoDiagramView *self, HectoDiagramPart part)
{
  self->highlight.chosen = part;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

HectoPicture *
hecto_diagram_view_to_picture (HectoDiagramView *self)
{
  if (self->diagram == NULL)
    return NULL;

  /* The picture gets a default size, because the pane is too low to make a good one. */
  return hecto_diagram_to_picture (self->diagram, &self->palette, self->font,
                                   HECTO_PICTURE_DEFAULT_WIDTH, 0);
}
