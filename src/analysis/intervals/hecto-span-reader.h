/* Turns the messages of OpenTelemetry and of GHC into starts and stops for the matcher, and keeps
 * their details. It must be given the messages in time order. */

#pragma once

#include "analysis/intervals/hecto-intervals-private.h"
#include "eventlog/format/hecto-user-message.h"

typedef struct _HectoSpanReader HectoSpanReader;

/* The reader goes on from @earlier at @time, which hecto_span_details_find_resumption() must have
 * given. @earlier may be NULL. */
HectoSpanReader *hecto_span_reader_new (HectoMatcher *matcher, const HectoSpanDetails *earlier,
                                        HectoTime time);

/* Says that the next message has @time, and that all before it were earlier. The reader of a longer
 * log may then resume there. */
void hecto_span_reader_offer_checkpoint (HectoSpanReader *self, HectoTime time);
void hecto_span_reader_add (HectoSpanReader *self, const HectoUserMessage *message, HectoTime time,
                            guint64 sender);

/* Returns the details, or NULL if there was no message, and frees the reader. */
HectoSpanDetails *hecto_span_reader_finish (HectoSpanReader *self);

/* Returns the latest time up to @time from which a reader can go on. @self may be NULL. */
HectoTime hecto_span_details_find_resumption (const HectoSpanDetails *self, HectoTime time);
