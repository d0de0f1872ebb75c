/* The name and the meaning of each state of a thread. */

#include "config.h"

#include "report/threads/hecto-thread-state-names.h"

#include <glib/gi18n.h>

static const struct
{
  const char *label;
  const char *meaning;
} states[HECTO_N_THREAD_STATES] = {
  [HECTO_THREAD_RUNNING] = { N_ ("Running"), N_ ("Running Haskell code") },
  [HECTO_THREAD_RUNNABLE] = { N_ ("Runnable"), N_ ("Ready, and waiting for a capability") },
  [HECTO_THREAD_FOREIGN] = { N_ ("Foreign call"), N_ ("In a safe call of foreign code") },
  [HECTO_THREAD_BLOCKED_MVAR] = { N_ ("MVar"), N_ ("Blocked on an MVar") },
  [HECTO_THREAD_BLOCKED_STM] = { N_ ("STM"), N_ ("Blocked in an STM transaction that retried") },
  [HECTO_THREAD_BLOCKED_BLACK_HOLE] = { N_ ("Black hole"),
                                        N_ ("Blocked on a value that another thread evaluates") },
  [HECTO_THREAD_BLOCKED_IO] = { N_ ("I/O"), N_ ("Blocked until input or output completed") },
  [HECTO_THREAD_BLOCKED_DELAY] = { N_ ("Delay"), N_ ("Asleep in threadDelay") },
  [HECTO_THREAD_BLOCKED_THROW_TO] = { N_ ("throwTo"),
                                      N_ ("Blocked in throwTo until the exception was received") },
  [HECTO_THREAD_BLOCKED_OTHER] = { N_ ("Other wait"), N_ ("Blocked for another reason") },
};

const char *
hecto_thread_state_get_label (HectoThreadState state)
{
  return _ (states[state].label);
}

const char *
hecto_thread_state_get_meaning (HectoThreadState state)
{
  return _ (states[state].meaning);
}
