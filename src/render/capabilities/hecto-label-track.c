/* The text of a capability's events, under its lane. Labels hang from leaders in a staircase, so
 * that neither crosses any text; an event for which no step is free goes without. */

#include "config.h"

#include <glib/gi18n.h>

#include "eventlog/format/hecto-event-text.h"
#include "render/capabilities/hecto-event-ticks.h"

/* These lengths are in ems. */
#define STEP_HEIGHT 1.05
#define MAX_LABEL_WIDTH 20

#define MAX_STEPS 6

/* The lowest step whose leader would cross no label, or -1. */
static int
find_step (const double *free_from, int n_steps, double x)
{
  int step = 0;

  while (step < n_steps && free_from[step] <= x)
    step++;

  return step - 1;
}

/* Returns where the label ends. */
static double
draw_label (const HectoCanvas *canvas, const HectoEvent *event, double top, HectoBox box)
{
  g_autoptr (GString) text = g_string_new (NULL);
  HectoColor color = canvas->palette->kinds[hecto_event_get_kind (event)];

  hecto_event_append_text (event, text, HECTO_TEXT_ONE_LINE);
  hecto_canvas_fill (canvas, (HectoBox){ box.x, top, 1, box.y + box.height * 0.8 - top }, color);
  box = hecto_box_inset (box, canvas->em * 0.25);

  return box.x
         + hecto_canvas_text (canvas, box, HECTO_ALIGN_START, HECTO_FONT_SMALL,
                              canvas->palette->text, text->str);
}

static void
label_track_draw (HectoTrack *self, HectoDrawContext *context, HectoBox plot)
{
  const HectoCanvas *canvas = &context->canvas;
  double height = canvas->em * STEP_HEIGHT;
  int n_steps = MIN ((int) (plot.height / height), MAX_STEPS);
  double free_from[MAX_STEPS] = { 0 };
  HectoCachedEvents events = { 0 };

  if (!hecto_event_ticks_get_events (context, self->cap, &events) && n_steps > 0)
    hecto_canvas_text (canvas, plot, HECTO_ALIGN_CENTER, HECTO_FONT_SMALL,
                       canvas->palette->dim_text, _ ("Zoom in to see event labels"));

  for (const HectoEvent *event = events.begin; event < events.end; event++)
    {
      double x = round (hecto_time_axis_to_x (&context->axis, event->time));
      double width = MIN (canvas->em * MAX_LABEL_WIDTH, plot.x + plot.width - x);
      int step = find_step (free_from, n_steps, x);

      /* A lane shows that a run has stopped, but not why. */
      if (step < 0 || width < canvas->em * 3
          || !(hecto_event_has_tick (event) || event->tag == HECTO_EVENT_STOP_THREAD))
        continue;

      free_from[step] = canvas->em * 0.5
                        + draw_label (canvas, event, plot.y,
                                      (HectoBox){ x, plot.y + step * height, width, height });
    }
}

static HectoTip *
label_track_explain (HectoTrack *self, const HectoDrawContext *context, HectoBox plot, double x,
                     double y)
{
  return x >= plot.x ? hecto_event_ticks_explain (context, self->cap, x) : NULL;
}

static gboolean
label_track_is_wanted (const HectoViewOptions *view_options)
{
  return view_options->show_labels;
}

const HectoTrackClass hecto_label_track_class = {
  .min_height = 3.3,
  .natural_height = 4.4,
  .max_height = 6.5,
  .draw = label_track_draw,
  .explain = label_track_explain,
  .is_wanted = label_track_is_wanted,
  .free = g_free,
};
