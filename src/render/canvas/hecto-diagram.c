/* Reference counting for diagrams, and their conversion into pictures for export. */

#include "render/canvas/hecto-diagram.h"

#include "render/canvas/hecto-caption.h"

#define DEFAULT_HEIGHT 480

/* These lengths are in ems. */
#define TITLE_HEIGHT 1.6
#define MARGIN 0.9

#define GRID_STEP 5 /* pixels */

typedef struct
{
  HectoDiagram *diagram;
  HectoPalette palette;
  PangoFontDescription *font;
} Scene;

gpointer
hecto_diagram_alloc (const HectoDiagramClass *class, gsize size, HectoTrace *trace,
                     HectoRange range, const char *title)
{
  HectoDiagram *self = g_atomic_rc_box_alloc0 (size);

  *self = (HectoDiagram){
    .class = class,
    .trace = trace != NULL ? g_object_ref (trace) : NULL,
    .range = trace != NULL ? hecto_range_intersect (range, hecto_trace_get_span (trace)) : range,
    .title = g_strdup (title),
  };
  return self;
}

static void
clear_diagram (gpointer data)
{
  HectoDiagram *self = data;

  if (self->class->clear != NULL)
    self->class->clear (self);
  g_clear_object (&self->trace);
  g_free (self->title);
}

HectoDiagram *
hecto_diagram_ref (HectoDiagram *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hecto_diagram_unref (HectoDiagram *self)
{
  g_atomic_rc_box_release_full (self, clear_diagram);
}

static void
free_scene (gpointer data)
{
  Scene *scene = data;

  hecto_diagram_unref (scene->diagram);
  pango_font_description_free (scene->font);
  g_free (scene);
}

static void
draw_scene (const HectoPicture *picture, cairo_t *cr, double scale)
{
  const Scene *scene = picture->data;
  const HectoDiagram *diagram = scene->diagram;
  g_autoptr (HectoTypesetter) typesetter = hecto_typesetter_new (scene->font);
  HectoCanvas canvas = hecto_canvas_make (cr, &scene->palette, typesetter, scale);
  HectoBox caption = { 0, 0, picture->width, canvas.em * HECTO_CAPTION_HEIGHT };
  HectoBox title = { 0, caption.height, picture->width, canvas.em * TITLE_HEIGHT };
  double top = title.y + title.height;

  hecto_canvas_fill (&canvas, (HectoBox){ 0, 0, picture->width, picture->height },
                     scene->palette.background);
  hecto_caption_draw (&canvas, caption, diagram->trace, diagram->range);
  hecto_canvas_text (&canvas, hecto_box_inset (title, canvas.em * MARGIN), HECTO_ALIGN_START,
                     HECTO_FONT_HEADING, scene->palette.text, diagram->title);
  diagram->class->draw (diagram, &canvas,
                        (HectoBox){ 0, top, picture->width, picture->height - top },
                        (HectoDiagramHighlight){ HECTO_NO_PART, HECTO_NO_PART });
}

/* A part's area is the box around those points of a grid that hit it. */
static void
explain_scene (const HectoPicture *picture, int top, GArray *areas)
{
  const Scene *scene = picture->data;
  const HectoDiagram *diagram = scene->diagram;
  g_autoptr (HectoTypesetter) typesetter = hecto_typesetter_new (scene->font);
  HectoCanvas canvas = hecto_canvas_make (NULL, &scene->palette, typesetter, 1);
  double head = canvas.em * (HECTO_CAPTION_HEIGHT + TITLE_HEIGHT);
  HectoBox box = { 0, head, picture->width, picture->height - head };
  g_autoptr (GHashTable) indices = g_hash_table_new (NULL, NULL);

  for (int y = (int) head; y < picture->height; y += GRID_STEP)
    for (int x = 0; x < picture->width; x += GRID_STEP)
      {
        HectoDiagramPart part = diagram->class->hit_test (diagram, &canvas, box,
                                                          x + GRID_STEP / 2.0, y + GRID_STEP / 2.0);
        gpointer index;

        if (part == HECTO_NO_PART)
          continue;

        if (g_hash_table_lookup_extended (indices, GINT_TO_POINTER (part), NULL, &index))
          {
            HectoHoverArea *area = &g_array_index (areas, HectoHoverArea, GPOINTER_TO_UINT (index));

            area->width = MAX (area->width, x + GRID_STEP - area->x);
            area->height = top + y + GRID_STEP - area->y;
            continue;
          }

        guint n_areas = areas->len;

        hecto_hover_areas_add (areas, (HectoHoverArea){ x, top + y, GRID_STEP, GRID_STEP },
                               diagram->class->explain (diagram, part));
        if (areas->len > n_areas)
          g_hash_table_insert (indices, GINT_TO_POINTER (part), GUINT_TO_POINTER (n_areas));
      }
}

static int
get_default_height (const HectoDiagram *self, const PangoFontDescription *font)
{
  if (self->class->measure == NULL)
    return DEFAULT_HEIGHT;

  g_autoptr (HectoTypesetter) typesetter = hecto_typesetter_new (font);
  double em = hecto_typesetter_get_em (typesetter);
  double height = em * (HECTO_CAPTION_HEIGHT + TITLE_HEIGHT) + self->class->measure (self, em);

  return MAX ((int) height + 1, HECTO_PICTURE_MIN_HEIGHT);
}

HectoPicture *
hecto_diagram_to_picture (HectoDiagram *self, const HectoPalette *palette,
                          const PangoFontDescription *font, int width, int height)
{
  HectoPicture *picture = g_new (HectoPicture, 1);
  Scene *scene = g_new (Scene, 1);

  *scene = (Scene){ hecto_diagram_ref (self), *palette, pango_font_description_copy (font) };
  *picture = (HectoPicture){
    .width = width,
    .height = height != 0 ? height : get_default_height (self, font),
    .source = g_object_ref (hecto_trace_get_input (self->trace)),
    .draw = draw_scene,
    .explain = explain_scene,
    .data = scene,
    .free_data = free_scene,
  };

  return picture;
}
