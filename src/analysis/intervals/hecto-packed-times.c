/* Encodes and searches the packed start and end times of intervals. */

#include "analysis/intervals/hecto-packed-times.h"

#include "base/hecto-series.h"
#include "base/hecto-varint.h"

typedef struct
{
  HectoTime first;
  guint64 sum_before;
  gsize offset;
} Leaf;

typedef struct _HectoPackedArrays
{
  HectoSeries bytes;
  HectoSeries leaves; /* from the second on; the times of the first count from 0 */
} Arrays;

#define MAX_RECORD_SIZE ((1 + HECTO_PACKED_TIMES_MAX_VALUES) * HECTO_MAX_VARINT_SIZE)

static inline gboolean
has_arrays (const HectoPackedTimes *self)
{
  return self->n_inline == 0 && self->arrays != NULL;
}

static inline Leaf
get_leaf (const HectoPackedTimes *self, guint64 index)
{
  return index > 0 ? hecto_series_index (&self->arrays->leaves, Leaf, index - 1) : (Leaf){ 0 };
}

HectoPackedTimes
hecto_packed_times_make (guint n_values)
{
  return (HectoPackedTimes){ .n_values = (guint8) n_values, .arrays = NULL };
}

void
hecto_packed_times_clear (HectoPackedTimes *self)
{
  if (!has_arrays (self))
    return;

  hecto_series_clear (&self->arrays->bytes);
  hecto_series_clear (&self->arrays->leaves);
  g_clear_pointer (&self->arrays, g_free);
}

static inline gsize
encode (const HectoPackedTimes *self, const HectoPackedTimesRecord *record, guint8 *out)
{
  guint8 *end = hecto_write_varint (out, record->time - self->last);

  for (guint i = 0; i < self->n_values; i++)
    end = hecto_write_varint (end, record->values[i]);

  return (gsize) (end - out);
}

/* Returns FALSE, and moves the bytes into arrays, if @record does not fit. */
static gboolean
append_inline (HectoPackedTimes *self, const HectoPackedTimesRecord *record)
{
  guint8 bytes[MAX_RECORD_SIZE];
  gsize size = encode (self, record, bytes);

  if (self->n_inline + size <= sizeof self->inline_bytes)
    {
      memcpy (self->inline_bytes + self->n_inline, bytes, size);
      self->n_inline += (guint8) size;
      return TRUE;
    }

  Arrays arrays = { HECTO_LARGE_SERIES_OF (guint8), HECTO_LARGE_SERIES_OF (Leaf) };

  hecto_series_append_all (&arrays.bytes, self->inline_bytes, self->n_inline);
  self->arrays = g_memdup2 (&arrays, sizeof arrays);
  self->n_inline = 0;
  return FALSE;
}

void
hecto_packed_times_append (HectoPackedTimes *self, const HectoPackedTimesRecord *record)
{
  if (G_LIKELY (has_arrays (self)) || !append_inline (self, record))
    {
      HectoSeries *bytes = &self->arrays->bytes;

      if (self->count % HECTO_PACKED_TIMES_LEAF_SIZE == 0 && self->count > 0)
        {
          hecto_series_append (&self->arrays->leaves, Leaf,
                               (Leaf){ record->time, self->sum, bytes->length });
          self->last = record->time;
        }

      bytes->length += encode (self, record, hecto_series_reserve (bytes, MAX_RECORD_SIZE));
    }

  self->count++;
  self->last = record->time;
  self->sum += record->time;
}

HectoPackedTimes
hecto_packed_times_continue (const HectoPackedTimes *self, guint64 count)
{
  HectoPackedTimes copy = hecto_packed_times_make (self->n_values);
  guint64 n_whole = (MAX (count, 1) - 1) / HECTO_PACKED_TIMES_LEAF_SIZE;
  HectoPackedTimesIter iter;

  if (n_whole > 0)
    {
      Arrays arrays = { hecto_series_continue (&self->arrays->bytes),
                        hecto_series_continue (&self->arrays->leaves) };

      hecto_series_truncate (&arrays.bytes, get_leaf (self, n_whole).offset);
      hecto_series_truncate (&arrays.leaves, n_whole - 1);
      copy.arrays = g_memdup2 (&arrays, sizeof arrays);
      copy.count = n_whole * HECTO_PACKED_TIMES_LEAF_SIZE;
      copy.sum = get_leaf (self, n_whole).sum_before;
    }

  hecto_packed_times_iter_init (&iter, self, copy.count, count);
  for (const HectoPackedTimesRecord *record;
       (record = hecto_packed_times_iter_next (&iter)) != NULL;)
    hecto_packed_times_append (&copy, record);

  return copy;
}

