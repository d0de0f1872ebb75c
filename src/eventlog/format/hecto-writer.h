#pragma once

#include <gio/gio.h>

#include "eventlog/format/hecto-event.h"
#include "eventlog/format/hecto-header.h"

#define HECTO_GHC_BLOCK_SIZE ((gsize) 2 << 20)

/* This size leaves room, so that a block of GHC stays one block when it is copied. */
#define HECTO_COPY_BLOCK_SIZE (HECTO_GHC_BLOCK_SIZE + ((gsize) 64 << 10))

/* Writes an eventlog as GHC does: one buffer for each capability, written as a block when it is
 * full. After a write error it does nothing, and hecto_writer_finish() reports that error. */
typedef struct _HectoWriter HectoWriter;

/* Makes a header that declares the newest layout of every event in the table. */
HectoHeader *hecto_writer_make_header (void);

/* Makes a header for all events of @headers, with their true sizes, and LOG_MSG. Fails if two of
 * them disagree about a type that we cannot convert. It holds @identity where readers skip it, so
 * that the log's fingerprint differs from that of any log with another. */
HectoHeader *hecto_writer_join_headers (const GPtrArray *headers, const char *identity,
                                        GError **error);

HectoWriter *hecto_writer_new (GOutputStream *stream, HectoHeader *header, gsize block_size);
void hecto_writer_free (HectoWriter *self);

/* Adds an event from its fields, in the order of the table. The header must declare @tag. */
void hecto_writer_add (HectoWriter *self, HectoCap cap, HectoTime time, HectoEventTag tag,
                       const HectoValue *values);

/* Returns whether the header declares @tag, so that hecto_writer_add() can write it. */
gboolean hecto_writer_knows (const HectoWriter *self, HectoEventTag tag);

/* Adds an event of a log whose header was joined into the writer's. The program's environment may
 * hold secrets, so it is left out unless hecto_writer_set_with_environment() has asked for it. */
void hecto_writer_copy (HectoWriter *self, const HectoEvent *event);

void hecto_writer_set_with_environment (HectoWriter *self, gboolean with_environment);

/* Writes a block without events, which tells readers that @cap exists. */
void hecto_writer_add_empty_block (HectoWriter *self, HectoCap cap, HectoTime time);

/* Writes every buffer that holds an event. */
void hecto_writer_flush (HectoWriter *self);

/* Flushes and writes the end marker. It does not close the stream. */
gboolean hecto_writer_finish (HectoWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoWriter, hecto_writer_free)
