/* Lays out, draws and explains the flags of markers, merging those that would overlap. */

#include "config.h"

#include "render/timeline/hecto-flags.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

/* These lengths are in ems. */
#define MIN_WIDTH 3.5
#define MAX_WIDTH 16.0
#define CROWD_WIDTH 9.0
#define PADDING 0.4

#define SPACING 3 /* pixels */
#define MAX_EXPLAINED 6

static HectoFlagRow
get_visible_markers (const HectoDrawContext *context)
{
  HectoRange range = { context->axis.range.from, context->axis.range.to + 1 };
  HectoFlagRow row;

  if (context->markers != NULL && context->markers->len == 0)
    return (HectoFlagRow){ 0 };

  if (context->markers != NULL)
    {
      const HectoMarker *all = (const HectoMarker *) context->markers->data;
      gsize first = hecto_markers_count_before (all, context->markers->len, range.from);
      gsize end = hecto_markers_count_before (all, context->markers->len, range.to);

      return (HectoFlagRow){ all + first, end - first };
    }

  row.markers = hecto_trace_get_markers (context->trace, range, &row.n_markers);
  return row;
}

/* Counts the markers from @first on that lie left of @x. Markers with the same time as the first
 * always count. */
static gsize
count_up_to (HectoFlagRow row, gsize first, const HectoDrawContext *context, double x)
{
  HectoTime last = MAX (hecto_time_axis_to_time (&context->axis, x), row.markers[first].time);

  return hecto_markers_count_before (row.markers + first, row.n_markers - first, last + 1);
}

/* A flag that would reach past the right edge moves to the left, as far as @left. */
static HectoFlag
place_flag (HectoFlagRow row, gsize index, const HectoDrawContext *context, double left)
{
  const HectoMarker *marker = &row.markers[index];
  const HectoCanvas *canvas = &context->canvas;
  HectoFlag flag = { marker, 1, hecto_time_axis_to_x (&context->axis, marker->time), 0 };
  double room = canvas->em * MAX_WIDTH;
  double wanted =
      hecto_canvas_measure (canvas, HECTO_FONT_SMALL, marker->text) + 2 * PADDING * canvas->em + 1;

  if (index + 1 < row.n_markers)
    room = MIN (room, hecto_time_axis_to_x (&context->axis, marker[1].time) - flag.x - SPACING);

  flag.width = MIN (wanted, room);
  if (room < MIN (wanted, canvas->em * MIN_WIDTH))
    {
      flag.width = canvas->em * CROWD_WIDTH;
      flag.n_markers = count_up_to (row, index, context, flag.x + flag.width + SPACING);
    }

  flag.pole = flag.x;
  if (flag.x + flag.width > context->width)
    flag.x = CLAMP ((flag.n_markers == 1 ? flag.pole + 1 : context->width) - flag.width,
                    MIN (left, flag.pole), flag.pole);
  flag.width = MIN (flag.width, context->width - flag.x);
  return flag;
}

GArray *
hecto_flag_row_lay_out (HectoFlagRow self, const HectoDrawContext *context)
{
  GArray *flags = g_array_new (FALSE, FALSE, sizeof (HectoFlag));
  double left = context->axis.x;

  for (gsize i = 0; i < self.n_markers;)
    {
      HectoFlag flag = place_flag (self, i, context, left);

      left = flag.x + flag.width + SPACING;
      g_array_append_val (flags, flag);
      i += flag.n_markers;
    }

  return flags;
}

GArray *
hecto_flags_lay_out (const HectoDrawContext *context)
{
  return hecto_flag_row_lay_out (get_visible_markers (context), context);
}

const HectoFlag *
hecto_flags_find (const GArray *flags, double x)
{
  for (guint i = 0; i < flags->len; i++)
    {
      const HectoFlag *flag = &g_array_index (flags, HectoFlag, i);

      if (x >= flag->x - SPACING && x < flag->x + flag->width)
        return flag;
    }

  return NULL;
}

