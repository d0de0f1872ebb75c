#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* The tabs of the details pane. A menu at their end has those that are not in the bar. */
#define HECTO_TYPE_TAB_BAR (hecto_tab_bar_get_type ())
G_DECLARE_FINAL_TYPE (HectoTabBar, hecto_tab_bar, HECTO, TAB_BAR, AdwBin)

/* The bar holds no reference to @stack, which must have all its pages and last as long as it. */
void hecto_tab_bar_set_stack (HectoTabBar *self, GtkStack *stack);

/* Takes ownership of @names, the pages that the log has nothing for. */
void hecto_tab_bar_take_empty_pages (HectoTabBar *self, GStrv names);

G_END_DECLS
