/* Puts a lock and a count of owners around a GStringChunk. */

#include "analysis/hecto-text-pool.h"

#include <pthread.h>

struct _HectoTextPool
{
  _Atomic gsize n_owners;
  pthread_mutex_t lock;
  GStringChunk *texts;
};

HectoTextPool *
hecto_text_pool_new (void)
{
  HectoTextPool *self = g_new (HectoTextPool, 1);

  *self = (HectoTextPool){ 1, PTHREAD_MUTEX_INITIALIZER, g_string_chunk_new (4096) };
  return self;
}

HectoTextPool *
hecto_text_pool_ref (HectoTextPool *self)
{
  self->n_owners++;
  return self;
}

void
hecto_text_pool_unref (HectoTextPool *self)
{
  if (--self->n_owners > 0)
    return;

  pthread_mutex_destroy (&self->lock);
  g_string_chunk_free (self->texts);
  g_free (self);
}

const char *
hecto_text_pool_intern (HectoTextPool *self, const char *text)
{
  pthread_mutex_lock (&self->lock);
  text = g_string_chunk_insert_const (self->texts, text);
  pthread_mutex_unlock (&self->lock);
  return text;
}
