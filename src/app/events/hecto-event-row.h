#pragma once

#include <adwaita.h>

#include "bookmarks/hecto-mark-list.h"
#include "model/events/hecto-event-filter.h"

G_BEGIN_DECLS

/* The form in which the window shows events. Its searches match the same form. */
#define HECTO_WINDOW_TEXT_FLAGS (HECTO_TEXT_ONE_LINE | HECTO_TEXT_DECODED)

/* What a row shows of an event. Unlike the event, it owns its text. */
typedef struct
{
  HectoTime time;
  guint64 offset;
  HectoCap cap;
  HectoKind kind;
  char *text;
  char *note; /* the label of the thread that an event names, a bookmark's length, or NULL */
  gboolean is_bookmark;
  HectoThreadId thread; /* the thread that a filter finds it by, or HECTO_NO_THREAD */
} HectoEventLine;

HectoEventLine hecto_event_line_make (HectoTrace *trace, const HectoEvent *event);
HectoEventLine hecto_event_line_for_mark (HectoMark place);
void hecto_event_line_clear (HectoEventLine *self);

#define HECTO_TYPE_EVENT_ROW (hecto_event_row_get_type ())
G_DECLARE_FINAL_TYPE (HectoEventRow, hecto_event_row, HECTO, EVENT_ROW, GtkBox)

/* Marks what @highlight finds, if that is not NULL. Returns the row as one sentence. */
char *hecto_event_row_show (HectoEventRow *self, HectoTrace *trace, const HectoEventLine *line,
                            const HectoPattern *highlight);

G_END_DECLS
