/* The bar above the findings that divides all capability time into running, GC, idle and the
 * rest. */

#include "config.h"

#include "render/findings/hecto-time-breakdown-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/canvas/hecto-legend.h"
#include "report/hecto-units.h"
#include "report/summary/hecto-summary-tables.h"

/* These lengths are in ems. */
#define MARGIN 0.85
#define BAR_HEIGHT 1.5
#define LEGEND_HEIGHT 1.7

typedef enum
{
  PART_RUNNING,
  PART_GC_WORK,
  PART_GC_WAIT,
  PART_CENSUS,
  PART_IDLE,
  PART_DISABLED,
  PART_UNKNOWN,
  N_PARTS,
} Part;

static const struct
{
  const char *name;
  const char *meaning;
} words[N_PARTS] = {
  [PART_RUNNING] = { N_ ("Running"), N_ ("a Haskell thread runs") },
  [PART_GC_WORK] = { N_ ("GC work"), N_ ("the garbage collector copies live data") },
  [PART_GC_WAIT] = { N_ ("GC wait"), N_ ("stopped for a collection, with nothing to copy") },
  [PART_CENSUS] = { N_ ("Heap census"), N_ ("a collection that the heap profiler forced") },
  [PART_IDLE] = { N_ ("Idle"), N_ ("No Haskell thread ran on this capability") },
  [PART_DISABLED] = { NULL, N_ ("not yet created, or switched off by setNumCapabilities") },
  [PART_UNKNOWN] = { N_ ("Not recorded"), N_ ("The log lacks events in this time") },
};

typedef struct
{
  HectoDiagram diagram;
  HectoTime times[N_PARTS];
  double shares[N_PARTS];
} TimeBreakdownBar;

static const char *
get_name (const TimeBreakdownBar *self, Part part)
{
  if (part == PART_UNKNOWN && hecto_trace_is_growing (self->diagram.trace))
    return _ ("Not yet known");

  return part == PART_DISABLED ? hecto_name_disabled_time (self->diagram.trace)
                               : _ (words[part].name);
}

static HectoColor
get_color (const HectoPalette *palette, Part part)
{
  const HectoColor colors[N_PARTS] = {
    [PART_RUNNING] = palette->running,
    [PART_GC_WORK] = palette->gc_work,
    [PART_GC_WAIT] = palette->gc_wait,
    [PART_CENSUS] = palette->census,
    [PART_IDLE] = hecto_color_mix (palette->background, palette->text, 0.16),
    [PART_DISABLED] = hecto_color_mix (palette->disabled, palette->text, 0.3),
    [PART_UNKNOWN] = palette->missing,
  };

  return colors[part];
}

static HectoBox
get_bar (const HectoCanvas *canvas, HectoBox box)
{
  HectoBox bar = hecto_box_inset (box, round (canvas->em * MARGIN));

  bar.height = round (canvas->em * BAR_HEIGHT);
  bar.y += round (MAX (box.height - bar.height + canvas->em * LEGEND_HEIGHT, 0) / 2);
  return bar;
}

static HectoBox
get_part_box (const TimeBreakdownBar *self, HectoBox bar, HectoDiagramPart part)
{
  for (HectoDiagramPart i = 0; i < part; i++)
    bar.x += bar.width * self->shares[i];

  bar.width *= self->shares[part];
  return bar;
}

static void
draw_legend (const TimeBreakdownBar *self, const HectoCanvas *canvas, HectoBox line)
{
  g_autoptr (GArray) legend = hecto_legend_new ();
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  double title_width = 0;

  for (Part part = 0; part < N_PARTS; part++)
    {
      g_autofree char *share = hecto_format_percent (self->shares[part]);

      if (self->times[part] == 0 || (part == PART_DISABLED && self->shares[part] * line.width < 1))
        continue;

      g_ptr_array_add (labels, g_strdup_printf (_ ("%s: %s"), get_name (self, part), share));
      hecto_legend_add (
          legend,
          (HectoLegendEntry){ part == PART_UNKNOWN ? HECTO_SWATCH_HATCH : HECTO_SWATCH_FILL,
                              get_color (canvas->palette, part), labels->pdata[labels->len - 1] });
    }

  if (line.width > 42 * canvas->em)
    title_width = hecto_canvas_text (canvas, line, HECTO_ALIGN_START, HECTO_FONT_HEADING,
                                     canvas->palette->text, self->diagram.title)
                  + canvas->em;

  hecto_legend_draw (
      legend, canvas,
      (HectoBox){ line.x + title_width, line.y, line.width - title_width, line.height });
}

