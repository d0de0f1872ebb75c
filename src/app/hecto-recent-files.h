#pragma once

#include "eventlog/input/hecto-input.h"

G_BEGIN_DECLS

/* Recently opened logs are kept in the desktop's list of recent files, so the desktop's privacy
 * settings apply. */

void hecto_recent_files_add (HectoInput *input);
void hecto_recent_files_remove (HectoInput *input);

/* Returns at most @limit GFiles, the latest first. */
GPtrArray *hecto_recent_files_list (guint limit);

/* Returns a menu with an item for each recent log, one to connect to a program and one to open
 * the sample. */
GMenuModel *hecto_recent_files_to_menu (void);

/* Calls @callback with the GObject @listener after each change of the list, for as long as
 * @listener lives. */
void hecto_recent_files_watch (GCallback callback, gpointer listener);

G_END_DECLS
