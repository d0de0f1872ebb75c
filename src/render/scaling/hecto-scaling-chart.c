/* Draws the predictions over an axis on which the cores double. Where the log allows only bounds, a
 * band lies between them. */

#include "config.h"

#include "render/scaling/hecto-scaling-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/canvas/hecto-axis.h"
#include "render/canvas/hecto-legend.h"
#include "report/hecto-units.h"
#include "report/scaling/hecto-scaling-table.h"

/* These lengths are in ems. */
#define LABEL_WIDTH 4.6
#define LEGEND_HEIGHT 2.2
#define AXIS_HEIGHT 1.8
#define RIGHT_MARGIN 2.4
#define DOT_RADIUS 0.24

typedef struct
{
  HectoDiagram diagram;
  HectoScaling scaling;
  guint n_caps;
  HectoTime top; /* of the axis */
} ScalingChart;

static HectoBox
get_plot (const HectoCanvas *canvas, HectoBox box)
{
  double em = canvas->em;

  return (HectoBox){ box.x + em * LABEL_WIDTH, box.y + em * LEGEND_HEIGHT,
                     MAX (box.width - em * (LABEL_WIDTH + RIGHT_MARGIN), 1),
                     MAX (box.height - em * (LEGEND_HEIGHT + AXIS_HEIGHT), 1) };
}

static HectoPoint
place (const ScalingChart *self, HectoBox plot, guint cores, HectoTime time)
{
  guint most = self->scaling.predictions[self->scaling.n_predictions - 1].cores;

  return (HectoPoint){ plot.x + plot.width * (0.04 + 0.96 * log2 (cores) / log2 (most)),
                       plot.y + plot.height * (1 - (double) time / (double) self->top) };
}

static void
trace_curve (const ScalingChart *self, cairo_t *cr, HectoBox plot, gboolean is_upper)
{
  for (guint i = 0; i < self->scaling.n_predictions; i++)
    {
      HectoPrediction at =
          self->scaling.predictions[is_upper ? self->scaling.n_predictions - 1 - i : i];
      HectoPoint point = place (self, plot, at.cores, is_upper ? at.upper : at.elapsed);

      cairo_line_to (cr, point.x, point.y);
    }
}

static void
draw_dot (const HectoCanvas *canvas, HectoPoint point, double size, HectoColor color)
{
  hecto_color_set_source (color, canvas->cr);
  cairo_arc (canvas->cr, point.x, point.y, canvas->em * DOT_RADIUS * size, 0, 2 * G_PI);
  cairo_fill (canvas->cr);
}

static void
draw_legend (const ScalingChart *self, const HectoCanvas *canvas, HectoBox box)
{
  const HectoPalette *palette = canvas->palette;
  HectoPrediction span = self->scaling.span;
  g_autoptr (GArray) legend = hecto_legend_new ();

  hecto_legend_add (
      legend, (HectoLegendEntry){ span.upper > span.elapsed ? HECTO_SWATCH_BAND : HECTO_SWATCH_FILL,
                                  palette->running, _ ("At best") });
  hecto_legend_add (legend, (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->text, _ ("Measured") });
  box.height = canvas->em * LEGEND_HEIGHT * 0.8;
  hecto_legend_draw (legend, canvas, hecto_box_inset (box, canvas->em));
}

static void
label_cores (const ScalingChart *self, const HectoCanvas *canvas, HectoBox plot)
{
  HectoBox label = { plot.x - canvas->em * LABEL_WIDTH, plot.y + plot.height + canvas->em * 0.35,
                     canvas->em * (LABEL_WIDTH - 0.8), canvas->em * (AXIS_HEIGHT - 0.4) };

  hecto_canvas_text (canvas, label, HECTO_ALIGN_END, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     _ ("Cores"));
  label.width = canvas->em * 3;
  for (guint cores = 1; cores <= self->scaling.predictions[self->scaling.n_predictions - 1].cores;
       cores *= 2)
    {
      g_autofree char *text = hecto_format_count (cores);

      label.x = place (self, plot, cores, 0).x - label.width / 2;
      hecto_canvas_text (canvas, label, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL,
                         canvas->palette->dim_text, text);
    }
}

