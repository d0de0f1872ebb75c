/* Implements the wavelet matrix, which answers rank and quantile queries on any range of a list of
 * numbers. */

#include "base/containers/hecto-wavelet.h"

#include <string.h>

#define WORD_BITS 64

typedef struct
{
  guint64 bits;
  gsize ones_before;
} Word;

struct _HectoWavelet
{
  guint n_bits;
  gsize n_values;
  gsize n_words; /* for each bit */
  Word *words;
};

HectoWavelet *
hecto_wavelet_new (guint32 *values, gsize n_values, guint32 limit)
{
  HectoWavelet *self = g_new (HectoWavelet, 1);
  g_autofree guint32 *ones = g_new (guint32, n_values + 1);

  *self = (HectoWavelet){ g_bit_storage (limit), n_values, n_values / WORD_BITS + 1 };
  self->words = g_new0 (Word, self->n_bits * self->n_words);

  for (guint bit = self->n_bits; n_values > 0 && bit-- > 0;)
    {
      Word *words = self->words + bit * self->n_words;
      gsize n_ones = 0;

      for (gsize i = 0; i < n_values; i++)
        {
          guint64 is_set = values[i] >> bit & 1;

          words[i / WORD_BITS].bits |= is_set << (i % WORD_BITS);
          ones[n_ones] = values[i - n_ones] = values[i];
          n_ones += is_set;
          if ((i + 1) % WORD_BITS == 0)
            words[(i + 1) / WORD_BITS].ones_before = n_ones;
        }

      memcpy (values + n_values - n_ones, ones, n_ones * sizeof *ones);
    }

  return self;
}

void
hecto_wavelet_free (HectoWavelet *self)
{
  g_free (self->words);
  g_free (self);
}

static gsize
count_zeros (const HectoWavelet *self, guint bit, gsize end)
{
  const Word *word = &self->words[bit * self->n_words + end / WORD_BITS];
  guint64 before = word->bits & (((guint64) 1 << (end % WORD_BITS)) - 1);

  return end - word->ones_before - (gsize) __builtin_popcountll (before);
}

/* Returns where @place in the vector of @bit lies in the next vector, among the values whose bit
 * equals @is_set. */
static gsize
descend (const HectoWavelet *self, guint bit, gsize place, gboolean is_set)
{
  gsize zeros = count_zeros (self, bit, place);

  return is_set ? count_zeros (self, bit, self->n_values) + place - zeros : zeros;
}

void
hecto_wavelet_select (const HectoWavelet *self, HectoWaveletQuery *queries, gsize n_queries)
{
  for (guint bit = self->n_bits; bit-- > 0;)
    {
      gsize all_zeros = count_zeros (self, bit, self->n_values);

      for (HectoWaveletQuery *query = queries; query < queries + n_queries; query++)
        {
          gsize zeros_before = count_zeros (self, bit, query->first);
          gsize zeros = count_zeros (self, bit, query->first + query->count) - zeros_before;
          gsize is_set = query->nth >= zeros;

          /* These products take the place of branches, which could not be predicted. */
          query->value = query->value << 1 | (guint32) is_set;
          query->nth -= is_set * zeros;
          query->first = zeros_before + is_set * (all_zeros + query->first - 2 * zeros_before);
          query->count = zeros + is_set * (query->count - 2 * zeros);
        }
    }
}

gsize
hecto_wavelet_count_below (const HectoWavelet *self, gsize first, gsize end, guint32 value)
{
  gsize count = 0;

  for (guint bit = self->n_bits; bit-- > 0;)
    {
      gboolean is_set = (value >> bit & 1) != 0;

      if (is_set)
        count += count_zeros (self, bit, end) - count_zeros (self, bit, first);
      first = descend (self, bit, first, is_set);
      end = descend (self, bit, end, is_set);
    }

  return count;
}
