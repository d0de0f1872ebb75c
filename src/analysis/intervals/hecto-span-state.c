/* Copies and frees the state of the span reader, for its checkpoints. */

#include "analysis/intervals/hecto-span-details-private.h"

static void
free_thread (gpointer thread)
{
  g_array_unref (((HectoCompilerThread *) thread)->open);
  g_free (thread);
}

static GHashTable *
copy_table (GHashTable *table, gsize item_size, GDestroyNotify free_item)
{
  GHashTable *copy = g_hash_table_new_full (g_int64_hash, g_int64_equal, free_item, NULL);
  GHashTableIter iter;

  if (table == NULL)
    return copy;

  g_hash_table_iter_init (&iter, table);
  for (gpointer item; g_hash_table_iter_next (&iter, &item, NULL);)
    g_hash_table_add (copy, g_memdup2 (item, item_size));

  return copy;
}

HectoSpanState *
hecto_span_state_copy (const HectoSpanState *self)
{
  HectoSpanState *copy = g_atomic_rc_box_new0 (HectoSpanState);
  GHashTableIter iter;

  if (self != NULL)
    *copy = *self;
  copy->spans = copy_table (copy->spans, sizeof (HectoOpenSpan), g_free);
  copy->threads = copy_table (copy->threads, sizeof (HectoCompilerThread), free_thread);
  copy->metrics = copy_table (copy->metrics, sizeof (HectoMetric), g_free);

  g_hash_table_iter_init (&iter, copy->threads);
  for (HectoCompilerThread *thread; g_hash_table_iter_next (&iter, (gpointer *) &thread, NULL);)
    thread->open = g_array_copy (thread->open);

  return copy;
}

static void
clear_state (gpointer data)
{
  HectoSpanState *self = data;

  g_hash_table_unref (self->spans);
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->metrics);
}

void
hecto_span_state_unref (HectoSpanState *self)
{
  g_atomic_rc_box_release_full (self, clear_state);
}

guint64
hecto_span_state_count (const HectoSpanState *self)
{
  guint64 count = (guint64) g_hash_table_size (self->spans) + g_hash_table_size (self->metrics);
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->threads);
  for (const HectoCompilerThread *thread;
       g_hash_table_iter_next (&iter, (gpointer *) &thread, NULL);)
    count += 1 + thread->open->len;

  return count;
}
