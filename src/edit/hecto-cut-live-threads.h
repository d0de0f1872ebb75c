#pragma once

#include "base/hecto-progress.h"
#include "model/hecto-trace.h"

/* An event's position in time order. No event has offset 0, so all zeros means never. */
typedef struct
{
  HectoTime time;
  guint64 offset;
} HectoEventPosition;

static inline gboolean
hecto_event_position_precedes (HectoEventPosition a, HectoEventPosition b)
{
  return a.time < b.time || (a.time == b.time && a.offset < b.offset);
}

/* The state of a thread at the start of a slice, from its latest events. */
typedef struct
{
  HectoEventPosition changed; /* it was created, began to run, or stopped */
  HectoEventPosition woken;
  HectoThreadId thread;
  guint32 stop_info;
  HectoCap cap; /* the capability, tag and status are those of the change */
  guint8 tag;
  guint8 status;
  guint8 has_finished;
} HectoThreadAtCut;

/* Returns a HectoThreadAtCut for each thread that is alive just before @time, in the order of their
 * last changes. A thread may have been blocked from the start, so this reads all events before
 * @time, on all cores. @progress advances by one for each chunk. */
GArray *hecto_find_living_threads (HectoTrace *trace, HectoTime time, HectoProgress *progress,
                                   GCancellable *cancellable, GError **error);
