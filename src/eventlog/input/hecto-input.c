/* Parses, names and opens the places that a log can come from: files, pipes and sockets. */

#include "config.h"

#include "eventlog/input/hecto-input.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixsocketaddress.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/hecto-platform.h"

#define UNIX_PREFIX "unix:"
#define TCP_PREFIX "tcp:"

struct _HectoInput
{
  GObject parent_instance;

  HectoInputKind kind;
  GFile *file;     /* only for HECTO_INPUT_FILE */
  char *address;   /* a Unix socket's absolute path, or a TCP socket's HOST:PORT */
  GWeakRef socket; /* of the connection that is being read */
};

G_DEFINE_FINAL_TYPE (HectoInput, hecto_input, G_TYPE_OBJECT)

static void
hecto_input_finalize (GObject *object)
{
  HectoInput *self = HECTO_INPUT (object);

  g_clear_object (&self->file);
  g_free (self->address);
  g_weak_ref_clear (&self->socket);

  G_OBJECT_CLASS (hecto_input_parent_class)->finalize (object);
}

static void
hecto_input_class_init (HectoInputClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hecto_input_finalize;
}

static void
hecto_input_init (HectoInput *self)
{
}

HectoInput *
hecto_input_new_for_file (GFile *file)
{
  HectoInput *self = g_object_new (HECTO_TYPE_INPUT, NULL);

  self->file = g_object_ref (file);
  return self;
}

static HectoInput *
parse (const char *text, GFile *(*parse_file) (const char *) )
{
  HectoInput *self = g_object_new (HECTO_TYPE_INPUT, NULL);

  if (g_str_equal (text, "-"))
    self->kind = HECTO_INPUT_STDIN;
  else if (g_str_has_prefix (text, UNIX_PREFIX))
    {
      self->kind = HECTO_INPUT_UNIX_SOCKET;
      self->address = g_canonicalize_filename (text + strlen (UNIX_PREFIX), NULL);
    }
  else if (g_str_has_prefix (text, TCP_PREFIX))
    {
      self->kind = HECTO_INPUT_TCP_SOCKET;
      self->address = g_strdup (text + strlen (TCP_PREFIX));
    }
  else
    self->file = parse_file (text);

  return self;
}

HectoInput *
hecto_input_new_for_argument (const char *argument)
{
  return parse (argument, g_file_new_for_path);
}

HectoInput *
hecto_input_new_for_location (const char *location)
{
  return parse (location, g_file_new_for_commandline_arg);
}

char *
hecto_input_dup_location (HectoInput *self)
{
  if (hecto_input_is_socket (self))
    return g_strconcat (self->kind == HECTO_INPUT_UNIX_SOCKET ? UNIX_PREFIX : TCP_PREFIX,
                        self->address, NULL);

  return self->file != NULL ? g_file_get_uri (self->file) : g_strdup ("-");
}

char *
hecto_input_dup_name (HectoInput *self)
{
  g_autofree char *name = NULL;

  switch (self->kind)
    {
    case HECTO_INPUT_STDIN:
      return g_strdup (_ ("Standard Input"));
    case HECTO_INPUT_UNIX_SOCKET:
      return g_filename_display_basename (self->address);
    case HECTO_INPUT_TCP_SOCKET:
      name = hecto_input_dup_location (self);
      break;
    case HECTO_INPUT_FILE:
      name = g_file_get_basename (self->file);
      break;
    }

  return g_filename_display_name (name != NULL ? name : "");
}

HectoInputKind
hecto_input_get_kind (HectoInput *self)
{
  return self->kind;
}

gboolean
hecto_input_is_socket (HectoInput *self)
{
  return self->kind == HECTO_INPUT_UNIX_SOCKET || self->kind == HECTO_INPUT_TCP_SOCKET;
}

gboolean
hecto_input_equal (HectoInput *self, HectoInput *other)
{
  return self->kind == other->kind && g_strcmp0 (self->address, other->address) == 0
         && (self->file == NULL || g_file_equal (self->file, other->file));
}

