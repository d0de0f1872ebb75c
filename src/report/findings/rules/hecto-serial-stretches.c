/* Cuts a range into columns of about a millisecond, and joins the consecutive ones in which one
 * capability works alone into stretches. */

#include "report/findings/rules/hecto-serial-stretches.h"

#include "analysis/threads/hecto-foreign-time.h"
#include "analysis/threads/hecto-waits.h"
#include "model/events/hecto-event-cursor.h"
#include "model/hecto-cap-set.h"

#define MIN_BUSY 0.8
#define MAX_OTHERS 0.1
#define MIN_LOSS_SHARE 0.1

/* This is the runtime's time slice: it shares out threads at least that often. */
#define MIN_STRETCH (20 * HECTO_MILLISECOND)

/* This many stretches that each lie between idle periods are taken to be answers to requests. */
#define MIN_REQUESTS 3

#define COLUMN_LENGTH HECTO_MILLISECOND
#define MAX_CELLS (1 << 18) /* columns times capabilities */
#define COLUMNS_PER_BATCH 64
#define N_RUNNER_PROBES 16

typedef enum
{
  COLUMN_COLLECTING,
  COLUMN_IDLE,
  COLUMN_SERIAL,
  COLUMN_OTHER,
} ColumnKind;

typedef struct
{
  ColumnKind kind;
  HectoTime time; /* outside collections */
  HectoCap cap;   /* the busiest */
  guint n_caps;   /* that are enabled */
} Column;

/* A thread can go on running on a capability that has been disabled, so the lanes do not tell how
 * many are enabled. This follows the events that switch them. */
typedef struct
{
  HectoEventCursor *cursor;
  const HectoEvent *next;
  HectoCapSet disabled;
} Switches;

static void
advance_switches (Switches *self, HectoTime time)
{
  for (; self->next != NULL && self->next->time < time;
       self->next = hecto_event_cursor_next (self->cursor, NULL))
    {
      guint64 cap = hecto_event_get_number (self->next, "cap");

      if (cap < HECTO_MAX_CAPS)
        hecto_cap_set_put (&self->disabled, (HectoCap) cap,
                           self->next->tag == HECTO_EVENT_CAP_DISABLE);
    }
}

/* A foreign call may keep a core busy, so its time counts as work beside that of the lanes.
 * @sums has the column's sum for the first capability, and the next a batch later. */
static Column
classify (const HectoRuleContext *context, HectoRange range, const HectoDurations *sums,
          const HectoCapSet *disabled, HectoTime foreign)
{
  Column column = { COLUMN_OTHER, hecto_rule_context_get_mutator_time (context, range) };
  double time = (double) column.time;
  double all = (double) foreign;
  double most = 0;

  if (!hecto_rule_context_is_recorded (context, range))
    return column;
  if (column.time <= hecto_range_length (range) / 10)
    return (Column){ COLUMN_COLLECTING };

  for (guint cap = 0; cap < hecto_trace_get_n_caps (context->trace); cap++)
    {
      HectoDurations sum = sums[(gsize) cap * COLUMNS_PER_BATCH];

      column.n_caps +=
          sum.disabled <= column.time / 2 && !hecto_cap_set_contains (disabled, (HectoCap) cap);
      all += (double) sum.running;
      if ((double) sum.running > most)
        {
          most = (double) sum.running;
          column.cap = (HectoCap) cap;
        }
    }

  if (all < time / 2)
    column.kind = COLUMN_IDLE;
  else if (column.n_caps > 1 && most >= MIN_BUSY * time && all - most <= MAX_OTHERS * time)
    column.kind = COLUMN_SERIAL;

  return column;
}

