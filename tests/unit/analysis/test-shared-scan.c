/* Passes that share a scan get the same events as they would alone, and a shared scan gives the
 * same derived data. */

#include "analysis/intervals/hecto-intervals.h"
#include "analysis/threads/hecto-idle-waits.h"
#include "analysis/threads/hecto-thread-index.h"
#include "model/events/hecto-event-cursor.h"
#include "support/hecto-test-log.h"

#define N_CAPS 3
#define N_THREADS 6
#define N_PASSES 3

/* The log is long enough for several slices, and many of its times are equal. */
static GBytes *
make_log (void)
{
  static const guint statuses[] = { HECTO_STOP_YIELDING, HECTO_STOP_MVAR, HECTO_STOP_STM };
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 15);
  HectoTime time = 0;

  for (guint i = 0; i < 40000; i++)
    {
      HectoCap cap = (HectoCap) hecto_test_random (N_CAPS);
      guint64 thread = cap + N_CAPS * hecto_test_random (N_THREADS / N_CAPS);

      hecto_test_log_add (log, cap, time += hecto_test_random (3), RUN_THREAD, { thread });
      hecto_test_log_add_message (log, cap, time += hecto_test_random (3), "%s request",
                                  hecto_test_random (2) == 0 ? "START" : "STOP");
      hecto_test_log_add (log, cap, time, THREAD_WAKEUP, { hecto_test_random (N_THREADS) },
                          { cap });
      hecto_test_log_add (log, cap, time += hecto_test_random (3), STOP_THREAD, { thread },
                          { statuses[hecto_test_random (G_N_ELEMENTS (statuses))] });
    }

  return hecto_test_log_finish (log);
}

/* A pass, and each of its workers, collects the offsets of the events with one tag. */
typedef struct
{
  HectoEventTag tag;
  GArray *offsets;
} Collector;

static gpointer
worker_new (gpointer pass)
{
  return g_memdup2 (
      &(Collector){ ((Collector *) pass)->tag, g_array_new (FALSE, FALSE, sizeof (guint64)) },
      sizeof (Collector));
}

static void
worker_read (gpointer worker, const HectoEvent *events, guint n_events)
{
  Collector *self = worker;

  for (guint i = 0; i < n_events; i++)
    if (events[i].tag == self->tag)
      g_array_append_vals (self->offsets, &events[i].offset, 1);
}

static void
worker_commit (gpointer worker, gpointer pass)
{
  GArray *offsets = ((Collector *) worker)->offsets;

  g_array_append_vals (((Collector *) pass)->offsets, offsets->data, offsets->len);
  g_array_set_size (offsets, 0);
}

static void
worker_free (gpointer worker)
{
  g_array_unref (((Collector *) worker)->offsets);
  g_free (worker);
}

static void
test_passes (void)
{
  static const HectoSliceScanClass class = { worker_new, worker_read, worker_commit, worker_free };
  static const HectoEventTag tags[N_PASSES] = { HECTO_EVENT_RUN_THREAD, HECTO_EVENT_USER_MSG,
                                                HECTO_EVENT_RUN_THREAD };
  g_autoptr (GBytes) bytes = make_log ();
  g_autoptr (HectoTrace) trace = hecto_test_load_bytes (bytes, NULL);
  HectoTime third = hecto_trace_get_span (trace).to / 3;
  Collector collectors[N_PASSES];
  HectoSlicePass passes[N_PASSES];

  for (guint i = 0; i < N_PASSES; i++)
    {
      collectors[i] = (Collector){ tags[i], g_array_new (FALSE, FALSE, sizeof (guint64)) };
      passes[i] = (HectoSlicePass){ &class, &collectors[i],
                                    .range = { hecto_test_random (third),
                                               2 * third + hecto_test_random (third) } };
      hecto_event_filter_add_tags (&passes[i].filter, tags[i]);
    }
  g_assert_true (hecto_scan_slices (trace, passes, N_PASSES, NULL, NULL, NULL));

  for (guint i = 0; i < N_PASSES; i++)
    {
      g_autoptr (GArray) got = collectors[i].offsets;
      g_autoptr (GArray) want = g_array_new (FALSE, FALSE, sizeof (guint64));
      g_autoptr (HectoEventCursor) cursor =
          hecto_event_cursor_new (trace, &passes[i].filter, passes[i].range);

      for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, NULL)) != NULL;)
        g_array_append_vals (want, &event->offset, 1);
      g_assert_cmpuint (want->len, >, 10000);
      g_assert_cmpmem (got->data, got->len * sizeof (guint64), want->data,
                       want->len * sizeof (guint64));
    }
}

static gboolean
share_scan (HectoTrace *trace, HectoRange range, GCancellable *cancellable, GError **error)
{
  HectoDerivedRequest requests[] = { hecto_thread_index_request (trace),
                                     { 0 },
                                     hecto_intervals_request (trace, HECTO_DEFAULT_PREFIXES),
                                     hecto_idle_waits_request (trace, range) };

  return hecto_derived_share_scan (requests, G_N_ELEMENTS (requests), trace, NULL, cancellable,
                                   error);
}

static char *
describe (HectoTrace *trace, HectoRange range)
{
  const HectoThreadIndex *index = hecto_thread_index_get (trace, NULL, NULL, NULL);
  g_autoptr (GArray) labels = hecto_intervals_measure (
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL), range, NULL, NULL);
  const HectoLabelFigures *label = &g_array_index (labels, HectoLabelFigures, 0);
  g_autofree HectoIdleWaits *waits = hecto_idle_waits_measure (trace, range, NULL, NULL, NULL);
  const guint64 figures[] = {
    label->count,
    label->total,
    label->self_time,
    label->n_unopened,
    waits->mutator_time,
    waits->waits[HECTO_IDLE_WAIT_RUNNABLE].time,
    hecto_thread_index_sum (index, 1, range).times[HECTO_THREAD_BLOCKED_MVAR],
    hecto_thread_index_sum (index, 2, range).times[HECTO_THREAD_RUNNABLE],
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_string_append_printf (text, " %" G_GUINT64_FORMAT, figures[i]);

  return g_string_free (text, FALSE);
}

static void
test_derived_data (void)
{
  g_autoptr (GBytes) bytes = make_log ();
  g_autoptr (HectoTrace) shared = hecto_test_load_bytes (bytes, NULL);
  g_autoptr (HectoTrace) alone = hecto_test_load_bytes (bytes, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  HectoRange range = { 1000, hecto_trace_get_span (shared).to / 2 };

  g_cancellable_cancel (cancellable);
  g_assert_false (share_scan (shared, range, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (hecto_thread_index_peek (shared));

  g_assert_true (share_scan (shared, range, NULL, NULL));
  g_assert_nonnull (hecto_thread_index_peek (shared));
  g_assert_nonnull (hecto_intervals_peek (shared, HECTO_DEFAULT_PREFIXES));

  g_autofree char *got = describe (shared, range);
  g_autofree char *want = describe (alone, range);

  g_assert_cmpstr (got, ==, want);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shared-scan/passes", test_passes);
  g_test_add_func ("/shared-scan/derived-data", test_derived_data);
  return g_test_run ();
}
