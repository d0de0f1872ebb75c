#pragma once

#include <gio/gio.h>

#include "eventlog/hecto-progress.h"

/* Writes a file's content, and leaves @stream open. @progress may be NULL. */
typedef gboolean (*HectoWriteFunc) (GOutputStream *stream, gpointer data, HectoProgress *progress,
                                    GCancellable *cancellable, GError **error);

/* Fails if @file is @input, which may be NULL, or is something other than a plain file. */
gboolean hecto_output_check (GFile *file, GFile *input, GError **error);

/* Checks that, and then replaces @file at once or not at all. */
gboolean hecto_output_write (GFile *file, GFile *input, HectoWriteFunc write, gpointer data,
                             HectoProgress *progress, GCancellable *cancellable, GError **error);

/* Makes a write past `ulimit -f` fail as on a full disk. Otherwise it would kill the program and
 * leave the temporary file. */
void hecto_output_init (void);
