/* Joins the pictures of two compared runs into one. */

#include "render/export/hecto-picture-pair.h"

#include <math.h>

typedef struct
{
  HectoPicture *before;
  HectoPicture *after;
} Halves;

static void
free_halves (gpointer data)
{
  Halves *halves = data;

  hecto_picture_free (halves->before);
  hecto_picture_free (halves->after);
  g_free (halves);
}

static void
draw_halves (const HectoPicture *self, cairo_t *cr, double scale)
{
  const Halves *halves = self->data;

  cairo_save (cr);
  halves->before->draw (halves->before, cr, scale);
  cairo_restore (cr);

  cairo_translate (cr, 0, round (halves->before->height * scale) / scale);
  halves->after->draw (halves->after, cr, scale);
}

static void
explain_halves (const HectoPicture *self, int top, GArray *areas)
{
  const Halves *halves = self->data;

  if (halves->before->explain != NULL)
    halves->before->explain (halves->before, top, areas);
  if (halves->after->explain != NULL)
    halves->after->explain (halves->after, top + halves->before->height, areas);
}

static void
complete_halves (HectoPicture *self, GCancellable *cancellable)
{
  const Halves *halves = self->data;

  hecto_picture_complete (halves->before, cancellable);
  hecto_picture_complete (halves->after, cancellable);
  self->height = halves->before->height + halves->after->height;
}

HectoPicture *
hecto_picture_pair_new (HectoPicture *before, HectoPicture *after)
{
  HectoPicture *self = g_new (HectoPicture, 1);
  Halves halves = { before, after };

  *self = (HectoPicture){
    .width = after->width,
    .height = before->height + after->height,
    .source = g_object_ref (after->source),
    .draw = draw_halves,
    .complete = complete_halves,
    .explain = explain_halves,
    .data = g_memdup2 (&halves, sizeof halves),
    .free_data = free_halves,
  };

  return self;
}
