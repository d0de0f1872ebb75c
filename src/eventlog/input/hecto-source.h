#pragma once

#include "base/hecto-progress.h"
#include "eventlog/input/hecto-input.h"

/* Compressed input may grow a thousandfold, and in any case to 256 MiB. */
#define HECTO_MAX_EXPANSION 1000
#define HECTO_FREE_EXPANSION ((guint64) 256 << 20)

/* A download may compress a file again, and a crafted file may unpack to itself. */
#define HECTO_MAX_COMPRESSION_LAYERS 8

/* The bytes of a log, to be read at any offset from any thread. The file is not mapped, because a
 * rerun truncates it, and reading a mapping would then raise SIGBUS. An input that is compressed or
 * cannot seek is first copied to an unlinked file. */
typedef struct _HectoSource HectoSource;

/* Opens @input, reads it to its end if it is a stream, and unpacks it if it is compressed. */
HectoSource *hecto_source_open (HectoInput *input, HectoProgress *progress,
                                GCancellable *cancellable, GError **error);
HectoSource *hecto_source_open_file (GFile *file, GError **error);

/* Returns a fixed, unpacked source with the bytes that @live, the source of a HectoLiveSource, has
 * now. */
HectoSource *hecto_source_reopen (const HectoSource *live, HectoProgress *progress,
                                  GCancellable *cancellable, GError **error);
gboolean hecto_source_is_compressed (const HectoSource *self);

/* If the decompressor gave up after some output, returns a translated sentence on why, and
 * otherwise NULL. The file is then either cut short, or corrupt, in which case any byte may be
 * wrong. */
const char *hecto_source_get_fault (const HectoSource *self);
gboolean hecto_source_is_corrupt (const HectoSource *self);

HectoSource *hecto_source_ref (HectoSource *self);
void hecto_source_unref (HectoSource *self);

HectoInput *hecto_source_get_input (const HectoSource *self);
guint64 hecto_source_get_size (const HectoSource *self);

/* Reads all @size bytes. If the file has shrunk it fails with HECTO_ERROR_CHANGED. */
gboolean hecto_source_read (const HectoSource *self, guint64 offset, guint8 *buffer, gsize size,
                            GError **error);

/* Fails with HECTO_ERROR_CHANGED unless @bytes, which were read at @offset, are still there. */
gboolean hecto_source_verify (const HectoSource *self, guint64 offset, const guint8 *bytes,
                              gsize size, GError **error);

/* Whether the file has been written, replaced or deleted since it was opened. For the source of a
 * HectoLiveSource, only whether it has been overwritten. */
gboolean hecto_source_is_stale (HectoSource *self);

void hecto_source_set_changed_error (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoSource, hecto_source_unref)
