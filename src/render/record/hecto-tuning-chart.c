/* Draws each trial at its median time and memory, with a line over the spread of its times. */

#include "config.h"

#include "render/record/hecto-tuning-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "record/hecto-tuning-text.h"
#include "render/canvas/hecto-axis.h"
#include "render/canvas/hecto-legend.h"
#include "report/hecto-units.h"

/* These lengths are in ems. */
#define LABEL_WIDTH 4.6
#define MARGIN 2.2
#define DOT_RADIUS 0.3

typedef struct
{
  HectoDiagram diagram;
  GArray *trials; /* those that have figures */
  const char *leader;
  guint64 most[HECTO_N_GOALS];
} TuningChart;

static HectoBox
get_plot (const HectoCanvas *canvas, HectoBox box)
{
  double em = canvas->em;

  return (HectoBox){ box.x + em * LABEL_WIDTH, box.y + em * MARGIN,
                     MAX (box.width - em * (LABEL_WIDTH + MARGIN), 1),
                     MAX (box.height - 2 * em * MARGIN, 1) };
}

static HectoPoint
place (const TuningChart *self, HectoBox plot, guint64 memory, HectoTime time)
{
  return (HectoPoint){
    plot.x + plot.width * (double) memory / (double) self->most[HECTO_GOAL_MEMORY],
    plot.y + plot.height * (1 - (double) time / (double) self->most[HECTO_GOAL_TIME])
  };
}

static HectoBox
locate (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box, HectoDiagramPart part)
{
  const TuningChart *self = (const TuningChart *) diagram;
  const HectoSpread *figures = g_array_index (self->trials, HectoTrial, part).figures;
  HectoPoint point = place (self, get_plot (canvas, box), figures[HECTO_GOAL_MEMORY].median,
                            figures[HECTO_GOAL_TIME].median);
  double radius = canvas->em * DOT_RADIUS;

  return (HectoBox){ point.x - radius, point.y - radius, 2 * radius, 2 * radius };
}

static void
draw_axes (const TuningChart *self, const HectoCanvas *canvas, HectoBox plot)
{
  const HectoPalette *palette = canvas->palette;
  guint64 most = self->most[HECTO_GOAL_MEMORY];
  guint64 step = hecto_binary_step ((double) most * canvas->em * 6 / plot.width);
  g_autoptr (GArray) legend = hecto_legend_new ();

  hecto_value_axis_draw (canvas, plot, canvas->em * LABEL_WIDTH, self->most[HECTO_GOAL_TIME], FALSE,
                         hecto_format_duration);
  for (guint64 bytes = step; bytes <= most; bytes += step)
    {
      g_autofree char *text = hecto_format_round_bytes (bytes);
      double x = place (self, plot, bytes, 0).x;

      hecto_canvas_fill (canvas, (HectoBox){ x, plot.y, 1, plot.height }, palette->grid);
      hecto_canvas_text (canvas,
                         (HectoBox){ x - canvas->em * MARGIN, plot.y + plot.height,
                                     2 * canvas->em * MARGIN, canvas->em * MARGIN },
                         HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, palette->dim_text, text);
    }

  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->text, _ ("Its own flags") });
  hecto_legend_add (legend,
                    (HectoLegendEntry){ HECTO_SWATCH_FILL, palette->running, _ ("In the lead") });
  hecto_legend_draw (
      legend, canvas,
      (HectoBox){ plot.x, plot.y - canvas->em * MARGIN, plot.width, canvas->em * MARGIN });
}

