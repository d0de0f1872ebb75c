#pragma once

#include "eventlog/input/hecto-input.h"

G_BEGIN_DECLS

/* The logs opened lately. They are kept in the desktop's list of recent files, so its privacy
 * settings apply. */

void hecto_recent_files_add (HectoInput *input);
void hecto_recent_files_remove (HectoInput *input);

/* At most @limit GFiles, the latest first. */
GPtrArray *hecto_recent_files_list (guint limit);

/* Items that activate win.open-file, and those for a socket and the sample. */
GMenuModel *hecto_recent_files_to_menu (void);

/* Calls @callback with the GObject @listener after each change, for as long as that lives. */
void hecto_recent_files_watch (GCallback callback, gpointer listener);

G_END_DECLS
