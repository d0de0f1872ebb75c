/* Opens a widget's context menu on a secondary click, a long touch or the Menu key. */

#include "app/widgets/hecto-context-menu.h"

typedef struct
{
  GtkPopover *popover;
  GtkWidget *focus; /* a weak pointer to the widget that had the focus before */
  HectoMenuPrepareFunc prepare;
  gpointer user_data;
} Menu;

static gboolean
pop_up (Menu *menu, gboolean is_click, graphene_point_t point)
{
  if (!menu->prepare (menu->user_data, is_click, &point))
    return FALSE;

  g_set_weak_pointer (&menu->focus,
                      gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (menu->popover))));
  gtk_popover_set_pointing_to (menu->popover,
                               &(GdkRectangle){ (int) point.x, (int) point.y, 1, 1 });
  gtk_popover_popup (menu->popover);
  return TRUE;
}

static void
long_pressed_cb (GtkGesture *gesture, double x, double y, Menu *menu)
{
  if (pop_up (menu, TRUE, GRAPHENE_POINT_INIT (x, y)))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
pressed_cb (GtkGesture *gesture, int n_presses, double x, double y, Menu *menu)
{
  long_pressed_cb (gesture, x, y, menu);
}

static gboolean
key_cb (GtkWidget *widget, GVariant *arguments, gpointer menu)
{
  return pop_up (menu, FALSE, GRAPHENE_POINT_INIT (0, 0));
}

static void
closed_cb (Menu *menu)
{
  if (menu->focus != NULL)
    gtk_widget_grab_focus (menu->focus);
}

static void
destroy_cb (Menu *menu)
{
  g_clear_weak_pointer (&menu->focus);
  gtk_widget_unparent (GTK_WIDGET (menu->popover));
  g_free (menu);
}

static void
add_controllers (GtkWidget *widget, Menu *menu)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *touch = gtk_gesture_long_press_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (GTK_GESTURE_SINGLE (touch), TRUE);
  g_signal_connect (click, "pressed", G_CALLBACK (pressed_cb), menu);
  g_signal_connect (touch, "pressed", G_CALLBACK (long_pressed_cb), menu);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (key_cb, menu, NULL)));

  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (touch));
  gtk_widget_add_controller (widget, keys);
}

GtkPopover *
hecto_context_menu_attach (GtkWidget *widget, const char *id, HectoMenuPrepareFunc prepare,
                           gpointer user_data)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/hectograph/Hectograph/hecto-context-menus.ui");
  Menu *menu = g_new (Menu, 1);

  *menu = (Menu){
    .popover =
        g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", gtk_builder_get_object (builder, id),
                      "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL),
    .prepare = prepare,
    .user_data = user_data,
  };
  gtk_widget_set_parent (GTK_WIDGET (menu->popover), widget);
  g_signal_connect_swapped (menu->popover, "closed", G_CALLBACK (closed_cb), menu);
  g_signal_connect_swapped (widget, "destroy", G_CALLBACK (destroy_cb), menu);
  add_controllers (widget, menu);
  return menu->popover;
}
