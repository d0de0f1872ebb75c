#pragma once

#include "base/hecto-time.h"

/* An array of records in time order, at a few bytes each. The records are grouped into leaves. A
 * leaf can be decoded on its own, one value at a time, and stores the sum of all times before it.
 */

#define HECTO_PACKED_TIMES_LEAF_SIZE 32
#define HECTO_PACKED_TIMES_MAX_VALUES 4

typedef struct
{
  HectoTime time;
  guint64 values[HECTO_PACKED_TIMES_MAX_VALUES];
} HectoPackedTimesRecord;

/* A log may have a label for each request, so the first few records need no allocation. */
typedef struct
{
  guint64 count;
  HectoTime last;
  guint8 n_values; /* the number of values in each record */

  /*< private >*/
  guint8 n_inline; /* of the bytes below; 0 once there are arrays */
  union
  {
    guint8 inline_bytes[24];
    struct _HectoPackedArrays *arrays;
  };
} HectoPackedTimes;

HectoPackedTimes hecto_packed_times_make (guint n_values);
void hecto_packed_times_clear (HectoPackedTimes *self);

/* Call this for each copy of a structure that no longer changes. Each copy must then be cleared. */
void hecto_packed_times_acquire (const HectoPackedTimes *self);

/* @numbers has, for each of @count records, its time and then its values. Each call encodes the
 * last leaf again, so append many records at once. */
void hecto_packed_times_append (HectoPackedTimes *self, const guint64 *numbers, gsize count);

/* Returns the first @count records, in the way of hecto_series_continue(). Leaving any out changes
 * the storage, as truncating a shared series does. */
HectoPackedTimes hecto_packed_times_continue (const HectoPackedTimes *self, guint64 count);

/* Decodes one leaf into @records, and returns how many records it has. */
guint hecto_packed_times_read_leaf (const HectoPackedTimes *self, guint64 leaf,
                                    HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE]);

/* Stores value number @value of the @count records from @first on. */
void hecto_packed_times_read_values (const HectoPackedTimes *self, guint value, guint64 first,
                                     gsize count, guint64 *values);

/* Returns how many records lie before @time. */
guint64 hecto_packed_times_rank (const HectoPackedTimes *self, HectoTime time);

/* For each of the ascending @times, stores the sum of (time - t) over all records with a time t
 * before it. A sum may wrap around, but differences between two such sums are still right. */
void hecto_packed_times_sum_ages (const HectoPackedTimes *self, const HectoTime *times,
                                  gsize n_times, guint64 *sums);

/* Reads consecutive records. The members are private. */
typedef struct
{
  const HectoPackedTimes *packed;
  guint64 next;
  guint64 end;
  gboolean has_leaf;
  HectoPackedTimesRecord records[HECTO_PACKED_TIMES_LEAF_SIZE];
} HectoPackedTimesIter;

static inline void
hecto_packed_times_iter_init (HectoPackedTimesIter *self, const HectoPackedTimes *packed,
                              guint64 first, guint64 end)
{
  self->packed = packed;
  self->next = first;
  self->end = end;
  self->has_leaf = FALSE;
}

/* Returns the next record, or NULL at the end. */
static inline const HectoPackedTimesRecord *
hecto_packed_times_iter_next (HectoPackedTimesIter *self)
{
  if (self->next >= self->end)
    return NULL;

  if (!self->has_leaf || self->next % HECTO_PACKED_TIMES_LEAF_SIZE == 0)
    hecto_packed_times_read_leaf (self->packed, self->next / HECTO_PACKED_TIMES_LEAF_SIZE,
                                  self->records);

  self->has_leaf = TRUE;
  return &self->records[self->next++ % HECTO_PACKED_TIMES_LEAF_SIZE];
}
