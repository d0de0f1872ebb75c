/* The threaded core, used from many threads at once as the window uses it. build-aux/test-races
 * runs this under ThreadSanitizer. */

#include <pthread.h>

#include "analysis/durations/hecto-histogram.h"
#include "analysis/heap/hecto-bands.h"
#include "analysis/hecto-derived.h"
#include "analysis/summary/hecto-summary.h"
#include "analysis/threads/hecto-thread-index.h"
#include "model/events/hecto-event-list.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"
#include "support/hecto-test-model.h"

/* Some megabytes, so that loading and the passes are worth several workers. */
#define N_STEPS 20000
#define BLOCK_SIZE 8192
#define N_READERS 4

static HectoSource *source;

typedef struct
{
  pthread_t thread;
  HectoTrace *trace;
  GString *answers;
} Reader;

static void
put (GString *answers, guint64 a, guint64 b)
{
  g_string_append_printf (answers, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", a, b);
}

static GString *
ask_everything (HectoTrace *trace)
{
  g_autoptr (HectoPattern) pattern = hecto_pattern_new ("name 3", 0, HECTO_TEXT_DEFAULT, NULL);
  g_autoptr (HectoEventList) matches =
      hecto_event_list_new (trace, &(HectoEventFilter){ .pattern = pattern }, NULL, NULL, NULL);
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, HECTO_RANGE_ALL);
  guint n_bands;
  g_autoptr (GArray) bands = hecto_bands_rank (trace, HECTO_RANGE_ALL, 1, &n_bands);
  g_autoptr (GArray) threads = hecto_thread_index_measure (
      hecto_thread_index_get (trace, NULL, NULL, NULL), HECTO_RANGE_ALL, NULL, NULL);
  GString *answers = g_string_new (NULL);

  put (answers, threads->len, g_array_index (threads, HectoThreadFigures, 0).n_runs);
  put (answers, hecto_event_list_get_n_rows (matches), summary->running.value);
  put (answers, n_bands, g_array_index (bands, HectoBandId, 0));

  for (HectoDurationKind kind = 0; kind < HECTO_N_DURATION_KINDS; kind++)
    {
      g_autofree HectoHistogram *histogram =
          hecto_histogram_new (trace, (HectoDurationSource){ kind, HECTO_DEFAULT_PREFIXES },
                               HECTO_RANGE_ALL, NULL, NULL, NULL);

      put (answers, histogram->total, histogram->median);
    }

  return answers;
}

static gpointer
read_trace (gpointer data)
{
  Reader *reader = data;

  reader->answers = ask_everything (reader->trace);
  return NULL;
}

static void
start_reader (Reader *reader, HectoTrace *trace)
{
  reader->trace = g_object_ref (trace);
  g_assert_cmpint (pthread_create (&reader->thread, NULL, read_trace, reader), ==, 0);
}

static HectoTrace *
feed (HectoPipeline *pipeline, guint64 size)
{
  g_assert_true (hecto_pipeline_feed (pipeline, size, FALSE, NULL, NULL, NULL));
  return hecto_pipeline_snapshot (pipeline);
}

static GString *
ask_alone (guint64 size)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) trace = feed (pipeline, size);

  return ask_everything (trace);
}

static void
finish_reader (Reader *reader, const GString *expected)
{
  g_assert_cmpint (pthread_join (reader->thread, NULL), ==, 0);
  g_assert_cmpstr (reader->answers->str, ==, expected->str);
  g_string_free (reader->answers, TRUE);
}

static void
test_readers_share_a_trace (void)
{
  g_autoptr (GString) expected = ask_alone (hecto_source_get_size (source));
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (HectoTrace) trace = feed (pipeline, hecto_source_get_size (source));
  Reader readers[N_READERS];

  for (guint i = 0; i < N_READERS; i++)
    start_reader (&readers[i], trace);
  for (guint i = 0; i < N_READERS; i++)
    {
      finish_reader (&readers[i], expected);
      g_object_unref (readers[i].trace);
    }
}

static void
test_readers_while_it_grows (void)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  guint64 step = hecto_source_get_size (source) / N_READERS;
  Reader readers[N_READERS];

  for (guint i = 0; i < N_READERS; i++)
    {
      g_autoptr (HectoTrace) trace = feed (pipeline, (i + 1) * step);

      if (i > 0)
        hecto_derived_inherit (trace, readers[i - 1].trace);
      start_reader (&readers[i], trace);
    }

  for (guint i = 0; i < N_READERS; i++)
    {
      g_autoptr (GString) expected = ask_alone ((i + 1) * step);

      finish_reader (&readers[i], expected);
    }

  for (guint i = 0; i < N_READERS; i++)
    g_object_unref (readers[i].trace);
}

typedef struct
{
  HectoProgress progress;
  GCancellable *cancellable;
} Load;

static gpointer
cancel_once_begun (gpointer data)
{
  Load *load = data;

  while (hecto_progress_get_fraction (&load->progress) == 0)
    g_thread_yield ();

  g_cancellable_cancel (load->cancellable);
  return NULL;
}

/* Whichever is first, no worker may be left waiting for its turn. */
static void
test_cancelled_in_mid_load (void)
{
  g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Load load = { .cancellable = cancellable };
  pthread_t thread;

  g_assert_cmpint (pthread_create (&thread, NULL, cancel_once_begun, &load), ==, 0);
  if (hecto_pipeline_feed (pipeline, hecto_source_get_size (source), TRUE, &load.progress,
                           cancellable, &error))
    g_assert_cmpfloat (hecto_progress_get_fraction (&load.progress), >, 0.9);
  else
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpint (pthread_join (thread, NULL), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GFile) file = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  bytes = hecto_test_make_busy_log (N_STEPS, BLOCK_SIZE);
  file = hecto_test_save (bytes);
  source = hecto_source_open_file (file, NULL);
  g_file_delete (file, NULL, NULL);

  g_test_add_func ("/races/readers-share-a-trace", test_readers_share_a_trace);
  g_test_add_func ("/races/readers-while-it-grows", test_readers_while_it_grows);
  g_test_add_func ("/races/cancelled-in-mid-load", test_cancelled_in_mid_load);
  status = g_test_run ();

  hecto_source_unref (source);
  return status;
}
