/* Copies a timeline into a picture that can be exported on a worker. */

#include "render/canvas/hecto-caption.h"
#include "render/timeline/hecto-timeline-private.h"

/* Thousands of lanes are squeezed into this, unless a height is asked for. */
#define MAX_NATURAL_HEIGHT 12000

/* A picture has a hover text for each of so many columns, and for each step down a track. */
#define N_HOVER_COLUMNS 20
#define HOVER_STEP 12

typedef struct
{
  HectoTimeline *timeline;  /* never drawn, so it holds nothing that belongs to a thread */
  HectoDerivedScope *scope; /* holds the results of the passes that complete the picture */
  HectoViewport viewport;
  HectoPalette palette;
  HectoOverlay overlay;
  int height; /* 0 for as high as the tracks need */
} Scene;

static void
free_scene (gpointer data)
{
  Scene *scene = data;

  hecto_derived_scope_unref (scene->scope);
  g_object_unref (scene->timeline);
  g_free (scene);
}

static HectoTimeline *
copy_timeline (HectoTimeline *self, gboolean is_on_screen)
{
  HectoTimeline *copy = hecto_timeline_new (self->trace);

  copy->is_on_screen = is_on_screen;
  copy->folded = self->folded;
  hecto_timeline_copy_view_options (copy, self);
  hecto_timeline_set_baseline (copy, &self->baseline);
  hecto_timeline_set_bookmarks (copy, self->bookmarks);
  hecto_timeline_set_markers (copy, self->markers);
  hecto_timeline_set_font (copy, hecto_typesetter_get_font (self->typesetter));
  hecto_timeline_set_focus_time (copy, self->focus_time);
  return copy;
}

static void
draw_scene (const HectoPicture *picture, cairo_t *cr, double scale)
{
  const Scene *scene = picture->data;
  g_autoptr (HectoTimeline) timeline = copy_timeline (scene->timeline, FALSE);
  HectoViewport viewport = scene->viewport;
  HectoCanvas canvas = hecto_canvas_make (cr, viewport.palette, timeline->typesetter, scale);
  int caption = hecto_timeline_ems (timeline, HECTO_CAPTION_HEIGHT);
  HectoBox title = { 0, 0, picture->width, caption };
  int head = hecto_timeline_get_head_height (timeline);
  int body = MAX (picture->height - caption - head, 1);

  viewport.scale = scale;
  timeline->must_fit = TRUE;
  hecto_timeline_set_selection (timeline, scene->overlay.selection);
  hecto_timeline_set_room (timeline, body);

  hecto_canvas_fill (&canvas, (HectoBox){ 0, 0, picture->width, picture->height },
                     viewport.palette->background);
  if (timeline->baseline.trace != NULL)
    hecto_caption_draw_side (&canvas, title, timeline->baseline.side, timeline->trace);
  else
    hecto_caption_draw (&canvas, title, timeline->trace, viewport.visible);

  cairo_translate (cr, 0, round (caption * scale) / scale);
  hecto_timeline_draw_head (timeline, cr, &viewport);
  hecto_timeline_draw_overlay (timeline, cr, &viewport, &scene->overlay, HECTO_TIMELINE_HEAD, 0,
                               head);

  cairo_translate (cr, 0, round (head * scale) / scale);
  hecto_timeline_draw_body (timeline, cr, &viewport, 0, body);
  hecto_timeline_draw_overlay (timeline, cr, &viewport, &scene->overlay, HECTO_TIMELINE_BODY, 0,
                               body);
}

