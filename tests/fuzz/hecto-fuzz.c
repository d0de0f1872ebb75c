#include "hecto-fuzz.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "analysis/slowest/hecto-tail.h"
#include "model/events/hecto-event-list.h"
#include "model/load/hecto-loader.h"
#include "render/durations/hecto-histogram-chart.h"
#include "render/timeline/hecto-timeline.h"
#include "render/timeline/hecto-track.h"
#include "report/analyze/hecto-analyze-files.h"
#include "report/durations/hecto-histogram-tables.h"
#include "report/heap/hecto-heap-table.h"
#include "report/intervals/hecto-intervals-table.h"
#include "report/summary/hecto-process-tables.h"
#include "report/summary/hecto-summary-tables.h"

#define WIDTH 480
#define HEIGHT 640
#define N_POINTS 24
#define N_BUCKETS 5

/* Drawing takes many times as long as all the rest, so only one input in this many is drawn. */
#define DRAWING_ODDS 4

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  return 0;
}

static void
assert_harmless (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  g_assert_null (strpbrk (text, "\033\007\r"));
}

void
hecto_fuzz_check_tables (GPtrArray *taken)
{
  g_autoptr (GPtrArray) tables = taken;
  g_autoptr (GString) text = hecto_tables_to_text (tables);

  assert_harmless (text->str);
}

static void
check_tip (HectoTip *taken)
{
  g_autoptr (HectoTip) tip = taken;
  g_autofree char *body = tip != NULL ? hecto_tip_dup_body (tip) : NULL;

  if (tip == NULL)
    return;

  assert_harmless (tip->title);
  assert_harmless (body);
}

static cairo_t *
create_context (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  return cr;
}

static void
finish_context (cairo_t *cr)
{
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
}

/* All of the run, or a part of any scale down to a nanosecond. */
static HectoRange
pick_range (HectoTrace *trace, GRand *rand)
{
  HectoRange span = hecto_trace_get_span (trace);
  HectoTime length = hecto_range_length (span);
  HectoTime from = span.from + hecto_fuzz_pick (rand, length + 1);

  if (g_rand_boolean (rand))
    return HECTO_RANGE_ALL;

  length >>= hecto_fuzz_pick (rand, g_bit_storage (length));
  return hecto_range_intersect ((HectoRange){ from, from + length + 1 }, HECTO_RANGE_ALL);
}

static void
check_events (HectoTrace *trace, GRand *rand)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HectoEventList) list = hecto_event_list_new (trace, NULL, NULL, NULL, NULL);
  guint64 n_events = hecto_trace_get_n_events (trace);
  guint64 row = g_rand_boolean (rand) ? 0 : hecto_fuzz_pick (rand, n_events + 1);
  g_autoptr (HectoEventCursor) cursor = hecto_event_list_read_from (list, row, &error);
  g_autoptr (GString) text = g_string_new (NULL);
  HectoTime time = 0;

  g_assert_no_error (error);
  for (const HectoEvent *event; (event = hecto_event_cursor_next (cursor, &error)) != NULL; row++)
    {
      g_assert_cmpuint (event->time, >=, time);
      time = event->time;
      hecto_event_append_text (event, g_string_truncate (text, 0), HECTO_TEXT_ONE_LINE);
      assert_harmless (text->str);
    }

  g_assert_no_error (error);
  g_assert_cmpuint (row, ==, n_events);
}

static void
check_summary (HectoTrace *trace, HectoRange range)
{
  g_autoptr (HectoSummary) summary = hecto_summary_new (trace, range);

  hecto_fuzz_check_tables (hecto_summary_to_tables (summary, trace));
  hecto_fuzz_check_tables (hecto_process_to_tables (trace, TRUE));
  g_free (hecto_trace_describe_loss (trace));
}

