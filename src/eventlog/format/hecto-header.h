#pragma once

#include "eventlog/format/hecto-event-type.h"

#define HECTO_MAX_HEADER_SIZE ((gsize) 256 << 10)
#define HECTO_MAX_EVENT_TYPES 1024

/* A framing holds what a reader needs to step over an event. It is packed so that the whole table
 * stays in the cache. */
typedef struct
{
  guint16 size;     /* of the payload, or HECTO_VARIABLE_SIZE */
  guint16 min_size; /* a shorter payload makes the event unknown */
  guint16 type;     /* an index into HectoHeader.types */
  guint8 tag;       /* HectoEventTag */
  guint8 kind;      /* HectoKind, or HECTO_N_KINDS if the id is not declared */
} HectoFraming;

#define HECTO_MAX_USUAL_SIZE 10 /* of the fixed ones */

/* Runs, stops, wake-ups and messages make up most of a large log. This returns the size that the
 * payload of each has in the logs of current GHCs, and 0 for any other event. */
static inline guint16
hecto_usual_size (HectoEventTag tag)
{
  switch (tag)
    {
    case HECTO_EVENT_RUN_THREAD:
      return 4;
    case HECTO_EVENT_STOP_THREAD:
      return HECTO_MAX_USUAL_SIZE;
    case HECTO_EVENT_THREAD_WAKEUP:
      return 6;
    case HECTO_EVENT_USER_MSG:
      return HECTO_VARIABLE_SIZE;
    default:
      return 0;
    }
}

/* The table of event types that opens a log. */
typedef struct
{
  GBytes *bytes; /* as it stands in the log */
  HectoEventType *types;
  guint n_types;
  HectoFraming *framing; /* by id */
  guint n_ids;
  gboolean has_usual_layouts;  /* see hecto_usual_size() */
  _Atomic guint n_more_owners; /* the owners past the first; TSan cannot see GLib's counts */
} HectoHeader;

/* Parses the header at the start of @data, which lies at @offset in its log. Fails with
 * G_IO_ERROR_PARTIAL_INPUT if more bytes might complete it. */
HectoHeader *hecto_header_parse (const guint8 *data, gsize size, guint64 offset, GError **error);
HectoHeader *hecto_header_ref (HectoHeader *self);
void hecto_header_unref (HectoHeader *self);

/* Returns the type with @id, or NULL if the header does not declare it. */
const HectoEventType *hecto_header_find_type (const HectoHeader *self, guint id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoHeader, hecto_header_unref)