/* Tips are about one pixel, so these come from a timeline whose pixels are the columns. */
static void
explain_scene (const HectoPicture *picture, int top, GArray *areas)
{
  const Scene *scene = picture->data;
  g_autoptr (HectoTimeline) timeline = copy_timeline (scene->timeline, FALSE);
  int body_top = hecto_timeline_ems (timeline, HECTO_CAPTION_HEIGHT)
                 + hecto_timeline_get_head_height (timeline);
  HectoViewport viewport = scene->viewport;

  viewport.scale = 1;
  timeline->must_fit = TRUE;
  hecto_timeline_set_room (timeline, MAX (picture->height - body_top, 1));

  HectoDrawContext context = hecto_timeline_make_draw_context (timeline, NULL, &viewport);
  double width = context.axis.width / N_HOVER_COLUMNS;

  context.axis.width = N_HOVER_COLUMNS;
  for (int column = 0; column < N_HOVER_COLUMNS; column++)
    for (guint i = 0; i < timeline->rows->len; i++)
      {
        HectoRow row = g_array_index (timeline->rows, HectoRow, i);

        for (int y = row.y; y < row.y + row.height; y += HOVER_STEP)
          {
            HectoHoverArea area = { (int) (context.axis.x + column * width), top + body_top + y,
                                    (int) ceil (width), MIN (HOVER_STEP, row.y + row.height - y) };

            hecto_hover_areas_add (areas, area,
                                   hecto_timeline_explain_body (timeline, &context,
                                                                context.axis.x + column + 0.5,
                                                                y + area.height / 2.0));
          }
      }
}

static int
find_height (const Scene *scene)
{
  if (scene->height != 0)
    return scene->height;

  g_autoptr (HectoTimeline) timeline = copy_timeline (scene->timeline, FALSE);
  int height = hecto_timeline_ems (timeline, HECTO_CAPTION_HEIGHT + 0.2)
               + hecto_timeline_get_head_height (timeline) + timeline->body_height;

  return CLAMP (height, HECTO_PICTURE_MIN_HEIGHT, MAX_NATURAL_HEIGHT);
}

/* Returns the groups whose passes cannot change the picture. Other folded groups do not count,
 * because only their passes tell whether they have a heading. */
static HectoGroupSet
find_unseen_groups (const HectoTimeline *timeline)
{
  HectoGroupSet unseen = 0;

  for (guint i = 0; hecto_group_types[i] != NULL; i++)
    if ((hecto_group_types[i]->starts_folded && (timeline->folded >> i & 1))
        || (timeline->kept_groups != NULL
            && !g_strv_contains ((const char *const *) timeline->kept_groups,
                                 hecto_group_types[i]->id)))
      unseen |= 1U << i;

  return unseen;
}

static void
complete_scene (HectoPicture *picture, GCancellable *cancellable)
{
  const Scene *scene = picture->data;
  const HectoViewOptions *view_options = scene->timeline->view_options;

  hecto_groups_prepare (
      hecto_groups_find_needed (view_options, find_unseen_groups (scene->timeline)),
      scene->timeline->trace, view_options, scene->scope, cancellable);
  picture->height = find_height (scene);
}

HectoPicture *
hecto_timeline_to_picture (HectoTimeline *self, const HectoViewport *viewport,
                           const HectoOverlay *overlay, int height)
{
  HectoPicture *picture = g_new (HectoPicture, 1);
  Scene *scene = g_new0 (Scene, 1);

  /* A group that is still to come is only on screen, and its fold would be lost with it. */
  scene->timeline = copy_timeline (self, self->is_on_screen);
  scene->scope = hecto_derived_scope_new ();
  scene->height = height;
  scene->viewport = *viewport;
  scene->palette = *viewport->palette;
  scene->viewport.palette = &scene->palette;
  if (overlay != NULL)
    scene->overlay = *overlay;
  scene->overlay.has_pointer = FALSE;
  scene->overlay.matches = NULL;

  *picture = (HectoPicture){
    .width = viewport->width,
    .height = find_height (scene),
    .source = g_object_ref (hecto_trace_get_input (self->trace)),
    .draw = draw_scene,
    .complete = complete_scene,
    .explain = explain_scene,
    .data = scene,
    .free_data = free_scene,
  };

  return picture;
}
