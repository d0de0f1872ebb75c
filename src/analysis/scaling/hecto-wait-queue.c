/* Moves waits between the buckets of a radix heap. The header describes the structure. */

#include "analysis/scaling/hecto-wait-queue.h"

/* A bucket that has held more gives its memory back, because each in turn may hold all waits. */
#define MAX_KEPT_ROOM 4096

typedef struct
{
  HectoTime end;
  guint32 node;
} Wait;

void
hecto_wait_queue_init (HectoWaitQueue *self)
{
  *self = (HectoWaitQueue){ 0 };
  for (guint i = 0; i < HECTO_N_WAIT_BUCKETS; i++)
    self->buckets[i] = HECTO_SERIES_OF (Wait);
}

void
hecto_wait_queue_clear (HectoWaitQueue *self)
{
  for (guint i = 0; i < HECTO_N_WAIT_BUCKETS; i++)
    hecto_series_clear (&self->buckets[i]);
}

void
hecto_wait_queue_push (HectoWaitQueue *self, HectoTime end, guint32 node)
{
  guint index = 63 - (guint) __builtin_clzll ((end ^ self->last_taken) << 1 | 1);
  HectoSeries *bucket = &self->buckets[index];

  self->first_ends[index] = bucket->length > 0 ? MIN (self->first_ends[index], end) : end;
  self->used |= (guint64) 1 << index;
  hecto_series_append (bucket, Wait, (Wait){ end, node });
}

static void
spread (HectoWaitQueue *self, HectoSeries *bucket)
{
  for (gsize i = 0; i < bucket->length; i++)
    {
      Wait wait = hecto_series_index (bucket, Wait, i);

      hecto_wait_queue_push (self, wait.end, wait.node);
    }

  if (bucket->length > MAX_KEPT_ROOM)
    hecto_series_clear (bucket);
  bucket->length = 0;
}

guint32
hecto_wait_queue_pop (HectoWaitQueue *self)
{
  guint index = (guint) __builtin_ctzll (self->used);
  HectoSeries *bucket = &self->buckets[index];

  self->last_taken = self->first_ends[index];
  if (index > 0 && bucket->length > 1)
    {
      self->used &= self->used - 1;
      spread (self, bucket);
      bucket = &self->buckets[0];
    }

  if (--bucket->length == 0)
    self->used &= self->used - 1;
  return hecto_series_index (bucket, Wait, bucket->length).node;
}
