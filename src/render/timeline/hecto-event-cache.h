#pragma once

#include "model/hecto-trace.h"

/* Holds what the tracks of one timeline have read back from the log file. Tracks never read the
 * file themselves. For a picture the cache reads what it lacks at once. For a window it reads on a
 * worker, so that a slow disk cannot freeze the window. */
typedef struct _HectoEventCache HectoEventCache;

typedef void (*HectoEventCacheFunc) (gpointer user_data);

/* Events in time order. They are valid until the next call on the cache. */
typedef struct
{
  const HectoEvent *begin;
  const HectoEvent *end;
  gboolean is_complete; /* FALSE while a worker still reads some of them */
} HectoCachedEvents;

HectoEventCache *hecto_event_cache_new (void);
void hecto_event_cache_free (HectoEventCache *self);

/* From now on the cache reads on a worker, and calls @arrived from the main loop whenever it has
 * more. The caller then asks again for everything that it still needs. */
void hecto_event_cache_read_in_background (HectoEventCache *self, HectoEventCacheFunc arrived,
                                           gpointer user_data);

/* Forgets what was read from any trace other than @trace. */
void hecto_event_cache_keep_only (HectoEventCache *self, HectoTrace *trace);

/* Returns the events of @kinds (0 for all) on @cap (HECTO_NO_CAP for all) in @range. The caller
 * makes sure that they are few. */
HectoCachedEvents hecto_event_cache_get_events (HectoEventCache *self, HectoTrace *trace,
                                                HectoKindSet kinds, HectoCap cap, HectoRange range);
