/* Adds and removes the records of a table of threads, and keeps a slot for each. */

#include "analysis/threads/hecto-thread-table.h"

#define MIN_SLOTS 1024

static HectoThreadTable
make_empty (gsize n_slots, HectoPool records)
{
  return (HectoThreadTable){ g_new0 (HectoThreadId *, n_slots), n_slots - 1, 0,
                             g_hash_table_new (NULL, NULL), records };
}

HectoThreadTable
hecto_thread_table_make (gsize record_size)
{
  return make_empty (MIN_SLOTS, (HectoPool){ record_size });
}

void
hecto_thread_table_clear (HectoThreadTable *self)
{
  g_clear_pointer (&self->slots, g_free);
  g_clear_pointer (&self->others, g_hash_table_unref);
  hecto_pool_clear (&self->records);
}

static void
insert (gpointer record, gpointer table)
{
  HectoThreadTable *self = table;
  HectoThreadId thread = *(const HectoThreadId *) record;

  if (self->slots[thread & self->mask] == NULL)
    self->slots[thread & self->mask] = record;
  else
    g_hash_table_insert (self->others, GUINT_TO_POINTER (thread), record);
  self->count++;
}

static void
grow (HectoThreadTable *self)
{
  HectoThreadTable larger = make_empty (2 * (self->mask + 1), self->records);

  hecto_thread_table_foreach (self, insert, &larger);
  g_free (self->slots);
  g_hash_table_unref (self->others);
  *self = larger;
}

gpointer
hecto_thread_table_add (HectoThreadTable *self, gconstpointer record)
{
  gpointer copy = hecto_pool_add (&self->records, record);

  if (self->count > self->mask)
    grow (self);
  insert (copy, self);
  return copy;
}

void
hecto_thread_table_remove (HectoThreadTable *self, gpointer record)
{
  HectoThreadId thread = *(const HectoThreadId *) record;

  if (self->slots[thread & self->mask] == record)
    self->slots[thread & self->mask] = NULL;
  else
    g_hash_table_remove (self->others, GUINT_TO_POINTER (thread));
  self->count--;
  hecto_pool_remove (&self->records, record);
}

void
hecto_thread_table_foreach (const HectoThreadTable *self, GFunc func, gpointer user_data)
{
  GHashTableIter iter;

  for (gsize i = 0; i <= self->mask; i++)
    if (self->slots[i] != NULL)
      func (self->slots[i], user_data);

  g_hash_table_iter_init (&iter, self->others);
  for (gpointer record; g_hash_table_iter_next (&iter, NULL, &record);)
    func (record, user_data);
}
