#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Chooses what the menu is about, and returns whether to show it. For a click, @point is where
 * the click was. For a key, this function must set @point. */
typedef gboolean (*HectoMenuPrepareFunc) (gpointer user_data, gboolean is_click,
                                          graphene_point_t *point);

/* Shows the menu @id of hecto-context-menus.ui on a secondary click, a long touch, the Menu key
 * and Shift+F10. @widget owns the result. If it has no layout manager, it must call
 * gtk_popover_present() as it allocates. */
GtkPopover *hecto_context_menu_attach (GtkWidget *widget, const char *id,
                                       HectoMenuPrepareFunc prepare, gpointer user_data);

G_END_DECLS
