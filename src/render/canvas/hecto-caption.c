/* Draws the title line of an exported picture. */

#include "config.h"

#include "render/canvas/hecto-caption.h"

#include <glib/gi18n.h>

#include "eventlog/input/hecto-input.h"
#include "report/hecto-units.h"
#include "report/summary/hecto-process-tables.h"

static void
draw_line (const HectoCanvas *canvas, HectoBox box, const char *name, const char *details)
{
  HectoBox line = hecto_box_inset (box, canvas->em * 0.9);
  HectoBox title = { line.x, line.y, line.width * 0.6, line.height };
  double taken = canvas->em
                 + hecto_canvas_text (canvas, title, HECTO_ALIGN_START, HECTO_FONT_TITLE,
                                      canvas->palette->text, name);

  hecto_canvas_text (canvas, (HectoBox){ line.x + taken, line.y, line.width - taken, line.height },
                     HECTO_ALIGN_END, HECTO_FONT_NAME, canvas->palette->dim_text, details);
}

void
hecto_caption_draw (const HectoCanvas *canvas, HectoBox box, HectoTrace *trace, HectoRange range)
{
  g_autofree char *name = hecto_input_dup_name (hecto_trace_get_input (trace));
  g_autofree char *when = hecto_format_range (range);
  g_autofree char *details = hecto_describe_run (trace, when);

  draw_line (canvas, box, name, details);
}

const char *
hecto_side_get_title (HectoSide side)
{
  /* Translators: the two runs of a comparison */
  return side == HECTO_BEFORE ? _ ("Before") : _ ("After");
}

void
hecto_caption_draw_side (const HectoCanvas *canvas, HectoBox box, HectoSide side, HectoTrace *trace)
{
  g_autofree char *name = hecto_input_dup_name (hecto_trace_get_input (trace));
  g_autofree char *title = g_strdup_printf (_ ("%s: %s"), hecto_side_get_title (side), name);
  g_autofree char *length =
      hecto_format_duration (hecto_range_length (hecto_trace_get_span (trace)));
  g_autofree char *details = hecto_describe_run (trace, length);

  hecto_canvas_fill (canvas, box, canvas->palette->heading);
  draw_line (canvas, box, title, details);
}
