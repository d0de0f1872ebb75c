/* Encodes and searches the packed start and end times of intervals. */

#include "analysis/intervals/hecto-packed-times.h"

#include "base/hecto-varint.h"

typedef struct
{
  HectoTime first;
  guint64 sum_before;
  gsize offset;
} Leaf;

static const Leaf *
get_leaf (const HectoPackedTimes *self, guint64 index)
{
  return &g_array_index (self->leaves, Leaf, index);
}

HectoPackedTimes
hecto_packed_times_make (guint n_values)
{
  return (HectoPackedTimes){
    .bytes = g_byte_array_new (),
    .leaves = g_array_new (FALSE, FALSE, sizeof (Leaf)),
    .n_values = n_values,
  };
}

void
hecto_packed_times_clear (HectoPackedTimes *self)
{
  g_clear_pointer (&self->bytes, g_byte_array_unref);
  g_clear_pointer (&self->leaves, g_array_unref);
}

void
hecto_packed_times_append (HectoPackedTimes *self, const HectoPackedTimesRecord *record)
{
  guint8 bytes[(1 + HECTO_PACKED_TIMES_MAX_VALUES) * HECTO_MAX_VARINT_SIZE];
  guint8 *end;

  if (self->count % HECTO_PACKED_TIMES_LEAF_SIZE == 0)
    {
      g_array_append_vals (self->leaves, &(Leaf){ record->time, self->sum, self->bytes->len }, 1);
      self->last = record->time;
    }

  end = hecto_write_varint (bytes, record->time - self->last);
  for (guint i = 0; i < self->n_values; i++)
    end = hecto_write_varint (end, record->values[i]);
  g_byte_array_append (self->bytes, bytes, (guint) (end - bytes));

  self->count++;
  self->last = record->time;
  self->sum += record->time;
}

HectoPackedTimes
hecto_packed_times_copy_start (const HectoPackedTimes *self, guint64 count)
{
  HectoPackedTimes copy = hecto_packed_times_make (self->n_values);
  HectoPackedTimesIter iter;

  if (count == 0)
    return copy;

  guint n_whole = (guint) ((count - 1) / HECTO_PACKED_TIMES_LEAF_SIZE);

  g_array_append_vals (copy.leaves, self->leaves->data, n_whole);
  g_byte_array_append (copy.bytes, self->bytes->data, (guint) get_leaf (self, n_whole)->offset);
  copy.count = (guint64) n_whole * HECTO_PACKED_TIMES_LEAF_SIZE;
  copy.sum = get_leaf (self, n_whole)->sum_before;

  hecto_packed_times_iter_init (&iter, self, copy.count, count);
  for (const HectoPackedTimesRecord *record;
       (record = hecto_packed_times_iter_next (&iter)) != NULL;)
    hecto_packed_times_append (&copy, record);

  return copy;
}

guint
hecto_packed_times_read_leaf (const HectoPackedTimes *self, guint64 leaf,
                              HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE])
{
  guint count =
      (guint) MIN (HECTO_PACKED_TIMES_LEAF_SIZE, self->count - leaf * HECTO_PACKED_TIMES_LEAF_SIZE);
  const guint8 *in = self->bytes->data + get_leaf (self, leaf)->offset;
  HectoTime time = get_leaf (self, leaf)->first;

  for (guint i = 0; i < count; i++)
    {
      time += hecto_read_varint (&in);
      records[i] = (HectoPackedTimesRecord){ time };
      for (guint j = 0; j < self->n_values; j++)
        records[i].values[j] = hecto_read_varint (&in);
    }

  return count;
}

/* Returns how many records lie before @time, and stores the sum of their times in @sum. */
static guint64
seek (const HectoPackedTimes *self, HectoTime time, guint64 *sum)
{
  HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE];
  guint64 leaf = 0;
  guint n_records;
  guint i = 0;

  *sum = time > self->last ? self->sum : 0;
  if (self->count == 0 || time > self->last)
    return self->count;

  for (guint64 count = self->leaves->len; count > 1; count -= count / 2)
    leaf += (guint64) (get_leaf (self, leaf + count / 2)->first < time) * (count / 2);

  *sum = get_leaf (self, leaf)->sum_before;
  n_records = hecto_packed_times_read_leaf (self, leaf, records);
  for (; i < n_records && records[i].time < time; i++)
    *sum += records[i].time;

  return leaf * HECTO_PACKED_TIMES_LEAF_SIZE + i;
}

guint64
hecto_packed_times_rank (const HectoPackedTimes *self, HectoTime time)
{
  guint64 sum;

  return seek (self, time, &sum);
}

guint64
hecto_packed_times_sum_ages (const HectoPackedTimes *self, HectoTime time)
{
  guint64 sum;
  guint64 count = seek (self, time, &sum);

  return count * time - sum;
}
