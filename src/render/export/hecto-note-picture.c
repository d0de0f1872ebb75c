/* The picture that is exported in place of a view for which the log has no data. */

#include "render/export/hecto-note-picture.h"

#include "render/canvas/hecto-caption.h"
#include "render/timeline/hecto-track.h"

typedef struct
{
  HectoTrace *trace;
  const HectoPalette *palette;
  HectoTrack *note;
} Scene;

static void
free_scene (gpointer data)
{
  Scene *scene = data;

  g_object_unref (scene->trace);
  hecto_track_free (scene->note);
  g_free (scene);
}

static void
draw_scene (const HectoPicture *picture, cairo_t *cr, double scale)
{
  const Scene *scene = picture->data;
  g_autoptr (HectoTypesetter) typesetter = hecto_typesetter_new (NULL);
  HectoDrawContext context = {
    .trace = scene->trace,
    .canvas = hecto_canvas_make (cr, scene->palette, typesetter, scale),
    .width = picture->width,
  };
  HectoBox box = { 0, 0, picture->width, picture->height };

  scene->note->class->draw (scene->note, &context, box);
  box.height = context.canvas.em * HECTO_CAPTION_HEIGHT;
  hecto_caption_draw (&context.canvas, box, scene->trace, hecto_trace_get_span (scene->trace));
}

HectoPicture *
hecto_note_picture_new (HectoTrace *trace, const HectoPalette *palette, const char *title,
                        const char *advice, int width, int height)
{
  HectoPicture *picture = g_new (HectoPicture, 1);
  Scene *scene = g_new (Scene, 1);

  *scene = (Scene){ g_object_ref (trace), palette, hecto_note_track_new (title, advice) };
  *picture = (HectoPicture){
    .width = width,
    .height = height != 0 ? height : HECTO_PICTURE_MIN_HEIGHT,
    .source = g_object_ref (hecto_trace_get_input (trace)),
    .draw = draw_scene,
    .data = scene,
    .free_data = free_scene,
  };

  return picture;
}
