/* The `watch` command keeps the last seconds of a stream, and saves them when something is slow. */

#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "analysis/slowest/hecto-tail-choice.h"
#include "base/hecto-output.h"
#include "cli/hecto-cli.h"
#include "cli/record/hecto-cli-signals.h"
#include "edit/hecto-cut.h"
#include "record/hecto-log-ring.h"
#include "record/hecto-recording.h"
#include "report/hecto-units.h"

#define DEFAULT_LENGTH (30 * HECTO_SECOND)
#define POLL_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

/* After a check it rests this many times as long as that took, to leave the cores to the program.
 */
#define REST_FACTOR 4

typedef struct
{
  const char *stem;
  HectoTime length;
  HectoTime max_pause; /* Each bound is 0 if there is none. */
  HectoTime max_interval;
  const char *label;

  HectoLogRing *ring;
  HectoTime saved_until;
  HectoRange longest; /* of the instances that end after that */
} Watch;

static volatile sig_atomic_t is_save_requested;

static void
request_save_cb (int number)
{
  is_save_requested = TRUE;
}

/* Checking */

static HectoRange
find_longest_pause (const Watch *self, HectoTrace *trace)
{
  gsize count;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &count);
  HectoRange longest = { 0 };

  for (gsize i = 0; self->max_pause > 0 && i < count; i++)
    if (all[i].pause.to > self->saved_until
        && hecto_range_length (all[i].pause) > hecto_range_length (longest))
      longest = all[i].pause;

  return longest;
}

static void
offer_instance (const HectoInterval *instance, gpointer data)
{
  Watch *self = data;

  if (instance->range.to > self->saved_until
      && hecto_range_length (instance->range) > hecto_range_length (self->longest))
    self->longest = instance->range;
}

/* Outside @whole some messages are missing, and a START could be paired with a wrong STOP. */
static HectoRange
find_longest_instance (Watch *self, HectoTrace *trace, HectoRange whole)
{
  g_autoptr (HectoIntervals) intervals =
      self->max_interval > 0 && hecto_range_length (whole) > 0
          ? hecto_intervals_new_for_range (trace, HECTO_DEFAULT_PREFIXES, whole, NULL)
          : NULL;
  HectoLabelId label = intervals != NULL && self->label != NULL
                           ? hecto_intervals_find_label (intervals, self->label)
                           : HECTO_NO_LABEL;

  self->longest = (HectoRange){ 0 };
  if (intervals != NULL && (self->label == NULL || label != HECTO_NO_LABEL))
    hecto_intervals_foreach (intervals, label, HECTO_RANGE_ALL, offer_instance, self, NULL);

  return self->longest;
}

/* Returns which bound is exceeded, or NULL. It widens *@range to hold what has exceeded it. */
static char *
find_reason (Watch *self, HectoTrace *trace, HectoRange whole, HectoRange *range)
{
  HectoRange pause = find_longest_pause (self, trace);
  HectoRange instance = find_longest_instance (self, trace, whole);
  gboolean is_pause = hecto_range_length (pause) > self->max_pause;
  HectoRange slow = is_pause ? pause : instance;

  if (!is_pause && hecto_range_length (instance) <= self->max_interval)
    return NULL;

  g_autofree char *length = hecto_format_duration (hecto_range_length (slow));

  range->from = MIN (range->from, slow.from);
  return g_strdup_printf (is_pause ? _ ("A pause took %s.") : _ ("An interval took %s."), length);
}

/* Saving */

static gboolean
save (Watch *self, HectoTrace *trace, HectoRange range, const char *reason, GError **error)
{
  g_autofree char *path = hecto_reserve_log (self->stem, error);

  if (path == NULL)
    return FALSE;

  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (!hecto_output_write (file, hecto_slice_write, &(HectoSlice){ trace, range }, NULL, NULL,
                           error))
    {
      g_unlink (path);
      return FALSE;
    }

  self->saved_until = hecto_trace_get_event_span (trace).to;
  hecto_cli_report (_ ("%s The log is %s."), reason, path);
  return TRUE;
}

