#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Asks for the address of a socket, and activates win.open-file of @parent with it. */
void hecto_connect_dialog_present (GtkWindow *parent);

G_END_DECLS