static void
draw_flag (const HectoFlag *flag, const HectoCanvas *canvas, HectoBox row, HectoColor color)
{
  HectoBox box = { flag->x, row.y, flag->width, row.height };
  HectoBox inside = hecto_box_inset (box, PADDING * canvas->em);

  hecto_canvas_fill (canvas, box, hecto_color_fade (color, 0.15));
  hecto_canvas_fill (canvas, (HectoBox){ flag->pole, box.y, 1, box.height }, color);

  if (flag->n_markers > 1)
    {
      g_autofree char *count = hecto_format_count (flag->n_markers - 1);
      g_autofree char *more = g_strconcat (" +", count, NULL);

      inside.width -=
          hecto_canvas_text (canvas, inside, HECTO_ALIGN_END, HECTO_FONT_SMALL_BOLD, color, more);
    }

  hecto_canvas_text (canvas, inside, HECTO_ALIGN_START, HECTO_FONT_SMALL, color,
                     flag->markers->text);
}

/* A pin under the flags for every few pixels that have a marker. */
static void
draw_pins (HectoFlagRow row, const HectoDrawContext *context, HectoBox strip, HectoColor color)
{
  for (gsize i = 0; i < row.n_markers;)
    {
      double x = hecto_time_axis_to_x (&context->axis, row.markers[i].time);

      hecto_canvas_trace_box (&context->canvas, (HectoBox){ x, strip.y, 1, strip.height });
      i += count_up_to (row, i, context, x + SPACING);
    }

  hecto_color_set_source (color, context->canvas.cr);
  cairo_fill (context->canvas.cr);
}

HectoBox
hecto_flags_get_box (HectoBox plot)
{
  double margin = round (plot.height * 0.14);

  return (HectoBox){ plot.x, plot.y + margin, plot.width, plot.height - 2 * margin };
}

void
hecto_flag_row_draw (HectoFlagRow self, const HectoDrawContext *context, HectoBox plot,
                     const char *title, HectoColor color)
{
  g_autoptr (GArray) flags = hecto_flag_row_lay_out (self, context);
  HectoBox box = hecto_flags_get_box (plot);

  hecto_canvas_text (&context->canvas, hecto_draw_context_get_gutter (context, plot),
                     HECTO_ALIGN_START, HECTO_FONT_SMALL, context->canvas.palette->dim_text, title);
  for (guint i = 0; i < flags->len; i++)
    draw_flag (&g_array_index (flags, HectoFlag, i), &context->canvas, box, color);
  draw_pins (self, context, (HectoBox){ plot.x, box.y + box.height, plot.width, box.y - plot.y },
             color);
}

void
hecto_flags_draw (const HectoDrawContext *context, HectoBox plot)
{
  hecto_flag_row_draw (get_visible_markers (context), context, plot, _ ("Markers"),
                       context->canvas.palette->kinds[HECTO_KIND_MARKER]);
}

void
hecto_flags_draw_lines (const HectoDrawContext *context, HectoBox plot)
{
  g_autoptr (GArray) flags = hecto_flags_lay_out (context);
  HectoColor color = hecto_color_fade (context->canvas.palette->kinds[HECTO_KIND_MARKER], 0.35);

  for (guint i = 0; i < flags->len; i++)
    {
      const HectoFlag *flag = &g_array_index (flags, HectoFlag, i);

      if (flag->n_markers == 1)
        hecto_canvas_fill (&context->canvas, (HectoBox){ flag->pole, plot.y, 1, plot.height },
                           color);
    }
}

HectoTip *
hecto_flag_explain (const HectoFlag *self)
{
  g_autofree char *count = hecto_format_count (self->n_markers);
  HectoTip *tip = hecto_tip_new (ngettext ("%s marker", "%s markers", self->n_markers), count);

  for (gsize i = 0; i < MIN (self->n_markers, MAX_EXPLAINED); i++)
    {
      g_autofree char *time = hecto_format_time (self->markers[i].time, 1);

      hecto_tip_add (tip, _ ("%s: %s"), time, self->markers[i].text);
    }

  if (self->n_markers > MAX_EXPLAINED)
    hecto_tip_add (tip, "%s", _ ("Zoom in to see the others"));

  tip->range = (HectoRange){ self->markers[0].time, self->markers[self->n_markers - 1].time };
  return tip;
}
