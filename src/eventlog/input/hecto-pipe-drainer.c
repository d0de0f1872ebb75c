/* Starts the child process that keeps reading a named pipe if Hectograph stops. */

#include "config.h"

#include "eventlog/input/hecto-pipe-drainer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/hecto-platform.h"

/* The child blocks reading its standard input. A line means that the writer has finished, so the
 * child exits. The end of that input means that we died or closed the log, so the child runs `cat`
 * on the pipe, and the traced program does not block. */
#define SCRIPT "trap '' HUP INT TERM; read -r line || { trap - TERM; exec cat <&3; }"
#define SCRIPT_PIPE_FD 3

struct _HectoPipeDrainer
{
  int control_fd;
};

/* Returns -1 for an anonymous pipe such as /dev/fd/63, which has no real path. That needs no
 * drainer, because its writer gets SIGPIPE when the reader leaves. */
static int
open_named_pipe (HectoInput *input)
{
  g_autofree char *path =
      hecto_input_is_pipe (input) ? realpath (hecto_input_get_path (input), NULL) : NULL;
  int fd = path != NULL ? open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;

  if (fd >= 0)
    fcntl (fd, F_SETFL, 0);

  return fd;
}

static gboolean
spawn (int control_fd, int pipe_fd)
{
  return g_spawn_async_with_pipes_and_fds (
      "/", (const char *const[]){ "/bin/sh", "-c", SCRIPT, NULL }, NULL,
      G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, control_fd, -1, -1,
      &pipe_fd, &(int){ SCRIPT_PIPE_FD }, 1, NULL, NULL, NULL, NULL, NULL);
}

HectoPipeDrainer *
hecto_pipe_drainer_new (HectoInput *input)
{
  HectoPipeDrainer *self = NULL;
  int pipe_fd = open_named_pipe (input);
  int control_fds[2];

  if (pipe_fd < 0)
    return NULL;

  /* Unlike a pipe, a socket can be written without the risk of SIGPIPE. */
  if (hecto_platform_open_socket_pair (control_fds))
    {
      self = g_new (HectoPipeDrainer, 1);
      self->control_fd = control_fds[0];
      if (!spawn (control_fds[1], pipe_fd))
        g_clear_pointer (&self, hecto_pipe_drainer_free);
      close (control_fds[1]);
    }

  close (pipe_fd);
  return self;
}

void
hecto_pipe_drainer_dismiss (HectoPipeDrainer *self)
{
  send (self->control_fd, "\n", 1, MSG_NOSIGNAL);
}

void
hecto_pipe_drainer_free (HectoPipeDrainer *self)
{
  close (self->control_fd);
  g_free (self);
}
