/* Draws the call tree of a time profile as a flame graph, and moves pointer and keyboard among
 * its frames. */

#include "config.h"

#include "render/profile/hecto-flame-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/profile/hecto-centre-frame.h"
#include "report/hecto-units.h"
#include "report/profile/hecto-profile-text.h"

/* These lengths are in ems. */
#define MARGIN 0.6
#define FOOTER_HEIGHT 1.6
#define TRAIL_HEIGHT 1.6
#define TRAIL_STEP_WIDTH 7
#define MIN_LABELLED_HEIGHT 1.0

/* The rows that are too many to be labelled get this share of the height. */
#define THIN_SHARE 0.2

/* A frame with less of the width than this is merged with its siblings. */
#define MIN_SHARE (1.0 / 1000)

typedef struct
{
  HectoDiagram diagram;
  HectoCallTree *call_tree;
  guint32 top;
  guint n_rows;
} FlameGraph;

typedef struct
{
  HectoBox trail;
  HectoBox rows;
  HectoBox footer;
  guint n_full_rows;
  double full_height;
  double thin_height;
} Layout;

static const HectoCallNode *
get_node (const FlameGraph *self, guint32 node)
{
  return &self->call_tree->nodes[node];
}

static double
get_share (const FlameGraph *self, guint64 n_samples)
{
  return (double) n_samples / (double) MAX (get_node (self, self->top)->total_samples, 1);
}

static gboolean
is_merged (const FlameGraph *self, guint32 node)
{
  return node != self->top && get_share (self, get_node (self, node)->total_samples) < MIN_SHARE;
}

/* Returns the next frame to draw, depth first. Siblings are sorted by size, so a merged frame
 * stands for all that follow it. */
static guint32
get_next (const FlameGraph *self, guint32 node)
{
  return is_merged (self, node) ? self->call_tree->ends[get_node (self, node)->parent] : node + 1;
}

/* Layout */

static Layout
lay_out (const FlameGraph *self, const HectoCanvas *canvas, HectoBox box)
{
  HectoBox inner = hecto_box_inset (box, round (canvas->em * MARGIN));
  double top = inner.y + round (canvas->em * MARGIN);
  double trail = self->top != HECTO_ROOT_NODE ? round (canvas->em * TRAIL_HEIGHT) : 0;
  double footer = round (canvas->em * FOOTER_HEIGHT);
  double height = MAX (box.y + box.height - footer - top - trail, 1);
  Layout layout = {
    .trail = { inner.x, top, inner.width, trail },
    .rows = { inner.x, top + trail, inner.width, height },
    .footer = { inner.x, top + trail + height, inner.width, footer },
    .n_full_rows = self->n_rows,
    .full_height = CLAMP (floor (height / self->n_rows), ceil (canvas->em * MIN_LABELLED_HEIGHT),
                          round (canvas->em * HECTO_FLAME_ROW_HEIGHT)),
  };

  if (layout.full_height * self->n_rows > height)
    {
      layout.n_full_rows = (guint) (height * (1 - THIN_SHARE) / layout.full_height);
      layout.thin_height =
          (height - layout.n_full_rows * layout.full_height) / (self->n_rows - layout.n_full_rows);
    }

  return layout;
}

static double
get_row_y (const Layout *layout, guint row)
{
  guint n_full = MIN (row, layout->n_full_rows);

  return layout->rows.y + n_full * layout->full_height + (row - n_full) * layout->thin_height;
}

static HectoBox
get_box (const FlameGraph *self, const HectoCanvas *canvas, const Layout *layout, guint32 index)
{
  const HectoCallNode *top = get_node (self, self->top);
  const HectoCallNode *node = get_node (self, index);

  if (node->depth < top->depth)
    {
      double width = MIN (canvas->em * TRAIL_STEP_WIDTH, layout->trail.width / top->depth);

      return (HectoBox){ layout->trail.x + node->depth * width, layout->trail.y, width,
                         round (canvas->em * HECTO_FLAME_ROW_HEIGHT) };
    }

  guint row = (guint) (node->depth - top->depth);

  return (HectoBox){
    layout->rows.x + get_share (self, node->offset - top->offset) * layout->rows.width,
    get_row_y (layout, row),
    get_share (self, node->total_samples) * layout->rows.width,
    get_row_y (layout, row + 1) - get_row_y (layout, row),
  };
}

/* Drawing */

static void
draw_merged (const FlameGraph *self, const HectoCanvas *canvas, const Layout *layout, guint32 first)
{
  const HectoPalette *palette = canvas->palette;
  const HectoCallNode *node = get_node (self, first);
  const HectoCallNode *parent = get_node (self, node->parent);
  HectoBox box = get_box (self, canvas, layout, first);
  guint64 end = parent->offset + parent->total_samples - parent->self_samples;

  box.width = get_share (self, end - node->offset) * layout->rows.width;
  box.height -= box.height >= layout->full_height;
  hecto_canvas_fill (canvas, box,
                     hecto_call_tree_has_match (self->call_tree, first, get_next (self, first))
                         ? palette->accent
                         : hecto_color_mix (palette->other_bands, palette->background, 0.5));
}

