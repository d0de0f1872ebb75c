/* The `watch` command keeps the last seconds of a stream, and saves them when something is slow. */

#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "base/hecto-output.h"
#include "cli/hecto-cli.h"
#include "cli/record/hecto-cli-signals.h"
#include "edit/hecto-cut.h"
#include "record/hecto-recording.h"
#include "record/hecto-ring-intervals.h"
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
  GHashTable *known; /* the end of each slow pause and instance that the last check found */
} Watch;

static volatile sig_atomic_t is_save_requested;

static void
request_save_cb (int number)
{
  is_save_requested = TRUE;
}

/* Checking */

/* What one check has found that no earlier one did. A capability may write late, so this can lie
 * before what has been saved already. */
typedef struct
{
  GHashTable *known;
  HectoTime from;
  HectoTime longest;
  const char *format; /* of the sentence about the longest, or NULL if there is nothing new */
} News;

static GHashTable *
create_time_set (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

static void
offer (const Watch *self, News *news, HectoRange range, const char *format)
{
  g_hash_table_add (news->known, g_memdup2 (&range.to, sizeof range.to));
  if (g_hash_table_contains (self->known, &range.to))
    return;

  news->from = MIN (news->from, range.from);
  if (hecto_range_length (range) > news->longest)
    {
      news->longest = hecto_range_length (range);
      news->format = format;
    }
}

static void
offer_pauses (const Watch *self, News *news, HectoTrace *trace)
{
  gsize count;
  const HectoCollection *all = hecto_trace_get_collections (trace, HECTO_RANGE_ALL, &count);

  for (gsize i = 0; i < count; i++)
    if (hecto_range_length (all[i].pause) > self->max_pause)
      offer (self, news, all[i].pause, _ ("A pause took %s."));
}

static void
offer_instances (const Watch *self, News *news, const GArray *all)
{
  for (guint i = 0; i < all->len; i++)
    {
      HectoRingInstance slow = g_array_index (all, HectoRingInstance, i);

      offer (self, news, slow.range,
             slow.is_certain
                 ? _ ("An interval took %s.")
                 : _ ("An interval may have taken %s; messages around it are missing."));
    }
}

/* Saving */

static gboolean
save (const Watch *self, HectoSlice slice, const char *reason, GError **error)
{
  g_autofree char *path = hecto_reserve_log (self->stem, error);

  if (path == NULL)
    return FALSE;

  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (!hecto_output_write (file, hecto_slice_write, &slice, NULL, NULL, error))
    {
      g_unlink (path);
      return FALSE;
    }

  hecto_cli_report (_ ("%s The log is %s."), reason, path);
  return TRUE;
}

/* With a @request it saves in any case. */
static gboolean
check (Watch *self, const char *request, gboolean is_last, GError **error)
{
  g_auto (HectoRingContents) contents = { 0 };
  g_autoptr (HectoRingIntervals) intervals = NULL;
  g_autoptr (GArray) instances = NULL;

  if (!hecto_log_ring_load (self->ring, &contents, error))
    return FALSE;

  if (self->max_interval > 0)
    {
      intervals = hecto_ring_intervals_new (&contents, error);
      if (intervals != NULL)
        instances = hecto_ring_intervals_find_slow (intervals, self->label, self->max_interval,
                                                    is_last, error);
      if (instances == NULL)
        return FALSE;
    }

  /* A quiet program may have had no event in the last seconds. */
  News news = { create_time_set (), MIN (contents.newest - MIN (contents.newest, self->length),
                                         hecto_trace_get_event_span (contents.trace).to) };

  if (self->max_pause > 0)
    offer_pauses (self, &news, contents.trace);
  if (instances != NULL)
    offer_instances (self, &news, instances);
  g_hash_table_unref (self->known);
  self->known = news.known;

  if (request == NULL && news.format == NULL)
    return TRUE;
  if (intervals == NULL && (intervals = hecto_ring_intervals_new (&contents, error)) == NULL)
    return FALSE;

  g_autoptr (HectoUnpairedStops) stops = hecto_ring_intervals_list_unpaired (intervals, news.from);
  g_autofree char *length = hecto_format_duration (news.longest);
  g_autofree char *reason =
      news.format != NULL ? g_strdup_printf (news.format, length) : g_strdup (request);

  return save (
      self, (HectoSlice){ contents.trace, { news.from, HECTO_TIME_MAX }, .unpaired_stops = stops },
      reason, error);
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
      if (!check (self, request, has_ended, error))
        return FALSE;

      n_checked = n_blocks;
      next_check = start + (1 + REST_FACTOR) * (g_get_monotonic_time () - start);
    }

  if (!hecto_log_ring_finish (self->ring, error))
    return FALSE;

  if (hecto_log_ring_count_blocks (self->ring) == 0)
    hecto_cli_report ("%s", _ ("No events have come, so nothing is saved."));
  return TRUE;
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

  /* A doubtful interval is reported only after a wait, and must still be kept then. */
  HectoTime kept = self.length + (self.max_interval > 0 ? HECTO_MAX_AWAITED_LAG : 0);
  g_autoptr (HectoInput) input = hecto_input_new_for_argument (path);
  g_autoptr (HectoLogRing) ring = hecto_log_ring_new (input, kept, hecto_cli_catch_signals (FALSE));

  self.ring = ring;
  self.known = create_time_set ();

  gboolean has_succeeded = watch (&self, error);

  g_hash_table_unref (self.known);
  return has_succeeded;
}

const HectoCommand hecto_command_watch = {
  "watch",
  N_ ("Keep the last seconds of a stream, and save them when something is slow"),
  run,
};
