/* Encodes and searches the packed start and end times of intervals. A leaf has a column for the
 * steps from one time to the next, and one for each value. It begins with a byte for each column,
 * which tells how many bytes each number in it takes. */

#include "analysis/intervals/hecto-packed-times.h"

#include <string.h>

#include "base/containers/hecto-series.h"

#define LEAF_SIZE HECTO_PACKED_TIMES_LEAF_SIZE
#define MAX_COLUMNS (1 + HECTO_PACKED_TIMES_MAX_VALUES)

/* Numbers are read and written as whole words, so this many bytes must follow the last. */
#define PADDING sizeof (guint64)
#define MAX_LEAF_BYTES (MAX_COLUMNS * (1 + LEAF_SIZE * sizeof (guint64)) + PADDING)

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

/* Room for the inline bytes with their padding. */
typedef struct
{
  guint8 bytes[sizeof (((HectoPackedTimes *) NULL)->inline_bytes) + PADDING];
} PaddedBytes;

typedef struct
{
  const guint8 *bytes;
  gsize width;
  guint64 mask;
} Column;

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
hecto_packed_times_acquire (const HectoPackedTimes *self)
{
  if (has_arrays (self))
    g_atomic_rc_box_acquire (self->arrays);
}

static void
clear_arrays (gpointer arrays)
{
  hecto_series_clear (&((Arrays *) arrays)->bytes);
  hecto_series_clear (&((Arrays *) arrays)->leaves);
}

void
hecto_packed_times_clear (HectoPackedTimes *self)
{
  if (has_arrays (self))
    g_atomic_rc_box_release_full (g_steal_pointer (&self->arrays), clear_arrays);
}

static Arrays *
create_arrays (HectoSeries bytes, HectoSeries leaves)
{
  Arrays *arrays = g_atomic_rc_box_new (Arrays);

  *arrays = (Arrays){ bytes, leaves };
  return arrays;
}

/* Decoding */

static inline guint
count_in_leaf (const HectoPackedTimes *self, guint64 leaf)
{
  return (guint) MIN (LEAF_SIZE, self->count - leaf * LEAF_SIZE);
}

static inline const guint8 *
get_bytes (const HectoPackedTimes *self, PaddedBytes *room)
{
  if (G_LIKELY (has_arrays (self)))
    return self->arrays->bytes.data;

  *room = (PaddedBytes){ 0 };
  return memcpy (room->bytes, self->inline_bytes, sizeof self->inline_bytes);
}

/* @bytes are those of all leaves. */
static inline Column
find_column (const HectoPackedTimes *self, const guint8 *bytes, guint64 leaf, guint index)
{
  const guint8 *widths = bytes + get_leaf (self, leaf).offset;
  Column column = { widths + 1 + self->n_values, widths[index], G_MAXUINT64 };

  for (guint i = 0; i < index; i++)
    column.bytes += (gsize) widths[i] * count_in_leaf (self, leaf);
  if (column.width < sizeof column.mask)
    column.mask = ((guint64) 1 << 8 * column.width) - 1;

  return column;
}

static inline guint64
read_number (Column column, gsize index)
{
  guint64 word;

  memcpy (&word, column.bytes + index * column.width, sizeof word);
  return GUINT64_FROM_LE (word) & column.mask;
}

/* Decodes the records of a leaf into @numbers, with @stride numbers from one record to the next. */
static inline guint
decode_leaf (const HectoPackedTimes *self, guint64 leaf, guint64 *numbers, gsize stride)
{
  PaddedBytes room;
  const guint8 *bytes = get_bytes (self, &room);
  guint count = count_in_leaf (self, leaf);
  Column steps = find_column (self, bytes, leaf, 0);
  HectoTime time = get_leaf (self, leaf).first;

  for (gsize i = 0; i < count; i++)
    numbers[i * stride] = time += read_number (steps, i);

  for (guint index = 1; index <= self->n_values; index++)
    {
      Column values = find_column (self, bytes, leaf, index);

      for (gsize i = 0; i < count; i++)
        numbers[i * stride + index] = read_number (values, i);
    }

  return count;
}

