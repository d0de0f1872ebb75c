#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Where a log comes from. Any thread may use an input. Making one does no
 * I/O. */
#define HECTO_TYPE_INPUT (hecto_input_get_type ())
G_DECLARE_FINAL_TYPE (HectoInput, hecto_input, HECTO, INPUT, GObject)

typedef enum
{
  HECTO_INPUT_FILE, /* a regular file, a named pipe, or anything else that GIO reads */
  HECTO_INPUT_STDIN,
  HECTO_INPUT_UNIX_SOCKET,
  HECTO_INPUT_TCP_SOCKET,
} HectoInputKind;

HectoInput *hecto_input_new_for_file (GFile *file);

/* Parses "-", "unix:PATH", "tcp:HOST:PORT" or else a path, which may be relative. */
HectoInput *hecto_input_new_for_argument (const char *argument);

/* Parses a location, which is a URI or anything that hecto_input_new_for_argument() takes. */
HectoInput *hecto_input_new_for_location (const char *location);

/* Returns a location that gives an equal input in any working directory. For a file it is the URI.
 * The address of a socket need not be UTF-8. */
char *hecto_input_dup_location (HectoInput *self);

/* Returns a short name in UTF-8, for a title. */
char *hecto_input_dup_name (HectoInput *self);

HectoInputKind hecto_input_get_kind (HectoInput *self);
gboolean hecto_input_is_socket (HectoInput *self);
gboolean hecto_input_equal (HectoInput *self, HectoInput *other);

/* Returns NULL for standard input and for a socket. */
GFile *hecto_input_get_file (HectoInput *self);

/* Returns NULL unless the input is a file that has a local path. */
const char *hecto_input_get_path (HectoInput *self);

/* A stream can be read only once, as it comes: it is standard input, a socket or a named pipe.
 * These two functions ask the file system about a local path, but open nothing. */
gboolean hecto_input_is_stream (HectoInput *self);
gboolean hecto_input_is_pipe (HectoInput *self);

/* Opens the input without waiting for a pipe's writer. Reading waits, and can be cancelled. */
GInputStream *hecto_input_read (HectoInput *self, GCancellable *cancellable, GError **error);

/* Reads a named pipe and drops what comes, until the pipe has no writer. */
void hecto_input_drain_pipe (HectoInput *self);

/* The commands of the library eventlog-socket, by their numbers. */
typedef enum
{
  HECTO_START_CENSUSES = 3,
  HECTO_STOP_CENSUSES = 4,
  HECTO_TAKE_CENSUS = 5,
} HectoSocketCommand;

/* Sends @command over the connection from which this very input is being read, without waiting.
 * Returns FALSE if there is none. The program never answers. */
gboolean hecto_input_send_command (HectoInput *self, HectoSocketCommand command);

G_END_DECLS
