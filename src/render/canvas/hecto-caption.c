#include "config.h"

#include "render/canvas/hecto-caption.h"

#include <glib/gi18n.h>

#include "eventlog/input/hecto-input.h"
#include "report/hecto-units.h"

char *
hecto_describe_run (HectoTrace *trace, const char *when)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  guint n_caps = hecto_trace_get_n_caps (trace);
  g_autofree char *program = hecto_process_dup_program_name (process);
  g_autofree char *compiler = hecto_process_dup_compiler (process);
  g_autofree char *caps =
      g_strdup_printf (ngettext ("%u capability", "%u capabilities", n_caps), n_caps);
  const char *parts[] = {
    program,
    compiler,
    n_caps > 0 ? caps : NULL,
    hecto_trace_is_hp (trace) ? _ ("mutator CPU time") : NULL,
    hecto_trace_get_state (trace) != HECTO_TRACE_COMPLETE && !hecto_trace_is_growing (trace)
        ? _ ("incomplete log")
        : NULL,
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, "%s · ", parts[i]);

  return g_string_free (g_string_append (text, when), FALSE);
}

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
