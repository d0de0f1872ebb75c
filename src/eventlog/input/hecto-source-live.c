/* Tells whether a followed file has grown, or has been overwritten or replaced by another run. */

#include "eventlog/input/hecto-source-private.h"

gboolean
hecto_source_is_overwritten (HectoSource *self)
{
  HectoTail tail;

  pthread_mutex_lock (&self->tail_lock);
  tail = self->tail;
  pthread_mutex_unlock (&self->tail_lock);

  return !hecto_source_verify (self, tail.offset, tail.bytes, tail.size, NULL);
}

gboolean
hecto_source_measure (HectoSource *self)
{
  struct stat now;
  HectoTail tail;

  if (fstat (self->fd, &now) != 0)
    return FALSE;

  tail.size = MIN ((guint64) now.st_size, sizeof tail.bytes);
  tail.offset = (guint64) now.st_size - tail.size;

  /* The new tail is read before the old one is checked, so it cannot come from a later run. */
  if (!hecto_source_read (self, tail.offset, tail.bytes, tail.size, NULL)
      || (guint64) now.st_size < self->size || hecto_source_is_overwritten (self))
    return FALSE;

  pthread_mutex_lock (&self->tail_lock);
  self->tail = tail;
  pthread_mutex_unlock (&self->tail_lock);

  self->size = (guint64) now.st_size;
  return TRUE;
}

gboolean
hecto_source_is_replaced (const HectoSource *self)
{
  struct stat now;

  return stat (hecto_input_get_path (self->input), &now) == 0 && S_ISREG (now.st_mode)
         && (now.st_ino != self->status.st_ino || now.st_dev != self->status.st_dev);
}