static HectoCentreLook
get_look (const FlameGraph *self, guint32 node, HectoDiagramPart chosen)
{
  HectoCentreLook look = HECTO_LOOK_PLAIN;

  if (self->call_tree->search[0] != '\0'
      && !hecto_call_tree_has_match (self->call_tree, node, node + 1))
    look |= HECTO_LOOK_FADED;
  if (chosen != HECTO_NO_PART
      && get_node (self, (guint32) chosen)->cost_centre == get_node (self, node)->cost_centre)
    look |= HECTO_LOOK_OUTLINED;

  return look;
}

static void
draw_footer (const FlameGraph *self, const HectoCanvas *canvas, HectoBox box)
{
  const HectoCallTree *call_tree = self->call_tree;
  guint64 n_samples = call_tree->nodes->total_samples;
  g_autofree char *samples =
      hecto_profile_describe_samples (call_tree->profile, call_tree->flags, n_samples);

  if (call_tree->search[0] != '\0' && n_samples > 0)
    {
      g_autofree char *share =
          hecto_format_percent ((double) call_tree->matched_samples / (double) n_samples);
      /* Translators: a percentage, then what was searched for */
      g_autofree char *matched = g_strdup_printf (
          call_tree->flags & (HECTO_PROFILE_BY_ALLOCATION | HECTO_PROFILE_BY_ENTRIES)
              ? _ ("%s match “%s”")
              : _ ("%s of samples match “%s”"),
          share, call_tree->search);

      box.width -= hecto_canvas_text (canvas, box, HECTO_ALIGN_END, HECTO_FONT_SMALL_BOLD,
                                      canvas->palette->accent, matched)
                   + canvas->em;
    }

  hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL, canvas->palette->dim_text,
                     samples);
}

static void
flame_graph_draw (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
                  HectoDiagramHighlight highlight)
{
  const FlameGraph *self = (const FlameGraph *) diagram;
  Layout layout = lay_out (self, canvas, box);

  draw_footer (self, canvas, layout.footer);
  if (self->call_tree->nodes->total_samples == 0)
    return;

  for (guint32 node = self->top; node != HECTO_ROOT_NODE;)
    {
      node = get_node (self, node)->parent;
      hecto_centre_draw (canvas, get_box (self, canvas, &layout, node), diagram->trace,
                         get_node (self, node)->cost_centre, HECTO_LOOK_FADED);
    }

  for (guint32 node = self->top; node < self->call_tree->ends[self->top];
       node = get_next (self, node))
    if (is_merged (self, node))
      draw_merged (self, canvas, &layout, node);
    else
      hecto_centre_draw (canvas, get_box (self, canvas, &layout, node), diagram->trace,
                         get_node (self, node)->cost_centre,
                         get_look (self, node, highlight.chosen));

  if (highlight.pointed != HECTO_NO_PART)
    {
      HectoBox frame = get_box (self, canvas, &layout, (guint32) highlight.pointed);

      hecto_canvas_outline (
          canvas, (HectoBox){ frame.x - 1, frame.y - 1, frame.width + 1, frame.height + 1 }, 1,
          canvas->palette->text);
    }
}

/* Pointing */

static HectoDiagramPart
flame_graph_hit_test (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
                      double x, double y)
{
  const FlameGraph *self = (const FlameGraph *) diagram;
  Layout layout = lay_out (self, canvas, box);

  for (guint32 node = self->top; node != HECTO_ROOT_NODE;)
    {
      node = get_node (self, node)->parent;
      if (hecto_box_contains (get_box (self, canvas, &layout, node), x, y))
        return (HectoDiagramPart) node;
    }

  for (guint32 node = self->top; node < self->call_tree->ends[self->top];)
    {
      HectoBox frame = get_box (self, canvas, &layout, node);

      if (hecto_box_contains (frame, x, y))
        return (HectoDiagramPart) node;

      gboolean is_above = x >= frame.x && x < frame.x + frame.width && !is_merged (self, node);

      node = is_above ? node + 1 : self->call_tree->ends[node];
    }

  return HECTO_NO_PART;
}

static HectoBox
flame_graph_locate (const HectoDiagram *diagram, const HectoCanvas *canvas, HectoBox box,
                    HectoDiagramPart part)
{
  const FlameGraph *self = (const FlameGraph *) diagram;
  Layout layout = lay_out (self, canvas, box);

  return get_box (self, canvas, &layout, (guint32) part);
}

