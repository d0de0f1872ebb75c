#include "analysis/hecto-derived.h"
#include "analysis/intervals/hecto-intervals.h"
#include "model/load/hecto-pipeline.h"
#include "support/hecto-test-log.h"

#define N_CAPS 3
#define N_LABELS 3

static const char *const label_texts[N_LABELS] = { "parse", "404page", "" };

typedef struct
{
  HectoTime time;
  HectoTime end; /* of a matched start */
  guint label;
  guint number;
  HectoCap cap;
  HectoThreadId thread;
  gboolean is_start;
  gboolean is_matched;
  gboolean is_ended_elsewhere;
} Message;

/* @bias tilts it towards starts, so that many are open at once. */
static GArray *
write_messages (HectoTestLog *log, guint count, guint bias)
{
  GArray *messages = g_array_new (FALSE, FALSE, sizeof (Message));
  HectoThreadId running[N_CAPS] = { HECTO_NO_THREAD, HECTO_NO_THREAD, HECTO_NO_THREAD };
  HectoTime time = 0;
  HectoCap cap = 0;

  for (guint i = 0; i < count; i++)
    {
      /* Equal times only on one capability, where the file's order is the order of writing. */
      if (hecto_test_random (4) > 0)
        {
          time += 1 + hecto_test_random (hecto_test_random (50) > 0 ? 100 : 1000000);
          cap = (HectoCap) hecto_test_random (N_CAPS);
        }

      if (cap > 0 && hecto_test_random (3) == 0)
        {
          /* Some ids are equal in their low bits, by which tables of threads find their slots. */
          running[cap] = (HectoThreadId) (hecto_test_random (3) + (hecto_test_random (2) << 16));
          hecto_test_log_add (log, cap, time, RUN_THREAD, { running[cap] });
        }

      Message message = {
        .time = time,
        .label = (guint) hecto_test_random (N_LABELS),
        .number = (guint) hecto_test_random (3),
        .cap = cap,
        .thread = running[cap],
        .is_start = hecto_test_random (100) < (i < count / 2 ? 50 + bias : 50 - bias),
      };
      g_autofree char *text = g_strconcat (message.is_start ? "START " : "STOP ",
                                           (const char *[]){ "", "1 ", "-22 \t" }[message.number],
                                           label_texts[message.label], NULL);

      hecto_test_log_add (log, cap, time, USER_MSG, HECTO_TEST_TEXT (text));
      g_array_append_val (messages, message);
    }

  return messages;
}

static gboolean
has_same_sender (const Message *a, const Message *b)
{
  return a->thread == b->thread && (a->thread != HECTO_NO_THREAD || a->cap == b->cap);
}

static void
match_naively (Message *messages, guint count)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (Message *message = messages; message < messages + count; message++)
    {
      Message *match = NULL;

      for (guint i = 0; !message->is_start && i < open->len; i++)
        {
          Message *start = open->pdata[i];

          if (start->label == message->label && start->number == message->number
              && (has_same_sender (start, message) || match == NULL))
            match = start;
        }

      if (message->is_start)
        g_ptr_array_add (open, message);
      if (match == NULL)
        continue;

      match->end = message->time;
      match->is_ended_elsewhere = !has_same_sender (match, message);
      match->is_matched = message->is_matched = TRUE;
      g_ptr_array_remove (open, match);
    }
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const HectoTime *) a > *(const HectoTime *) b)
         - (*(const HectoTime *) a < *(const HectoTime *) b);
}

static void
check_figures (const HectoIntervals *intervals, HectoLabelId label, HectoRange range,
               GArray *lengths, HectoLabelFigures want)
{
  g_autoptr (GArray) all = hecto_intervals_measure (intervals, range, NULL, NULL);
  HectoLabelFigures got = { 0 };
  guint count = lengths->len;

  for (guint i = 0; i < all->len; i++)
    if (g_array_index (all, HectoLabelFigures, i).label == label)
      got = g_array_index (all, HectoLabelFigures, i);

  g_array_sort (lengths, compare_times);
  g_assert_cmpuint (got.count, ==, count);
  g_assert_cmpuint (got.total, ==, want.total);
  g_assert_cmpuint (got.n_unclosed, ==, want.n_unclosed);
  g_assert_cmpuint (got.n_unopened, ==, want.n_unopened);
  if (count == 0)
    return;

  g_assert_cmpuint (got.median, ==, g_array_index (lengths, HectoTime, (count + 1) / 2 - 1));
  g_assert_cmpuint (got.p99, ==, g_array_index (lengths, HectoTime, (count * 99 + 99) / 100 - 1));
  g_assert_cmpuint (got.max, ==, g_array_index (lengths, HectoTime, count - 1));
}