/* With a @request it saves in any case. */
static gboolean
check (Watch *self, const char *request, GError **error)
{
  HectoRingTimes times;
  g_autoptr (HectoTrace) trace = hecto_log_ring_load (self->ring, &times, error);

  if (trace == NULL)
    return FALSE;

  /* A quiet program may have had no event in the last seconds. */
  HectoRange range = { MIN (times.newest - MIN (times.newest, self->length),
                            hecto_trace_get_event_span (trace).to),
                       HECTO_TIME_MAX };
  g_autofree char *reason =
      request == NULL ? find_reason (self, trace, times.whole, &range) : g_strdup (request);

  return reason == NULL || save (self, trace, range, reason, error);
}

static gboolean
watch (Watch *self, GError **error)
{
  gboolean has_bounds = self->max_pause > 0 || self->max_interval > 0;
  guint64 n_checked = 0;
  gint64 next_check = 0;

  for (gboolean has_ended = FALSE; !has_ended; g_usleep (POLL_INTERVAL))
    {
      has_ended = hecto_log_ring_has_ended (self->ring);

      guint64 n_blocks = hecto_log_ring_count_blocks (self->ring);
      gint64 start = g_get_monotonic_time ();
      const char *request = is_save_requested          ? _ ("Saved on request.")
                            : has_ended && !has_bounds ? _ ("The watch has ended.")
                                                       : NULL;

      if (n_blocks == 0
          || (request == NULL
              && !(has_bounds && (has_ended || (n_blocks > n_checked && start >= next_check)))))
        continue;

      is_save_requested = FALSE;
      if (!check (self, request, error))
        return FALSE;

      n_checked = n_blocks;
      next_check = start + (1 + REST_FACTOR) * (g_get_monotonic_time () - start);
    }

  return hecto_log_ring_finish (self->ring, error);
}

static gboolean
read_length (const char *option, const char *text, HectoTime *length, GError **error)
{
  return text == NULL || (hecto_parse_time (text, length) && *length > 0)
         || hecto_cli_fail_usage (error,
                                  _ ("%s takes a time such as 1.5s, 20ms, 300us or 7ns, not “%s”."),
                                  option, text);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *last = NULL;
  g_autofree char *pause = NULL;
  g_autofree char *interval = NULL;
  g_autofree char *label = NULL;
  g_autofree char *stem = NULL;
  const GOptionEntry entries[] = {
    { "last", 0, 0, G_OPTION_ARG_STRING, &last, N_ ("How much to keep; 30s by default"),
      N_ ("TIME") },
    { "if-pause", 0, 0, G_OPTION_ARG_STRING, &pause,
      N_ ("Save when a GC pause takes longer than this"), N_ ("TIME") },
    { "if-interval", 0, 0, G_OPTION_ARG_STRING, &interval,
      N_ ("Save when an interval takes longer than this"), N_ ("TIME") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME, &label, N_ ("Only the intervals with this label count"),
      N_ ("LABEL") },
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &stem,
      N_ ("Save as NAME.eventlog, NAME-2.eventlog and so on; “saved” by default"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  const char *path = hecto_cli_parse (&hecto_command_watch, entries, NULL, argc, argv, error);
  Watch self = { stem != NULL ? stem : "saved", DEFAULT_LENGTH, .label = label };

  if (path == NULL || !read_length ("--last", last, &self.length, error)
      || !read_length ("--if-pause", pause, &self.max_pause, error)
      || !read_length ("--if-interval", interval, &self.max_interval, error))
    return FALSE;

  sigaction (SIGUSR1, &(struct sigaction){ .sa_handler = request_save_cb, .sa_flags = SA_RESTART },
             NULL);

  /* An interval is known only once the busy capabilities have written, and must still be kept then.
   */
  HectoTime kept = self.length + (self.max_interval > 0 ? HECTO_MAX_AWAITED_LAG : 0);
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (path);
  g_autoptr (HectoLogRing) ring = hecto_log_ring_new (input, kept, hecto_cli_catch_signals (FALSE));

  self.ring = ring;
  return watch (&self, error);
}

const HectoCommand hecto_command_watch = {
  "watch",
  N_ ("Keep the last seconds of a stream, and save them when something is slow"),
  run,
};
