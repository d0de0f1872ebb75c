/* Keeps, for each thread with an open instance, the ended instances that lie inside no other. They
 * ascend both in their starts and in their ends, so those inside a new one are the last few. */

#include "analysis/intervals/hecto-nesting.h"

#include "base/hecto-series.h"

#define CACHE_SIZE 256
#define MIN_SWEEP_SIZE 1024

typedef struct
{
  guint64 id; /* the key in the table */
  guint64 n_open;
  HectoSeries outermost; /* of HectoRange */
} Sender;

struct _HectoNesting
{
  GHashTable *senders;
  guint sweep_size; /* at which the senders with nothing open are dropped */
  Sender *cache[CACHE_SIZE];
};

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

static Sender *
ensure_sender (HectoNesting *self, guint64 id)
{
  Sender **slot = &self->cache[id / 2 % CACHE_SIZE];

  if (*slot == NULL || (*slot)->id != id)
    *slot = g_hash_table_lookup (self->senders, &id);
  if (*slot != NULL)
    return *slot;

  if (g_hash_table_size (self->senders) >= self->sweep_size)
    {
      g_hash_table_foreach_remove (self->senders, has_nothing_open, NULL);
      memset (self->cache, 0, sizeof self->cache);
      self->sweep_size = 2 * g_hash_table_size (self->senders) + MIN_SWEEP_SIZE;
    }

  *slot = g_memdup2 (&(Sender){ id, 0, HECTO_SERIES_OF (HectoRange) }, sizeof (Sender));
  g_hash_table_add (self->senders, *slot);
  return *slot;
}

void
hecto_nesting_open (HectoNesting *self, guint64 sender)
{
  ensure_sender (self, sender)->n_open++;
}

HectoTime
hecto_nesting_close (HectoNesting *self, guint64 sender, HectoRange range)
{
  Sender *own = ensure_sender (self, sender);
  HectoSeries *outermost = &own->outermost;
  HectoTime covered_from = range.to;
  HectoTime nested = 0;

  while (outermost->length > 0
         && hecto_series_index (outermost, HectoRange, outermost->length - 1).from >= range.from)
    {
      HectoRange inner = hecto_series_index (outermost, HectoRange, --outermost->length);

      nested += MIN (inner.to, covered_from) - inner.from;
      covered_from = inner.from;
    }

  if (--own->n_open > 0)
    hecto_series_append (outermost, HectoRange, range);
  else
    outermost->length = 0;

  return nested;
}