static void
time_breakdown_bar_draw (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
                         HectoDiagramHighlight highlight)
{
  const TimeBreakdownBar *self = (const TimeBreakdownBar *) diagram;
  HectoBox bar = get_bar (canvas, box);

  for (HectoDiagramPart part = 0; part < N_PARTS; part++)
    if (self->times[part] > 0)
      (part == PART_UNKNOWN ? hecto_canvas_hatch : hecto_canvas_fill) (
          canvas, get_part_box (self, bar, part), get_color (canvas->palette, (Part) part));

  if (highlight.pointed != HECTO_NO_PART)
    hecto_canvas_outline (canvas, get_part_box (self, bar, highlight.pointed), 0,
                          canvas->palette->text);

  draw_legend (self, canvas,
               (HectoBox){ bar.x, bar.y - canvas->em * LEGEND_HEIGHT, bar.width,
                           canvas->em * LEGEND_HEIGHT });
}

static HectoDiagramPart
time_breakdown_bar_hit_test (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
                             double x, double y)
{
  for (HectoDiagramPart part = 0; part < N_PARTS; part++)
    if (hecto_box_contains (
            get_part_box ((const TimeBreakdownBar *) diagram, get_bar (canvas, box), part), x, y))
      return part;

  return HECTO_NO_PART;
}

static HectoTip *
time_breakdown_bar_explain (const HectoDiagram *diagram, HectoDiagramPart part)
{
  const TimeBreakdownBar *self = (const TimeBreakdownBar *) diagram;
  g_autofree char *time = hecto_format_duration (self->times[part]);
  g_autofree char *share = hecto_format_percent (self->shares[part]);
  HectoTip *tip = hecto_tip_new ("%s", get_name (self, part));

  /* Translators: a duration, then a percentage */
  hecto_tip_add (tip, _ ("%s over all capabilities, %s of their time"), time, share);
  hecto_tip_add (tip, "%s", _ (words[part].meaning));
  return tip;
}

static HectoDiagramPart
time_breakdown_bar_step (const HectoDiagram *diagram, HectoDiagramPart from, HectoDiagramStep step)
{
  int direction = step == HECTO_STEP_LEFT && from != HECTO_NO_PART ? -1 : 1;

  if (from != HECTO_NO_PART && (step == HECTO_STEP_UP || step == HECTO_STEP_DOWN))
    return HECTO_NO_PART;

  for (HectoDiagramPart part = from + direction; part >= 0 && part < N_PARTS; part += direction)
    if (((const TimeBreakdownBar *) diagram)->times[part] > 0)
      return part;

  return HECTO_NO_PART;
}

HectoDiagram *
hecto_time_breakdown_bar_new (const HectoSummary *summary, HectoTrace *trace, HectoRange range)
{
  static const HectoDiagramClass class = { time_breakdown_bar_draw, time_breakdown_bar_hit_test,
                                           time_breakdown_bar_explain, time_breakdown_bar_step };
  const HectoFigure known[PART_UNKNOWN] = { summary->running, summary->gc_work,
                                            summary->gc_wait, summary->census,
                                            summary->idle,    { summary->disabled, TRUE } };
  HectoTime whole;
  TimeBreakdownBar *self;

  if ((!summary->running.is_known && !summary->gc_work.is_known)
      || !g_uint64_checked_mul (&whole, summary->elapsed, hecto_trace_get_n_caps (trace))
      || whole == 0)
    return NULL;

  self = hecto_diagram_alloc (&class, sizeof *self, trace, range,
                              _ ("Where the capabilities’ time went"));
  self->times[PART_UNKNOWN] = whole;
  for (Part part = 0; part < PART_UNKNOWN; part++)
    {
      self->times[part] =
          known[part].is_known ? MIN (known[part].value, self->times[PART_UNKNOWN]) : 0;
      self->times[PART_UNKNOWN] -= self->times[part];
    }

  for (Part part = 0; part < N_PARTS; part++)
    self->shares[part] = (double) self->times[part] / (double) whole;

  return &self->diagram;
}
