#pragma once

#include "model/heap/hecto-heap-profile.h"

/* Some censuses of a profile turned round, to be read band by band. It takes 8 bytes an entry. */
typedef struct _HectoBandHistory HectoBandHistory;

/* It borrows @heap and @censuses. */
HectoBandHistory *hecto_band_history_new (const HectoHeapProfile *heap, const HectoCensus *censuses,
                                          gsize n_censuses);
void hecto_band_history_free (HectoBandHistory *self);

/* Sets @bytes, one for each census, to the sum of @bands, capped at G_MAXINT64. */
void hecto_band_history_sum (const HectoBandHistory *self, const HectoBandId *bands, guint n_bands,
                             guint64 *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoBandHistory, hecto_band_history_free)