static Column *
classify_all (HectoRuleContext *context, const HectoTime *edges, gsize n_columns, GError **error)
{
  const HectoThreadIndex *index = hecto_rule_context_get_threads (context, error);
  g_autofree HectoTime *foreign = g_new (HectoTime, n_columns);
  gsize n_caps = hecto_trace_get_n_caps (context->trace);
  g_autofree HectoDurations *sums = g_new0 (HectoDurations, n_caps * COLUMNS_PER_BATCH);
  g_autoptr (HectoEventCursor) cursor = NULL;
  HectoEventFilter filter = { 0 };
  Switches switches = { NULL };
  Column *columns;

  if (index == NULL)
    return NULL;

  hecto_foreign_time_summarize (index, edges, n_columns, foreign);

  /* Without their labels, the managers' waits for I/O would pass for work in foreign calls. */
  if (!hecto_thread_index_names_managers (index))
    memset (foreign, 0, n_columns * sizeof *foreign);

  if (hecto_trace_count_events (context->trace, HECTO_EVENT_CAP_DISABLE) > 0)
    {
      hecto_event_filter_add_tags (&filter, HECTO_EVENT_CAP_DISABLE, HECTO_EVENT_CAP_ENABLE);
      switches.cursor = cursor = hecto_event_cursor_new (context->trace, &filter, HECTO_RANGE_ALL);
      switches.next = hecto_event_cursor_next (cursor, NULL);
    }

  columns = g_new (Column, n_columns);
  for (gsize i = 0; i < n_columns; i++)
    {
      for (gsize cap = 0; i % COLUMNS_PER_BATCH == 0 && cap < n_caps; cap++)
        hecto_lane_summarize (hecto_trace_get_lane (context->trace, (HectoCap) cap), edges + i,
                              MIN (COLUMNS_PER_BATCH, n_columns - i),
                              sums + cap * COLUMNS_PER_BATCH);

      advance_switches (&switches, edges[i + 1]);
      columns[i] = classify (context, (HectoRange){ edges[i], edges[i + 1] },
                             sums + i % COLUMNS_PER_BATCH, &switches.disabled, foreign[i]);
    }

  return columns;
}

/* Returns the index after the last column of the stretch that starts at @first. Collections do not
 * end a stretch, and neither does one odd column, as when the thread migrates. */
static gsize
find_end (const Column *columns, gsize first, gsize n_columns)
{
  gsize end = first + 1;
  guint n_odd = 0;

  for (gsize i = end; i < n_columns && n_odd < 2 && columns[i].kind != COLUMN_IDLE; i++)
    {
      n_odd = columns[i].kind == COLUMN_SERIAL ? 0 : n_odd + (columns[i].kind == COLUMN_OTHER);
      if (columns[i].kind == COLUMN_SERIAL)
        end = i + 1;
    }

  return end;
}

/* Whether the program is idle, or the range ends, within two columns from @index in @direction. */
static gboolean
borders_on_idleness (const Column *columns, gsize n_columns, gsize index, int direction)
{
  for (guint n_busy = 0; n_busy < 2; n_busy += columns[index].kind != COLUMN_COLLECTING)
    {
      index += (gsize) direction;
      if (index >= n_columns || columns[index].kind == COLUMN_IDLE)
        return TRUE;
    }

  return FALSE;
}

static HectoSerialStretch
measure_stretch (HectoTrace *trace, const Column *columns, const HectoTime *edges, gsize first,
                 gsize end)
{
  HectoSerialStretch stretch = { { edges[first], edges[end] }, .thread = HECTO_NO_THREAD };

  for (const Column *column = columns + first; column < columns + end; column++)
    if (column->kind == COLUMN_SERIAL)
      {
        stretch.time += column->time;
        stretch.loss += (double) column->time * (column->n_caps - 1) / column->n_caps;
        stretch.n_caps = MAX (stretch.n_caps, column->n_caps);
      }

  for (gsize probe = 1; probe < N_RUNNER_PROBES && stretch.time >= MIN_STRETCH; probe++)
    {
      gsize i = first + (end - first) * probe / N_RUNNER_PROBES;
      HectoThreadId thread = hecto_trace_find_runner (trace, columns[i].cap, edges[i]);

      if (columns[i].kind != COLUMN_SERIAL || thread == HECTO_NO_THREAD)
        continue;
      if (stretch.thread != HECTO_NO_THREAD && thread != stretch.thread)
        {
          stretch.thread = HECTO_NO_THREAD;
          break;
        }
      stretch.thread = thread;
    }

  return stretch;
}

/* The thread that made a spark may begin on its value first. The spark's own thread then waits for
 * it. More such waits than there are capabilities mean that many sparks need one shared value. */
