#pragma once

#include "model/events/hecto-file-walk.h"

/* A place in time order. No event has offset 0, so all zeros means never. */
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

/* The last that was heard of a thread. */
typedef struct
{
  HectoEventPosition changed; /* it was created, began to run, or stopped */
  HectoEventPosition woken;
  HectoThreadId thread;
  guint32 stop_info;
  HectoCap cap; /* these three are of the change */
  guint8 tag;
  guint8 status;
  guint8 has_finished;
} HectoThreadAtCut;

/* A GArray of those for the threads that are alive just before @time, in the order of their
 * changes. A thread may have been blocked from the start, so this steps over all events before
 * @time, on all cores. @progress advances by one for each stop of @walk. */
GArray *hecto_find_living_threads (const HectoFileWalk *walk, HectoTime time,
                                   HectoProgress *progress, GCancellable *cancellable,
                                   GError **error);
