#pragma once

#include <glib.h>

/* Nanoseconds on the log's clock, or a length in nanoseconds. */
typedef guint64 HectoTime;

/* 146 years. Later timestamps count as damage, so differences of times fit a gint64. */
#define HECTO_TIME_MAX ((HectoTime) 1 << 62)

#define HECTO_MICROSECOND ((HectoTime) 1000)
#define HECTO_MILLISECOND (1000 * HECTO_MICROSECOND)
#define HECTO_SECOND (1000 * HECTO_MILLISECOND)

/* Only made-up times can fill 64 bits. */
static inline HectoTime
hecto_time_add_capped (HectoTime a, HectoTime b)
{
  return a + b < a ? G_MAXUINT64 : a + b;
}

/* Half open, so that figures for adjoining ranges add up. */
typedef struct
{
  HectoTime from;
  HectoTime to;
} HectoRange;

#define HECTO_RANGE_ALL ((HectoRange){ 0, HECTO_TIME_MAX })

static inline HectoTime
hecto_range_length (HectoRange range)
{
  return range.to > range.from ? range.to - range.from : 0;
}

static inline HectoTime
hecto_range_middle (HectoRange self)
{
  return self.from + hecto_range_length (self) / 2;
}

static inline gboolean
hecto_range_contains (HectoRange range, HectoTime time)
{
  return range.from <= time && time < range.to;
}

static inline gboolean
hecto_range_equal (HectoRange a, HectoRange b)
{
  return a.from == b.from && a.to == b.to;
}

/* Empty, but never reversed, if the two do not meet. */
static inline HectoRange
hecto_range_intersect (HectoRange a, HectoRange b)
{
  HectoTime from = MAX (a.from, b.from);
  HectoTime to = MIN (a.to, b.to);

  return (HectoRange){ from, MAX (from, to) };
}

/* Where column @index begins when @range is cut into @n_columns; @n_columns gives range.to. */
static inline HectoTime
hecto_range_column_edge (HectoRange range, gsize index, gsize n_columns)
{
  HectoTime length = hecto_range_length (range);

  return range.from + length / n_columns * index + length % n_columns * index / n_columns;
}
