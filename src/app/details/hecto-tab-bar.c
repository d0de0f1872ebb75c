/* Shows as many tabs as fit, of those that the log has something for, and always the open one. */

#include "config.h"

#include "app/details/hecto-tab-bar.h"

#include <glib/gi18n.h>

#include "app/widgets/hecto-width-bin.h"

struct _HectoTabBar
{
  AdwBin parent_instance;

  GtkWidget *room;
  GtkWidget *row;
  GtkStackSwitcher *switcher;
  GtkWidget *more_button;

  GtkStack *stack;
  GStrv empty_pages;
};

G_DEFINE_FINAL_TYPE (HectoTabBar, hecto_tab_bar, ADW_TYPE_BIN)

static gboolean
is_empty (HectoTabBar *self, GtkStackPage *page)
{
  return g_strv_contains ((const char *const *) self->empty_pages, gtk_stack_page_get_name (page));
}

/* The width is 0 until the bar is on the screen, and any tabs fit until then. */
static gboolean
fits (HectoTabBar *self)
{
  int width = gtk_widget_get_width (self->room);
  int needed;

  gtk_widget_measure (self->row, GTK_ORIENTATION_HORIZONTAL, -1, &needed, NULL, NULL, NULL);
  return width == 0 || needed <= width;
}

static void
choose_tabs (HectoTabBar *self)
{
  GtkWidget *open = gtk_stack_get_visible_child (self->stack);
  gboolean has_more = FALSE;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkStackPage *page = gtk_stack_get_page (self->stack, child);

      gtk_stack_page_set_visible (page, child == open || !is_empty (self, page));
      has_more |= !gtk_stack_page_get_visible (page);
    }

  for (GtkWidget *child = gtk_widget_get_last_child (GTK_WIDGET (self->stack));
       child != NULL && !fits (self); child = gtk_widget_get_prev_sibling (child))
    {
      gtk_stack_page_set_visible (gtk_stack_get_page (self->stack, child), child == open);
      has_more = TRUE;
    }

  /* The button keeps its room, so that hiding it does not change which tabs fit. */
  gtk_widget_set_child_visible (self->more_button, has_more);
}

static void
fill_menu_cb (GtkMenuButton *button, gpointer user_data)
{
  HectoTabBar *self = user_data;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) with_data = g_menu_new ();
  g_autoptr (GMenu) without_data = g_menu_new ();

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkStackPage *page = gtk_stack_get_page (self->stack, child);
      g_autofree char *action =
          g_strconcat ("win.details-page::", gtk_stack_page_get_name (page), NULL);

      if (!gtk_stack_page_get_visible (page))
        g_menu_append (is_empty (self, page) ? without_data : with_data,
                       gtk_stack_page_get_title (page), action);
    }

  g_menu_append_section (menu, NULL, G_MENU_MODEL (with_data));
  if (g_menu_model_get_n_items (G_MENU_MODEL (without_data)) > 0)
    g_menu_append_section (menu, _ ("Not in This Log"), G_MENU_MODEL (without_data));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

/* After a click, keys go to the timeline. Whoever came to the tab by keyboard stays on it. */
static void
tab_clicked_cb (GtkWidget *tab)
{
  if (!gtk_widget_is_focus (tab))
    gtk_widget_activate_action (tab, "win.focus-timeline", NULL);
}

void
hecto_tab_bar_set_stack (HectoTabBar *self, GtkStack *stack)
{
  self->stack = stack;
  gtk_stack_switcher_set_stack (self->switcher, stack);

  for (GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self->switcher)); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    {
      gtk_widget_set_focus_on_click (tab, FALSE);
      g_signal_connect (tab, "clicked", G_CALLBACK (tab_clicked_cb), NULL);
    }
}

void
hecto_tab_bar_take_empty_pages (HectoTabBar *self, GStrv names)
{
  g_strfreev (self->empty_pages);
  self->empty_pages = names;
  choose_tabs (self);
}

static void
hecto_tab_bar_finalize (GObject *object)
{
  g_strfreev (HECTO_TAB_BAR (object)->empty_pages);

  G_OBJECT_CLASS (hecto_tab_bar_parent_class)->finalize (object);
}

static void
hecto_tab_bar_class_init (HectoTabBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hecto_tab_bar_finalize;

  g_type_ensure (HECTO_TYPE_WIDTH_BIN);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-tab-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTabBar, room);
  gtk_widget_class_bind_template_child (widget_class, HectoTabBar, row);
  gtk_widget_class_bind_template_child (widget_class, HectoTabBar, switcher);
  gtk_widget_class_bind_template_child (widget_class, HectoTabBar, more_button);
  gtk_widget_class_bind_template_callback (widget_class, choose_tabs);
}

static void
hecto_tab_bar_init (HectoTabBar *self)
{
  self->empty_pages = g_new0 (char *, 1);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->more_button), fill_menu_cb, self,
                                         NULL);
}