static void
check_range (const HectoIntervals *intervals, const GArray *messages, guint which, HectoRange range)
{
  HectoLabelId label = hecto_intervals_find_label (intervals, label_texts[which]);
  g_autofree HectoInterval *got = g_new (HectoInterval, messages->len);
  gsize n_got = hecto_intervals_get_overlapping (intervals, label, range, got, messages->len);
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (HectoTime));
  HectoLabelFigures want = { 0 };
  HectoTime open_time = 0;
  gsize n_seen = 0;
  double column;

  for (guint i = 0; i < messages->len; i++)
    {
      const Message *message = &g_array_index (messages, Message, i);
      gboolean starts_inside = hecto_range_contains (range, message->time);
      HectoRange span = { message->time, message->end };

      if (message->label == which && !message->is_matched && starts_inside)
        *(message->is_start ? &want.n_unclosed : &want.n_unopened) += 1;
      if (message->label != which || !message->is_matched || !message->is_start)
        continue;

      open_time += hecto_range_length (hecto_range_intersect (span, range));
      if (starts_inside || (span.from < range.to && span.to > range.from))
        {
          g_assert_cmpuint (n_seen, <, n_got);
          g_assert_true (hecto_range_equal (got[n_seen].range, span));
          g_assert_cmpint (got[n_seen].is_ended_elsewhere, ==, message->is_ended_elsewhere);
          g_assert_cmpuint (got[n_seen++].thread, ==, message->thread);
        }
      if (starts_inside)
        {
          g_array_append_vals (lengths, &(HectoTime){ hecto_range_length (span) }, 1);
          want.total += hecto_range_length (span);
        }
    }

  g_assert_cmpuint (n_seen, ==, n_got);
  hecto_intervals_summarize (intervals, label, (HectoTime[]){ range.from, range.to }, 1, &column);
  g_assert_cmpuint ((HectoTime) column, ==, open_time);
  check_figures (intervals, label, range, lengths, want);
}

static void
check (HectoTrace *trace, GArray *messages)
{
  const HectoIntervals *intervals =
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);

  match_naively (&g_array_index (messages, Message, 0), messages->len);
  g_assert_cmpuint (hecto_intervals_get_n_labels (intervals), ==, N_LABELS);

  for (guint i = 0; i < 4 * N_LABELS; i++)
    {
      HectoTime from = g_array_index (messages, Message, hecto_test_random (messages->len)).time;
      HectoRange range = { from,
                           from + 1 + hecto_test_random ((guint64) 1 << hecto_test_random (26)) };

      check_range (intervals, messages, i % N_LABELS, i < N_LABELS ? HECTO_RANGE_ALL : range);
    }
}

/* The first is long enough for several slices. */
static void
test_against_naive (void)
{
  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
      g_autoptr (GArray) messages = write_messages (log, round == 0 ? 20000 : 4000, 4 * round);
      g_autoptr (HectoTrace) trace = hecto_test_log_load (log);

      check (trace, messages);
    }
}

static void
assert_same_self_times (HectoTrace *trace, GBytes *bytes)
{
  g_autoptr (HectoTrace) whole = hecto_test_load_bytes (bytes, NULL);
  const HectoIntervals *got = hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  const HectoIntervals *want =
      hecto_intervals_get (whole, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);

  for (HectoLabelId label = 0; label < N_LABELS; label++)
    for (guint64 i = 0; i < hecto_intervals_count (want, label); i++)
      g_assert_cmpuint (hecto_intervals_get_instance (got, label, i).self_time, ==,
                        hecto_intervals_get_instance (want, label, i).self_time);
}

static void
test_growing_log (void)
{
  for (guint round = 0; round < 8; round++)
    {
      g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);
      g_autoptr (GArray) messages = write_messages (log, 3000, 2 * round);
      g_autoptr (GBytes) bytes = hecto_test_log_finish (log);
      g_autoptr (GFile) file = hecto_test_save (bytes);
      g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
      g_autoptr (HectoPipeline) pipeline = hecto_pipeline_new (source);
      g_autoptr (HectoTrace) trace = NULL;
      guint64 whole = g_bytes_get_size (bytes);

      for (guint64 size = whole / 4; size < whole;)
        {
          g_autoptr (HectoTrace) earlier = trace;

          size += hecto_test_random (5000);
          g_assert_true (
              hecto_pipeline_feed (pipeline, MIN (size, whole), size >= whole, NULL, NULL, NULL));
          trace = hecto_pipeline_snapshot (pipeline);
          if (earlier != NULL)
            hecto_derived_inherit (trace, earlier);
          g_assert_nonnull (hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL));
        }

      check (trace, messages);
      assert_same_self_times (trace, bytes);
      g_file_delete (file, NULL, NULL);
    }
}

static void
test_one_prefix_begins_the_other (void)
{
  g_autoptr (HectoTestLog) log = hecto_test_log_new (1 << 10);

  hecto_test_log_add (log, 0, 10, USER_MSG, HECTO_TEST_TEXT ("<a"));
  hecto_test_log_add (log, 0, 25, USER_MSG, HECTO_TEST_TEXT ("</a"));

  g_autoptr (HectoTrace) trace = hecto_test_log_load (log);
  const HectoIntervals *tags =
      hecto_intervals_get (trace, (HectoPrefixes){ "<", "</" }, NULL, NULL, NULL);

  g_assert_cmpuint (hecto_intervals_get_n_labels (tags), ==, 1);
  g_assert_cmpuint (hecto_intervals_get_instance (tags, 0, 0).range.to, ==, 25);
  g_assert_null (hecto_intervals_peek (trace, HECTO_DEFAULT_PREFIXES));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/intervals/against-naive", test_against_naive);
  g_test_add_func ("/intervals/growing-log", test_growing_log);
  g_test_add_func ("/intervals/one-prefix-begins-the-other", test_one_prefix_begins_the_other);
  return g_test_run ();
}
