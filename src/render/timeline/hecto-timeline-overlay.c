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

typedef struct
{
  Pill pills[MAX_PILLS];
  HectoBox boxes[MAX_PILLS];
  gsize n_pills;
} Pills;

static gboolean
is_visible (const HectoFrame *frame, HectoTime time)
{
  return time >= frame->axis.range.from && time <= frame->axis.range.to;
}

static gboolean
shows_selection (const HectoFrame *frame, const HectoOverlay *overlay)
{
  return hecto_range_length (hecto_range_intersect (overlay->selection, frame->axis.range)) > 0;
}

static gboolean
shows_pointer (const HectoFrame *frame, const HectoOverlay *overlay)
{
  return overlay->has_pointer && overlay->pointer_x >= frame->axis.x
         && overlay->pointer_x < frame->axis.x + frame->axis.width;
}

static void
draw_line (const HectoFrame *frame, HectoTime time, HectoBox plot, HectoColor color)
{
  if (is_visible (frame, time))
    hecto_canvas_fill (
        &frame->canvas,
        (HectoBox){ hecto_time_axis_to_x (&frame->axis, time), plot.y, 1, plot.height }, color);
}

static void
draw_lines (const HectoFrame *frame, const HectoOverlay *overlay, HectoBox plot)
{
  const HectoPalette *palette = frame->canvas.palette;

  if (shows_selection (frame, overlay))
    {
      hecto_canvas_fill (&frame->canvas,
                         hecto_time_axis_to_box (&frame->axis, overlay->selection, plot),
                         hecto_color_fade (palette->accent, 0.13));
      draw_line (frame, overlay->selection.from, plot, palette->accent);
      draw_line (frame, overlay->selection.to, plot, palette->accent);
    }

  if (shows_pointer (frame, overlay))
    hecto_canvas_fill (&frame->canvas,
                       (HectoBox){ floor (overlay->pointer_x), plot.y, 1, plot.height },
                       hecto_color_fade (palette->text, 0.3));

  if (overlay->has_cursor)
    draw_line (frame, overlay->cursor, plot, palette->text);
}

/* Takes the pill's text. One that would touch an earlier pill is left out. */
static void
add_pill (Pills *pills, const HectoFrame *frame, HectoBox ruler, double middle, Pill pill)
{
  const HectoCanvas *canvas = &frame->canvas;
  double width = hecto_canvas_measure (canvas, HECTO_FONT_SMALL_BOLD, pill.text) + canvas->em;
  double x = MAX (MIN (middle - width / 2, frame->width - width), ruler.x);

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
place_pills (const HectoFrame *frame, const HectoOverlay *overlay, HectoBox ruler)
{
  const HectoPalette *palette = frame->canvas.palette;
  HectoTime resolution = hecto_time_axis_to_length (&frame->axis, 1);
  HectoBox selected = hecto_time_axis_to_box (&frame->axis, overlay->selection, ruler);
  HectoTime pointed = hecto_time_axis_to_time (&frame->axis, overlay->pointer_x);
  Pills pills = { 0 };

  if (shows_selection (frame, overlay))
    add_pill (&pills, frame, ruler, selected.x + selected.width / 2,
              (Pill){ hecto_format_duration (hecto_range_length (overlay->selection)),
                      palette->accent, palette->on_accent });

  if (overlay->has_cursor && is_visible (frame, overlay->cursor))
    add_pill (&pills, frame, ruler, hecto_time_axis_to_x (&frame->axis, overlay->cursor),
              (Pill){ hecto_format_time (overlay->cursor, resolution), palette->text,
                      palette->background });

  if (shows_pointer (frame, overlay))
    add_pill (
        &pills, frame, ruler, overlay->pointer_x,
        (Pill){ hecto_format_time (pointed, resolution), palette->dim_text, palette->background });

  return pills;
}

static void
draw_over_head (HectoTimeline *self, const HectoFrame *frame, const HectoOverlay *overlay,
                int height)
{
  const HectoCanvas *canvas = &frame->canvas;
  HectoBox ruler = hecto_timeline_lay_out_head (self, frame).ruler;
  Pills pills = place_pills (frame, overlay, ruler);
  double lines_y = ruler.y + ruler.height - 4; /* below the labels */

  /* The ruler is drawn again without the labels that a pill would cut in two. */
  if (pills.n_pills > 0)
    hecto_ruler_draw (frame, ruler, pills.boxes, pills.n_pills);

  draw_lines (frame, overlay, hecto_frame_get_plot (frame, lines_y, height - lines_y));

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
clip_to_tracks (HectoTimeline *self, const HectoFrame *frame, int scroll_y, int height)
{
  cairo_t *cr = frame->canvas.cr;
  double scale = frame->canvas.scale;
  double top = 0;

  for (guint i = 0; i < self->groups->len; i++)
    {
      int heading = g_array_index (self->groups, HectoGroup, i).y - scroll_y;

      cairo_rectangle (cr, 0, top, frame->width, MAX (round (heading * scale) / scale - top, 0));
      top = round ((heading + hecto_timeline_get_heading_height (self)) * scale) / scale;
    }

  cairo_rectangle (cr, 0, top, frame->width, MAX (height - top, 0));
  cairo_clip (cr);
}

void
hecto_timeline_draw_overlay (HectoTimeline *self, cairo_t *cr, const HectoViewport *viewport,
                             const HectoOverlay *overlay, HectoTimelinePart part, int scroll_y,
                             int height)
{
  HectoFrame frame = hecto_timeline_make_frame (self, cr, viewport);

  cairo_save (cr);
  if (part == HECTO_TIMELINE_HEAD)
    draw_over_head (self, &frame, overlay, height);
  else
    {
      HectoBox plot = hecto_frame_get_plot (&frame, 0, height);

      clip_to_tracks (self, &frame, scroll_y, height);
      hecto_bookmark_row_draw_lines (&frame, self->bookmarks, plot);
      draw_lines (&frame, overlay, plot);
    }
  cairo_restore (cr);
}
