/* Keeps the table of the threads that have an open instance. */

#include "analysis/intervals/hecto-nesting.h"

#include <string.h>

#define MIN_SWEEP_SIZE 1024

typedef HectoNestingSender Sender;

static void
sender_free (gpointer sender)
{
  hecto_series_clear (&((Sender *) sender)->outermost);
  g_free (sender);
}

HectoNesting *
hecto_nesting_new (void)
{
  HectoNesting *self = g_new0 (HectoNesting, 1);

  self->senders = g_hash_table_new_full (g_int64_hash, g_int64_equal, sender_free, NULL);
  self->sweep_size = MIN_SWEEP_SIZE;
  return self;
}

void
hecto_nesting_free (HectoNesting *self)
{
  g_hash_table_unref (self->senders);
  g_free (self);
}

static gboolean
has_nothing_open (gpointer sender, gpointer value, gpointer unused)
{
  return ((const Sender *) sender)->n_open == 0;
}

HectoNestingSender *
hecto_nesting_look_up (HectoNesting *self, guint64 id)
{
  Sender *sender = g_hash_table_lookup (self->senders, &id);

  if (sender != NULL)
    return sender;

  if (g_hash_table_size (self->senders) >= self->sweep_size)
    {
      g_hash_table_foreach_remove (self->senders, has_nothing_open, NULL);
      memset (self->cache, 0, sizeof self->cache);
      self->sweep_size = 2 * g_hash_table_size (self->senders) + MIN_SWEEP_SIZE;
    }

  sender = g_memdup2 (&(Sender){ id, 0, HECTO_SERIES_OF (HectoRange) }, sizeof (Sender));
  g_hash_table_add (self->senders, sender);
  return sender;
}
