/* The widget that shows a timeline: its size, scrolling and style, and how it follows the
 * session. Painting, pointer, keyboard and menu are in the files beside this one. */

#include "config.h"

#include "app/timeline/hecto-timeline-view-private.h"

#include <math.h>

#include "app/widgets/hecto-chart-style.h"
#include "render/timeline/hecto-track.h"

#define MIN_BODY_HEIGHT 88 /* a heading and the Activity track */
#define SCROLL_STEP 48
#define LANES_REST_MSEC 120
#define REVEALED_HEADINGS 6 /* how much of a group is scrolled into view */

typedef enum
{
  PROP_SESSION = 1,
} ViewProperty;

static GParamSpec *properties[PROP_SESSION + 1];

G_DEFINE_FINAL_TYPE (HectoTimelineView, hecto_timeline_view, GTK_TYPE_WIDGET)

/* Geometry */

int
hecto_timeline_view_get_scroll_y (HectoTimelineView *self)
{
  return (int) round (gtk_adjustment_get_value (self->adjustment));
}

HectoViewport
hecto_timeline_view_get_viewport (HectoTimelineView *self)
{
  return (HectoViewport){
    .visible = hecto_session_get_visible_range (self->session),
    .width = self->width,
    .scale = hecto_chart_style_get_scale (GTK_WIDGET (self)),
    .palette = &self->palette,
  };
}

/* Turns @y from the widget's coordinates into those of the part that it lies in. */
static HectoTimelinePart
find_part (HectoTimelineView *self, double *y)
{
  int head_height = hecto_timeline_get_head_height (self->timeline);

  if (*y < head_height)
    return HECTO_TIMELINE_HEAD;

  *y += hecto_timeline_view_get_scroll_y (self) - head_height;
  return HECTO_TIMELINE_BODY;
}

HectoHit
hecto_timeline_view_hit_test (HectoTimelineView *self, double x, double y)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoTimelinePart part = find_part (self, &y);

  if (x >= self->width)
    return (HectoHit){ .kind = HECTO_HIT_NOTHING };
  return hecto_timeline_hit_test (self->timeline, &viewport, part, x, y);
}

HectoTip *
hecto_timeline_view_explain (HectoTimelineView *self, double x, double y)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoTimelinePart part = find_part (self, &y);

  return x < self->width ? hecto_timeline_explain (self->timeline, &viewport, part, x, y) : NULL;
}

gboolean
hecto_timeline_view_activate (HectoTimelineView *self, double x, double y, gboolean adds)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);

  return find_part (self, &y) == HECTO_TIMELINE_BODY
         && hecto_timeline_activate (self->timeline, &viewport, x, y, adds,
                                     hecto_session_get_view_options (self->session));
}

void
hecto_timeline_view_point (HectoTimelineView *self, const graphene_point_t *pointer)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoViewOptions *view_options = hecto_session_get_view_options (self->session);
  double y = pointer != NULL ? pointer->y : 0;

  if (pointer != NULL && find_part (self, &y) == HECTO_TIMELINE_BODY)
    hecto_timeline_point (self->timeline, &viewport, pointer->x, y, view_options);
  else
    hecto_timeline_leave (self->timeline, view_options);
}

void
hecto_timeline_view_scroll_by (HectoTimelineView *self, double pixels)
{
  gtk_adjustment_set_value (self->adjustment, gtk_adjustment_get_value (self->adjustment) + pixels);
}

static int
find_group (HectoTimelineView *self, const char *id)
{
  for (guint i = 0; i < hecto_timeline_get_n_groups (self->timeline); i++)
    if (g_strcmp0 (hecto_timeline_get_group_id (self->timeline, i), id) == 0)
      return (int) i;

  return HECTO_NO_GROUP;
}

static void
scroll_to_heap (HectoTimelineView *self)
{
  int group = find_group (self, hecto_group_heap.id);
  int y, height;

  self->must_show_heap = FALSE;
  if (group == HECTO_NO_GROUP)
    return;

  hecto_timeline_get_group_heading (self->timeline, group, &y, &height);
  gtk_adjustment_set_value (self->adjustment, y + height);

  /* A heading that would be cut in half is scrolled fully into view. */
  if (hecto_timeline_view_get_scroll_y (self) < y + height)
    gtk_adjustment_set_value (self->adjustment, y);
}

