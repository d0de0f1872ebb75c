/* The waits of a replay that have begun, of which the one that ends first is taken first. There may
 * be millions, and in a binary heap each would miss the CPU's cache many times.
 *
 * This is a radix heap, which relies on time never going back. A wait lies in the bucket of the
 * highest bit in which its end differs from the end that was taken last. When the lowest bucket is
 * needed, its waits move down into lower ones, so all memory is read and written in order. */

#pragma once

#include "base/containers/hecto-series.h"
#include "base/hecto-time.h"

/* Ends are at most HECTO_TIME_MAX, so they differ in at most 63 bits. */
#define HECTO_N_WAIT_BUCKETS 64

typedef struct
{
  /*< private >*/
  HectoTime last_taken;
  guint64 used; /* a bit for each bucket that is not empty */
  HectoTime first_ends[HECTO_N_WAIT_BUCKETS];
  HectoSeries buckets[HECTO_N_WAIT_BUCKETS];
} HectoWaitQueue;

void hecto_wait_queue_init (HectoWaitQueue *self);
void hecto_wait_queue_clear (HectoWaitQueue *self);

/* @end must be no earlier than that of the wait that was taken last. */
void hecto_wait_queue_push (HectoWaitQueue *self, HectoTime end, guint32 node);

/* Removes the wait that ends first, which must exist, and returns its node. */
guint32 hecto_wait_queue_pop (HectoWaitQueue *self);

/* Returns G_MAXUINT64 if the queue is empty. */
static inline HectoTime
hecto_wait_queue_get_first_end (const HectoWaitQueue *self)
{
  return self->used != 0 ? self->first_ends[__builtin_ctzll (self->used)] : G_MAXUINT64;
}