static void
draw (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
      HectoDiagramHighlight highlight)
{
  const ScalingChart *self = (const ScalingChart *) diagram;
  const HectoPalette *palette = canvas->palette;
  HectoBox plot = get_plot (canvas, box);
  cairo_t *cr = canvas->cr;

  draw_legend (self, canvas, box);
  hecto_value_axis_draw (canvas, plot, canvas->em * LABEL_WIDTH, self->top, FALSE,
                         hecto_format_duration);
  label_cores (self, canvas, plot);

  cairo_save (cr);
  cairo_new_path (cr);
  trace_curve (self, cr, plot, FALSE);
  trace_curve (self, cr, plot, TRUE);
  hecto_color_set_source (hecto_color_fade (palette->running, HECTO_BAND_OPACITY), cr);
  cairo_fill (cr);

  trace_curve (self, cr, plot, FALSE);
  hecto_color_set_source (palette->running, cr);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);

  for (guint i = 0; i < self->scaling.n_predictions; i++)
    {
      HectoPrediction at = self->scaling.predictions[i];

      draw_dot (canvas, place (self, plot, at.cores, at.elapsed),
                (int) i == highlight.pointed ? 1.7 : 1, palette->running);
    }
  draw_dot (canvas, place (self, plot, self->n_caps, hecto_range_length (self->scaling.range)), 1.2,
            palette->text);
  cairo_restore (cr);
}

static HectoBox
locate (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box, HectoDiagramPart part)
{
  const ScalingChart *self = (const ScalingChart *) diagram;
  HectoPrediction at = self->scaling.predictions[part];
  HectoPoint point = place (self, get_plot (canvas, box), at.cores, at.elapsed);

  return (HectoBox){ point.x, point.y, 1, 1 };
}

static HectoDiagramPart
hit_test (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box, double x, double y)
{
  HectoDiagramPart nearest = 0;

  for (int i = 1; i < (int) ((const ScalingChart *) diagram)->scaling.n_predictions; i++)
    if (fabs (locate (diagram, canvas, box, i).x - x)
        < fabs (locate (diagram, canvas, box, nearest).x - x))
      nearest = i;

  return hecto_box_contains (get_plot (canvas, box), x, y) ? nearest : HECTO_NO_PART;
}

static HectoTip *
explain (const HectoDiagram *diagram, HectoDiagramPart part)
{
  const ScalingChart *self = (const ScalingChart *) diagram;
  HectoPrediction at = self->scaling.predictions[part];
  g_autofree char *predicted = hecto_prediction_format (at);
  g_autofree char *measured = hecto_format_duration (hecto_range_length (self->scaling.range));
  HectoTip *tip = hecto_tip_new (ngettext ("%u core", "%u cores", at.cores), at.cores);

  hecto_tip_add (tip, _ ("%s: %s"), _ ("At best"), predicted);
  if (at.cores == self->n_caps)
    hecto_tip_add (tip, _ ("%s: %s"), _ ("Measured"), measured);

  return tip;
}

static HectoDiagramPart
step (const HectoDiagram *diagram, HectoDiagramPart from, HectoDiagramStep direction)
{
  HectoDiagramPart to = from == HECTO_NO_PART || direction == HECTO_STEP_RIGHT ? from + 1
                        : direction == HECTO_STEP_LEFT                         ? from - 1
                                                                               : HECTO_NO_PART;

  return to < (int) ((const ScalingChart *) diagram)->scaling.n_predictions ? to : HECTO_NO_PART;
}

HectoDiagram *
hecto_scaling_chart_new (const HectoScaling *scaling, const char *name, HectoTrace *trace)
{
  static const HectoDiagramClass class = { draw, hit_test, explain, step, NULL, locate };
  g_autofree char *title = g_strdup_printf (_ ("%s: predicted time on more cores"), name);
  ScalingChart *self = hecto_diagram_alloc (&class, sizeof *self, trace, scaling->range, title);

  self->scaling = *scaling;
  self->n_caps = MAX (hecto_trace_get_n_caps (trace), 1);
  self->top = MAX (MAX (scaling->predictions[0].upper, hecto_range_length (scaling->range)), 1);
  return &self->diagram;
}
