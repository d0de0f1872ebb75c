#pragma once

#include "base/hecto-text.h"
#include "model/events/hecto-event-filter.h"
#include "model/hecto-trace.h"

/* Prints events in the words of ghc-events, which are not translated. */

typedef enum
{
  HECTO_LIST_BY_TIME,
  HECTO_LIST_BY_CAP,
  HECTO_LIST_BY_THREAD,
} HectoListGrouping;

typedef struct
{
  HectoEventFilter filter;
  HectoRange range;
  HectoListGrouping grouping;
  gboolean has_pretty_times;
  HectoTextFlags text_flags;
} HectoEventPrinter;

/* The header and the events; or with an @earlier snapshot, only the events that it lacks. */
gboolean hecto_event_printer_print (const HectoEventPrinter *self, HectoTrace *trace,
                                    HectoTrace *earlier, GError **error);

/* Writes and empties @out if it has grown long. */
gboolean hecto_event_printer_flush_if_full (GString *out, GError **error);
