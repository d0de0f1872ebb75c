/* The folders that the user has added for finding source files. They are kept in the settings. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The signal of hecto_settings_get() that tells of a change. */
#define HECTO_SOURCE_FOLDERS_CHANGED "changed::source-folders"

/* The result lasts for ever and is the same pointer for the same folders, as the options of a
 * table's query need it. */
const char *const *hecto_source_folders_get (void);

void hecto_source_folders_add (GFile *folder);
void hecto_source_folders_forget (void);

G_END_DECLS
