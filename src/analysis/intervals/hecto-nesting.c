/* Keeps the table of the threads that have an open instance. */

#include "analysis/intervals/hecto-nesting.h"

#include <string.h>

#define MIN_SWEEP_SIZE 1024

typedef HectoNestingSender Sender;

static void
clear_sender (gpointer sender, gpointer value, gpointer unused)
{
  hecto_series_clear (&((Sender *) sender)->outermost);
}

HectoNesting *
hecto_nesting_new (void)
{
  HectoNesting *self = g_new0 (HectoNesting, 1);

  self->senders = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->sender_pool = HECTO_POOL_OF (Sender);
  self->sweep_size = MIN_SWEEP_SIZE;
  return self;
}

void
hecto_nesting_free (HectoNesting *self)
{
  g_hash_table_foreach (self->senders, clear_sender, NULL);
  g_hash_table_unref (self->senders);
  hecto_pool_clear (&self->sender_pool);
  g_free (self);
}

static gboolean
drop_if_nothing_is_open (gpointer sender, gpointer value, gpointer pool)
{
  if (((const Sender *) sender)->n_open > 0)
    return FALSE;

  clear_sender (sender, NULL, NULL);
  hecto_pool_remove (pool, sender);
  return TRUE;
}

HectoNestingSender *
hecto_nesting_look_up (HectoNesting *self, guint64 id)
{
  Sender *sender = g_hash_table_lookup (self->senders, &id);

  if (sender != NULL)
    return sender;

  if (g_hash_table_size (self->senders) >= self->sweep_size)
    {
      g_hash_table_foreach_remove (self->senders, drop_if_nothing_is_open, &self->sender_pool);
      memset (self->cache, 0, sizeof self->cache);
      self->sweep_size = 2 * g_hash_table_size (self->senders) + MIN_SWEEP_SIZE;
    }

  sender = hecto_pool_add (&self->sender_pool, &(Sender){ id, 0, HECTO_SERIES_OF (HectoRange) });
  g_hash_table_add (self->senders, sender);
  return sender;
}
