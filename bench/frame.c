/* Times querying and painting one frame of a log's timeline, at zooms from the whole run down to
 * nanoseconds. It does so as a log opens, with only the intervals by thread, and with only the
 * Threads group, its families open. It prints a line for each: the view, the zoom and the median in
 * milliseconds. */

#include <stdlib.h>

#include "load-argument.h"
#include "render/threads/hecto-thread-tracks.h"
#include "render/timeline/hecto-timeline.h"

#define WIDTH 1920
#define HEIGHT 1000
#define N_FRAMES 21
#define ZOOM_STEP 4
#define MAX_ZOOM ((guint64) 1 << 32)
#define MIN_LENGTH 10

static int
compare_times (const void *a, const void *b)
{
  gint64 first = *(const gint64 *) a;
  gint64 second = *(const gint64 *) b;

  return (first > second) - (first < second);
}

static gint64
time_frame (HectoTimeline *timeline, cairo_surface_t *surface, HectoRange visible)
{
  HectoViewport viewport = { visible, WIDTH, 1, hecto_palette_get (HECTO_PALETTE_LIGHT) };
  int head = hecto_timeline_get_head_height (timeline);
  gint64 start = g_get_monotonic_time ();
  cairo_t *cr = cairo_create (surface);

  hecto_timeline_draw_head (timeline, cr, &viewport);
  cairo_translate (cr, 0, head);
  hecto_timeline_draw_body (timeline, cr, &viewport, 0, HEIGHT - head);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  return g_get_monotonic_time () - start;
}

/* The frames pan across @extent, and no two are alike, so no query is answered from a cache. Even
 * the whole run moves, by a nanosecond. */
static double
time_zoom (HectoTimeline *timeline, cairo_surface_t *surface, HectoRange extent, guint64 zoom)
{
  HectoTime length = MAX (hecto_range_length (extent) / zoom, MIN_LENGTH);
  HectoRange starts = { extent.from, extent.to - MIN (length, hecto_range_length (extent)) };
  gint64 times[N_FRAMES];
  const gint64 *median = &times[N_FRAMES / 2];

  for (guint i = 0; i < N_FRAMES; i++)
    {
      HectoTime from = hecto_range_column_edge (starts, i, N_FRAMES) + i;

      times[i] = time_frame (timeline, surface, (HectoRange){ from, from + length });
    }

  qsort (times, N_FRAMES, sizeof *times, compare_times);
  return (double) *median / 1000;
}

static void
time_view (HectoTimeline *timeline, const char *view)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  HectoRange extent = hecto_timeline_get_extent (timeline);
  HectoRange end = { extent.to - MIN (extent.to, MIN_LENGTH + N_FRAMES), extent.to };

  hecto_timeline_set_room (timeline, HEIGHT - hecto_timeline_get_head_height (timeline));
  for (guint64 zoom = 1; zoom <= MAX_ZOOM; zoom *= ZOOM_STEP)
    g_print ("%s/%" G_GUINT64_FORMAT " %.3f\n", view, zoom,
             time_zoom (timeline, surface, extent, zoom));
  g_print ("%s/end %.3f\n", view, time_zoom (timeline, surface, end, MAX_ZOOM));

  cairo_surface_destroy (surface);
}

static void
open_families (HectoTimeline *timeline, const HectoThreadIndex *thread_index)
{
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();
  gsize n_families;
  const HectoFamily *const *families = hecto_thread_index_rank_families (thread_index, &n_families);

  for (gsize i = 0; i < n_families; i++)
    hecto_thread_tracks_toggle_family (families[i], view_options);
  hecto_timeline_set_view_options (timeline, view_options);
  hecto_timeline_refresh (timeline);
}

static void
time_group (HectoTimeline *timeline, const char *id)
{
  for (guint i = 0; i < hecto_timeline_get_n_groups (timeline); i++)
    hecto_timeline_set_group_folded (timeline, i,
                                     !g_str_equal (hecto_timeline_get_group_id (timeline, i), id));
  time_view (timeline, id);
}

int
main (int argc, char **argv)
{
  g_autoptr (HectoTrace) trace = load_argument (argc, argv);
  g_autoptr (HectoTimeline) timeline = hecto_timeline_new (trace);
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();

  hecto_groups_prepare (hecto_groups_find_needed (view_options, 0), trace, view_options, NULL,
                        NULL);
  hecto_timeline_refresh (timeline);
  time_view (timeline, "plain");
  time_group (timeline, "intervals-by-thread");
  if (hecto_thread_index_is_recorded (trace))
    {
      open_families (timeline, hecto_thread_index_peek (trace));
      time_group (timeline, "threads");
    }

  return 0;
}
