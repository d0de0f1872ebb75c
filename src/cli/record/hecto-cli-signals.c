/* A signal handler may not cancel anything, so it wakes a thread that does. */

#include "cli/record/hecto-cli-signals.h"

#include <glib-unix.h>
#include <signal.h>
#include <unistd.h>

#include "base/hecto-platform.h"

/* A signal that was sent to the whole group has reached the program too, which gets this long to
 * act on it before it is sent another. */
#define GRACE (500 * G_TIME_SPAN_MILLISECOND)

static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
static struct sigaction earlier[G_N_ELEMENTS (numbers)];
static int pipe_ends[2];
static gboolean is_sharing;
static GCancellable *stop;

static void
signal_cb (int number, siginfo_t *info, void *context)
{
  int saved_errno = errno;
  gboolean is_from_key = number == SIGINT && info->si_code != SI_USER;

  if (!(is_sharing && is_from_key) && write (pipe_ends[1], "", 1) < 0)
    errno = saved_errno;
}

static gpointer
wait_for_signal (gpointer unused)
{
  char byte;

  if (HECTO_RETRY_ON_EINTR (read (pipe_ends[0], &byte, 1)) == 1)
    {
      g_usleep (is_sharing ? GRACE : 0);
      g_cancellable_cancel (stop);
    }

  return NULL;
}

GCancellable *
hecto_cli_catch_signals (gboolean shares_terminal)
{
  struct sigaction action = { .sa_sigaction = signal_cb, .sa_flags = SA_SIGINFO | SA_RESTART };

  stop = g_cancellable_new ();
  is_sharing = shares_terminal;
  if (!g_unix_open_pipe (pipe_ends, FD_CLOEXEC, NULL))
    g_error ("Cannot open a pipe");
  g_thread_unref (g_thread_new ("signals", wait_for_signal, NULL));

  /* A signal that is ignored, as under nohup, stays so. */
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (sigaction (numbers[i], NULL, &earlier[i]) == 0 && earlier[i].sa_handler != SIG_IGN)
      sigaction (numbers[i], &action, NULL);

  return stop;
}

void
hecto_cli_release_signals (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaction (numbers[i], &earlier[i], NULL);
}
