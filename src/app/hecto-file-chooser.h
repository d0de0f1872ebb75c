#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef void (*HectoFilesChosen) (GtkWindow *parent, GListModel *files);

/* Asks for one or more logs, starting beside @current unless that is NULL. Calls @chosen only
 * if the user accepts. The dialog goes when @parent does. */
void hecto_choose_logs (GtkWindow *parent, GFile *current, HectoFilesChosen chosen);

G_END_DECLS
