/* The tracks are kept in textures; only what lies over them is drawn for each frame. */

#include "app/timeline/hecto-timeline-view-private.h"
#include "app/widgets/hecto-chart-style.h"

void
hecto_timeline_view_discard_layers (HectoTimelineView *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->layers); i++)
    g_clear_object (&self->layers[i].texture);
}

void
hecto_timeline_view_invalidate (HectoTimelineView *self)
{
  if (self->timeline != NULL)
    hecto_session_set_folded_groups (self->session,
                                     hecto_timeline_get_folded_groups (self->timeline));

  hecto_timeline_view_discard_layers (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  hecto_timeline_view_queue_hover (self);
}

static gboolean
layers_match (const HectoTimelineLayer *a, const HectoTimelineLayer *b)
{
  return hecto_range_equal (a->viewport.visible, b->viewport.visible)
         && a->viewport.width == b->viewport.width && a->viewport.scale == b->viewport.scale
         && a->scroll_y == b->scroll_y && a->height == b->height;
}

static GdkTexture *
paint_layer (HectoTimelineView *self, HectoTimelinePart part, const HectoTimelineLayer *layer)
{
  double scale = layer->viewport.scale;
  int width = (int) ceil (layer->viewport.width * scale);
  int height = (int) ceil (layer->height * scale);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  cairo_surface_set_device_scale (surface, scale, scale);
  cairo_t *cr = cairo_create (surface);

  if (part == HECTO_TIMELINE_HEAD)
    hecto_timeline_draw_head (self->timeline, cr, &layer->viewport);
  else
    hecto_timeline_draw_body (self->timeline, cr, &layer->viewport, layer->scroll_y, layer->height);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

HectoOverlay
hecto_timeline_view_get_overlay (HectoTimelineView *self)
{
  HectoOverlay overlay = { 0 };

  overlay.has_cursor = hecto_session_get_cursor (self->session, &overlay.cursor);
  hecto_session_get_selection (self->session, &overlay.selection);
  return overlay;
}

static gboolean
pointer_is_on_a_time (HectoTimelineView *self)
{
  if (!self->has_pointer || !self->hovering || self->drag.moved)
    return FALSE;

  HectoHitKind kind = hecto_timeline_view_hit_test (self, self->pointer.x, self->pointer.y).kind;

  return kind == HECTO_HIT_TRACK || kind == HECTO_HIT_RULER;
}

static void
snapshot_part (HectoTimelineView *self, GtkSnapshot *snapshot, HectoTimelinePart part, int height)
{
  HectoTimelineLayer *layer = &self->layers[part];
  HectoTimelineLayer wanted = {
    .viewport = hecto_timeline_view_get_viewport (self),
    .scroll_y = part == HECTO_TIMELINE_BODY ? hecto_timeline_view_get_scroll_y (self) : 0,
    .height = height,
  };
  double scale = wanted.viewport.scale;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (0, 0, ceil (self->width * scale) / scale, ceil (height * scale) / scale);

  if (layer->texture == NULL || !layers_match (layer, &wanted))
    {
      g_clear_object (&layer->texture);
      *layer = wanted;
      layer->texture = paint_layer (self, part, layer);
    }
  gtk_snapshot_append_texture (snapshot, layer->texture, &bounds);

  HectoOverlay overlay = hecto_timeline_view_get_overlay (self);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

  overlay.has_pointer = pointer_is_on_a_time (self);
  overlay.pointer_x = self->pointer.x;
  overlay.matches = hecto_session_get_matches (self->session);
  hecto_timeline_draw_overlay (self->timeline, cr, &layer->viewport, &overlay, part,
                               layer->scroll_y, height);
  cairo_destroy (cr);
}

void
hecto_timeline_view_paint (HectoTimelineView *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int height = gtk_widget_get_height (widget);
  int head_height = hecto_timeline_get_head_height (self->timeline);
  GdkRGBA background = hecto_chart_style_to_rgba (self->palette.background);

  gtk_snapshot_append_color (
      snapshot, &background,
      &GRAPHENE_RECT_INIT (self->width, 0, gtk_widget_get_width (widget) - self->width, height));

  gtk_snapshot_save (snapshot);
  hecto_chart_style_align_to_pixels (widget, snapshot, 0);
  snapshot_part (self, snapshot, HECTO_TIMELINE_HEAD, head_height);
  gtk_snapshot_restore (snapshot);

  gtk_snapshot_save (snapshot);
  hecto_chart_style_align_to_pixels (widget, snapshot, (float) head_height);
  snapshot_part (self, snapshot, HECTO_TIMELINE_BODY, MAX (height - head_height, 1));
  gtk_snapshot_restore (snapshot);
  hecto_timeline_view_snapshot_focus (self, snapshot);
}
