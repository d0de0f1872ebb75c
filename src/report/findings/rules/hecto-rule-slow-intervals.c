/* The rule slow-intervals: the slowest hundredth of a label takes far longer than its median. */

#include "analysis/slowest/hecto-tail.h"
#include "analysis/threads/hecto-waits.h"
#include "report/findings/hecto-rule-words.h"
#include "report/threads/hecto-thread-names.h"

/* The tail must have at least two instances, so that one slow start is no finding. */
#define MIN_INSTANCES 101
#define MIN_RATIO 10
#define MAX_LABELS 16
#define MAX_OTHER_CAUSES 4

/* These bound the search for who held up the instances. */
#define MAX_EXAMINED 2000
#define MAX_QUEUE 200

/* Returns the label with the most pronounced tail, or NULL. */
static const HectoLabelFigures *
find_worst (const GArray *labels)
{
  const HectoLabelFigures *worst = NULL;

  for (guint i = 0; i < labels->len; i++)
    {
      const HectoLabelFigures *label = &g_array_index (labels, HectoLabelFigures, i);

      /* The labels come with the most time first, and so an outer one before those inside it. */
      if (label->count >= MIN_INSTANCES && label->p99 >= HECTO_MIN_LOSS
          && label->p99 / MIN_RATIO >= label->median
          && (worst == NULL || label->p99 > 2 * worst->p99))
        worst = label;
    }

  return worst;
}

/* A lock is handed along its queue, so the waker may itself have waited for most of the time. This
 * returns the thread at the head of that queue. */
static HectoThreadId
find_holder (HectoTrace *trace, HectoCauseSpan wait)
{
  HectoWait earlier;

  for (guint i = 0;
       i < MAX_QUEUE && hecto_wait_find (trace, wait.waker, wait.range.to - 1, &earlier); i++)
    {
      HectoStateSpan span = earlier.state_span;

      if (hecto_cause_from_state (span.state) != wait.cause || span.waker == HECTO_NO_THREAD
          || hecto_thread_is_manager (trace, span.waker) || span.range.to >= wait.range.to
          || span.range.to < hecto_range_middle (wait.range))
        break;

      wait.waker = span.waker;
      wait.range.to = span.range.to;
    }

  return wait.waker;
}

/* Returns the labelled family that held up over half of the instances that @cause slowed most, and
 * sets *@count to their number. Otherwise it returns NULL. */
static const HectoFamily *
find_holders (const HectoTail *tail, HectoTrace *trace, HectoCause cause, guint64 *count)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  const HectoFamily *most = NULL;

  for (guint i = 0; *count <= MAX_EXAMINED && i < tail->instances->len; i++)
    {
      const HectoSlowInstance *slow = &g_array_index (tail->instances, HectoSlowInstance, i);

      if (slow->largest != cause || slow->longest_wait.cause != cause
          || slow->longest_wait.waker == HECTO_NO_THREAD)
        continue;

      const HectoFamily *family = hecto_thread_index_find_family (
          hecto_thread_index_peek (trace), find_holder (trace, slow->longest_wait));
      guint n_held = GPOINTER_TO_UINT (g_hash_table_lookup (counts, family)) + 1;

      g_hash_table_insert (counts, (gpointer) family, GUINT_TO_POINTER (n_held));
      if (n_held > *count / 2 && family != NULL && family->name != NULL)
        most = family;
    }

  if (most != NULL)
    *count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, most));
  return most;
}

static const char *
describe (HectoCause cause)
{
  static const char *const phrases[HECTO_N_CAUSES] = {
    /* Translators: these follow "mostly", in "13 of them spent their time mostly ..." */
    [HECTO_CAUSE_RUNNING] = N_ ("computing or in an unsafe foreign call"),
    [HECTO_CAUSE_GC] = N_ ("waiting for the collector"),
    [HECTO_CAUSE_RUNNABLE] = N_ ("waiting for a capability"),
    [HECTO_CAUSE_MVAR] = N_ ("waiting for an MVar"),
    [HECTO_CAUSE_STM] = N_ ("waiting in STM"),
    [HECTO_CAUSE_BLACK_HOLE] = N_ ("waiting for a value that another thread evaluated"),
    [HECTO_CAUSE_FOREIGN] = N_ ("in a foreign call"),
    [HECTO_CAUSE_SLEEP] = N_ ("asleep"),
    [HECTO_CAUSE_IO] = N_ ("waiting for I/O"),
    [HECTO_CAUSE_OTHER] = N_ ("blocked for another reason"),
    [HECTO_CAUSE_UNKNOWN] = N_ ("in a way that the log does not tell"),
  };

  return _ (phrases[cause]);
}

