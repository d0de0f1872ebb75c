/* Draws a histogram of durations, and lets pointer and keyboard choose its bars. */

#include "config.h"

#include "render/durations/hecto-histogram-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/canvas/hecto-axis.h"
#include "render/durations/hecto-percentile-marks.h"
#include "report/durations/hecto-histogram-tables.h"
#include "report/hecto-units.h"

/* With fewer slots the axis might not contain two round durations to label. */
#define MIN_SLOTS 8
#define MIN_BAR_PIXELS 2

/* These lengths are in ems. */
#define MARGIN 0.7
#define VALUE_LABEL_WIDTH 4.0
#define MARKS_HEIGHT 1.7
#define COUNT_HEIGHT 1.1
#define MIN_COUNT_ROOM 1.5
#define COUNT_GAP 0.4
#define AXIS_HEIGHT 1.6
#define NOTE_LINE_HEIGHT 1.5

typedef struct
{
  HectoDiagram chart;
  HectoHistogram histogram;
  HectoMeasure measure;
  guint64 top_value;
  int first_slot;
  int n_slots;
} HistogramChart;

typedef struct
{
  HectoBox marks;
  HectoBox plot;
  HectoBox axis_row;
  HectoLogAxis axis;
} Layout;

gboolean
hecto_measure_from_name (const char *name, HectoMeasure *measure)
{
  if (g_str_equal (name, "time"))
    *measure = HECTO_MEASURE_TIME;
  else if (g_str_equal (name, "count"))
    *measure = HECTO_MEASURE_COUNT;
  else
    return FALSE;

  return TRUE;
}

HectoDurationKind
hecto_histogram_chart_get_default_kind (HectoTrace *trace)
{
  for (HectoDurationKind kind = 0; kind < HECTO_N_DURATION_KINDS; kind++)
    if (hecto_duration_kind_is_recorded (kind, trace))
      return kind;

  return HECTO_DURATIONS_GC;
}

static guint64
get_value (const HistogramChart *self, int bucket)
{
  return self->measure == HECTO_MEASURE_TIME ? self->histogram.buckets[bucket].total
                                             : self->histogram.buckets[bucket].count;
}

/* The next bucket after @from that is not empty, going by @direction. */
static HectoDiagramPart
find_bar (const HistogramChart *self, int from, int direction)
{
  for (int i = from + direction; i >= 0 && i < HECTO_N_BUCKETS; i += direction)
    if (self->histogram.buckets[i].count > 0)
      return i;

  return HECTO_NO_PART;
}

static Layout
lay_out (const HistogramChart *self, HectoBox box, double em)
{
  HectoBox inner = hecto_box_inset (box, em * MARGIN);
  double left = box.x + em * VALUE_LABEL_WIDTH;
  double width = MAX (inner.x + inner.width - left, 1);
  double top = box.y + em * (MARGIN / 2 + MARKS_HEIGHT + COUNT_HEIGHT);
  double bottom = MAX (round (box.y + box.height - em * (MARGIN / 2 + AXIS_HEIGHT)), top + 1);

  return (Layout){
    .marks = { inner.x, box.y + em * MARGIN / 2, inner.width, em * MARKS_HEIGHT },
    .plot = { left, top, width, bottom - top },
    .axis_row = { inner.x, bottom, inner.width, em * AXIS_HEIGHT },
    .axis = { self->first_slot, self->n_slots, left, width },
  };
}

/* Drawing */

static void
draw_note (const HistogramChart *self, const HectoCanvas *canvas, HectoBox box)
{
  HectoDurationKind kind = self->histogram.kind;
  gboolean is_recorded = hecto_duration_kind_is_recorded (kind, self->chart.trace);
  HectoBox line = hecto_box_inset (box, canvas->em * MARGIN);

  line.height = canvas->em * NOTE_LINE_HEIGHT;
  line.y += box.height / 2 - line.height;
  hecto_canvas_text (canvas, line, HECTO_ALIGN_CENTER, HECTO_FONT_HEADING, canvas->palette->text,
                     is_recorded ? _ ("None in This Range") : _ ("Not in This Log"));
  line.y += line.height;
  hecto_canvas_text (canvas, line, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     is_recorded ? _ ("Each counts in the range where it starts.")
                                 : hecto_duration_kind_get_hint (kind));
}

