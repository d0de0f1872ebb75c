/* Draws and explains the row of the user's bookmarks above the tracks. */

#include "config.h"

#include "render/bookmarks/hecto-bookmark-row.h"

#include <glib/gi18n.h>

#include "render/timeline/hecto-flags.h"
#include "report/hecto-units.h"

#define MAX_EXPLAINED 6
#define BAR_HEIGHT 2 /* pixels */

/* The bookmarks in view. To reuse the layout of flags, each also has a marker at the time where
 * it comes into view. */
typedef struct
{
  GPtrArray *bookmarks;
  GArray *markers;
  GArray *flags;
} Layout;

static void
clear_layout (Layout *layout)
{
  g_array_unref (layout->flags);
  g_array_unref (layout->markers);
  g_ptr_array_unref (layout->bookmarks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, clear_layout)

static HectoFlagRow
get_flag_row (const Layout *layout)
{
  return (HectoFlagRow){ (const HectoMarker *) layout->markers->data, layout->markers->len };
}

static Layout
lay_out (const HectoDrawContext *context, const GArray *bookmarks)
{
  HectoRange visible = context->axis.range;
  Layout layout = { g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (HectoMarker)) };

  for (guint i = 0; i < bookmarks->len; i++)
    {
      const HectoBookmark *bookmark = hecto_bookmarks_get (bookmarks, i);
      HectoMarker marker = { MAX (bookmark->range.from, visible.from), bookmark->name };

      if (bookmark->range.to < visible.from || bookmark->range.from > visible.to)
        continue;

      g_ptr_array_add (layout.bookmarks, (gpointer) bookmark);
      g_array_append_val (layout.markers, marker);
    }

  layout.flags = hecto_flag_row_lay_out (get_flag_row (&layout), context);
  return layout;
}

static const HectoBookmark *const *
get_flagged (const Layout *layout, const HectoFlag *flag)
{
  return (const HectoBookmark *const *) layout->bookmarks->pdata
         + (flag->markers - get_flag_row (layout).markers);
}

static void
draw_ranges (const HectoDrawContext *context, const Layout *layout, HectoBox row)
{
  HectoColor color = context->canvas.palette->bookmark;
  HectoTime drawn = 0; /* overlapping ranges make one band, or their tints would add up */

  for (guint i = 0; i < layout->bookmarks->len; i++)
    {
      const HectoBookmark *bookmark = layout->bookmarks->pdata[i];
      HectoRange rest = { MAX (bookmark->range.from, drawn), bookmark->range.to };
      HectoBox band;

      if (hecto_range_length (hecto_range_intersect (rest, context->axis.range)) == 0)
        continue;

      band = hecto_time_axis_to_box (&context->axis, rest, row);
      hecto_canvas_fill (&context->canvas, band, hecto_color_fade (color, 0.08));
      hecto_canvas_fill (&context->canvas,
                         (HectoBox){ band.x, band.y + band.height, band.width, BAR_HEIGHT }, color);
      drawn = rest.to;
    }
}

void
hecto_bookmark_row_draw (const HectoDrawContext *context, const GArray *bookmarks, HectoBox plot)
{
  g_auto (Layout) layout = lay_out (context, bookmarks);

  draw_ranges (context, &layout, hecto_flags_get_box (plot));
  hecto_flag_row_draw (get_flag_row (&layout), context, plot, _ ("Bookmarks"),
                       context->canvas.palette->bookmark);
}

static void
draw_line (const HectoDrawContext *context, HectoTime time, HectoBox plot)
{
  HectoBox line = { hecto_time_axis_to_x (&context->axis, time), plot.y, 1, plot.height };

  if (time >= context->axis.range.from && time <= context->axis.range.to)
    hecto_canvas_fill (&context->canvas, line,
                       hecto_color_fade (context->canvas.palette->bookmark, 0.7));
}

void
hecto_bookmark_row_draw_lines (const HectoDrawContext *context, const GArray *bookmarks,
                               HectoBox plot)
{
  g_auto (Layout) layout = lay_out (context, bookmarks);

  for (guint i = 0; i < layout.flags->len; i++)
    {
      const HectoFlag *flag = &g_array_index (layout.flags, HectoFlag, i);
      HectoRange range = (*get_flagged (&layout, flag))->range;

      if (flag->n_markers > 1)
        continue;

      draw_line (context, range.from, plot);
      if (range.to > range.from)
        draw_line (context, range.to, plot);
    }
}

static char *
describe_time (const HectoBookmark *bookmark)
{
  g_autofree char *range = NULL;
  g_autofree char *length = NULL;

  if (hecto_range_length (bookmark->range) == 0)
    return hecto_format_time (bookmark->range.from, 1);

  range = hecto_format_range (bookmark->range);
  length = hecto_format_duration (hecto_range_length (bookmark->range));
  /* Translators: a name or a range of time, then its length, such as "Idle, 3 ms" */
  return g_strdup_printf (_ ("%s, %s"), range, length);
}

static HectoTip *
explain (const HectoBookmark *const *bookmarks, gsize n_bookmarks)
{
  g_autofree char *count = hecto_format_count (n_bookmarks);
  HectoTip *tip = hecto_tip_new (ngettext ("%s bookmark", "%s bookmarks", n_bookmarks), count);

  for (gsize i = 0; i < MIN (n_bookmarks, MAX_EXPLAINED); i++)
    {
      g_autofree char *time = describe_time (bookmarks[i]);

      hecto_tip_add (tip, _ ("%s: %s"), time, bookmarks[i]->name);
    }

  if (n_bookmarks > MAX_EXPLAINED)
    hecto_tip_add (tip, "%s", _ ("The sidebar lists the others"));

  tip->range = bookmarks[0]->range;
  for (gsize i = 1; i < n_bookmarks; i++)
    tip->range.to = MAX (tip->range.to, bookmarks[i]->range.to);
  return tip;
}

HectoTip *
hecto_bookmark_row_explain (const HectoDrawContext *context, const GArray *bookmarks, double x)
{
  g_auto (Layout) layout = lay_out (context, bookmarks);
  g_autoptr (GPtrArray) around = g_ptr_array_new ();
  const HectoFlag *flag = hecto_flags_find (layout.flags, x);
  HectoTime time = hecto_time_axis_to_time (&context->axis, x);

  if (flag != NULL)
    return explain (get_flagged (&layout, flag), flag->n_markers);

  for (guint i = 0; i < layout.bookmarks->len; i++)
    if (hecto_range_contains (((const HectoBookmark *) layout.bookmarks->pdata[i])->range, time))
      g_ptr_array_add (around, layout.bookmarks->pdata[i]);

  return around->len > 0 ? explain ((const HectoBookmark *const *) around->pdata, around->len)
                         : NULL;
}
