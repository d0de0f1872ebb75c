#pragma once

#include "eventlog/input/hecto-source.h"

/* The bytes of a log as they are written. A file is read where it lies. A stream is copied to an
 * unlinked file by a thread that does nothing else, so no slow reader ever stalls the writer. */
typedef struct _HectoLiveSource HectoLiveSource;

/* What has come so far of one run of the program. */
typedef struct
{
  HectoSource *source; /* borrowed until the next poll; another run has another source */
  guint64 size;
  gboolean is_stream;
  gboolean is_closed; /* a stream has ended; of a file that is never known */
} HectoLiveStatus;

/* If @input cannot be opened, the first poll says so. */
HectoLiveSource *hecto_live_source_new (HectoInput *input, GCancellable *cancellable);

/* Reads a stream on and drops it, until it ends or is cancelled: with nobody reading, its writer
 * would hang. The same happens as soon as a stream cannot be kept. */
void hecto_live_source_free (HectoLiveSource *self);

/* Every run of a stream is given to its end before the next. If the stream fails, what came
 * before is given first, as closed, and the next poll has the error. */
gboolean hecto_live_source_poll (HectoLiveSource *self, HectoLiveStatus *live_status,
                                 GError **error);

/* Sleeps for a tenth of a second, or until a stream closes. */
void hecto_live_source_wait (HectoLiveSource *self);

/* Whether the stream that was last given as closed did not end but failed. */
gboolean hecto_live_source_has_failed (HectoLiveSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoLiveSource, hecto_live_source_free)
