#pragma once

#include "eventlog/input/hecto-input.h"

G_BEGIN_DECLS

/* These two return a name to show, as plain text on one line. Neither touches the disk. */
char *hecto_input_dup_title (HectoInput *input);
char *hecto_file_dup_name (GFile *file);

/* Returns NULL if @file is NULL or is in no folder that the user knows. */
char *hecto_file_dup_folder (GFile *file);

/* Returns the name of @log without its extension, followed by @suffix. */
char *hecto_file_suggest_name (HectoInput *log, const char *suffix);

/* Returns whether @input is built into the program, as the sample is. */
gboolean hecto_input_is_bundled (HectoInput *input);

/* Returns the file of @input, or NULL if @input is NULL, bundled, standard input or a socket. */
GFile *hecto_input_get_user_file (HectoInput *input);

/* Returns whether a sandbox sees @file through the document portal. The file's folder is then
 * not a real one: its name means nothing, and a file written there under another name never
 * reaches the user. */
gboolean hecto_file_is_from_portal (GFile *file);

G_END_DECLS