static gboolean
fits (const HectoCanvas *canvas, const char *text, double room)
{
  return room
         >= MAX (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, text) + canvas->em * COUNT_GAP,
                 canvas->em * MIN_COUNT_ROOM);
}

/* The count is drawn on a patch of background, because the line of a percentile may pass there. */
static void
draw_count (const HectoCanvas *canvas, HectoBox bar, double room, guint64 count)
{
  g_autofree char *exact = hecto_format_count (count);
  g_autofree char *rounded = hecto_format_short_amount ((double) count);
  const char *text = fits (canvas, exact, room) ? exact : rounded;
  double width =
      ceil (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, text) + canvas->em * COUNT_GAP);
  double height = canvas->em * COUNT_HEIGHT;
  HectoBox label = { bar.x + (bar.width - width) / 2, bar.y - height, width, height };

  if (!fits (canvas, text, room))
    return;

  hecto_canvas_fill (canvas, label, canvas->palette->background);
  hecto_canvas_text (canvas, label, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     text);
}

static void
draw_bar (const HistogramChart *self, const HectoCanvas *canvas, HectoBox slot, int bucket,
          double opacity)
{
  HectoBox bar = hecto_box_inset (slot, CLAMP (slot.width * 0.05, 0.5, 3));
  double share = (double) get_value (self, bucket) / (double) self->top_value;

  bar.height = MAX (round (slot.height * share), MIN_BAR_PIXELS);
  bar.y += slot.height - bar.height;
  hecto_canvas_fill (canvas, bar, canvas->palette->background);
  hecto_canvas_fill (canvas, bar, hecto_color_fade (canvas->palette->accent, opacity));
  draw_count (canvas, bar, slot.width, self->histogram.buckets[bucket].count);
}

static void
histogram_chart_draw (const HectoDiagram *chart, const HectoCanvas *canvas, HectoBox box,
                      HectoDiagramHighlight highlight)
{
  const HistogramChart *self = (const HistogramChart *) chart;
  Layout layout = lay_out (self, box, canvas->em);

  if (self->histogram.count == 0)
    {
      draw_note (self, canvas, box);
      return;
    }

  hecto_value_axis_draw (canvas, layout.plot, layout.plot.x - box.x, self->top_value, FALSE,
                         self->measure == HECTO_MEASURE_TIME ? hecto_format_duration
                                                             : hecto_format_count);
  hecto_percentile_marks_draw (&self->histogram, &layout.axis, canvas, layout.marks,
                               layout.axis_row.y);

  for (int i = find_bar (self, -1, 1); i != HECTO_NO_PART; i = find_bar (self, i, 1))
    {
      HectoBox slot = hecto_log_axis_get_slot (&layout.axis, i, layout.plot);
      gboolean is_faint = highlight.chosen != HECTO_NO_PART && i != highlight.chosen;

      draw_bar (self, canvas, slot, i, is_faint ? 0.45 : 1);
      if (i == highlight.pointed)
        hecto_canvas_fill (canvas, slot, hecto_color_fade (canvas->palette->text, 0.1));
    }

  hecto_log_axis_draw (&layout.axis, canvas, layout.axis_row);
}

/* Pointing */

/* The whole column counts, so that the lowest bar is as easy to hit as the highest. */
static HectoDiagramPart
histogram_chart_hit_test (const HectoDiagram *chart, const HectoCanvas *canvas, HectoBox box,
                          double x, double y)
{
  const HistogramChart *self = (const HistogramChart *) chart;
  Layout layout = lay_out (self, box, canvas->em);

  for (int i = find_bar (self, -1, 1); i != HECTO_NO_PART; i = find_bar (self, i, 1))
    {
      HectoBox slot = hecto_log_axis_get_slot (&layout.axis, i, box);

      if (x >= slot.x && x < slot.x + slot.width && y >= slot.y && y < slot.y + slot.height)
        return i;
    }

  return HECTO_NO_PART;
}

