#pragma once

#include <gtk/gtk.h>

#include "app/session/hecto-session.h"
#include "render/export/hecto-export.h"

G_BEGIN_DECLS

/* Shows the timeline of its "session" property, and lets pointer and keyboard move about it. */
#define HECTO_TYPE_TIMELINE_VIEW (hecto_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoTimelineView, hecto_timeline_view, HECTO, TIMELINE_VIEW, GtkWidget)

HectoSession *hecto_timeline_view_get_session (HectoTimelineView *self);
void hecto_timeline_view_set_session (HectoTimelineView *self, HectoSession *session);

/* Returns a picture of the view that includes the tracks which are scrolled out of sight, or
 * NULL while there is no log. A @width of 0 means the view's own width. */
HectoPicture *hecto_timeline_view_to_picture (HectoTimelineView *self, int width);

/* Makes two views fold their groups and scroll together. */
void hecto_timeline_view_link (HectoTimelineView *a, HectoTimelineView *b);

/* Replaces the usual context menu with @menu. */
void hecto_timeline_view_set_menu (HectoTimelineView *self, GMenuModel *menu);

G_END_DECLS