static void
check_histogram (HectoTrace *trace, HectoRange range, gboolean draws, GRand *rand)
{
  HectoDurationSource source = { (HectoDurationKind) hecto_fuzz_pick (rand, HECTO_N_DURATION_KINDS),
                                 HECTO_DEFAULT_PREFIXES };
  HectoMeasure measure = g_rand_boolean (rand) ? HECTO_MEASURE_TIME : HECTO_MEASURE_COUNT;
  g_autofree HectoHistogram *histogram =
      hecto_histogram_new (trace, source, range, NULL, NULL, NULL);
  guint64 count = 0;

  g_assert_nonnull (histogram);
  for (guint i = 0; i < HECTO_N_BUCKETS; i++)
    count += histogram->buckets[i].count;
  g_assert_cmpuint (count, ==, histogram->count);
  g_assert_cmpuint (histogram->median, <=, histogram->p99);
  g_assert_cmpuint (histogram->p99, <=, histogram->max);
  hecto_fuzz_check_tables (hecto_histogram_to_tables (histogram, trace));

  if (draws)
    {
      g_autoptr (HectoDiagram) chart = hecto_histogram_chart_new (histogram, measure, trace, range);
      g_autoptr (HectoPicture) picture =
          hecto_diagram_to_picture (chart, hecto_palette_get (HECTO_PALETTE_LIGHT), NULL, WIDTH, 0);
      cairo_t *cr = create_context ();

      picture->draw (picture, cr, 1);
      finish_context (cr);
    }
}

static void
check_bands (HectoTrace *trace, HectoRange range, GRand *rand)
{
  HectoGrouping grouping = (HectoGrouping) hecto_fuzz_pick (rand, HECTO_N_GROUPINGS);
  HectoBandOrder order = (HectoBandOrder) hecto_fuzz_pick (rand, HECTO_N_BAND_ORDERS);
  g_autoptr (HectoBandTable) table = hecto_band_table_new (
      trace, range, hecto_grouping_is_possible (grouping, trace) ? grouping : HECTO_GROUP_BY_BAND,
      NULL, NULL);
  g_autoptr (GPtrArray) top = hecto_band_table_list_top (table, order, g_rand_boolean (rand), 5);
  g_autoptr (HectoBandTable) rest = hecto_band_table_new_rest (table, top, NULL, NULL);

  g_assert_nonnull (rest);

  /* JSON has no word for what is not finite. */
  for (guint i = 0; i < top->len; i++)
    {
      const HectoBandRow *row = top->pdata[i];

      g_assert_true (isfinite (row->byte_seconds + row->stddev_bytes + row->bytes_per_second
                               + row->steadiness));
    }
}

static void
check_intervals (HectoTrace *trace, HectoRange range, GRand *rand)
{
  const HectoIntervals *intervals =
      hecto_intervals_get (trace, HECTO_DEFAULT_PREFIXES, NULL, NULL, NULL);
  g_autoptr (GArray) figures = hecto_intervals_measure (intervals, range, NULL, NULL);

  for (guint i = 0; i < figures->len; i++)
    {
      const HectoLabelFigures *label = &g_array_index (figures, HectoLabelFigures, i);
      g_autoptr (HectoTail) tail = hecto_tail_new (
          trace,
          &(HectoTailQuery){ HECTO_DEFAULT_PREFIXES, label->label, range, HECTO_DEFAULT_SHARE },
          NULL, NULL, NULL);

      g_assert_cmpuint (tail->n_all, >=, label->count);
      g_assert_cmpuint (tail->instances->len, ==, (tail->n_all + 99) / 100);
    }
}

void
hecto_fuzz_report (const HectoAnalyzeIndex *analyze_index, const char *window,
                   const HectoScript *script)
{
  const HectoHeatMapStyle style = { .bucket_width = 9, .bucket_height = 9, .tick_every = 1 };
  g_autoptr (GArray) periods = hecto_analyze_index_divide (analyze_index, window);

  for (guint i = 0; i < MIN (periods->len, 2); i++)
    {
      g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
      g_autoptr (GError) error = NULL;
      g_autoptr (HectoAnalyzeReport) sheet = hecto_analyze_report_new (
          analyze_index, &g_array_index (periods, HectoPeriod, i), script, N_BUCKETS, &error);

      if (sheet == NULL)
        continue;

      g_assert_true (hecto_analyze_report_write_totals (sheet, stream, NULL));
      g_assert_true (hecto_analyze_report_write_cells (sheet, stream, NULL));
      g_assert_true (hecto_analyze_report_write_heat_map (sheet, &style, stream, NULL));
      g_assert_true (g_output_stream_write_all (stream, "", 1, NULL, NULL, NULL));
      assert_harmless (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)));
    }
}

static void
check_reports (HectoTrace *trace, GRand *rand)
{
  const char *text = hecto_default_totals_script;
  g_autoptr (HectoScript) script = hecto_script_parse (text, strlen (text), NULL);
  g_autoptr (HectoAnalyzeIndex) analyze_index =
      hecto_analyze_index_new (trace, "START ", "STOP ", NULL, NULL);

  hecto_fuzz_report (analyze_index, g_rand_boolean (rand) ? "a" : NULL, script);
}

