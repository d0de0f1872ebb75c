/* Places and draws the labels of the percentiles above a histogram. */

#include "config.h"

#include "render/durations/hecto-percentile-marks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/hecto-units.h"

#define N_MARKS 4

/* These lengths are in ems. */
#define LABEL_GAP 0.8
#define LABEL_HEIGHT 1.2

typedef struct
{
  const char *name;
  HectoTime duration;
  char *label;
  HectoBox box;
} Mark;

/* Returns the width that the labels take side by side. */
static double
label_marks (Mark *marks, const HectoCanvas *canvas, gboolean with_values)
{
  double total = (N_MARKS - 1) * canvas->em * LABEL_GAP;

  for (Mark *mark = marks; mark < marks + N_MARKS; mark++)
    {
      g_autofree char *value = with_values ? hecto_format_duration (mark->duration) : NULL;

      g_free (mark->label);
      mark->label = g_strjoin (" ", mark->name, value, NULL);
      mark->box.width = ceil (hecto_canvas_measure (canvas, HECTO_FONT_SMALL, mark->label));
      total += mark->box.width;
    }

  return total;
}

/* Each label pushes the next to the right, and the end of @strip pushes them back. */
static void
place_labels (Mark *marks, const HectoLogAxis *axis, HectoBox strip, double em)
{
  double limit = strip.x;

  for (int i = 0; i < N_MARKS; i++)
    {
      HectoBox *box = &marks[i].box;

      box->x = MAX (hecto_log_axis_to_x (axis, marks[i].duration) - box->width / 2, limit);
      box->y = strip.y;
      box->height = em * LABEL_HEIGHT;
      limit = box->x + box->width + em * LABEL_GAP;
    }

  limit = strip.x + strip.width;
  for (int i = N_MARKS - 1; i >= 0; i--)
    {
      marks[i].box.x = MIN (marks[i].box.x, limit - marks[i].box.width);
      limit = marks[i].box.x - em * LABEL_GAP;
    }
}

static void
draw_mark (const Mark *mark, const HectoLogAxis *axis, const HectoCanvas *canvas, double bend,
           double bottom)
{
  double x = floor (hecto_log_axis_to_x (axis, mark->duration)) + 0.5;

  hecto_canvas_text (canvas, mark->box, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL, canvas->palette->text,
                     mark->label);
  cairo_move_to (canvas->cr, CLAMP (x, mark->box.x, mark->box.x + mark->box.width),
                 mark->box.y + mark->box.height);
  cairo_line_to (canvas->cr, x, bend);
  cairo_line_to (canvas->cr, x, bottom);
  hecto_color_set_source (hecto_color_fade (canvas->palette->text, 0.4), canvas->cr);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
}

void
hecto_percentile_marks_draw (const HectoHistogram *histogram, const HectoLogAxis *axis,
                             const HectoCanvas *canvas, HectoBox strip, double bottom)
{
  Mark marks[N_MARKS] = {
    { _ ("Median"), histogram->median },
    /* Translators: short for "90th percentile" */
    { _ ("90th"), histogram->p90 },
    /* Translators: short for "99th percentile" */
    { _ ("99th"), histogram->p99 },
    { _ ("Maximum"), histogram->max },
  };
  gboolean fit = label_marks (marks, canvas, TRUE) <= strip.width
                 || label_marks (marks, canvas, FALSE) <= strip.width;

  place_labels (marks, axis, strip, canvas->em);
  for (int i = 0; i < N_MARKS; i++)
    {
      if (fit)
        draw_mark (&marks[i], axis, canvas, strip.y + strip.height, bottom);
      g_free (marks[i].label);
    }
}
