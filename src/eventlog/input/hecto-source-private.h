#pragma once

#include <pthread.h>
#include <sys/stat.h>

#include "base/hecto-input-guard.h"
#include "eventlog/input/hecto-source.h"

/* The last bytes of a file as it once was. They hold timestamps, which no other run repeats. */
typedef struct
{
  guint64 offset;
  gsize size;
  guint8 bytes[256];
} HectoTail;

struct _HectoSource
{
  _Atomic guint n_more_owners; /* the count minus one; ThreadSanitizer cannot see GLib's */
  HectoInput *input;
  HectoInputGuard *guard;
  int fd;
  _Atomic guint64 size;
  gboolean is_regular_file;
  struct stat status; /* of the regular file when it was opened */

  char *fault; /* why the decompressor gave up */
  gboolean is_corrupt;

  gboolean is_live;
  pthread_mutex_t tail_lock;
  HectoTail tail;
};

/* Opens a regular file without unpacking it. For any other input it makes an empty spool, which is
 * an unlinked temporary file. */
HectoSource *hecto_source_begin (HectoInput *input, GError **error);
HectoSource *hecto_source_new_spool (HectoInput *input, GError **error);

/* Appends to a spool. Only one thread at a time may call this. */
gboolean hecto_source_append (HectoSource *self, const void *data, gsize size, GError **error);

/* If @self is compressed, it reads from a spool of the unpacked bytes from now on. */
gboolean hecto_source_unpack (HectoSource *self, HectoProgress *progress, GCancellable *cancellable,
                              GError **error);

/* Whether a live file no longer holds what it held when it was last measured. */
gboolean hecto_source_is_overwritten (HectoSource *self);

/* Brings the size of a live file up to date. Returns FALSE if the file has been overwritten. */
gboolean hecto_source_measure (HectoSource *self);

/* Whether the path of a live file now leads to another file. */
gboolean hecto_source_is_replaced (const HectoSource *self);
