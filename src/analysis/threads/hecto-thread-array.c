/* Finds and inserts the items of an array of threads. */

#include "analysis/threads/hecto-thread-array.h"

#include <string.h>

static inline HectoThreadId
get_id (const HectoPagedArray *self, gsize index)
{
  return *(const HectoThreadId *) hecto_paged_array_get (self, index);
}

/* Returns how many items have an id below @thread. The runtime numbers its threads consecutively,
 * so the search has only as many places to choose from as ids are missing. */
static inline gsize
rank (const HectoPagedArray *self, HectoThreadId thread)
{
  if (self->length == 0 || thread <= get_id (self, 0))
    return 0;

  gsize last = self->length - 1;

  if (thread > get_id (self, last))
    return self->length;

  gsize low = last - MIN (last, get_id (self, last) - thread);

  for (gsize high = MIN (last, thread - get_id (self, 0)); low < high;)
    if (get_id (self, (low + high) / 2) < thread)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;

  return low;
}

gconstpointer
hecto_thread_array_find (const HectoPagedArray *self, HectoThreadId thread)
{
  gsize index = self->length > 0 ? thread - get_id (self, 0) : 0;

  /* Mostly no id is missing. */
  if (G_LIKELY (index < self->length && get_id (self, index) == thread))
    return hecto_paged_array_get (self, index);

  index = rank (self, thread);
  return index < self->length && get_id (self, index) == thread
             ? hecto_paged_array_get (self, index)
             : NULL;
}

void
hecto_thread_array_make_room (HectoPagedArray *self, const HectoSeries *threads)
{
  HectoSeries missing = HECTO_SERIES_OF (HectoThreadId);
  gsize size = self->item_class->item_size;
  gsize n_unmoved = self->length;

  for (gsize i = 0; i < threads->length; i++)
    {
      HectoThreadId thread = hecto_series_index (threads, guint64, i) >> 32;

      if (rank (self, thread) < self->length && hecto_thread_array_find (self, thread) == NULL)
        hecto_series_append (&missing, HectoThreadId, thread);
    }

  /* The two lists are merged from their ends. */
  while (missing.length > 0)
    {
      HectoThreadId thread = hecto_series_index (&missing, HectoThreadId, missing.length - 1);
      HectoThreadId *item = hecto_paged_array_edit (self, n_unmoved + missing.length - 1);

      if (n_unmoved > 0 && get_id (self, n_unmoved - 1) > thread)
        {
          memcpy (item, hecto_paged_array_get (self, --n_unmoved), size);
          continue;
        }

      memset (item, 0, size);
      *item = thread;
      missing.length--;
    }

  hecto_series_clear (&missing);
}

gpointer
hecto_thread_array_edit (HectoPagedArray *self, HectoThreadId thread)
{
  gsize index = rank (self, thread);

  g_assert (index == self->length || get_id (self, index) == thread);

  HectoThreadId *item = hecto_paged_array_edit (self, index);

  *item = thread;
  return item;
}