G_ALWAYS_INLINE static inline void
decode (const guint8 *in, HectoTime time, guint n_values, HectoPackedTimesRecord *records,
        guint count)
{
  for (guint i = 0; i < count; i++)
    {
      records[i].time = time += hecto_read_varint (&in);
#pragma GCC unroll 4
      for (guint j = 0; j < HECTO_PACKED_TIMES_MAX_VALUES; j++)
        records[i].values[j] = j < n_values ? hecto_read_varint (&in) : 0;
    }
}

guint
hecto_packed_times_read_leaf (const HectoPackedTimes *self, guint64 leaf,
                              HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE])
{
  guint count =
      (guint) MIN (HECTO_PACKED_TIMES_LEAF_SIZE, self->count - leaf * HECTO_PACKED_TIMES_LEAF_SIZE);
  const guint8 *bytes = has_arrays (self) ? self->arrays->bytes.data : self->inline_bytes;

  decode (bytes + get_leaf (self, leaf).offset, get_leaf (self, leaf).first, self->n_values,
          records, count);
  return count;
}

guint64
hecto_packed_times_rank (const HectoPackedTimes *self, HectoTime time)
{
  HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE];
  guint i = 0;

  if (self->count == 0 || time > self->last)
    return self->count;

  guint64 leaf = has_arrays (self) ? hecto_series_rank (&self->arrays->leaves, time) : 0;
  guint n_records = hecto_packed_times_read_leaf (self, leaf, records);

  while (i < n_records && records[i].time < time)
    i++;

  return leaf * HECTO_PACKED_TIMES_LEAF_SIZE + i;
}

/* Goes through records in order, and keeps only their count and the sum of their times. */
typedef struct
{
  const guint8 *in;
  HectoTime last;
  guint64 count;
  guint64 sum;
} Tally;

/* Moves on to the first record at or after @time, or else to @leaf_end. */
static inline void
tally_until (const HectoPackedTimes *self, Tally *tally, guint64 leaf_end, HectoTime time)
{
  while (tally->count < leaf_end)
    {
      const guint8 *in = tally->in;
      HectoTime next = tally->last + hecto_read_varint (&in);

      if (next >= time)
        return;

      for (guint n_left = self->n_values; n_left > 0; in++)
        n_left -= *in < 0x80;
      *tally = (Tally){ in, next, tally->count + 1, tally->sum + next };
    }
}

void
hecto_packed_times_sum_ages (const HectoPackedTimes *self, const HectoTime *times, gsize n_times,
                             guint64 *sums)
{
  const guint8 *bytes = has_arrays (self) ? self->arrays->bytes.data : self->inline_bytes;
  g_autofree gsize *leaves = g_new0 (gsize, n_times);
  Tally tally = { bytes };

  if (has_arrays (self))
    hecto_series_rank_all (&self->arrays->leaves, times, n_times, 0, leaves);

  for (gsize i = 0; i < n_times; i++)
    {
      guint64 first = (guint64) leaves[i] * HECTO_PACKED_TIMES_LEAF_SIZE;

      __builtin_prefetch (bytes + get_leaf (self, leaves[MIN (i + 4, n_times - 1)]).offset);
      if (i > 0 ? leaves[i] != leaves[i - 1] : first > 0)
        {
          Leaf leaf = get_leaf (self, leaves[i]);

          tally = (Tally){ bytes + leaf.offset, leaf.first, first, leaf.sum_before };
        }

      tally_until (self, &tally, MIN (first + HECTO_PACKED_TIMES_LEAF_SIZE, self->count), times[i]);
      sums[i] = tally.count * times[i] - tally.sum;
    }
}
