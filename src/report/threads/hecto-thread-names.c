/* Names threads, families and causes for people. */

#include "config.h"

#include "report/threads/hecto-thread-names.h"

#include <glib/gi18n.h>

static const struct
{
  const char *title;
  const char *meaning;
} causes[HECTO_N_CAUSES] = {
  [HECTO_CAUSE_RUNNING] = { N_ ("Running"), N_ ("Running Haskell code") },
  [HECTO_CAUSE_GC] = { N_ ("GC"), N_ ("Ready, but a collection was starting or under way") },
  [HECTO_CAUSE_RUNNABLE] = { N_ ("Runnable"), N_ ("Ready, and waiting for a capability") },
  [HECTO_CAUSE_MVAR] = { N_ ("MVar"), N_ ("Blocked on an MVar") },
  [HECTO_CAUSE_STM] = { N_ ("STM"), N_ ("Blocked in an STM transaction that retried") },
  [HECTO_CAUSE_BLACK_HOLE] = { N_ ("Black hole"),
                               N_ ("Blocked on a value that another thread evaluates") },
  [HECTO_CAUSE_FOREIGN] = { N_ ("Foreign call"), N_ ("In a safe call of foreign code") },
  [HECTO_CAUSE_SLEEP] = { N_ ("Sleep"), N_ ("Asleep in threadDelay") },
  [HECTO_CAUSE_IO] = { N_ ("I/O"), N_ ("Blocked until input or output completed") },
  [HECTO_CAUSE_OTHER] = { N_ ("Other wait"), N_ ("Blocked for another reason") },
  [HECTO_CAUSE_UNKNOWN] = { N_ ("Unknown"), N_ ("The log does not tell, the thread did not exist, "
                                                "or another thread ended the interval") },
};

char *
hecto_dup_thread_name (HectoTrace *trace, HectoThreadId thread)
{
  const char *label = hecto_trace_get_thread_label (trace, thread);

  if (label != NULL && label[0] != '\0')
    return g_strdup_printf ("%s (%u)", label, thread);

  return g_strdup_printf (_ ("Thread %u"), thread);
}

const char *
hecto_family_get_title (const HectoFamily *family)
{
  if (family->kind == HECTO_FAMILY_LABELLED)
    return family->name;

  /* Translators: both are about threads */
  return family->kind == HECTO_FAMILY_SPARKS ? _ ("Spark threads") : _ ("Unlabelled");
}

const char *
hecto_cause_get_title (HectoCause cause)
{
  return _ (causes[cause].title);
}

const char *
hecto_cause_get_meaning (HectoCause cause)
{
  return _ (causes[cause].meaning);
}
