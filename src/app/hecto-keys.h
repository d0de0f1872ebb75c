/* The modifier of most shortcuts, which is Command on macOS and Control elsewhere. */

#pragma once

#include <gtk/gtk.h>

#ifdef __APPLE__
#define HECTO_PRIMARY "<Meta>"
#define HECTO_PRIMARY_MASK GDK_META_MASK
#else
#define HECTO_PRIMARY "<Control>"
#define HECTO_PRIMARY_MASK GDK_CONTROL_MASK
#endif

/* Makes the list of shortcuts in @widget, which a .ui file writes with Control, show that. */
void hecto_keys_adapt_list (GtkWidget *widget);