static const char *
advise (const HectoSlowInstance *example)
{
  if (example->interval.is_ended_elsewhere)
    return _ (
        "One thread starts them and another ends them. Look at what the second did meanwhile, "
        "or mark each thread’s part as an interval of its own.");

  switch (example->largest)
    {
    case HECTO_CAUSE_MVAR:
    case HECTO_CAUSE_STM:
    case HECTO_CAUSE_BLACK_HOLE:
      return _ ("Follow the critical path of one of them to the thread that held it up, and move "
                "that thread’s slow work out of the section that others wait for.");
    case HECTO_CAUSE_GC:
      return _ ("Shorten the longest GC pauses: they stop every thread.");
    case HECTO_CAUSE_RUNNABLE:
      return _ ("Look at what ran meanwhile. Start fewer threads at once, or give the program more "
                "capabilities.");
    case HECTO_CAUSE_UNKNOWN:
      return _ ("Run with +RTS -l or -ls to record threads.");
    default:
      return _ ("Look at what the slowest instances do that the others do not. Nested intervals "
                "narrow it down.");
    }
}

/* Adds a sentence with each cause besides @named that slowed several instances most. */
static void
add_other_causes (HectoRuleContext *context, HectoFinding *finding, const HectoTail *tail,
                  HectoCause named)
{
  guint64 counts[HECTO_N_CAUSES];
  const char *others[MAX_OTHER_CAUSES];
  guint n_others = 0;

  for (HectoCause cause = 0; cause < HECTO_N_CAUSES; cause++)
    counts[cause] = cause != named ? tail->n_largest[cause] : 0;

  for (; n_others < MAX_OTHER_CAUSES; n_others++)
    {
      HectoCause most = hecto_cause_find_largest (counts);

      if (counts[most] < MAX (2, tail->instances->len / 20))
        break;

      others[n_others] = FORMAT ("%s (%s)", describe (most), COUNT (counts[most]));
      counts[most] = 0;
    }

  if (n_others > 0)
    /* Translators: the text so far, and a list of phrases such as "asleep (12)" */
    finding->text = FORMAT (_ ("%s Others spent it mostly %s."), finding->text,
                            hecto_rule_list (context, others, n_others, n_others));
}

static void
report (HectoRuleContext *context, const HectoTail *tail, const HectoLabelFigures *label)
{
  const HectoSlowInstance *example = (gconstpointer) tail->instances->data;
  const char *text = hecto_intervals_get_label (tail->intervals, tail->label);
  HectoCause cause = hecto_cause_find_largest (tail->n_largest);

  while (example->largest != cause)
    example++;

  guint64 count = tail->n_largest[cause];
  const HectoFamily *holder = find_holders (tail, context->trace, cause, &count);
  HectoFinding *finding = hecto_rule_report (
      context, example->interval.range,
      MIN ((double) tail->total / (double) MAX (label->total, context->own_time), 1));
  const char *how = holder != NULL
                        ? FORMAT (_ ("%s, in a queue that “%s” held up"), describe (cause),
                                  hecto_rule_quote (context, holder->name))
                        : describe (cause);

  finding->thread = example->interval.thread;
  if (example->longest_wait.waker != HECTO_NO_THREAD)
    finding->moment = example->longest_wait.range.from;
  finding->label = hecto_rule_keep (context, g_strdup (text));
  finding->figure = DURATION (tail->total / tail->instances->len);
  finding->text = FORMAT (_ ("The %s slowest instances of “%s” took %s on average, and the median "
                             "one %s. %s of them spent their time mostly %s."),
                          COUNT (tail->instances->len), hecto_rule_quote (context, text),
                          finding->figure, DURATION (tail->median), COUNT (count), how);
  add_other_causes (context, finding, tail, cause);
  finding->advice = advise (example);
}

static gboolean
check (HectoRuleContext *context, GError **error)
{
  if (!hecto_intervals_may_be_recorded (context->trace))
    return TRUE;

  const HectoIntervals *intervals = hecto_intervals_get (
      context->trace, HECTO_DEFAULT_PREFIXES, context->progress, context->cancellable, error);
  g_autoptr (GArray) labels =
      intervals != NULL ? hecto_intervals_find_busiest (intervals, context->range, MAX_LABELS,
                                                        context->cancellable, error)
                        : NULL;
  const HectoLabelFigures *worst = labels != NULL ? find_worst (labels) : NULL;

  if (worst == NULL)
    return labels != NULL;

  HectoTailQuery query = { HECTO_DEFAULT_PREFIXES, worst->label, context->range,
                           HECTO_DEFAULT_SHARE };
  g_autoptr (HectoTail) tail =
      hecto_tail_new (context->trace, &query, context->progress, context->cancellable, error);

  if (tail != NULL)
    report (context, tail, worst);
  return tail != NULL;
}

const HectoRule hecto_rule_slow_intervals = { "slow-intervals",
                                              N_ ("Some Intervals Are Far Slower"),
                                              HECTO_EVIDENCE_SLOWEST, check };
