/* Tracks the keyboard focus among the rows of the timeline, draws the focus ring, and describes
 * the focused row to a screen reader. */

#include "config.h"

#include "app/timeline/hecto-timeline-view-private.h"

#include <glib/gi18n.h>

#include "app/widgets/hecto-chart-style.h"
#include "report/hecto-units.h"

#define RING_WIDTH 2
#define RING_RADIUS 4

static gboolean
has_stop (HectoTimelineView *self)
{
  return self->timeline != NULL && self->stop.group != HECTO_NO_GROUP;
}

/* Returns the position of @stop in the widget's coordinates. */
static HectoStopPlace
place (HectoTimelineView *self, HectoStop *stop)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoTime cursor;
  gboolean has_cursor = hecto_session_get_cursor (self->session, &cursor);
  HectoStopPlace found =
      hecto_timeline_place_stop (self->timeline, &viewport, stop, has_cursor ? &cursor : NULL);
  int shift =
      hecto_timeline_get_head_height (self->timeline) - hecto_timeline_view_get_scroll_y (self);

  found.row.y += shift;
  found.point.y += shift;
  return found;
}

/* Returns the tip for @stop, even if it is scrolled out of view. */
static HectoTip *
explain (HectoTimelineView *self, HectoStop stop)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);
  HectoPoint point = place (self, &stop).point;

  point.y +=
      hecto_timeline_view_get_scroll_y (self) - hecto_timeline_get_head_height (self->timeline);
  return hecto_timeline_explain (self->timeline, &viewport, HECTO_TIMELINE_BODY, point.x, point.y);
}

static void
reveal (HectoTimelineView *self)
{
  HectoStopPlace found = place (self, &self->stop);
  double shift =
      hecto_timeline_view_get_scroll_y (self) - hecto_timeline_get_head_height (self->timeline);

  /* If the row is taller than the view, the focused point in it must still be visible. */
  gtk_adjustment_clamp_page (self->adjustment, found.row.y + shift,
                             found.row.y + found.row.height + shift);
  gtk_adjustment_clamp_page (self->adjustment, found.point.y + shift, found.point.y + shift + 1);
}

void
hecto_timeline_view_focus_group (HectoTimelineView *self, int group)
{
  self->stop = (HectoStop){ group, HECTO_HEADING };
  if (has_stop (self))
    reveal (self);
  hecto_timeline_view_queue_hover (self);
}

gboolean
hecto_timeline_view_step_focus (HectoTimelineView *self, gboolean forth)
{
  HectoViewport viewport = hecto_timeline_view_get_viewport (self);

  if (!hecto_timeline_step (self->timeline, &viewport, &self->stop, forth))
    return FALSE;

  reveal (self);
  return TRUE;
}

gboolean
hecto_timeline_view_get_focus_point (HectoTimelineView *self, graphene_point_t *point)
{
  if (!has_stop (self) || !gtk_widget_has_focus (GTK_WIDGET (self)))
    return FALSE;

  HectoPoint found = place (self, &self->stop).point;

  graphene_point_init (point, (float) found.x, (float) found.y);
  return found.y >= hecto_timeline_get_head_height (self->timeline)
         && found.y <= gtk_widget_get_height (GTK_WIDGET (self));
}

void
hecto_timeline_view_activate_focus (HectoTimelineView *self, gboolean adds)
{
  if (!has_stop (self))
    return;

  reveal (self);
  if (self->stop.track == HECTO_HEADING)
    {
      hecto_timeline_view_toggle_group (self, self->stop.group);
      return;
    }

  HectoPoint point = place (self, &self->stop).point;

  if (hecto_timeline_view_activate (self, point.x, point.y, adds))
    return;

  g_autoptr (HectoTip) tip = explain (self, self->stop);

  if (tip != NULL && hecto_range_length (tip->range) > 0)
    hecto_session_set_selection (self->session, tip->range);
}