static HectoTip *
histogram_chart_explain (const HectoDiagram *chart, HectoDiagramPart part)
{
  const HectoHistogram *histogram = &((const HistogramChart *) chart)->histogram;
  const HectoBucket *bucket = &histogram->buckets[part];
  g_autofree char *bounds = hecto_bucket_describe (bucket);
  g_autofree char *count = hecto_format_count (bucket->count);
  g_autofree char *total = hecto_format_duration (bucket->total);
  g_autofree char *longest = hecto_format_duration (bucket->longest[0].duration);
  g_autofree char *count_share =
      hecto_format_percent ((double) bucket->count / (double) histogram->count);
  g_autofree char *total_share =
      hecto_format_percent ((double) bucket->total / (double) MAX (histogram->total, 1));
  HectoTip *tip = hecto_tip_new ("%s", bounds);

  /* Translators: such as "Count 968, 11% of all" */
  hecto_tip_add (tip, _ ("Count %s, %s of all"), count, count_share);
  /* Translators: such as "Together 178 ms, 32% of the total" */
  hecto_tip_add (tip, _ ("Together %s, %s of the total"), total, total_share);
  hecto_tip_add (tip, _ ("The longest took %s"), longest);
  hecto_tip_add_hint (tip, _ ("A click or Enter lists them"), _ ("A click or Enter lists them"));
  return tip;
}

static HectoDiagramPart
histogram_chart_step (const HectoDiagram *chart, HectoDiagramPart from, HectoDiagramStep step)
{
  const HistogramChart *self = (const HistogramChart *) chart;

  if (step == HECTO_STEP_LEFT)
    return find_bar (self, from != HECTO_NO_PART ? from : HECTO_N_BUCKETS, -1);

  return step == HECTO_STEP_RIGHT ? find_bar (self, from, 1) : HECTO_NO_PART;
}

static const HectoDiagramClass histogram_chart_class = {
  .draw = histogram_chart_draw,
  .hit_test = histogram_chart_hit_test,
  .explain = histogram_chart_explain,
  .step = histogram_chart_step,
};

static void
fit_axes (HistogramChart *self)
{
  int first = find_bar (self, -1, 1);
  int n_used = find_bar (self, HECTO_N_BUCKETS, -1) - first + 1;
  guint64 highest = 1;

  self->n_slots = MAX (n_used, MIN_SLOTS);
  self->first_slot = MAX (first - (self->n_slots - n_used) / 2, 0);

  for (int i = 0; i < HECTO_N_BUCKETS; i++)
    highest = MAX (highest, get_value (self, i));

  guint64 step = hecto_nice_step ((double) highest / 10);

  if (!g_uint64_checked_mul (&self->top_value, (highest - 1) / step + 1, step))
    self->top_value = highest;
}

HectoDiagram *
hecto_histogram_chart_new (const HectoHistogram *histogram, HectoMeasure measure, HectoTrace *trace,
                           HectoRange range)
{
  g_autofree char *subject = hecto_histogram_dup_title (histogram);
  g_autofree char *title =
      g_strdup_printf (measure == HECTO_MEASURE_TIME
                           /* Translators: the title of a chart; %s is such as "GC Pauses". */
                           ? _ ("%s: total time by duration, with the count above each bar")
                           /* Translators: the title of a chart; %s is such as "GC Pauses". */
                           : _ ("%s: count by duration"),
                       subject);
  HistogramChart *self =
      hecto_diagram_alloc (&histogram_chart_class, sizeof *self, trace, range, title);

  self->histogram = *histogram;
  self->measure = measure;
  fit_axes (self);
  return &self->chart;
}
