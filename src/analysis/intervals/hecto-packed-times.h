#pragma once

#include "base/hecto-time.h"

/* Records in time order, packed into a few bytes each. A leaf of them can be read on its own, and
 * carries the sum of all times before it. */

#define HECTO_TAPE_LEAF_SIZE 32
#define HECTO_TAPE_MAX_VALUES 3

typedef struct
{
  HectoTime time;
  guint64 values[HECTO_TAPE_MAX_VALUES];
} HectoTapeRecord;

typedef struct
{
  GByteArray *bytes;
  GArray *leaves;
  guint64 count;
  HectoTime last;
  guint64 sum;
  guint n_values; /* that a record has */
} HectoTape;

HectoTape hecto_tape_make (guint n_values);
void hecto_tape_clear (HectoTape *self);

void hecto_tape_append (HectoTape *self, const HectoTapeRecord *record);

/* A tape of the first @count records. */
HectoTape hecto_tape_copy_start (const HectoTape *self, guint64 count);

/* Returns how many records the leaf has. */
guint hecto_tape_read_leaf (const HectoTape *self, guint64 leaf,
                            HectoTapeRecord records[HECTO_TAPE_LEAF_SIZE]);

/* How many records lie before @time. */
guint64 hecto_tape_rank (const HectoTape *self, HectoTime time);

/* How long before @time they lie, in all. It may wrap around; differences of it are still right. */
guint64 hecto_tape_sum_ages (const HectoTape *self, HectoTime time);

/* Reads on from a record. The members are private. */
typedef struct
{
  const HectoTape *tape;
  guint64 next;
  guint64 end;
  gboolean has_leaf;
  HectoTapeRecord records[HECTO_TAPE_LEAF_SIZE];
} HectoTapeIter;

static inline void
hecto_tape_iter_init (HectoTapeIter *self, const HectoTape *tape, guint64 first, guint64 end)
{
  self->tape = tape;
  self->next = first;
  self->end = end;
  self->has_leaf = FALSE;
}

/* NULL at the end. */
static inline const HectoTapeRecord *
hecto_tape_iter_next (HectoTapeIter *self)
{
  if (self->next >= self->end)
    return NULL;

  if (!self->has_leaf || self->next % HECTO_TAPE_LEAF_SIZE == 0)
    hecto_tape_read_leaf (self->tape, self->next / HECTO_TAPE_LEAF_SIZE, self->records);

  self->has_leaf = TRUE;
  return &self->records[self->next++ % HECTO_TAPE_LEAF_SIZE];
}