void
hecto_timeline_view_snapshot_focus (HectoTimelineView *self, GtkSnapshot *snapshot)
{
  if (!has_stop (self) || !gtk_widget_has_focus (GTK_WIDGET (self)))
    return;

  const float widths[] = { RING_WIDTH, RING_WIDTH, RING_WIDTH, RING_WIDTH };
  GdkRGBA color = hecto_chart_style_to_rgba (self->palette.accent);
  HectoBox row = place (self, &self->stop).row;
  int top = hecto_timeline_get_head_height (self->timeline);
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  GskRoundedRect ring;

  gsk_rounded_rect_init_from_rect (&ring, &GRAPHENE_RECT_INIT (row.x, row.y, row.width, row.height),
                                   RING_RADIUS);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, top, self->width, height - top));
  gtk_snapshot_append_border (snapshot, &ring, widths, (GdkRGBA[]){ color, color, color, color });
  gtk_snapshot_pop (snapshot);
}

/* Descriptions for a screen reader */

static void
say_heading (HectoTimelineView *self, GStrvBuilder *lines)
{
  g_autofree char *line = g_strdup_printf (
      hecto_timeline_get_group_folded (self->timeline, self->stop.group)
          /* Translators: %s is the title of a group of tracks, such as "Capabilities". */
          ? _ ("%s, folded. Space unfolds it")
          /* Translators: %s is the title of a group of tracks, such as "Capabilities". */
          : _ ("%s, unfolded. Space folds it"),
      hecto_timeline_get_group_title (self->timeline, self->stop.group));

  g_strv_builder_add (lines, line);
}

static void
say_track (HectoTimelineView *self, HectoStop stop, GStrvBuilder *lines)
{
  g_autoptr (HectoTip) tip = explain (self, stop);

  if (tip != NULL)
    hecto_tip_word_for_keys (tip);

  g_strv_builder_add (lines, tip != NULL ? tip->title : _ ("Nothing here on this track"));
  if (tip != NULL && tip->lines->len > 0)
    g_strv_builder_addv (lines, (const char **) tip->lines->pdata);
}

static void
say (GStrvBuilder *lines, const char *name, char *value)
{
  g_autofree char *taken = value;
  g_autofree char *line = g_strdup_printf (_ ("%s: %s"), name, taken);

  g_strv_builder_add (lines, line);
}

static void
say_times (HectoTimelineView *self, GStrvBuilder *lines)
{
  HectoRange visible = hecto_session_get_visible_range (self->session);
  HectoRange selection;
  HectoTime cursor;

  if (hecto_session_get_cursor (self->session, &cursor))
    say (lines, _ ("Cursor"),
         hecto_format_time (cursor, MAX (hecto_range_length (visible) / MAX (self->width, 1), 1)));
  if (hecto_session_get_selection (self->session, &selection))
    say (lines, _ ("Selection"), hecto_format_range (selection));
  say (lines, _ ("In view"), hecto_format_range (visible));
}

/* Until a track has the focus, the timeline is described by its first track. */
static void
say_overview (HectoTimelineView *self, GStrvBuilder *lines)
{
  HectoTime cursor;

  say_times (self, lines);
  if (!hecto_session_get_cursor (self->session, &cursor))
    g_strv_builder_add (lines, _ ("Plus and Minus zoom, Left and Right pan, or with Control move "
                                  "the cursor. Up and Down choose a track"));
  else if (hecto_timeline_get_n_groups (self->timeline) > 0
           && !hecto_timeline_get_group_folded (self->timeline, 0))
    say_track (self, (HectoStop){ 0 }, lines);
}

void
hecto_timeline_view_describe (HectoTimelineView *self)
{
  if (self->timeline == NULL || !gtk_widget_is_focus (GTK_WIDGET (self)))
    return;

  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (!has_stop (self))
    say_overview (self, builder);
  else if (self->stop.track == HECTO_HEADING)
    say_heading (self, builder);
  else
    {
      say_track (self, self->stop, builder);
      say_times (self, builder);
    }

  g_auto (GStrv) lines = g_strv_builder_end (builder);
  g_autofree char *description = g_strjoinv ("\n", lines);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}
