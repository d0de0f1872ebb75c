#pragma once

#include "model/series/hecto-gauge.h"

/* The censuses of the non-moving heap, whose segments each hold blocks of one size. */
typedef struct _HectoSegments HectoSegments;

/* What a census found for one size of block. */
typedef struct
{
  HectoTime time; /* of the census: that of its first event */
  guint32 block_size;
  guint32 n_active; /* segments with room left */
  guint32 n_filled;
  guint32 n_live_blocks;
} HectoSegmentCount;

/* Empty segments were given back to the block allocator. */
typedef struct
{
  HectoTime time;
  guint32 n_pruned;
  guint32 n_kept;
} HectoPruning;

/* The runtime has some forty sizes, which are too many to chart. */
typedef enum
{
  HECTO_BLOCKS_TO_32,
  HECTO_BLOCKS_TO_256,
  HECTO_BLOCKS_LARGER,
  HECTO_N_BLOCK_CLASSES,
} HectoBlockClass;

static inline guint64
hecto_segment_count_get_bytes (const HectoSegmentCount *self)
{
  return (guint64) self->block_size * self->n_live_blocks;
}

/* The bytes in live blocks, with a sample for each census. */
const HectoGauge *hecto_segments_get_total (const HectoSegments *self);
const HectoGauge *hecto_segments_get_class (const HectoSegments *self, HectoBlockClass class);

/* The last census before @time, by ascending size; or none. */
const HectoSegmentCount *hecto_segments_find_census (const HectoSegments *self, HectoTime time,
                                                     gsize *n_counts);

/* The last before @time, or NULL. */
const HectoPruning *hecto_segments_find_pruning (const HectoSegments *self, HectoTime time);
