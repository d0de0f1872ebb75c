#pragma once

#include "app/timeline/hecto-timeline-view.h"
#include "app/widgets/hecto-hover-card.h"
#include "render/timeline/hecto-timeline-stops.h"

/* A texture with the painted tracks of the timeline's head or body, and the view that it was
 * painted for. */
typedef struct
{
  GdkTexture *texture;
  HectoViewport viewport;
  int scroll_y;
  int height;
} HectoTimelineLayer;

typedef enum
{
  HECTO_DRAG_NONE,
  HECTO_DRAG_CLICK, /* began on something that cannot be dragged */
  HECTO_DRAG_SELECT,
  HECTO_DRAG_SLIDE, /* moves the visible part along the overview */
  HECTO_DRAG_FRAME, /* marks a new visible part in the overview */
  HECTO_DRAG_PAN,
} HectoDragKind;

typedef struct
{
  HectoDragKind kind;
  gboolean moved;
  gboolean has_shift;
  HectoHit hit;     /* where it began */
  HectoTime anchor; /* the end of the range that stays put */
  HectoRange visible;
  double scroll_y;
} HectoDrag;

struct _HectoTimelineView
{
  GtkWidget parent_instance;

  GtkAdjustment *adjustment;
  GtkWidget *scrollbar;
  HectoHoverCard *card;
  GtkPopover *menu;

  HectoTimelineView *linked_view; /* a weak pointer to the other run's timeline */
  gboolean keeps_linked_view_still;
  gboolean is_compared;
  gboolean must_show_heap; /* scroll to the heap profile once the view has a size */

  HectoSession *session;
  GSignalGroup *session_signals;
  GSignalGroup *option_signals;
  HectoTimeline *timeline; /* NULL while there is no trace */

  HectoPalette palette;
  PangoFontDescription *font;
  int width; /* without the scrollbar */
  HectoTimelineLayer layers[HECTO_TIMELINE_BODY + 1];

  gboolean has_pointer;
  graphene_point_t pointer;
  gboolean hovering;   /* the pointer, not the keyboard, was used last */
  gboolean must_point; /* the pointer or the view has moved since the last hover */
  guint hover_tick;
  guint lanes_source;
  HectoDrag drag;
  int n_presses;
  double pinch_scale;

  HectoStop stop; /* where the keyboard is */
  graphene_point_t card_point;
};

/* hecto-timeline-view-link.c */
void hecto_timeline_view_fold_linked_view (HectoTimelineView *self);

/* hecto-timeline-view-paint.c */
void hecto_timeline_view_paint (HectoTimelineView *self, GtkSnapshot *snapshot);
void hecto_timeline_view_discard_layers (HectoTimelineView *self);
HectoOverlay hecto_timeline_view_get_overlay (HectoTimelineView *self);

/* Repaints the tracks after a change that leaves the viewport as it was. */
void hecto_timeline_view_invalidate (HectoTimelineView *self);

/* These three functions set the widget up. The functions after them may be called only while the
 * view has a timeline. */
void hecto_timeline_view_add_menu (HectoTimelineView *self);
void hecto_timeline_view_add_pointer_controllers (HectoTimelineView *self);
void hecto_timeline_view_add_key_bindings (GtkWidgetClass *widget_class);

HectoViewport hecto_timeline_view_get_viewport (HectoTimelineView *self);
int hecto_timeline_view_get_scroll_y (HectoTimelineView *self);
void hecto_timeline_view_scroll_by (HectoTimelineView *self, double pixels);
void hecto_timeline_view_toggle_group (HectoTimelineView *self, guint group);

/* These functions move, activate and draw the keyboard focus. A step returns FALSE at either end.
 */
void hecto_timeline_view_focus_group (HectoTimelineView *self, int group);
gboolean hecto_timeline_view_step_focus (HectoTimelineView *self, gboolean forth);
void hecto_timeline_view_activate_focus (HectoTimelineView *self, gboolean adds);
void hecto_timeline_view_snapshot_focus (HectoTimelineView *self, GtkSnapshot *snapshot);

/* Finds where in the widget the keyboard focus is. Returns FALSE if it is on no row, or on one
 * that is scrolled out of view. */
gboolean hecto_timeline_view_get_focus_point (HectoTimelineView *self, graphene_point_t *point);

/* Tells a screen reader what is at the cursor, if the view has the focus. */
void hecto_timeline_view_describe (HectoTimelineView *self);

/* The following functions take coordinates of the widget. */
HectoHit hecto_timeline_view_hit_test (HectoTimelineView *self, double x, double y);
HectoTip *hecto_timeline_view_explain (HectoTimelineView *self, double x, double y);
gboolean hecto_timeline_view_activate (HectoTimelineView *self, double x, double y, gboolean adds);

/* Highlights what is at @pointer, or with NULL nothing. */
void hecto_timeline_view_point (HectoTimelineView *self, const graphene_point_t *pointer);

/* Brings the hover card and the pointer's shape up to date before the next frame. */
void hecto_timeline_view_queue_hover (HectoTimelineView *self);

static inline HectoRange
hecto_range_between (HectoTime a, HectoTime b)
{
  return (HectoRange){ MIN (a, b), MAX (a, b) };
}
