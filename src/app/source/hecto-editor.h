/* Opens a source file in the user's editor. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* It goes to @line if the setting "editor-command" or a list of known editors tells how. */
gboolean hecto_editor_open (const char *path, guint line, GError **error);

G_END_DECLS