static void
hecto_timeline_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size,
                             int *minimum, int *natural, int *minimum_baseline,
                             int *natural_baseline)
{
  HectoTimelineView *self = HECTO_TIMELINE_VIEW (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = HECTO_PICTURE_MIN_WIDTH;
  else if (self->timeline != NULL)
    *minimum = hecto_timeline_get_head_height (self->timeline) + MIN_BODY_HEIGHT;
  else
    *minimum = MIN_BODY_HEIGHT;
  *natural = *minimum;
}

static void
hecto_timeline_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HectoTimelineView *self = HECTO_TIMELINE_VIEW (widget);
  GtkAllocation bar = { .height = height };
  int body_height = 0;

  if (self->timeline != NULL)
    {
      bar.y = hecto_timeline_get_head_height (self->timeline);
      bar.height -= bar.y;
      hecto_timeline_set_room (self->timeline, bar.height);
      body_height = hecto_timeline_get_body_height (self->timeline);
    }

  self->keeps_linked_view_still = TRUE;
  gtk_adjustment_configure (self->adjustment, gtk_adjustment_get_value (self->adjustment), 0,
                            MAX (body_height, bar.height), SCROLL_STEP, bar.height, bar.height);
  if (self->must_show_heap && self->timeline != NULL)
    scroll_to_heap (self);
  self->keeps_linked_view_still = FALSE;

  /* Compared timelines always show a scrollbar, so that both are equally wide and have the same
   * scale. */
  gboolean scrolls =
      body_height > bar.height
      || (self->timeline != NULL && hecto_session_get_baseline (self->session) != NULL);

  gtk_widget_set_child_visible (self->scrollbar, scrolls);
  if (scrolls)
    {
      gtk_widget_measure (self->scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, &bar.width, NULL, NULL,
                          NULL);
      bar.x = width - bar.width;
      gtk_widget_size_allocate (self->scrollbar, &bar, -1);
    }

  self->width = width - bar.width;
  hecto_hover_card_allocate (self->card, self->card_point, self->width, height);
  gtk_popover_present (self->menu);
}

static void
hecto_timeline_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HectoTimelineView *self = HECTO_TIMELINE_VIEW (widget);

  if (self->timeline == NULL)
    return;

  hecto_timeline_view_paint (self, snapshot);
  GTK_WIDGET_CLASS (hecto_timeline_view_parent_class)->snapshot (widget, snapshot);
}

/* Style */

static void
follow_style (HectoTimelineView *self)
{
  gboolean greyscale =
      self->session != NULL && hecto_session_get_view_options (self->session)->greyscale;
  HectoPalette palette = hecto_chart_style_get_palette (GTK_WIDGET (self), greyscale);
  const PangoFontDescription *font = hecto_chart_style_get_font (GTK_WIDGET (self));

  /* The style also changes with focus and hover, which must not repaint the tracks. */
  if (self->font != NULL && pango_font_description_equal (font, self->font)
      && memcmp ((guint8 *) &palette, (guint8 *) &self->palette, sizeof palette) == 0)
    return;

  self->palette = palette;
  pango_font_description_free (self->font);
  self->font = pango_font_description_copy (font);
  if (self->timeline != NULL)
    hecto_timeline_set_font (self->timeline, font);
  hecto_timeline_view_invalidate (self);
}

static void
hecto_timeline_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (hecto_timeline_view_parent_class)->css_changed (widget, change);

  follow_style (HECTO_TIMELINE_VIEW (widget));
}

/* Focus and groups */

static void
focus_changed_cb (HectoTimelineView *self)
{
  hecto_timeline_view_describe (self);
  hecto_timeline_view_queue_hover (self);
}

static void
choose_lanes_cb (gpointer data)
{
  HectoTimelineView *self = data;

  self->lanes_source = 0;
  hecto_view_options_set_lanes_range (hecto_session_get_view_options (self->session),
                                      hecto_session_get_visible_range (self->session));
}

