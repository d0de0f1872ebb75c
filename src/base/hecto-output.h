/* The one way in which the window and the command line write a file that the user names. */

#pragma once

#include <gio/gio.h>

#include "base/hecto-progress.h"

/* Writes a file's content, and leaves @stream open. @progress may be NULL. */
typedef gboolean (*HectoWriteFunc) (GOutputStream *stream, gpointer data, HectoProgress *progress,
                                    GCancellable *cancellable, GError **error);

/* Fails if @file is an input of this process (see hecto-input-guard.h), is write-protected, or is
 * something other than a plain file. */
gboolean hecto_output_check (GFile *file, GError **error);

/* Checks @file, and then replaces it at once or not at all. It keeps the file's permissions, writes
 * through a symbolic link, and compresses if the name asks for it (see hecto-compressor.h). */
gboolean hecto_output_write (GFile *file, HectoWriteFunc write, gpointer data,
                             HectoProgress *progress, GCancellable *cancellable, GError **error);

/* Sets up signals, so that none leaves a partial file and a write past `ulimit -f` fails as on a
 * full disk. */
void hecto_output_init (void);
