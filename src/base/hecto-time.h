#pragma once

#include <glib.h>

/* Nanoseconds on the log's clock, or a length in nanoseconds. */
typedef guint64 HectoTime;

/* The latest valid time, about 146 years. Later timestamps count as damage, so the difference of
 * two times fits a gint64. */
#define HECTO_TIME_MAX ((HectoTime) 1 << 62)

#define HECTO_MICROSECOND ((HectoTime) 1000)
#define HECTO_MILLISECOND (1000 * HECTO_MICROSECOND)
#define HECTO_SECOND (1000 * HECTO_MILLISECOND)

/* Adds without wrapping around. Only the times of a damaged or forged log can overflow. */
static inline HectoTime
hecto_time_add_capped (HectoTime a, HectoTime b)
{
  return a + b < a ? G_MAXUINT64 : a + b;
}

/* A range includes its start but not its end, so that figures for adjoining ranges add up. */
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

/* If the ranges do not overlap, the result is empty but never reversed. */
static inline HectoRange
hecto_range_intersect (HectoRange a, HectoRange b)
{
  HectoTime from = MAX (a.from, b.from);
  HectoTime to = MIN (a.to, b.to);

  return (HectoRange){ from, MAX (from, to) };
}

/* Returns where column @index begins when @range is cut into @n_columns. An @index of @n_columns
 * gives range.to. */
static inline HectoTime
hecto_range_column_edge (HectoRange range, gsize index, gsize n_columns)
{
  HectoTime length = hecto_range_length (range);

  return range.from + length / n_columns * index + length % n_columns * index / n_columns;
}
