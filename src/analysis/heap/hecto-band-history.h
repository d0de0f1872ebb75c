#pragma once

#include "model/heap/hecto-heap-profile.h"

/* An index over some censuses of a heap profile, so that they can be read band by band. It takes
 * 8 bytes for each entry of a census. */
typedef struct _HectoBandHistory HectoBandHistory;

/* The history borrows @heap and @censuses. */
HectoBandHistory *hecto_band_history_new (const HectoHeapProfile *heap, const HectoCensus *censuses,
                                          gsize n_censuses);
void hecto_band_history_free (HectoBandHistory *self);

/* Sets @bytes, one for each census, to the sum of @bands, capped at G_MAXINT64. */
void hecto_band_history_sum (const HectoBandHistory *self, const HectoBandId *bands, guint n_bands,
                             guint64 *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoBandHistory, hecto_band_history_free)
