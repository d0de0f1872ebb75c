#pragma once

#include <adwaita.h>

#include "app/events/hecto-event-row.h"
#include "app/session/hecto-session.h"
#include "model/events/hecto-event-list.h"

G_BEGIN_DECLS

/* Shows the rows of a HectoEventList, which it reads on a worker as they scroll into view. Its
 * current row and the session's cursor follow each other. */
#define HECTO_TYPE_EVENT_VIEW (hecto_event_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoEventView, hecto_event_view, HECTO, EVENT_VIEW, AdwBin)

#define HECTO_MAX_COPIED_ROWS 100000

/* Where an event stands in time order, whichever list it is in. */
typedef struct
{
  HectoTime time;
  guint64 offset; /* 0 stands before every event of that time */
} HectoEventPlace;

void hecto_event_view_set_session (HectoEventView *self, HectoSession *session);

/* Shows @list, at the same place in the log as before if the list has it. */
void hecto_event_view_set_list (HectoEventView *self, HectoEventList *list);

/* Replaces the list with the same one of a log that has grown. The same events stay on screen
 * and selected, but a list that is scrolled to its end follows the end while the current row is
 * out of view. */
void hecto_event_view_grow_list (HectoEventView *self, HectoEventList *list);

void hecto_event_view_set_highlight (HectoEventView *self, HectoPattern *pattern);

/* Shows @error in place of the rows. */
void hecto_event_view_set_error (HectoEventView *self, const GError *error);

/* Returns the place of the current row, or else of the cursor, or else of the log's start. */
HectoEventPlace hecto_event_view_get_place (HectoEventView *self);

/* NULL if there is no current row, or it has not been read. */
const HectoEventLine *hecto_event_view_get_current_line (HectoEventView *self);

/* Returns the point at which a menu about the current row should open. */
graphene_point_t hecto_event_view_locate_current_row (HectoEventView *self);

/* Makes the event at @place the current row, and moves the cursor and the timeline there. */
void hecto_event_view_go_to (HectoEventView *self, HectoEventPlace place);

G_END_DECLS
