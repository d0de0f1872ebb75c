#pragma once

#include <gio/gio.h>

/* Where a log comes from. Standard input and sockets are GFiles too, with the URIs "stdin:-",
 * "unix:PATH" and "tcp:HOST:PORT", so whatever takes a log's file takes them. */

/* Reads a command-line argument: "-", "unix:PATH", "tcp:HOST:PORT" or else a path. A relative
 * path starts at @cwd, or with NULL at the current folder. It does no I/O. */
GFile *hecto_location_new (const char *argument, const char *cwd);

/* The reverse of g_file_get_uri(), for any location. */
GFile *hecto_location_new_for_uri (const char *uri);

typedef enum
{
  HECTO_LOCATION_FILE, /* or a named pipe, or anything else that GIO reads */
  HECTO_LOCATION_STDIN,
  HECTO_LOCATION_UNIX,
  HECTO_LOCATION_TCP,
} HectoLocationType;

HectoLocationType hecto_location_get_type (GFile *file);

/* Whether it can be read only once, as it comes: standard input, a socket or a named pipe. This
 * asks the file system about a local path, but opens nothing. */
gboolean hecto_location_is_stream (GFile *file);
gboolean hecto_location_is_pipe (GFile *file);

/* A short name in UTF-8, for a title. */
char *hecto_location_dup_name (GFile *file);

/* Opens it without waiting for a pipe's writer; reading waits, and can be cancelled. */
GInputStream *hecto_location_read (GFile *file, GCancellable *cancellable, GError **error);

/* Reads a named pipe and drops what comes, until it has no writer. */
void hecto_location_drain_pipe (GFile *file);
