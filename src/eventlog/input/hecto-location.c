#include "config.h"

#include "eventlog/input/hecto-location.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define STDIN_URI "stdin:-"
#define UNIX_PREFIX "unix:"
#define TCP_PREFIX "tcp:"

/* The local VFS keeps a URI that it does not know as it is, and never tries to mount it. */
static GFile *
new_for_uri (const char *uri)
{
  return g_vfs_get_file_for_uri (g_vfs_get_local (), uri);
}

GFile *
hecto_location_new (const char *argument, const char *cwd)
{
  gboolean is_unix = g_str_has_prefix (argument, UNIX_PREFIX);
  g_autofree char *path = NULL;
  g_autofree char *escaped = NULL;
  g_autofree char *uri = NULL;

  if (g_str_equal (argument, "-"))
    return new_for_uri (STDIN_URI);
  if (g_str_has_prefix (argument, TCP_PREFIX))
    return new_for_uri (argument);

  path = g_canonicalize_filename (argument + (is_unix ? strlen (UNIX_PREFIX) : 0), cwd);
  if (!is_unix)
    return g_file_new_for_path (path);

  escaped = g_uri_escape_string (path, "/", FALSE);
  uri = g_strconcat (UNIX_PREFIX, escaped, NULL);
  return new_for_uri (uri);
}

GFile *
hecto_location_new_for_uri (const char *uri)
{
  g_autoptr (GFile) file = new_for_uri (uri);

  return hecto_location_get_type (file) != HECTO_LOCATION_FILE ? g_steal_pointer (&file)
                                                               : g_file_new_for_uri (uri);
}

HectoLocationType
hecto_location_get_type (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);

  return g_str_equal (uri, STDIN_URI)          ? HECTO_LOCATION_STDIN
         : g_str_has_prefix (uri, UNIX_PREFIX) ? HECTO_LOCATION_UNIX
         : g_str_has_prefix (uri, TCP_PREFIX)  ? HECTO_LOCATION_TCP
                                               : HECTO_LOCATION_FILE;
}

gboolean
hecto_location_is_pipe (GFile *file)
{
  struct stat status;

  return g_file_is_native (file) && stat (g_file_peek_path (file), &status) == 0
         && S_ISFIFO (status.st_mode);
}

gboolean
hecto_location_is_stream (GFile *file)
{
  return hecto_location_get_type (file) != HECTO_LOCATION_FILE || hecto_location_is_pipe (file);
}

char *
hecto_location_dup_name (GFile *file)
{
  g_autofree char *name = NULL;

  switch (hecto_location_get_type (file))
    {
    case HECTO_LOCATION_STDIN:
      return g_strdup (_ ("Standard Input"));
    case HECTO_LOCATION_TCP:
      name = g_file_get_uri (file);
      break;
    default:
      name = g_file_get_basename (file);
      break;
    }

  return g_filename_display_name (name != NULL ? name : "");
}

static GSocketConnectable *
parse_unix_address (const char *escaped, GError **error)
{
  g_autofree char *path = g_uri_unescape_string (escaped, NULL);

  /* GIO would cut a longer one short, and so reach some other socket. */
  if (path != NULL && strlen (path) < sizeof (struct sockaddr_un){ 0 }.sun_path)
    return G_SOCKET_CONNECTABLE (g_unix_socket_address_new (path));

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FILENAME_TOO_LONG,
                       _ ("The path is too long for a socket."));
  return NULL;
}

static GSocketConnectable *
parse_tcp_address (const char *text, GError **error)
{
  g_autoptr (GSocketConnectable) address = g_network_address_parse (text, 0, NULL);

  if (address != NULL && text[0] != ':'
      && g_network_address_get_port (G_NETWORK_ADDRESS (address)) != 0)
    return g_steal_pointer (&address);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                       _ ("A TCP address has the form tcp:HOST:PORT."));
  return NULL;
}

static GInputStream *
read_socket (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GSocketConnectable) address =
      g_str_has_prefix (uri, UNIX_PREFIX) ? parse_unix_address (uri + strlen (UNIX_PREFIX), error)
                                          : parse_tcp_address (uri + strlen (TCP_PREFIX), error);
  GInputStream *stream;

  if (address == NULL)
    return NULL;

  g_socket_client_set_enable_proxy (client, FALSE);
  connection = g_socket_client_connect (client, address, cancellable, error);
  if (connection == NULL)
    return NULL;

  /* The connection's own stream does not keep the connection alive. */
  stream = g_unix_input_stream_new (g_socket_get_fd (g_socket_connection_get_socket (connection)),
                                    FALSE);
  g_object_set_data_full (G_OBJECT (stream), "connection", g_steal_pointer (&connection),
                          g_object_unref);
  return stream;
}

/* Until a writer has come and gone, poll() tells of no end, so the first read waits for one. */
static GInputStream *
read_pipe (GFile *file, GError **error)
{
  int fd = open (g_file_peek_path (file), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  int code = errno;

  if (fd >= 0)
    return g_unix_input_stream_new (fd, TRUE);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s.", g_strerror (code));
  return NULL;
}

GInputStream *
hecto_location_read (GFile *file, GCancellable *cancellable, GError **error)
{
  switch (hecto_location_get_type (file))
    {
    case HECTO_LOCATION_STDIN:
      return g_unix_input_stream_new (STDIN_FILENO, FALSE);
    case HECTO_LOCATION_FILE:
      return hecto_location_is_pipe (file)
                 ? read_pipe (file, error)
                 : G_INPUT_STREAM (g_file_read (file, cancellable, error));
    default:
      return read_socket (file, cancellable, error);
    }
}

void
hecto_location_drain_pipe (GFile *file)
{
  int fd = open (g_file_peek_path (file), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  guint8 buffer[PIPE_BUF];

  if (fd < 0)
    return;

  /* Unlike poll(), a blocking read tells at once that there is no writer. */
  fcntl (fd, F_SETFL, 0);
  while (TEMP_FAILURE_RETRY (read (fd, buffer, sizeof buffer)) > 0)
    continue;

  close (fd);
}