guint
hecto_packed_times_read_leaf (const HectoPackedTimes *self, guint64 leaf,
                              HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE])
{
  return decode_leaf (self, leaf, (gpointer) records, MAX_COLUMNS);
}

void
hecto_packed_times_read_values (const HectoPackedTimes *self, guint value, guint64 first,
                                gsize count, guint64 *values)
{
  PaddedBytes room;
  const guint8 *bytes = get_bytes (self, &room);

  for (guint64 next = first, end = first + count; next < end;)
    {
      guint64 leaf = next / LEAF_SIZE;
      Column column = find_column (self, bytes, leaf, 1 + value);

      for (guint64 leaf_end = MIN (end, (leaf + 1) * LEAF_SIZE); next < leaf_end; next++)
        *values++ = read_number (column, next % LEAF_SIZE);
    }
}

/* Encoding */

/* Writes every @stride-th of @numbers at *@out, and returns how many bytes each takes. */
static inline guint8
write_column (guint8 **out, const guint64 *numbers, gsize stride, gsize count)
{
  guint8 *start = *out;
  guint64 all_bits = 0;

  for (gsize i = 0; i < count; i++)
    all_bits |= numbers[i * stride];
  if (all_bits == 0)
    return 0;

  gsize width = sizeof all_bits - (gsize) __builtin_clzll (all_bits) / 8;

  for (gsize i = 0; i < count; i++)
    memcpy (start + i * width, &(guint64){ GUINT64_TO_LE (numbers[i * stride]) }, sizeof (guint64));

  *out += count * width;
  return (guint8) width;
}

/* Returns the size of the leaf, and adds its times to *@sum. The steps count from @time. */
static gsize
encode_leaf (guint8 *start, const guint64 *numbers, gsize n_columns, gsize count, HectoTime time,
             guint64 *sum)
{
  guint8 *out = start + n_columns;
  guint64 steps[LEAF_SIZE];
  guint64 total = *sum;

  for (gsize i = 0; i < count; i++)
    {
      steps[i] = numbers[i * n_columns] - time;
      total += time = numbers[i * n_columns];
    }

  start[0] = write_column (&out, steps, 1, count);
  for (gsize index = 1; index < n_columns; index++)
    start[index] = write_column (&out, numbers + index, n_columns, count);

  *sum = total;
  return (gsize) (out - start);
}

/* *@sum is that of all times before the new leaf, and afterwards includes those in it. */
static void
add_leaf (HectoPackedTimes *self, const guint64 *numbers, gsize count, guint64 *sum)
{
  guint8 bytes[MAX_LEAF_BYTES];
  Leaf leaf = { self->count > 0 ? numbers[0] : 0, *sum };
  gsize size = encode_leaf (bytes, numbers, 1U + self->n_values, count, leaf.first, sum);

  if (!has_arrays (self) && size <= sizeof self->inline_bytes && count < LEAF_SIZE)
    {
      memcpy (self->inline_bytes, bytes, size);
      self->n_inline = (guint8) size;
      self->count = count;
      return;
    }

  if (!has_arrays (self))
    {
      self->arrays = create_arrays (HECTO_LARGE_SERIES_OF (guint8), HECTO_LARGE_SERIES_OF (Leaf));
      self->n_inline = 0;
    }

  leaf.offset = self->arrays->bytes.length;
  if (self->count > 0)
    hecto_series_append (&self->arrays->leaves, Leaf, leaf);
  hecto_series_append_all (&self->arrays->bytes, bytes, size);
  self->count += count;
}

/* Keeps only the leaves before @leaf, and returns the sum of their times. */
static guint64
cut_before (HectoPackedTimes *self, guint64 leaf)
{
  Leaf cut = get_leaf (self, leaf);

  self->count = leaf * LEAF_SIZE;
  if (has_arrays (self))
    {
      hecto_series_truncate (&self->arrays->bytes, cut.offset);
      hecto_series_truncate (&self->arrays->leaves, MAX (leaf, 1) - 1);
    }

  return cut.sum_before;
}

