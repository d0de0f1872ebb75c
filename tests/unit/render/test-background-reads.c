/* Checks that a timeline on screen never reads the log file on the thread that draws it, and that
 * it ends up showing what a timeline which reads at once shows. */

#include <pthread.h>
#include <unistd.h>

#include "analysis/threads/hecto-family-sums.h"
#include "analysis/threads/hecto-waits.h"
#include "model/events/hecto-event-cursor.h"
#include "render/timeline/hecto-timeline-private.h"
#include "support/hecto-test-log.h"

#define WIDTH 600

static _Thread_local guint n_reads;

/* This replaces the C library's function, through which every read of a log goes. */
ssize_t
pread (int fd, void *buf, size_t nbytes, off_t offset)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  ssize_t result;

  n_reads++;
  pthread_mutex_lock (&lock);
  result = lseek (fd, offset, SEEK_SET) < 0 ? -1 : read (fd, buf, nbytes);
  pthread_mutex_unlock (&lock);
  return result;
}

typedef struct
{
  const char *fixture;
  const char *group;
  const char *tip; /* text that only reading the file can put into a tip */
} Case;

/* Returns a checksum of the body's pixels, and the tips at several points of each row. */
static char *
draw_and_hover (HectoTimeline *timeline, const HectoViewport *viewport)
{
  int height = hecto_timeline_get_body_height (timeline);
  int middle =
      (int) hecto_timeline_time_to_x (timeline, viewport, hecto_range_middle (viewport->visible));
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, height);
  cairo_t *cr = cairo_create (image);

  hecto_timeline_draw_body (timeline, cr, viewport, 0, height);
  cairo_destroy (cr);
  cairo_surface_flush (image);

  g_autofree char *checksum = g_compute_checksum_for_data (
      G_CHECKSUM_MD5, cairo_image_surface_get_data (image), (gsize) height * WIDTH * 4);
  GString *seen = g_string_new (checksum);

  cairo_surface_destroy (image);
  for (int y = 0; y < height; y += 3)
    for (int x = middle % 41; x < WIDTH; x += 41)
      {
        g_autoptr (HectoTip) tip =
            hecto_timeline_explain (timeline, viewport, HECTO_TIMELINE_BODY, x, y);
        g_autofree char *body = tip != NULL ? hecto_tip_dup_body (tip) : NULL;

        if (tip != NULL)
          g_string_append_printf (seen, "\n%s: %s", tip->title, body);
      }

  return g_string_free (seen, FALSE);
}

/* Returns a thread that was woken by another, and the span in which it waited. */
static HectoThreadId
find_woken_thread (HectoTrace *trace, HectoRange *range)
{
  const HectoThreadIndex *index = hecto_thread_index_get (trace, NULL, NULL, NULL);
  HectoWait wait;

  for (gsize i = 0; i < hecto_thread_index_count_threads (index); i++)
    if (hecto_wait_find (trace, hecto_thread_index_get_thread (index, i),
                         hecto_trace_get_span (trace).to / 2, &wait)
        && wait.state_span.waker != HECTO_NO_THREAD)
      {
        *range = wait.state_span.range;
        return hecto_thread_index_get_thread (index, i);
      }

  g_assert_not_reached ();
}

/* Returns a range around the first spark that was stolen. */
static HectoRange
find_steal (HectoTrace *trace)
{
  g_autoptr (HectoEventCursor) cursor = hecto_event_cursor_new (trace, NULL, HECTO_RANGE_ALL);
  const HectoEvent *event;

  while ((event = hecto_event_cursor_next (cursor, NULL))->tag != HECTO_EVENT_SPARK_STEAL)
    continue;

  return (HectoRange){ event->time - 20000, event->time + 20000 };
}

static void
test_group (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (HectoTrace) trace = hecto_test_load_fixture (test->fixture);
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  g_autoptr (HectoTimeline) reference = hecto_timeline_new (trace);
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  HectoViewport viewport = { { 0 }, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) };
  HectoTimeline *both[] = { timeline, reference };

  g_object_set (view_options, "show-labels", TRUE, NULL);
  if (g_str_equal (test->group, "threads"))
    hecto_view_options_set_thread (view_options, find_woken_thread (trace, &viewport.visible));
  else
    viewport.visible = find_steal (trace);

  hecto_family_sums_get (trace, NULL, NULL, NULL);
  hecto_timeline_put_on_screen (timeline);
  reference->is_on_screen = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (both); i++)
    {
      hecto_timeline_set_view_options (both[i], view_options);
      hecto_timeline_keep_groups (both[i], (const char *const[]){ test->group, NULL });
      hecto_timeline_set_group_folded (both[i], 0, FALSE);
      hecto_timeline_set_focus_time (both[i], viewport.visible.from);
    }

  n_reads = 0;
  g_autofree char *expected = draw_and_hover (reference, &viewport);
  gboolean needs_file = n_reads > 0;

  /* The thread index holds the wakers. */
  g_assert_true (needs_file != g_str_equal (test->group, "threads"));
  g_assert_nonnull (strstr (expected, test->tip));

  n_reads = 0;
  g_autofree char *seen = draw_and_hover (timeline, &viewport);
  g_assert_true ((strstr (seen, test->tip) == NULL) == needs_file);

  g_signal_connect_swapped (timeline, "events-read", G_CALLBACK (g_main_loop_quit), loop);
  for (guint round = 0; round < 2 && !g_str_equal (seen, expected); round++)
    {
      g_main_loop_run (loop);
      g_free (seen);
      seen = draw_and_hover (timeline, &viewport);
    }

  g_assert_cmpstr (seen, ==, expected);
  g_assert_cmpuint (n_reads, ==, 0);
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "ghc9.0-sparks-full.eventlog", "capabilities", "Events on capability" },
    { "ghc9.0-sparks-full.eventlog", "sparks", "stole from" },
    { "ghc9.10-server.eventlog", "threads", "Woken by" },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/background-reads/", cases[i].group, NULL);

      g_test_add_data_func (path, &cases[i], test_group);
    }

  return g_test_run ();
}
