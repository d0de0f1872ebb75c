#pragma once

#include "eventlog/input/hecto-source.h"

/* The bytes of a log as they are written. A file is read in place. A stream is copied to an
 * unlinked file by a thread that does nothing else, so a slow reader never stalls the writer. */
typedef struct _HectoLiveSource HectoLiveSource;

/* What has come so far of one run of the program. */
typedef struct
{
  HectoSource *source; /* borrowed until the next poll; another run has another source */
  guint64 size;
  gboolean is_stream;
  gboolean is_closed; /* a stream has ended, or the writer of a file is gone */
} HectoLiveStatus;

/* If @input cannot be opened, the first poll says so. */
HectoLiveSource *hecto_live_source_new (HectoInput *input, GCancellable *cancellable);

/* Blocks until a stream ends or is cancelled, and drops what it reads, because the writer would
 * hang if nobody read. A stream is also dropped as soon as its spool cannot be written. */
void hecto_live_source_free (HectoLiveSource *self);

/* Reports how much there is now. Each run of a stream is reported to its end before the next. If
 * the stream fails, one poll reports what came before as closed, and the next returns the error. */
gboolean hecto_live_source_poll (HectoLiveSource *self, HectoLiveStatus *live_status,
                                 GError **error);

/* Sleeps for a tenth of a second, or until a stream closes. */
void hecto_live_source_wait (HectoLiveSource *self);

/* Returns whether the stream that a poll last reported as closed was ended by an error. */
gboolean hecto_live_source_has_failed (HectoLiveSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoLiveSource, hecto_live_source_free)
