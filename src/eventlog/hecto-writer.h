#pragma once

#include <gio/gio.h>

#include "eventlog/hecto-event.h"
#include "eventlog/hecto-header.h"

#define HECTO_GHC_BLOCK_SIZE ((gsize) 2 << 20)

/* Writes an eventlog as GHC does: one buffer for each capability, written as a block when it is
 * full. After a write error it does nothing, and hecto_writer_finish() reports that error. */
typedef struct _HectoWriter HectoWriter;

/* A header that declares the newest layout of every event in the table. */
HectoHeader *hecto_writer_make_header (void);

HectoWriter *hecto_writer_new (GOutputStream *stream, HectoHeader *header, gsize block_size);
void hecto_writer_free (HectoWriter *self);

/* Adds an event from its fields, in the order of the table. The header must declare @tag. */
void hecto_writer_add (HectoWriter *self, HectoCap cap, HectoTime time, HectoEventTag tag,
                       const HectoValue *values);

/* Writes every buffer that holds an event. */
void hecto_writer_flush (HectoWriter *self);

/* Flushes and writes the end marker. It does not close the stream. */
gboolean hecto_writer_finish (HectoWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoWriter, hecto_writer_free)
