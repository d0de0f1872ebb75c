/* The card that explains what is under the pointer in a chart. */

#include "app/widgets/hecto-hover-card.h"

#define POINTER_GAP 14

struct _HectoHoverCard
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *body;
};

G_DEFINE_FINAL_TYPE (HectoHoverCard, hecto_hover_card, ADW_TYPE_BIN)

static void
hecto_hover_card_class_init (HectoHoverCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-hover-card.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoHoverCard, title);
  gtk_widget_class_bind_template_child (widget_class, HectoHoverCard, body);
  gtk_widget_class_set_css_name (widget_class, "hovercard");
}

static void
hecto_hover_card_init (HectoHoverCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
hecto_hover_card_set_tip (HectoHoverCard *self, const HectoTip *tip)
{
  g_return_if_fail (HECTO_IS_HOVER_CARD (self));

  gtk_widget_set_visible (GTK_WIDGET (self), tip != NULL);
  if (tip == NULL)
    return;

  g_autofree char *body = hecto_tip_dup_body (tip);

  gtk_label_set_label (self->title, tip->title);
  gtk_label_set_label (self->body, body);
  gtk_widget_set_visible (GTK_WIDGET (self->body), *body != '\0');
}

/* Returns a position after the pointer if there is room, and otherwise one before it. */
static int
place (int pointer, int size, int room)
{
  int after = pointer + POINTER_GAP;

  return after + size <= room ? after : MAX (pointer - POINTER_GAP - size, 0);
}

void
hecto_hover_card_allocate (HectoHoverCard *self, graphene_point_t pointer, int parent_width,
                           int parent_height)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkAllocation box;
  int least_width;

  if (!gtk_widget_should_layout (widget))
    return;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, &box.width, NULL, NULL);
  box.width = MAX (least_width, MIN (box.width, parent_width));
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, box.width, NULL, &box.height, NULL, NULL);
  box.x = place ((int) pointer.x, box.width, parent_width);
  box.y = place ((int) pointer.y, box.height, parent_height);
  gtk_widget_size_allocate (widget, &box, -1);
}
