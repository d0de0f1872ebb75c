/* serial-stretch. The range is cut into columns, and serial ones in a row make a stretch. */

#include "analysis/threads/hecto-waits.h"
#include "report/findings/hecto-rule.h"

#define MIN_BUSY 0.8
#define MAX_OTHERS 0.1
/* The runtime's time slice: it shares out threads at least that often. */
#define MIN_STRETCH (20 * HECTO_MILLISECOND)
#define MIN_SHARE 0.1

#define COLUMN_LENGTH HECTO_MILLISECOND
#define MAX_CELLS (1 << 18) /* columns times capabilities */
#define N_RUNNER_PROBES 16

typedef struct
{
  HectoRange range;
  HectoTime time;  /* in serial columns, outside collections */
  HectoCap cap;    /* the last to run */
  guint n_enabled; /* the most capabilities that were enabled at once */
  double loss;     /* the part of that time which work on all enabled capabilities would save */
} Stretch;

typedef struct
{
  Stretch open;
  Stretch longest;
  guint count;
  HectoTime total;
  double loss;
} Stretches;

static void
close_stretch (Stretches *self)
{
  if (self->open.time >= MIN_STRETCH)
    {
      self->count++;
      self->total += self->open.time;
      self->loss += self->open.loss;
      if (self->open.time > self->longest.time)
        self->longest = self->open;
    }

  self->open = (Stretch){ 0 };
}

/* A capability only works alone if another is enabled. Counts those in @n_enabled. */
static HectoCap
find_lone_worker (HectoTrace *trace, HectoRange column, HectoTime mutator_time, guint *n_enabled)
{
  HectoCap busiest = HECTO_NO_CAP;
  HectoTime most = 0;
  double all = 0;

  *n_enabled = 0;
  for (guint cap = 0; cap < hecto_trace_get_n_caps (trace); cap++)
    {
      HectoDurations sum = hecto_lane_sum (hecto_trace_get_lane (trace, (HectoCap) cap), column);
      HectoTime running = sum.running;

      *n_enabled += sum.disabled <= mutator_time / 2;
      all += (double) running;
      if (running > most)
        {
          most = running;
          busiest = (HectoCap) cap;
        }
    }

  return *n_enabled > 1 && (double) most >= MIN_BUSY * (double) mutator_time
                 && all - (double) most <= MAX_OTHERS * (double) mutator_time
             ? busiest
             : HECTO_NO_CAP;
}

static Stretches
find_stretches (const HectoRuleContext *context)
{
  gsize n_columns = CLAMP (hecto_range_length (context->range) / COLUMN_LENGTH, 1,
                           MAX_CELLS / hecto_trace_get_n_caps (context->trace));
  Stretches stretches = { 0 };
  gboolean was_serial = FALSE;

  for (gsize i = 0; i < n_columns; i++)
    {
      HectoRange column = { hecto_range_column_edge (context->range, i, n_columns),
                            hecto_range_column_edge (context->range, i + 1, n_columns) };
      HectoTime mutator_time = hecto_rule_context_get_mutator_time (context, column);
      guint n_enabled;
      HectoCap cap;

      if (!hecto_rule_context_is_recorded (context, column))
        {
          close_stretch (&stretches);
          continue;
        }

      /* A column that is nearly all collection speaks neither for nor against. */
      if (mutator_time <= hecto_range_length (column) / 10)
        continue;

      /* One odd column, as when the thread migrates, does not end a stretch. */
      cap = find_lone_worker (context->trace, column, mutator_time, &n_enabled);
      if (cap != HECTO_NO_CAP)
        stretches.open = (Stretch){
          { stretches.open.time > 0 ? stretches.open.range.from : column.from, column.to },
          stretches.open.time + mutator_time,
          cap,
          MAX (stretches.open.n_enabled, n_enabled),
          stretches.open.loss + (double) mutator_time * (n_enabled - 1) / n_enabled,
        };
      else if (!was_serial)
        close_stretch (&stretches);
      was_serial = cap != HECTO_NO_CAP;
    }

  close_stretch (&stretches);
  return stretches;
}

/* The thread, if it is the same wherever one is seen to run. */
static HectoThreadId
find_only_runner (HectoTrace *trace, const Stretch *stretch)
{
  HectoThreadId only = HECTO_NO_THREAD;

  for (gsize i = 1; i < N_RUNNER_PROBES; i++)
    {
      HectoThreadId thread = hecto_trace_find_runner (
          trace, stretch->cap, hecto_range_column_edge (stretch->range, i, N_RUNNER_PROBES));

      if (only == HECTO_NO_THREAD)
        only = thread;
      else if (thread != HECTO_NO_THREAD && thread != only)
        return HECTO_NO_THREAD;
    }

  return only;
}

gboolean
hecto_check_serial_stretches (HectoRuleContext *context, GError **error)
{
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  HectoFindingData *data;
  Stretches stretches;
  double share;

  if (n_caps < 2 || !context->summary->running.is_known)
    return TRUE;

  stretches = find_stretches (context);
  share = hecto_rule_context_get_share (context, stretches.total);
  if (share < MIN_SHARE)
    return TRUE;

  data = hecto_rule_context_report (context, HECTO_FINDING_SERIAL_STRETCH, stretches.longest.range,
                                    stretches.loss / (double) context->own_time);
  data->thread = find_only_runner (context->trace, &stretches.longest);
  data->serial.n_stretches = stretches.count;
  data->serial.n_caps = stretches.longest.n_enabled;
  data->serial.total = stretches.total;
  data->serial.share = share;
  return TRUE;
}