GFile *
hecto_input_get_file (HectoInput *self)
{
  return self->file;
}

const char *
hecto_input_get_path (HectoInput *self)
{
  return self->file != NULL ? g_file_peek_path (self->file) : NULL;
}

gboolean
hecto_input_is_pipe (HectoInput *self)
{
  struct stat status;

  return self->file != NULL && g_file_is_native (self->file)
         && stat (hecto_input_get_path (self), &status) == 0 && S_ISFIFO (status.st_mode);
}

gboolean
hecto_input_is_stream (HectoInput *self)
{
  return self->kind != HECTO_INPUT_FILE || hecto_input_is_pipe (self);
}

static GSocketConnectable *
parse_unix_address (const char *path, GError **error)
{
  /* GIO would cut a longer path short, and so reach some other socket. */
  if (strlen (path) < sizeof (struct sockaddr_un){ 0 }.sun_path)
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
read_socket (HectoInput *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSocketClient) client = g_socket_client_new ();
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GSocketConnectable) address = self->kind == HECTO_INPUT_UNIX_SOCKET
                                               ? parse_unix_address (self->address, error)
                                               : parse_tcp_address (self->address, error);
  GInputStream *stream;

  if (address == NULL)
    return NULL;

  if (self->kind != HECTO_INPUT_UNIX_SOCKET && !hecto_platform_has_network ())
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                           _ ("This Flatpak has no network. To allow it, start it with “flatpak "
                              "run --share=network”."));
      return NULL;
    }

  g_socket_client_set_enable_proxy (client, FALSE);
  connection = g_socket_client_connect (client, address, cancellable, error);
  if (connection == NULL)
    return NULL;

  g_weak_ref_set (&self->socket, g_socket_connection_get_socket (connection));

  /* The connection's own stream does not keep the connection alive. */
  stream = g_unix_input_stream_new (g_socket_get_fd (g_socket_connection_get_socket (connection)),
                                    FALSE);
  g_object_set_data_full (G_OBJECT (stream), "connection", g_steal_pointer (&connection),
                          g_object_unref);
  return stream;
}

/* poll() reports no end until a writer has come and gone, so the first read waits for a writer. */
static GInputStream *
read_pipe (HectoInput *self, GError **error)
{
  int fd = open (hecto_input_get_path (self), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  int code = errno;

  if (fd >= 0)
    return g_unix_input_stream_new (fd, TRUE);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s.", g_strerror (code));
  return NULL;
}

GInputStream *
hecto_input_read (HectoInput *self, GCancellable *cancellable, GError **error)
{
  switch (self->kind)
    {
    case HECTO_INPUT_STDIN:
      return g_unix_input_stream_new (STDIN_FILENO, FALSE);
    case HECTO_INPUT_FILE:
      return hecto_input_is_pipe (self)
                 ? read_pipe (self, error)
                 : G_INPUT_STREAM (g_file_read (self->file, cancellable, error));
    default:
      return read_socket (self, cancellable, error);
    }
}

void
hecto_input_drain_pipe (HectoInput *self)
{
  int fd = open (hecto_input_get_path (self), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  guint8 buffer[PIPE_BUF];

  if (fd < 0)
    return;

  /* Unlike poll(), a blocking read tells at once that there is no writer. */
  fcntl (fd, F_SETFL, 0);
  while (HECTO_RETRY_ON_EINTR (read (fd, buffer, sizeof buffer)) > 0)
    continue;

  close (fd);
}

gboolean
hecto_input_send_command (HectoInput *self, HectoSocketCommand command)
{
  /* After a magic number and a version come the length of a namespace, its name, and the command.
   */
  char message[] = "\xf0\x9e\x97\x8c\0\17eventlog-socket";
  g_autoptr (GSocket) socket = g_weak_ref_get (&self->socket);

  message[sizeof message - 1] = (char) command;
  return socket != NULL
         && g_socket_send_with_blocking (socket, message, sizeof message, FALSE, NULL, NULL)
                == sizeof message;
}
