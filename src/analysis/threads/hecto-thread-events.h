/* The scheduler's events in the compact form in which the passes about threads replay them. */

#pragma once

#include "base/containers/hecto-series.h"
#include "model/events/hecto-slice-scan.h"

typedef struct
{
  HectoTime time;
  HectoThreadId thread;  /* for a spark, the capability whose pool it is in */
  HectoThreadId partner; /* the thread that was running; for a stop, the owner of its black hole */
  HectoCap cap;
  guint16 tag;
  guint16 status; /* only for a stop event */
} HectoThreadEvent;

/* Returns a filter for the events that change the state of a thread. A pass may add the events of
 * sparks and capabilities. */
HectoEventFilter hecto_thread_events_make_filter (void);

/* The worker of a slice scan that collects such events. The pass must empty it when it commits. */
typedef struct
{
  HectoSeries events; /* of HectoThreadEvent */
  guint64 tags;       /* a bit for each that the pass wants */
} HectoThreadEvents;

HectoThreadEvents *hecto_thread_events_new (HectoEventFilter filter);
void hecto_thread_events_read (gpointer data, const HectoEvent *events, guint n_events);
void hecto_thread_events_free (gpointer data);
