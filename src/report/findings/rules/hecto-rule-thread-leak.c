/* The rule thread-leak: threads of one family are forked all through the run, and never finish. */

#include "analysis/threads/hecto-thread-index.h"
#include "report/findings/hecto-rule-words.h"

#define MIN_THREADS 50

/* A thread takes at least this much memory, for its first piece of stack. */
#define THREAD_BYTES 1024

typedef struct
{
  const HectoFamily *family;
  guint64 count;
  HectoRange births;
  HectoThreadId last;
} Leak;

static gboolean
is_left_over (const HectoThreadIndex *index, HectoThreadId thread, HectoRange range,
              HectoTime *birth)
{
  HectoRange lifetime = hecto_thread_index_get_lifetime (index, thread);

  *birth = lifetime.from;
  return hecto_range_contains (range, lifetime.from) && lifetime.to >= range.to - 1;
}

/* A pool is forked at once, and the threads of a busy server that are left at the end are all
 * recent. Only a leak leaves threads from each third of a long period. */
static Leak
measure_family (const HectoThreadIndex *index, const HectoFamily *family, HectoRange range)
{
  Leak leak = { family, 0, { HECTO_TIME_MAX, 0 } };
  guint64 thirds[3] = { 0 };
  HectoTime birth;

  for (HectoThreadId thread = family->first_thread; thread != HECTO_NO_THREAD;
       thread = hecto_thread_index_next_in_family (index, thread))
    if (is_left_over (index, thread, range, &birth))
      {
        leak.count++;
        leak.births =
            (HectoRange){ MIN (leak.births.from, birth), MAX (leak.births.to, birth + 1) };
        leak.last = thread;
      }

  if (leak.count < MIN_THREADS || hecto_range_length (leak.births) < hecto_range_length (range) / 2)
    return (Leak){ NULL };

  for (HectoThreadId thread = family->first_thread; thread != HECTO_NO_THREAD;
       thread = hecto_thread_index_next_in_family (index, thread))
    if (is_left_over (index, thread, range, &birth))
      thirds[(birth >= hecto_range_column_edge (leak.births, 1, 3))
             + (birth >= hecto_range_column_edge (leak.births, 2, 3))]++;

  return MIN (thirds[0], MIN (thirds[1], thirds[2])) >= leak.count / 6 ? leak : (Leak){ NULL };
}

static void
report (HectoRuleContext *context, const HectoThreadIndex *index, const Leak *leak)
{
  HectoThreadId parent = hecto_thread_index_find_parent (index, leak->last);
  double bytes = (double) leak->count * THREAD_BYTES;
  double residency = MAX ((double) context->summary->max_residency_bytes.value, bytes);
  HectoFinding *finding = hecto_rule_report (context, leak->births, bytes / residency);

  finding->thread = parent != HECTO_NO_THREAD ? parent : leak->last;
  finding->figure = COUNT (leak->count);
  if (leak->family->name != NULL)
    finding->text = FORMAT (_ ("Over %s, %s threads called “%s” piled up: they were forked, and "
                               "had not finished by the end of that time."),
                            DURATION (hecto_range_length (leak->births)), finding->figure,
                            hecto_rule_quote (context, leak->family->name));
  else
    finding->text = FORMAT (_ ("Over %s, %s threads without a label piled up: they were forked, "
                               "and had not finished by the end of that time."),
                            DURATION (hecto_range_length (leak->births)), finding->figure);

  if (parent != HECTO_NO_THREAD)
    finding->text = FORMAT (_ ("%s The last of them was forked by %s."), finding->text,
                            hecto_rule_name_thread (context, parent));

  finding->advice =
      _ ("Each keeps its stack and all that it refers to. End these threads when their "
         "work is done, such as with killThread or withAsync.");

  /* Threads also hold on to other data, of which the log does not tell. */
  if (bytes >= residency / 10)
    hecto_finding_explains (finding, "heap-growth");
  hecto_finding_explains (finding, "stuck-threads");
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  HectoRange range =
      hecto_range_intersect (context->range, hecto_trace_get_event_span (context->trace));
  const HectoThreadIndex *index;
  Leak largest = { NULL };
  gsize position = 0;

  /* A thread whose end is missing from the log would look as if it never finished. */
  if (!context->summary->running.is_known || context->summary->missing > context->own_time / 20)
    return TRUE;

  index = hecto_rule_context_get_threads (context, error);
  if (index == NULL)
    return FALSE;

  /* As a program exits, the runtime ends the threads that nothing can wake any more. */
  range.to = hecto_range_column_edge (range, 19, 20);
  for (const HectoFamily *family;
       (family = hecto_thread_index_next_family (index, &position)) != NULL;)
    {
      Leak leak = measure_family (index, family, range);

      if (leak.count > largest.count || (leak.count == largest.count && leak.last < largest.last))
        largest = leak;
    }

  if (largest.count > 0)
    report (context, index, &largest);
  return TRUE;
}

const HectoRule hecto_rule_thread_leak = { "thread-leak", N_ ("Threads Pile Up"),
                                           HECTO_EVIDENCE_THREADS, check };
