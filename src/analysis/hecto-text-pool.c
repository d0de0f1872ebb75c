/* Puts a lock and a count of owners around a GStringChunk and a table of its texts. */

#include "analysis/hecto-text-pool.h"

#include <pthread.h>

struct _HectoTextPool
{
  _Atomic gsize n_owners;
  pthread_mutex_t lock;
  GStringChunk *texts;
  GHashTable *numbers; /* from a text to its number plus one */
};

HectoTextPool *
hecto_text_pool_new (void)
{
  HectoTextPool *self = g_new (HectoTextPool, 1);

  *self = (HectoTextPool){ 1, PTHREAD_MUTEX_INITIALIZER, g_string_chunk_new (4096),
                           g_hash_table_new (g_str_hash, g_str_equal) };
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
  g_hash_table_unref (self->numbers);
  g_string_chunk_free (self->texts);
  g_free (self);
}

const char *
hecto_text_pool_number (HectoTextPool *self, const char *text, guint32 *number)
{
  gpointer copy;
  gpointer value;

  pthread_mutex_lock (&self->lock);
  if (!g_hash_table_lookup_extended (self->numbers, text, &copy, &value))
    {
      copy = g_string_chunk_insert (self->texts, text);
      value = GUINT_TO_POINTER (g_hash_table_size (self->numbers) + 1);
      g_hash_table_insert (self->numbers, copy, value);
    }
  pthread_mutex_unlock (&self->lock);

  *number = GPOINTER_TO_UINT (value) - 1;
  return copy;
}

const char *
hecto_text_pool_intern (HectoTextPool *self, const char *text)
{
  return hecto_text_pool_number (self, text, &(guint32){ 0 });
}

guint32
hecto_text_pool_find (HectoTextPool *self, const char *text)
{
  gpointer value;

  pthread_mutex_lock (&self->lock);
  value = g_hash_table_lookup (self->numbers, text);
  pthread_mutex_unlock (&self->lock);
  return GPOINTER_TO_UINT (value) - 1;
}
