#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Reads a path, a URI, or a stream as hecto_location_new() does. */
GFile *hecto_file_new_for_argument (const char *argument);

/* Whether @file is standard input or a socket, and so in no folder. */
gboolean hecto_file_is_address (GFile *file);
gboolean hecto_file_is_socket (GFile *file);

/* Names to show, as plain text on one line. Neither touches the disk. */
char *hecto_file_dup_name (GFile *file);

/* NULL for a file that is in no folder of the user's, such as the sample. */
char *hecto_file_dup_folder (GFile *file);

/* The name of @log without its extension, and then @suffix. */
char *hecto_file_suggest_name (GFile *log, const char *suffix);

/* Whether @file is built into the program. */
gboolean hecto_file_is_bundled (GFile *file);

/* Whether a sandbox sees @file through the document portal. Its folder is then made up: the name
 * means nothing, and what is written there under another name never reaches the user. */
gboolean hecto_file_is_from_portal (GFile *file);

G_END_DECLS
