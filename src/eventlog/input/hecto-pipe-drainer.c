#include "config.h"

#include "eventlog/input/hecto-pipe-drainer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/hecto-platform.h"

/* A line on standard input dismisses it, and the end of that input is its cue. */
#define SCRIPT "trap '' HUP INT TERM; read -r line || { trap - TERM; exec cat <&3; }"
#define SCRIPT_PIPE_FD 3

struct _HectoPipeDrainer
{
  int cue_fd;
};

/* A pipe without a name has no real path. Its writer is told when the reader leaves. */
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
spawn (int cue_fd, int pipe_fd)
{
  return g_spawn_async_with_pipes_and_fds (
      "/", (const char *const[]){ "/bin/sh", "-c", SCRIPT, NULL }, NULL,
      G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, cue_fd, -1, -1, &pipe_fd,
      &(int){ SCRIPT_PIPE_FD }, 1, NULL, NULL, NULL, NULL, NULL);
}

HectoPipeDrainer *
hecto_pipe_drainer_new (HectoInput *input)
{
  HectoPipeDrainer *self = NULL;
  int pipe_fd = open_named_pipe (input);
  int cue_fds[2];

  if (pipe_fd < 0)
    return NULL;

  /* Unlike a pipe, a socket can be written without the risk of SIGPIPE. */
  if (hecto_platform_open_socket_pair (cue_fds))
    {
      self = g_new (HectoPipeDrainer, 1);
      self->cue_fd = cue_fds[0];
      if (!spawn (cue_fds[1], pipe_fd))
        g_clear_pointer (&self, hecto_pipe_drainer_free);
      close (cue_fds[1]);
    }

  close (pipe_fd);
  return self;
}

void
hecto_pipe_drainer_dismiss (HectoPipeDrainer *self)
{
  send (self->cue_fd, "\n", 1, MSG_NOSIGNAL);
}

void
hecto_pipe_drainer_free (HectoPipeDrainer *self)
{
  close (self->cue_fd);
  g_free (self);
}
