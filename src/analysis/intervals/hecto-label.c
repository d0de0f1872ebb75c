/* Stores the instances of a label, and lets the results for a growing log share them. */

#include "analysis/intervals/hecto-label.h"

#include "analysis/intervals/hecto-latest-ends.h"

#define LEAF_SIZE HECTO_PACKED_TIMES_LEAF_SIZE

typedef struct _HectoLabelExtras
{
  HectoSeries latest_ends; /* of all leaves but the last */
  HectoPackedTimes unclosed;
} Extras;

static const Extras no_extras = { { .item_size = sizeof (HectoTime), .may_spill = TRUE },
                                  { .n_values = HECTO_N_START_VALUES } };

static const Extras *
get_extras (const HectoLabel *self)
{
  return self->extras != NULL ? self->extras : &no_extras;
}

static Extras *
ensure_extras (HectoLabel *self)
{
  if (self->extras == NULL)
    {
      self->extras = g_atomic_rc_box_new (Extras);
      *self->extras = no_extras;
    }

  return self->extras;
}

static void
clear_extras (gpointer extras)
{
  hecto_series_clear (&((Extras *) extras)->latest_ends);
  hecto_packed_times_clear (&((Extras *) extras)->unclosed);
}

/* Returns the index of the last leaf, which is also the number of leaves in the tree. */
static guint64
find_last_leaf (guint64 n_starts)
{
  return (MAX (n_starts, 1) - 1) / LEAF_SIZE;
}

static HectoItemSummary
summarize (gconstpointer item)
{
  const HectoLabel *self = item;
  const HectoPackedTimes *unclosed = hecto_label_get_unclosed (self);

  return (HectoItemSummary){ { 0, MAX (self->ends.count > 0 ? self->ends.last + 1 : 0,
                                       unclosed->count > 0 ? unclosed->last + 1 : 0) } };
}

static void
acquire (gpointer item)
{
  HectoLabel *self = item;

  hecto_packed_times_acquire (&self->starts);
  hecto_packed_times_acquire (&self->ends);
  if (self->extras != NULL)
    g_atomic_rc_box_acquire (self->extras);
}

static void
release (gpointer item)
{
  HectoLabel *self = item;

  hecto_packed_times_clear (&self->starts);
  hecto_packed_times_clear (&self->ends);
  if (self->extras != NULL)
    g_atomic_rc_box_release_full (self->extras, clear_extras);
}

const HectoItemClass hecto_label_class = { sizeof (HectoLabel), summarize, acquire, release };

HectoLabel
hecto_label_make (const char *text, HectoTime first_seen)
{
  return (HectoLabel){ text, first_seen, hecto_packed_times_make (HECTO_N_START_VALUES),
                       hecto_packed_times_make (0) };
}

void
hecto_label_add_starts (HectoLabel *self, const HectoPackedTimesRecord *starts, gsize count)
{
  for (guint64 i = 0, index = self->starts.count; i < count; i++, index++)
    {
      if (index % LEAF_SIZE == 0 && index > 0)
        {
          hecto_latest_ends_append (&ensure_extras (self)->latest_ends, find_last_leaf (index),
                                    self->last_leaf_end);
          self->last_leaf_end = 0;
        }
      self->last_leaf_end =
          MAX (self->last_leaf_end, starts[i].time + starts[i].values[HECTO_START_LENGTH]);
    }

  hecto_packed_times_append (&self->starts, (gconstpointer) starts, count);
}

void
hecto_label_add_unclosed (HectoLabel *self, const HectoPackedTimesRecord *starts, gsize count)
{
  if (count > 0)
    hecto_packed_times_append (&ensure_extras (self)->unclosed, (gconstpointer) starts, count);
}

const HectoPackedTimes *
hecto_label_get_unclosed (const HectoLabel *self)
{
  return &get_extras (self)->unclosed;
}

void
hecto_label_continue (HectoLabel *self, guint64 n_starts, HectoTime time, guint64 n_unclosed)
{
  HectoLabel old = *self;
  const Extras *extras = get_extras (&old);
  guint64 last_leaf = find_last_leaf (n_starts);

  self->starts = hecto_packed_times_continue (&old.starts, n_starts);
  self->ends = hecto_packed_times_continue (&old.ends, hecto_packed_times_rank (&old.ends, time));
  if (n_starts < old.starts.count)
    self->last_leaf_end =
        n_starts > 0 ? hecto_latest_ends_get (&extras->latest_ends, last_leaf) : 0;

  self->extras = NULL;
  if (last_leaf > 0)
    ensure_extras (self)->latest_ends =
        hecto_latest_ends_continue (&extras->latest_ends, last_leaf);
  if (n_unclosed > 0)
    ensure_extras (self)->unclosed = hecto_packed_times_continue (&extras->unclosed, n_unclosed);

  release (&old);
}

guint64
hecto_label_find_leaf_ending_after (const HectoLabel *self, guint64 leaf, HectoTime time)
{
  guint64 last_leaf = find_last_leaf (self->starts.count);

  if (leaf * LEAF_SIZE >= self->starts.count || self->ends.last < time)
    return G_MAXUINT64;

  leaf = hecto_latest_ends_find (&get_extras (self)->latest_ends, last_leaf, leaf, time);
  return leaf < last_leaf || self->last_leaf_end >= time ? leaf : G_MAXUINT64;
}
