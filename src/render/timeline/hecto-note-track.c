/* A track that shows a sentence in place of data, such as which flag would record it. */

#include "render/timeline/hecto-track.h"

typedef struct
{
  HectoTrack track;
  char *title;
  char *advice;
} NoteTrack;

static void
note_track_draw (HectoTrack *track, HectoDrawContext *context, HectoBox plot)
{
  const NoteTrack *self = (const NoteTrack *) track;
  const HectoCanvas *canvas = &context->canvas;
  double height = MIN (canvas->em * 1.35, plot.height / 2);
  HectoBox line = { canvas->em, plot.y + plot.height / 2 - height, context->width - 2 * canvas->em,
                    height };

  hecto_canvas_fill (canvas, plot, canvas->palette->background);
  hecto_canvas_text (canvas, line, HECTO_ALIGN_CENTER, HECTO_FONT_HEADING, canvas->palette->text,
                     self->title);
  line.y += height;
  hecto_canvas_text (canvas, line, HECTO_ALIGN_CENTER, HECTO_FONT_NAME, canvas->palette->dim_text,
                     self->advice);
}

static HectoTip *
note_track_explain (HectoTrack *track, const HectoDrawContext *context, HectoBox plot, double x,
                    double y)
{
  const NoteTrack *self = (const NoteTrack *) track;
  HectoTip *tip = hecto_tip_new ("%s", self->title);

  hecto_tip_add (tip, "%s", self->advice);
  return tip;
}

static void
note_track_free (gpointer data)
{
  NoteTrack *self = data;

  g_free (self->title);
  g_free (self->advice);
  g_free (self);
}

static const HectoTrackClass note_track_class = {
  .min_height = 3.5,
  .natural_height = 4.5,
  .max_height = 6,
  .draw = note_track_draw,
  .explain = note_track_explain,
  .is_never_cut = TRUE,
  .free = note_track_free,
};

HectoTrack *
hecto_note_track_new (const char *title, const char *advice)
{
  NoteTrack *self = g_new (NoteTrack, 1);

  *self = (NoteTrack){ { &note_track_class, HECTO_NO_CAP }, g_strdup (title), g_strdup (advice) };
  return &self->track;
}
