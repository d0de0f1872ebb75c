/* Draws what lies over the tracks: the cursor, the selection, the pointer's line, their labels on
 * the ruler, and the matches of a search. */

#include "config.h"

#include <glib/gi18n.h>

#include "render/bookmarks/hecto-bookmark-row.h"
#include "render/timeline/hecto-ruler.h"
#include "render/timeline/hecto-timeline-private.h"
#include "report/hecto-units.h"

/* A label on the ruler, for the selection, the cursor or the pointer. */
typedef struct
{
  char *text;
  HectoColor color;
  HectoColor ink;
} Pill;

#define MAX_PILLS 3

/* Lines through the tracks would hide them if there were more matches than this. */
#define MAX_MATCH_LINES 40
#define MATCH_HEIGHT 6

typedef struct
{
  Pill pills[MAX_PILLS];
  HectoBox boxes[MAX_PILLS];
  gsize n_pills;
} Pills;

static gboolean
is_visible (const HectoDrawContext *context, HectoTime time)
{
  return time >= context->axis.range.from && time <= context->axis.range.to;
}

static gboolean
shows_selection (const HectoDrawContext *context, const HectoOverlay *overlay)
{
  return hecto_range_length (hecto_range_intersect (overlay->selection, context->axis.range)) > 0;
}

static gboolean
shows_pointer (const HectoDrawContext *context, const HectoOverlay *overlay)
{
  return overlay->has_pointer && overlay->pointer_x >= context->axis.x
         && overlay->pointer_x < context->axis.x + context->axis.width;
}

static void
draw_line (const HectoDrawContext *context, HectoTime time, HectoBox plot, HectoColor color)
{
  if (is_visible (context, time))
    hecto_canvas_fill (
        &context->canvas,
        (HectoBox){ hecto_time_axis_to_x (&context->axis, time), plot.y, 1, plot.height }, color);
}

static void
draw_matches (const HectoDrawContext *context, const GArray *times, HectoBox plot, double width)
{
  for (guint i = 0; i < times->len; i++)
    if (is_visible (context, g_array_index (times, HectoTime, i)))
      hecto_canvas_trace_box (
          &context->canvas,
          (HectoBox){ hecto_time_axis_to_x (&context->axis, g_array_index (times, HectoTime, i)),
                      plot.y, width, plot.height });

  hecto_color_set_source (context->canvas.palette->match, context->canvas.cr);
  cairo_fill (context->canvas.cr);
}

static void
draw_lines (const HectoDrawContext *context, const HectoOverlay *overlay, HectoBox plot)
{
  const HectoPalette *palette = context->canvas.palette;

  if (shows_selection (context, overlay))
    {
      hecto_canvas_fill (&context->canvas,
                         hecto_time_axis_to_box (&context->axis, overlay->selection, plot),
                         hecto_color_fade (palette->accent, 0.13));
      draw_line (context, overlay->selection.from, plot, palette->accent);
      draw_line (context, overlay->selection.to, plot, palette->accent);
    }

  if (shows_pointer (context, overlay))
    hecto_canvas_fill (&context->canvas,
                       (HectoBox){ floor (overlay->pointer_x), plot.y, 1, plot.height },
                       hecto_color_fade (palette->text, 0.3));

  if (overlay->has_cursor)
    draw_line (context, overlay->cursor, plot, palette->text);
}

/* Takes ownership of the pill's text. A pill that would touch an earlier one is left out. */
static void
add_pill (Pills *pills, const HectoDrawContext *context, HectoBox ruler, double middle, Pill pill)
{
  const HectoCanvas *canvas = &context->canvas;
  double width = hecto_canvas_measure (canvas, HECTO_FONT_SMALL_BOLD, pill.text) + canvas->em;
  double x = MAX (MIN (middle - width / 2, context->width - width), ruler.x);

  for (gsize i = 0; i < pills->n_pills; i++)
    if (x < pills->boxes[i].x + pills->boxes[i].width && pills->boxes[i].x < x + width)
      {
        g_free (pill.text);
        return;
      }

  pills->boxes[pills->n_pills] = (HectoBox){ x, ruler.y + 3, width, ruler.height - 6 };
  pills->pills[pills->n_pills++] = pill;
}

