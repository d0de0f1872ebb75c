/* The calling thread waits for the process, so that its time is exact. A second thread watches the
 * clock and the cancellable meanwhile. */

#include "config.h"

#include "record/hecto-runner.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/hecto-platform.h"
#include "report/hecto-units.h"

#define POLL_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)
#define TIME_TO_EXIT (5 * G_TIME_SPAN_SECOND)

typedef struct
{
  HectoLaunch launch;
  pid_t target; /* of signals: the process, or its group */
  gint64 start;
  gboolean has_timed_out;

  pthread_mutex_t lock;
  pthread_cond_t ended;
  gboolean has_ended;
} Watch;

static gpointer
watch_process (gpointer data)
{
  Watch *self = data;
  gint64 stopped_at = 0;

  pthread_mutex_lock (&self->lock);
  while (!self->has_ended)
    {
      gint64 now = g_get_monotonic_time ();

      if (stopped_at == 0 && g_cancellable_is_cancelled (self->launch.stop))
        {
          stopped_at = now;
          kill (self->target, SIGINT);
        }

      self->has_timed_out =
          self->launch.timeout > 0
          && (HectoTime) (now - self->start) * HECTO_MICROSECOND > self->launch.timeout;
      if (self->has_timed_out || (stopped_at > 0 && now - stopped_at > TIME_TO_EXIT))
        kill (self->target, SIGKILL);

      hecto_platform_cond_wait_for (&self->ended, &self->lock, POLL_INTERVAL);
    }
  pthread_mutex_unlock (&self->lock);

  return NULL;
}

/* We ignore two signals that the program may not expect to be ignored. */
static void
set_up_child (gpointer data)
{
  const HectoLaunch *launch = data;

  (void) signal (SIGPIPE, SIG_DFL);
  (void) signal (SIGXFSZ, SIG_DFL);
  if (launch->output != HECTO_OUTPUT_TERMINAL)
    setpgid (0, 0);
  hecto_platform_follow_parent (launch->output == HECTO_OUTPUT_NOWHERE ? SIGKILL : SIGINT);
}

static GSpawnFlags
get_flags (HectoLaunch launch)
{
  GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO;

  if (launch.output == HECTO_OUTPUT_TERMINAL)
    return flags | G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
  if (launch.output == HECTO_OUTPUT_NOWHERE)
    flags |= G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;

  return launch.keeps_input ? flags | G_SPAWN_CHILD_INHERITS_STDIN : flags;
}

gboolean
hecto_run (const char *path, const char *const *argv, const char *folder,
           const char *const *environment, HectoLaunch launch, HectoOutcome *outcome,
           GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  Watch watch = { launch, .lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER };
  int output = MAX (launch.output, -1);
  siginfo_t info;
  GPid pid;

  g_strv_builder_add (builder, path);
  g_strv_builder_addv (builder, (const char **) argv);

  g_auto (GStrv) words = g_strv_builder_end (builder);

  if (!g_spawn_async_with_fds (folder, words, (char **) environment, get_flags (launch),
                               set_up_child, &launch, &pid, -1, output, output, error))
    return FALSE;

  watch.start = g_get_monotonic_time ();
  watch.target = launch.output == HECTO_OUTPUT_TERMINAL ? pid : -pid;

  GThread *watcher = g_thread_new ("watch-process", watch_process, &watch);

  /* The process is reaped only after the last signal, so that its id cannot belong to another. */
  HECTO_RETRY_ON_EINTR (waitid (P_PID, (id_t) pid, &info, WEXITED | WNOWAIT));
  outcome->elapsed = (HectoTime) (g_get_monotonic_time () - watch.start) * HECTO_MICROSECOND;

  pthread_mutex_lock (&watch.lock);
  watch.has_ended = TRUE;
  pthread_cond_signal (&watch.ended);
  pthread_mutex_unlock (&watch.lock);
  g_thread_join (watcher);

  kill (watch.target, SIGKILL);
  HECTO_RETRY_ON_EINTR (waitpid (pid, &outcome->wait_status, 0));
  outcome->has_timed_out = watch.has_timed_out;
  return TRUE;
}

char *
hecto_outcome_describe (HectoOutcome outcome)
{
  g_autofree char *elapsed = hecto_format_duration (outcome.elapsed);

  if (WIFEXITED (outcome.wait_status))
    return g_strdup_printf (_ ("It exited with status %d after %s."),
                            WEXITSTATUS (outcome.wait_status), elapsed);

  return g_strdup_printf (_ ("It was ended by signal %d (%s) after %s."),
                          WTERMSIG (outcome.wait_status),
                          g_strsignal (WTERMSIG (outcome.wait_status)), elapsed);
}

char *
hecto_quote_words (const char *const *words)
{
  GString *text = g_string_new (NULL);

  for (const char *const *word = words; *word != NULL; word++)
    {
      gboolean is_plain =
          **word != '\0'
          && (*word)[strspn (*word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-_./:=,@%")] == '\0';
      g_autofree char *quoted = is_plain ? g_strdup (*word) : g_shell_quote (*word);

      g_string_append_printf (text, "%s%s", word > words ? " " : "", quoted);
    }

  return g_string_free (text, FALSE);
}
