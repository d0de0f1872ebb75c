#pragma once

#include <glib.h>

/* A wavelet matrix (Claude and Navarro, 2012) is a fixed list of numbers that tells, for any range
 * of it, which number is the nth smallest and how many are below a limit. It keeps a bit vector for
 * each bit of the numbers, the highest first, and between vectors moves the numbers with a 0 to the
 * front. Each vector costs a query one step, and takes two bits for each number. */
typedef struct _HectoWavelet HectoWavelet;

/* All @values must be below @limit. The array is reordered. */
HectoWavelet *hecto_wavelet_new (guint32 *values, gsize n_values, guint32 limit);
void hecto_wavelet_free (HectoWavelet *self);

/* Asks for the @nth smallest, counted from 0, of @count values from @first on. */
typedef struct
{
  gsize first;
  gsize count;
  gsize nth;
  guint32 value; /* 0 at first, and then the answer */
} HectoWaveletQuery;

/* Answers many queries together, so that their cache misses overlap. It changes all their fields.
 */
void hecto_wavelet_select (const HectoWavelet *self, HectoWaveletQuery *queries, gsize n_queries);

/* Counts the values below @value, from @first to just before @end. @value may equal the limit. */
gsize hecto_wavelet_count_below (const HectoWavelet *self, gsize first, gsize end, guint32 value);