static Pills
place_pills (const HectoDrawContext *context, const HectoOverlay *overlay, HectoBox ruler)
{
  const HectoPalette *palette = context->canvas.palette;
  HectoTime resolution = hecto_time_axis_to_length (&context->axis, 1);
  HectoBox selected = hecto_time_axis_to_box (&context->axis, overlay->selection, ruler);
  HectoTime pointed = hecto_time_axis_to_time (&context->axis, overlay->pointer_x);
  Pills pills = { 0 };

  if (shows_selection (context, overlay))
    add_pill (&pills, context, ruler, selected.x + selected.width / 2,
              (Pill){ hecto_format_duration (hecto_range_length (overlay->selection)),
                      palette->accent, palette->on_accent });

  if (overlay->has_cursor && is_visible (context, overlay->cursor))
    add_pill (&pills, context, ruler, hecto_time_axis_to_x (&context->axis, overlay->cursor),
              (Pill){ hecto_format_time (overlay->cursor, resolution), palette->text,
                      palette->background });

  if (shows_pointer (context, overlay))
    add_pill (
        &pills, context, ruler, overlay->pointer_x,
        (Pill){ hecto_format_time (pointed, resolution), palette->dim_text, palette->background });

  return pills;
}

static void
draw_over_head (HectoTimeline *self, const HectoDrawContext *context, const HectoOverlay *overlay,
                int height)
{
  const HectoCanvas *canvas = &context->canvas;
  HectoBox ruler = hecto_timeline_lay_out_head (self, context).ruler;
  Pills pills = place_pills (context, overlay, ruler);
  double lines_y = ruler.y + ruler.height - 4; /* below the labels */

  /* The ruler is drawn again without the labels that a pill would cut in two. */
  if (pills.n_pills > 0)
    hecto_ruler_draw (context, ruler, pills.boxes, pills.n_pills);

  if (overlay->matches != NULL)
    {
      hecto_canvas_text (canvas, hecto_draw_context_get_gutter (context, ruler), HECTO_ALIGN_START,
                         HECTO_FONT_SMALL_BOLD, canvas->palette->match, _ ("Matches"));
      draw_matches (context, overlay->matches,
                    hecto_draw_context_get_plot (context, ruler.y + ruler.height - MATCH_HEIGHT,
                                                 MATCH_HEIGHT),
                    2);
    }

  draw_lines (context, overlay, hecto_draw_context_get_plot (context, lines_y, height - lines_y));

  for (gsize i = 0; i < pills.n_pills; i++)
    {
      hecto_canvas_fill_rounded (canvas, pills.boxes[i], ruler.height, pills.pills[i].color);
      hecto_canvas_text (canvas, pills.boxes[i], HECTO_ALIGN_CENTER, HECTO_FONT_SMALL_BOLD,
                         pills.pills[i].ink, pills.pills[i].text);
      g_free (pills.pills[i].text);
    }
}

/* Lines pass behind the headings, whose text they would cross out. */
static void
clip_to_tracks (HectoTimeline *self, const HectoDrawContext *context, int scroll_y, int height)
{
  cairo_t *cr = context->canvas.cr;
  double scale = context->canvas.scale;
  double top = 0;

  for (guint i = 0; i < self->groups->len; i++)
    {
      int heading = g_array_index (self->groups, HectoGroup, i).y - scroll_y;

      cairo_rectangle (cr, 0, top, context->width, MAX (round (heading * scale) / scale - top, 0));
      top = round ((heading + hecto_timeline_get_heading_height (self)) * scale) / scale;
    }

  cairo_rectangle (cr, 0, top, context->width, MAX (height - top, 0));
  cairo_clip (cr);
}

void
hecto_timeline_draw_overlay (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport,
                             const HectoOverlay *overlay, HectoTimelinePart part, int scroll_y,
                             int height)
{
  HectoDrawContext context = hecto_timeline_make_draw_context (self, cr, viewport);

  cairo_save (cr);
  if (part == HECTO_TIMELINE_HEAD)
    draw_over_head (self, &context, overlay, height);
  else
    {
      HectoBox plot = hecto_draw_context_get_plot (&context, 0, height);

      clip_to_tracks (self, &context, scroll_y, height);
      hecto_bookmark_row_draw_lines (&context, self->bookmarks, plot);
      if (overlay->matches != NULL && overlay->matches->len <= MAX_MATCH_LINES)
        draw_matches (&context, overlay->matches, plot, 1);
      draw_lines (&context, overlay, plot);
    }
  cairo_restore (cr);
}
