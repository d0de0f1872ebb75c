#pragma once

#include "base/containers/hecto-arena.h"
#include "model/heap/hecto-heap-profile-private.h"
#include "model/heap/hecto-heap-sample.h"
#include "model/hecto-symbols-private.h"

/* Gathers the censuses of an eventlog or of a .hp file. */
typedef struct _HectoHeapBuilder HectoHeapBuilder;

/* It borrows @arena. */
HectoHeapBuilder *hecto_heap_builder_new (HectoArena *arena);
void hecto_heap_builder_free (HectoHeapBuilder *self);

/* These two functions must be called in file order. The first ignores samples, and events that
 * are not about the heap profile. */
void hecto_heap_builder_add_event (HectoHeapBuilder *self, const HectoEvent *event);
void hecto_heap_builder_add_samples (HectoHeapBuilder *self, const HectoHeapSample *samples,
                                     gsize n_samples);

/* These functions build a profile step by step, for a format without events. A sample outside a
 * census is ignored. */
void hecto_heap_builder_set_settings (HectoHeapBuilder *self, HectoHeapSettings settings);
void hecto_heap_builder_begin_census (HectoHeapBuilder *self, HectoTime time);
void hecto_heap_builder_add_sample (HectoHeapBuilder *self, HectoBytes label, guint64 bytes);
void hecto_heap_builder_end_census (HectoHeapBuilder *self);

/* Samples were lost, so the open census would be too small. */
void hecto_heap_builder_drop_census (HectoHeapBuilder *self);

/* An open census is left out unless @ends_census: logs before GHC 8.10 never end one. */
HectoHeapProfile hecto_heap_builder_snapshot (HectoHeapBuilder *self, const HectoSymbols *symbols,
                                              gboolean ends_census);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoHeapBuilder, hecto_heap_builder_free)