static void
add_figure (HectoTip *tip, const HectoCallTree *call_tree, const char *name, guint64 n_samples)
{
  g_autofree char *time =
      hecto_profile_format_samples (call_tree->profile, call_tree->flags, n_samples);
  g_autofree char *share =
      hecto_format_percent ((double) n_samples / (double) call_tree->nodes->total_samples);

  /* Translators: such as "Total", a duration and a percentage */
  hecto_tip_add (tip, _ ("%s: %s, %s of all"), name, time, share);
}

static HectoTip *
flame_graph_explain (const HectoDiagram *diagram, HectoDiagramPart part)
{
  const FlameGraph *self = (const FlameGraph *) diagram;
  const HectoCallNode *node = get_node (self, (guint32) part);
  HectoTip *tip = hecto_centre_begin_tip (diagram->trace, node->cost_centre);

  if (!(self->call_tree->flags & HECTO_PROFILE_INVERT))
    {
      add_figure (tip, self->call_tree, _ ("Total"), node->total_samples);
      add_figure (tip, self->call_tree, _ ("Self"), node->self_samples);
    }
  else
    {
      const char *const names[] = { _ ("Total"), _ ("Self"), _ ("Through this caller") };

      add_figure (tip, self->call_tree, names[MIN (node->depth, 2)], node->total_samples);
    }

  if ((guint32) part > self->top)
    hecto_tip_add_hint (tip, _ ("A click or Enter zooms in"), _ ("A click or Enter zooms in"));
  else if (self->top != HECTO_ROOT_NODE)
    hecto_tip_add_hint (tip, _ ("A click or Enter zooms out"), _ ("A click or Enter zooms out"));

  return tip;
}

/* Returns the nearest frame in the same row in @direction, which may have another parent. */
static HectoDiagramPart
step_in_row (const FlameGraph *self, guint32 from, int direction)
{
  for (gint64 node = (gint64) from + direction;
       node > self->top && node < self->call_tree->ends[self->top]; node += direction)
    if (get_node (self, (guint32) node)->depth == get_node (self, from)->depth)
      return (HectoDiagramPart) node;

  return HECTO_NO_PART;
}

static HectoDiagramPart
step_in_trail (const FlameGraph *self, guint32 from, HectoDiagramStep step)
{
  guint32 node = self->top;

  if (step == HECTO_STEP_LEFT || step == HECTO_STEP_UP)
    return (HectoDiagramPart) get_node (self, from)->parent;

  while (step == HECTO_STEP_RIGHT && get_node (self, node)->parent != from)
    node = get_node (self, node)->parent;

  return (HectoDiagramPart) node;
}

static HectoDiagramPart
flame_graph_step (const HectoDiagram *diagram, HectoDiagramPart part, HectoDiagramStep step)
{
  const FlameGraph *self = (const FlameGraph *) diagram;
  guint32 from = (guint32) part;

  if (part == HECTO_NO_PART)
    return self->call_tree->nodes->total_samples > 0 ? (HectoDiagramPart) self->top : HECTO_NO_PART;

  if (from < self->top)
    return step_in_trail (self, from, step);

  if (step == HECTO_STEP_UP)
    return from != HECTO_ROOT_NODE ? (HectoDiagramPart) get_node (self, from)->parent
                                   : HECTO_NO_PART;

  if (step == HECTO_STEP_DOWN)
    return from + 1 < self->call_tree->ends[from] ? part + 1 : HECTO_NO_PART;

  return step_in_row (self, from, step == HECTO_STEP_LEFT ? -1 : 1);
}

static double
flame_graph_measure (const HectoDiagram *diagram, double em)
{
  const FlameGraph *self = (const FlameGraph *) diagram;

  return self->n_rows * round (em * HECTO_FLAME_ROW_HEIGHT)
         + em * (MARGIN + TRAIL_HEIGHT + FOOTER_HEIGHT);
}

static void
flame_graph_clear (HectoDiagram *diagram)
{
  hecto_call_tree_unref (((FlameGraph *) diagram)->call_tree);
}

static const HectoDiagramClass flame_graph_class = {
  .draw = flame_graph_draw,
  .hit_test = flame_graph_hit_test,
  .explain = flame_graph_explain,
  .step = flame_graph_step,
  .clear = flame_graph_clear,
  .locate = flame_graph_locate,
  .measure = flame_graph_measure,
};

HectoDiagram *
hecto_flame_graph_new (HectoCallTree *call_tree, guint32 top)
{
  FlameGraph *self = hecto_diagram_alloc (
      &flame_graph_class, sizeof (FlameGraph), call_tree->trace, call_tree->range,
      call_tree->flags & HECTO_PROFILE_INVERT ? _ ("Time profile, with callers below")
                                              : _ ("Time profile"));

  self->call_tree = hecto_call_tree_ref (call_tree);
  self->top = top;
  for (guint32 node = top; node < call_tree->ends[top]; node = get_next (self, node))
    self->n_rows = MAX (self->n_rows,
                        (guint) (call_tree->nodes[node].depth - call_tree->nodes[top].depth) + 1);

  return &self->diagram;
}