/* Keeps the first @n_kept records, and appends @count more. Together they must be at least one. */
static void
replace_from (HectoPackedTimes *self, guint64 n_kept, const guint64 *numbers, gsize count)
{
  gsize stride = 1U + self->n_values;
  guint64 leaf = (MAX (n_kept, 1) - 1) / LEAF_SIZE;
  gsize n_old = n_kept - leaf * LEAF_SIZE;
  gsize n_done = MIN (count, LEAF_SIZE - n_old);
  guint64 joined[LEAF_SIZE * MAX_COLUMNS] = { 0 };

  if (n_old > 0)
    decode_leaf (self, leaf, joined, stride);
  if (n_done > 0)
    memcpy (joined + n_old * stride, numbers, n_done * stride * sizeof *numbers);

  guint64 sum = cut_before (self, leaf);

  add_leaf (self, joined, n_old + n_done, &sum);
  for (; n_done < count; n_done += LEAF_SIZE)
    add_leaf (self, numbers + n_done * stride, MIN (count - n_done, LEAF_SIZE), &sum);

  self->last = count > 0 ? numbers[(count - 1) * stride] : joined[(n_old - 1) * stride];
  if (has_arrays (self))
    hecto_series_append_all (&self->arrays->bytes, (const guint8[PADDING]){ 0 }, PADDING);
}

void
hecto_packed_times_append (HectoPackedTimes *self, const guint64 *numbers, gsize count)
{
  if (count > 0)
    replace_from (self, self->count, numbers, count);
}

HectoPackedTimes
hecto_packed_times_continue (const HectoPackedTimes *self, guint64 count)
{
  HectoPackedTimes copy = *self;

  if (count == 0)
    return hecto_packed_times_make (self->n_values);

  if (has_arrays (self))
    copy.arrays = create_arrays (hecto_series_continue (&self->arrays->bytes),
                                 hecto_series_continue (&self->arrays->leaves));
  if (count < self->count)
    replace_from (&copy, count, NULL, 0);

  return copy;
}

/* Searching */

/* Goes through the records of a leaf in order, and keeps their count and the sum of their times. */
typedef struct
{
  Column steps;
  guint64 leaf_end;
  HectoTime last;
  guint64 count;
  guint64 sum;
} Tally;

static inline Tally
begin_tally (const HectoPackedTimes *self, const guint8 *bytes, guint64 index)
{
  Leaf leaf = get_leaf (self, index);

  return (Tally){ find_column (self, bytes, index, 0),
                  index * LEAF_SIZE + count_in_leaf (self, index), leaf.first, index * LEAF_SIZE,
                  leaf.sum_before };
}

/* Moves on to the first record at or after @time, or else to the end of the leaf. */
static inline void
tally_until (Tally *tally, HectoTime time)
{
  for (; tally->count < tally->leaf_end; tally->count++)
    {
      HectoTime next = tally->last + read_number (tally->steps, tally->count % LEAF_SIZE);

      if (next >= time)
        return;

      tally->last = next;
      tally->sum += next;
    }
}

guint64
hecto_packed_times_rank (const HectoPackedTimes *self, HectoTime time)
{
  if (self->count == 0 || time > self->last)
    return self->count;

  PaddedBytes room;
  Tally tally =
      begin_tally (self, get_bytes (self, &room),
                   has_arrays (self) ? hecto_series_rank (&self->arrays->leaves, time) : 0);

  tally_until (&tally, time);
  return tally.count;
}

void
hecto_packed_times_sum_ages (const HectoPackedTimes *self, const HectoTime *times, gsize n_times,
                             guint64 *sums)
{
  PaddedBytes room;
  const guint8 *bytes = get_bytes (self, &room);
  g_autofree gsize *leaves = g_new0 (gsize, n_times);
  Tally tally = { 0 };

  if (has_arrays (self))
    hecto_series_rank_all (&self->arrays->leaves, times, n_times, 0, leaves);

  for (gsize i = 0; i < n_times; i++)
    {
      __builtin_prefetch (bytes + get_leaf (self, leaves[MIN (i + 4, n_times - 1)]).offset);
      if (i == 0 || leaves[i] != leaves[i - 1])
        tally = begin_tally (self, bytes, leaves[i]);

      tally_until (&tally, times[i]);
      sums[i] = tally.count * times[i] - tally.sum;
    }
}