static void
draw (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
      HectoDiagramHighlight highlight)
{
  const TuningChart *self = (const TuningChart *) diagram;
  HectoBox plot = get_plot (canvas, box);

  draw_axes (self, canvas, plot);

  /* The default and the best come first in the array, and are drawn on top. */
  for (int i = (int) self->trials->len - 1; i >= 0; i--)
    {
      const HectoTrial *trial = &g_array_index (self->trials, HectoTrial, i);
      HectoBox dot = locate (diagram, canvas, box, i);
      double top = place (self, plot, 0, trial->figures[HECTO_GOAL_TIME].max).y;
      HectoColor color = trial->flags[0] == '\0'        ? canvas->palette->text
                         : trial->flags == self->leader ? canvas->palette->running
                                                        : canvas->palette->other_bands;

      hecto_canvas_fill (
          canvas,
          (HectoBox){ dot.x + dot.width / 2 - 0.5, top, 1,
                      place (self, plot, 0, trial->figures[HECTO_GOAL_TIME].min).y - top },
          color);
      hecto_canvas_fill_rounded (canvas, dot, dot.width / 2, color);
      if (i == highlight.pointed)
        hecto_canvas_outline (canvas, dot, dot.width / 2, canvas->palette->accent);
    }
}

static HectoDiagramPart
hit_test (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box, double x, double y)
{
  HectoDiagramPart nearest = HECTO_NO_PART;
  double least = canvas->em;

  for (int i = 0; i < (int) ((const TuningChart *) diagram)->trials->len; i++)
    {
      HectoBox dot = locate (diagram, canvas, box, i);
      double distance = hypot (dot.x + dot.width / 2 - x, dot.y + dot.height / 2 - y);

      nearest = distance < least ? i : nearest;
      least = MIN (least, distance);
    }

  return nearest;
}

static HectoTip *
explain (const HectoDiagram *diagram, HectoDiagramPart part)
{
  const HectoTrial *trial =
      &g_array_index (((const TuningChart *) diagram)->trials, HectoTrial, part);
  g_autofree char *time = hecto_trial_format (trial, HECTO_GOAL_TIME);
  g_autofree char *memory = hecto_trial_format (trial, HECTO_GOAL_MEMORY);
  HectoTip *tip = hecto_tip_new ("%s", hecto_trial_get_title (trial));

  hecto_tip_add (tip, _ ("%s: %s"), _ ("Elapsed"), time);
  hecto_tip_add (tip, _ ("%s: %s"), _ ("Memory"), memory);
  return tip;
}

static HectoDiagramPart
step (const HectoDiagram *diagram, HectoDiagramPart from, HectoDiagramStep direction)
{
  HectoDiagramPart to =
      from != HECTO_NO_PART && (direction == HECTO_STEP_LEFT || direction == HECTO_STEP_UP)
          ? from - 1
          : from + 1;

  return to < (int) ((const TuningChart *) diagram)->trials->len ? to : HECTO_NO_PART;
}

static void
clear (HectoDiagram *diagram)
{
  g_array_unref (((TuningChart *) diagram)->trials);
}

HectoDiagram *
hecto_tuning_chart_new (const HectoTuning *tuning)
{
  static const HectoDiagramClass class = { draw, hit_test, explain, step, clear, locate };
  TuningChart *self = hecto_diagram_alloc (&class, sizeof *self, NULL, (HectoRange){ 0 },
                                           _ ("Time against memory"));
  g_autoptr (GArray) indexes = hecto_tuning_rank (tuning);

  self->trials = g_array_new (FALSE, FALSE, sizeof (HectoTrial));
  self->leader = hecto_tuning_get_trial (tuning, tuning->leader)->flags;
  self->most[HECTO_GOAL_TIME] = self->most[HECTO_GOAL_MEMORY] = 1;
  for (guint i = 0; i < indexes->len; i++)
    {
      const HectoTrial *trial = hecto_tuning_get_trial (tuning, g_array_index (indexes, guint, i));

      if (trial->n_runs > 0)
        g_array_append_vals (self->trials, trial, 1);
      for (HectoGoal goal = 0; goal < HECTO_N_GOALS; goal++)
        self->most[goal] = MAX (self->most[goal], trial->figures[goal].max);
    }

  return &self->diagram;
}