static void
draw_timeline (HectoTrace *trace, HectoRange range, GRand *rand)
{
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();
  g_autoptr (HectoTimeline) timeline = NULL;
  HectoViewport viewport = { .width = WIDTH, .scale = 1 };
  cairo_t *cr;

  g_object_set (view_options, "heap-form",
                hecto_heap_form_names[hecto_fuzz_pick (rand, HECTO_HEAP_LINES + 1)], "show-labels",
                g_rand_boolean (rand), NULL);
  for (const HectoGroupType *const *type = hecto_group_types; *type != NULL; type++)
    if ((*type)->prepare != NULL)
      g_assert_true ((*type)->prepare (trace, view_options, NULL, NULL, NULL));

  timeline = hecto_timeline_new (trace);
  hecto_timeline_set_view_options (timeline, view_options);
  viewport.palette = hecto_palette_get (HECTO_PALETTE_DARK);
  viewport.visible = hecto_range_intersect (range, hecto_timeline_get_extent (timeline));
  if (hecto_range_length (viewport.visible) == 0)
    viewport.visible = hecto_timeline_get_extent (timeline);
  for (guint i = 0; i < hecto_timeline_get_n_groups (timeline); i++)
    hecto_timeline_set_group_folded (timeline, i, g_rand_boolean (rand));

  for (guint i = 0; i < N_POINTS; i++)
    {
      double x = g_rand_double_range (rand, 0, WIDTH);
      double y = g_rand_double (rand);

      check_tip (hecto_timeline_explain (timeline, &viewport, HECTO_TIMELINE_HEAD, x,
                                         y * hecto_timeline_get_head_height (timeline)));
      y *= hecto_timeline_get_body_height (timeline);
      check_tip (hecto_timeline_explain (timeline, &viewport, HECTO_TIMELINE_BODY, x, y));
      hecto_timeline_point (timeline, &viewport, x, y, view_options);
      if (i % 8 == 0 && hecto_timeline_activate (timeline, &viewport, x, y, FALSE, view_options))
        hecto_timeline_set_view_options (timeline, view_options);
    }

  cr = create_context ();
  hecto_timeline_draw_head (timeline, cr, &viewport);
  hecto_timeline_draw_body (
      timeline, cr, &viewport,
      g_rand_int_range (rand, 0, MAX (1, hecto_timeline_get_body_height (timeline) - HEIGHT)),
      HEIGHT);
  finish_context (cr);

  if (hecto_fuzz_pick (rand, DRAWING_ODDS) == 0 && hecto_trace_get_n_caps (trace) < 16)
    {
      g_autoptr (HectoPicture) picture = hecto_timeline_to_picture (timeline, &viewport, NULL, 0);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) svg = hecto_picture_encode (picture, HECTO_FORMAT_SVG, 1, &error);

      g_assert_no_error (error);
      g_assert_nonnull (svg);
    }
}

static HectoTrace *
load (const guint8 *data, gsize size)
{
  int fd = memfd_create ("input", 0);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (HectoInput) input = hecto_input_new_for_file (file);
  g_autoptr (HectoLoader) loader = hecto_loader_new (input);
  g_autoptr (GError) error = NULL;
  HectoTrace *trace;

  g_assert_cmpint (write (fd, data, size), ==, (gssize) size);
  trace = hecto_loader_load (loader, NULL, &error);
  close (fd);

  g_assert_true ((trace == NULL) == (error != NULL));
  return trace;
}

void
hecto_fuzz_open (const guint8 *data, gsize size)
{
  g_autoptr (HectoTrace) trace = load (data, size);
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_bytes_hash (bytes));
  gboolean draws = hecto_fuzz_pick (rand, DRAWING_ODDS) == 0;
  HectoRange range;

  if (trace == NULL)
    return;

  range = pick_range (trace, rand);
  check_events (trace, rand);
  check_summary (trace, range);
  check_histogram (trace, range, draws, rand);
  check_bands (trace, range, rand);
  check_intervals (trace, range, rand);
  hecto_fuzz_check_passes (trace, range, rand);
  if (draws)
    draw_timeline (trace, range, rand);
  else if (hecto_trace_has_event_stream (trace))
    check_reports (trace, rand);
}
