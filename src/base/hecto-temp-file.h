/* A stream into a new file, which takes its real name only once it is complete. Until then,
 * dropping the stream or ending the program with a signal leaves nothing behind. */

#pragma once

#include <gio/gio.h>

#define HECTO_TYPE_TEMP_FILE (hecto_temp_file_get_type ())
G_DECLARE_FINAL_TYPE (HectoTempFile, hecto_temp_file, HECTO, TEMP_FILE, GOutputStream)

/* Starts a file that will become @path, which must not be a symbolic link. If a file is there, the
 * new one gets its permissions and, as far as we may give them, its owner and group.
 *
 * Where the file system can, the new file has no name, so that even SIGKILL leaves nothing. */
HectoTempFile *hecto_temp_file_new (const char *path, GError **error);

/* Starts a file under a hidden name, as hecto_temp_file_new() does where a file must have a
 * name. */
HectoTempFile *hecto_temp_file_new_named (const char *path, GError **error);

/* Puts the file at its path, in one step. Nothing more can be written. */
gboolean hecto_temp_file_commit (HectoTempFile *self, GError **error);

/* Makes the signals that end a program delete the hidden files first. */
void hecto_temp_file_handle_signals (void);