static gboolean
shows_intervals_by_thread (HectoTimelineView *self)
{
  int group = self->timeline != NULL ? find_group (self, hecto_group_intervals_by_thread.id)
                                     : HECTO_NO_GROUP;

  return group != HECTO_NO_GROUP && !hecto_timeline_get_group_folded (self->timeline, group);
}

/* The lanes of threads change once the view rests, so that they do not jump under a drag. */
static void
follow_with_lanes (HectoTimelineView *self)
{
  g_clear_handle_id (&self->lanes_source, g_source_remove);
  if (hecto_session_get_view_options (self->session)->open_families->len > 0
      || shows_intervals_by_thread (self))
    self->lanes_source = g_timeout_add_once (LANES_REST_MSEC, choose_lanes_cb, self);
}

void
hecto_timeline_view_toggle_group (HectoTimelineView *self, guint group)
{
  hecto_timeline_set_group_folded (self->timeline, group,
                                   !hecto_timeline_get_group_folded (self->timeline, group));
  follow_with_lanes (self);
  hecto_timeline_view_invalidate (self);
  hecto_timeline_view_fold_linked_view (self);
}

/* The session */

static void
view_moved_cb (HectoTimelineView *self)
{
  self->must_point = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  hecto_timeline_view_queue_hover (self);
}

static void
families_changed_cb (HectoTimelineView *self)
{
  g_clear_handle_id (&self->lanes_source, g_source_remove);
  choose_lanes_cb (self);
}

static void
selection_changed_cb (HectoTimelineView *self)
{
  if (self->timeline != NULL
      && hecto_timeline_set_selection (self->timeline,
                                       hecto_timeline_view_get_overlay (self).selection))
    g_clear_object (&self->layers[HECTO_TIMELINE_BODY].texture);
}

static void
focus_time_changed_cb (HectoTimelineView *self)
{
  if (self->timeline != NULL
      && hecto_timeline_set_focus_time (self->timeline,
                                        hecto_session_get_focus_time (self->session)))
    g_clear_object (&self->layers[HECTO_TIMELINE_BODY].texture);
}

static void
bookmarks_changed_cb (HectoTimelineView *self)
{
  if (self->timeline != NULL)
    hecto_timeline_set_bookmarks (self->timeline, hecto_session_get_bookmarks (self->session));
  hecto_timeline_view_invalidate (self);
}

static void
take_baseline (HectoTimelineView *self)
{
  HectoBaseline baseline = hecto_session_describe_baseline (self->session);

  /* A compared timeline has half the height, which is too little for both the lanes and a heap
   * profile. */
  if (!self->is_compared && baseline.trace != NULL)
    self->must_show_heap = !hecto_heap_profile_is_empty (hecto_trace_get_heap (baseline.trace));

  self->is_compared = baseline.trace != NULL;
  hecto_timeline_set_baseline (self->timeline, &baseline);
}

static void
redraw_body (HectoTimelineView *self)
{
  g_clear_object (&self->layers[HECTO_TIMELINE_BODY].texture);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  hecto_timeline_view_queue_hover (self);
}

static void
replace_timeline (HectoTimelineView *self)
{
  HectoTrace *trace = self->session != NULL ? hecto_session_get_trace (self->session) : NULL;
  g_autoptr (HectoTimeline) previous = g_steal_pointer (&self->timeline);

  if (trace != NULL)
    {
      self->timeline = hecto_timeline_new (trace);
      hecto_timeline_put_on_screen (self->timeline);
      g_signal_connect_object (self->timeline, "events-read", G_CALLBACK (redraw_body), self,
                               G_CONNECT_SWAPPED);
      hecto_timeline_set_font (self->timeline, self->font);
      hecto_timeline_set_bookmarks (self->timeline, hecto_session_get_bookmarks (self->session));
      hecto_timeline_make_room_for_heap (self->timeline);
      if (previous != NULL)
        hecto_timeline_copy_view_options (self->timeline, previous);
      hecto_timeline_set_view_options (self->timeline,
                                       hecto_session_get_view_options (self->session));
      take_baseline (self);
      if (previous == NULL && self->linked_view != NULL)
        hecto_timeline_view_fold_linked_view (self->linked_view);
      selection_changed_cb (self);
      focus_time_changed_cb (self);
    }

  self->is_compared &= trace != NULL;
  self->drag = (HectoDrag){ HECTO_DRAG_NONE };
  hecto_timeline_view_focus_group (self, HECTO_NO_GROUP);
  hecto_timeline_view_invalidate (self);
}