static gboolean
is_on_sparked_work (HectoTrace *trace, const HectoSerialStretch *stretch)
{
  const HectoThreadIndex *index = hecto_thread_index_peek (trace);
  gsize position = 0;
  HectoStateTimes sparks = { 0 };
  double n_waiting;

  for (const HectoFamily *family;
       (family = hecto_thread_index_next_family (index, &position)) != NULL;)
    if (family->kind == HECTO_FAMILY_SPARKS)
      sparks = hecto_thread_index_sum_family (index, family, stretch->range);

  n_waiting = (double) sparks.times[HECTO_THREAD_BLOCKED_BLACK_HOLE]
              / (double) hecto_range_length (stretch->range);
  return hecto_trace_runs_sparks (trace, stretch->thread)
         || (n_waiting >= MIN_BUSY && n_waiting < stretch->n_caps - 0.5);
}

static gpointer
measure (HectoRuleContext *context, GError **error)
{
  guint n_caps = hecto_trace_get_n_caps (context->trace);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (HectoSerialStretch));
  g_autoptr (GArray) without_requests = g_array_new (FALSE, FALSE, sizeof (HectoSerialStretch));

  if (n_caps < 2 || !context->summary->running.is_known)
    return g_steal_pointer (&all);

  gsize n_columns =
      CLAMP (hecto_range_length (context->range) / COLUMN_LENGTH, 1, MAX_CELLS / n_caps);
  g_autofree HectoTime *edges = g_new (HectoTime, n_columns + 1);

  for (gsize i = 0; i <= n_columns; i++)
    edges[i] = hecto_range_column_edge (context->range, i, n_columns);

  g_autofree Column *columns = classify_all (context, edges, n_columns, error);

  if (columns == NULL)
    return NULL;

  for (gsize first = 0, end; first < n_columns; first = end)
    {
      end = columns[first].kind == COLUMN_SERIAL ? find_end (columns, first, n_columns) : first + 1;

      HectoSerialStretch stretch = measure_stretch (context->trace, columns, edges, first, end);

      if (stretch.time < MIN_STRETCH)
        continue;

      stretch.is_spark = is_on_sparked_work (context->trace, &stretch);
      g_array_append_val (all, stretch);
      if (!borders_on_idleness (columns, n_columns, first, -1)
          || !borders_on_idleness (columns, n_columns, end - 1, 1))
        g_array_append_val (without_requests, stretch);
    }

  /* A server that gets one request at a time has nothing for the other capabilities to do. */
  return all->len - without_requests->len >= MIN_REQUESTS ? g_steal_pointer (&without_requests)
                                                          : g_steal_pointer (&all);
}

const HectoSharedMeasurement hecto_serial_stretches = { "serial-stretches", measure,
                                                        (GDestroyNotify) g_array_unref };

void
hecto_serial_sum_add (HectoSerialSum *self, const HectoSerialStretch *stretch)
{
  self->count++;
  self->time += stretch->time;
  self->loss += stretch->loss;
  if (stretch->time > self->longest.time)
    self->longest = *stretch;
}

void
hecto_serial_stretches_split (const GArray *stretches, HectoSerialSum *in_sparks,
                              HectoSerialSum *rest)
{
  *in_sparks = *rest = (HectoSerialSum){ 0 };
  for (guint i = 0; i < stretches->len; i++)
    {
      const HectoSerialStretch *stretch = &g_array_index (stretches, HectoSerialStretch, i);

      hecto_serial_sum_add (stretch->is_spark ? in_sparks : rest, stretch);
    }
}

gboolean
hecto_serial_sum_matters (const HectoSerialSum *self, const HectoRuleContext *context)
{
  return self->loss >= MIN_LOSS_SHARE * (double) context->own_time;
}

gboolean
hecto_serial_stretches_attribute (HectoRuleContext *context, HectoFinding *cause, HectoRange range,
                                  GError **error)
{
  const GArray *stretches = hecto_rule_measure (context, &hecto_serial_stretches, error);
  HectoSerialSum outside = { 0 };

  if (stretches == NULL)
    return FALSE;

  for (guint i = 0; i < stretches->len; i++)
    {
      const HectoSerialStretch *stretch = &g_array_index (stretches, HectoSerialStretch, i);

      if (!hecto_range_contains (range, hecto_range_middle (stretch->range)))
        hecto_serial_sum_add (&outside, stretch);
    }

  if (!hecto_serial_sum_matters (&outside, context))
    hecto_finding_explains (cause, "serial-stretch");

  return TRUE;
}
