#pragma once

#include <gtk/gtk.h>

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Lists and searches the events of its "session" property. The read-only guint64 property
 * "n-matches" counts what the search has found. */
#define HECTO_TYPE_EVENT_SIDEBAR (hecto_event_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (HectoEventSidebar, hecto_event_sidebar, HECTO, EVENT_SIDEBAR, GtkWidget)

void hecto_event_sidebar_focus_search (HectoEventSidebar *self);
void hecto_event_sidebar_search (HectoEventSidebar *self, const char *text);
void hecto_event_sidebar_search_next (HectoEventSidebar *self);
void hecto_event_sidebar_search_previous (HectoEventSidebar *self);

/* Lists only the events of @thread; or, if it does so already, those of any thread. */
void hecto_event_sidebar_toggle_thread (HectoEventSidebar *self, HectoThreadId thread);

G_END_DECLS
