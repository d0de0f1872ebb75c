#pragma once

#include "eventlog/format/hecto-event.h"

/* A mutable event is a copy of a known event whose numbers can be changed. It starts as all zeros,
 * and can be loaded again and again. */
typedef struct
{
  HectoEvent event;
  HectoValue values[HECTO_MAX_FIELDS]; /* as they were loaded; their bytes lie in the copy */
  guint8 *bytes;
  gsize capacity;
} HectoMutableEvent;

void hecto_mutable_event_load (HectoMutableEvent *self, const HectoEvent *event);
void hecto_mutable_event_clear (HectoMutableEvent *self);

/* Sets the number at position @field of the layout. Nothing happens if the payload ends before that
 * field. */
void hecto_mutable_event_set_number (HectoMutableEvent *self, guint field, guint64 value);

/* These two functions get and set one item of a field that lists ids. */
guint32 hecto_mutable_event_get_id (const HectoMutableEvent *self, guint field, gsize index);
void hecto_mutable_event_set_id (HectoMutableEvent *self, guint field, gsize index, guint32 id);