static void
group_wanted_cb (HectoTimelineView *self, const char *id)
{
  int group = self->timeline != NULL ? find_group (self, id) : HECTO_NO_GROUP;
  int y, height;

  if (group == HECTO_NO_GROUP)
    return;

  if (hecto_timeline_get_group_folded (self->timeline, group))
    hecto_timeline_view_toggle_group (self, group);

  /* The adjustment is lengthened here, because waiting for the next allocation would clamp the
   * scroll position. */
  hecto_timeline_get_group_heading (self->timeline, group, &y, &height);
  gtk_adjustment_set_upper (self->adjustment, hecto_timeline_get_body_height (self->timeline));
  gtk_adjustment_clamp_page (self->adjustment, y, y + REVEALED_HEADINGS * height);
}

static const char *
get_focused_id (HectoTimelineView *self)
{
  return self->stop.group != HECTO_NO_GROUP
             ? hecto_timeline_get_group_id (self->timeline, self->stop.group)
             : NULL;
}

/* Puts the keyboard focus back on the group @id after the groups were rebuilt. */
static void
refocus (HectoTimelineView *self, const char *id)
{
  self->stop.group = find_group (self, id);
  if (self->stop.group == HECTO_NO_GROUP)
    hecto_timeline_view_focus_group (self, HECTO_NO_GROUP);
}

static void
renew_groups (HectoTimelineView *self)
{
  if (self->timeline == NULL)
    return;

  const char *focused = get_focused_id (self);

  take_baseline (self);
  hecto_timeline_refresh (self->timeline);
  refocus (self, focused);
  hecto_timeline_view_invalidate (self);
}

static void
trace_changed_cb (HectoTimelineView *self)
{
  if (!hecto_session_has_grown (self->session))
    {
      replace_timeline (self);
      return;
    }

  const char *focused = get_focused_id (self);

  hecto_timeline_set_trace (self->timeline, hecto_session_get_trace (self->session));
  take_baseline (self);
  refocus (self, focused);
  hecto_timeline_view_invalidate (self);
}

static void
view_options_changed_cb (HectoTimelineView *self)
{
  follow_style (self);
  if (self->timeline == NULL)
    return;

  const char *focused = get_focused_id (self);

  if (hecto_timeline_set_view_options (self->timeline,
                                       hecto_session_get_view_options (self->session)))
    {
      refocus (self, focused);
      hecto_timeline_view_invalidate (self);
      return;
    }

  redraw_body (self);
}

HectoSession *
hecto_timeline_view_get_session (HectoTimelineView *self)
{
  g_return_val_if_fail (HECTO_IS_TIMELINE_VIEW (self), NULL);

  return self->session;
}

void
hecto_timeline_view_set_session (HectoTimelineView *self, HectoSession *session)
{
  g_return_if_fail (HECTO_IS_TIMELINE_VIEW (self));

  if (!g_set_object (&self->session, session))
    return;

  g_clear_handle_id (&self->lanes_source, g_source_remove);
  g_signal_group_set_target (self->session_signals, session);
  g_signal_group_set_target (self->option_signals,
                             session != NULL ? hecto_session_get_view_options (session) : NULL);
  replace_timeline (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SESSION]);
}

HectoPicture *
hecto_timeline_view_to_picture (HectoTimelineView *self, int width)
{
  g_return_val_if_fail (HECTO_IS_TIMELINE_VIEW (self), NULL);

  if (self->timeline == NULL)
    return NULL;

  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoOverlay overlay = hecto_timeline_view_get_overlay (self);

  if (width > 0)
    viewport.width = width;

  /* A script may ask before the view has been given a size. */
  if (viewport.width < HECTO_PICTURE_MIN_WIDTH)
    viewport.width = HECTO_PICTURE_DEFAULT_WIDTH;
  return hecto_timeline_to_picture (self->timeline, &viewport, &overlay, 0);
}

/* The type */

