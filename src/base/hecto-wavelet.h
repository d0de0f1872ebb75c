#pragma once

#include <glib.h>

/* A wavelet matrix (Claude and Navarro, 2012): a fixed list of numbers that answers for any
 * stretch of it which is the nth smallest, and how many are below a limit. It keeps a bit vector
 * for each bit of the numbers, the highest first, and between vectors moves the numbers with a 0
 * to the front. A query takes one step, and the list two bits a number, for each of those bits. */
typedef struct _HectoWavelet HectoWavelet;

/* All @values are below @limit. It scrambles them. */
HectoWavelet *hecto_wavelet_new (guint32 *values, gsize n_values, guint32 limit);
void hecto_wavelet_free (HectoWavelet *self);

/* Among the values from @first to just before @end. @nth counts from 0. */
guint32 hecto_wavelet_select (const HectoWavelet *self, gsize first, gsize end, gsize nth);

/* @value may be up to the limit. */
gsize hecto_wavelet_count_below (const HectoWavelet *self, gsize first, gsize end, guint32 value);
