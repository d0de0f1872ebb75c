#pragma once

#include "app/events/hecto-event-view.h"
#include "app/events/hecto-filter-bar.h"

G_BEGIN_DECLS

/* Gives @view a context menu about its current row. */
void hecto_event_menu_attach (HectoEventView *view, HectoFilterBar *filter_bar,
                              HectoSession *session);

G_END_DECLS