static void
hecto_timeline_view_dispose (GObject *object)
{
  HectoTimelineView *self = HECTO_TIMELINE_VIEW (object);

  g_clear_weak_pointer (&self->linked_view);
  g_clear_handle_id (&self->lanes_source, g_source_remove);
  g_clear_object (&self->session_signals);
  g_clear_object (&self->option_signals);
  g_clear_object (&self->timeline);
  g_clear_object (&self->session);
  g_clear_pointer (&self->font, pango_font_description_free);
  hecto_timeline_view_discard_layers (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HECTO_TYPE_TIMELINE_VIEW);

  G_OBJECT_CLASS (hecto_timeline_view_parent_class)->dispose (object);
}

static void
hecto_timeline_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  switch ((ViewProperty) id)
    {
    case PROP_SESSION:
      g_value_set_object (value, HECTO_TIMELINE_VIEW (object)->session);
      break;
    }
}

static void
hecto_timeline_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  switch ((ViewProperty) id)
    {
    case PROP_SESSION:
      hecto_timeline_view_set_session (HECTO_TIMELINE_VIEW (object), g_value_get_object (value));
      break;
    }
}

static void
hecto_timeline_view_class_init (HectoTimelineViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = hecto_timeline_view_dispose;
  object_class->get_property = hecto_timeline_view_get_property;
  object_class->set_property = hecto_timeline_view_set_property;
  widget_class->measure = hecto_timeline_view_measure;
  widget_class->size_allocate = hecto_timeline_view_size_allocate;
  widget_class->snapshot = hecto_timeline_view_snapshot;
  widget_class->css_changed = hecto_timeline_view_css_changed;

  properties[PROP_SESSION] =
      g_param_spec_object ("session", NULL, NULL, HECTO_TYPE_SESSION,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  g_type_ensure (HECTO_TYPE_HOVER_CARD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/hectograph/Hectograph/hecto-timeline-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HectoTimelineView, adjustment);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelineView, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, HectoTimelineView, card);
  gtk_widget_class_bind_template_callback (widget_class, view_moved_cb);
  gtk_widget_class_set_css_name (widget_class, "timelineview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  hecto_timeline_view_add_key_bindings (widget_class);
}

static void
hecto_timeline_view_init (HectoTimelineView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hecto_timeline_view_add_pointer_controllers (self);
  hecto_timeline_view_add_menu (self);
  hecto_timeline_view_focus_group (self, HECTO_NO_GROUP);

  self->session_signals = g_signal_group_new (HECTO_TYPE_SESSION);
  g_signal_group_connect_swapped (self->session_signals, "notify::trace",
                                  G_CALLBACK (trace_changed_cb), self);
  g_signal_group_connect_swapped (self->session_signals, "group-wanted",
                                  G_CALLBACK (group_wanted_cb), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::baseline",
                                  G_CALLBACK (renew_groups), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::aligned-at",
                                  G_CALLBACK (renew_groups), self);
  g_signal_group_connect_swapped (self->session_signals, "prepared", G_CALLBACK (renew_groups),
                                  self);
  g_signal_group_connect_swapped (self->session_signals, "matches-changed",
                                  G_CALLBACK (gtk_widget_queue_draw), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::bookmarks",
                                  G_CALLBACK (bookmarks_changed_cb), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::visible-range",
                                  G_CALLBACK (follow_with_lanes), self);
  g_signal_group_connect_swapped (self->session_signals, "notify::selection",
                                  G_CALLBACK (selection_changed_cb), self);
  g_signal_group_connect_swapped (self->session_signals, "notify",
                                  G_CALLBACK (focus_time_changed_cb), self);
  g_signal_group_connect_swapped (self->session_signals, "notify", G_CALLBACK (view_moved_cb),
                                  self);

  self->option_signals = g_signal_group_new (HECTO_TYPE_VIEW_OPTIONS);
  g_signal_group_connect_swapped (self->option_signals, "notify::open-families",
                                  G_CALLBACK (families_changed_cb), self);
  g_signal_group_connect_swapped (self->option_signals, "notify",
                                  G_CALLBACK (view_options_changed_cb), self);

  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (follow_style),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (focus_changed_cb), NULL);
  follow_style (self);
}
