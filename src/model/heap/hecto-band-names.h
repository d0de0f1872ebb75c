#pragma once

#include "base/containers/hecto-arena.h"
#include "model/heap/hecto-heap-profile.h"
#include "model/hecto-symbols.h"

/* The two functions that make a band keep its texts in @arena. */

/* Finds in a sample's label, and in the info table that it may name, all that they say. */
HectoBand hecto_band_from_label (const char *label, HectoBreakdown breakdown,
                                 const HectoSymbols *symbols, HectoArena *arena);

/* @ids are the bytes of a sample's stack. */
HectoBand hecto_band_from_stack (HectoBytes ids, const HectoSymbols *symbols, HectoArena *arena);

/* Whether @label is that of an info table, as with -hi. */
gboolean hecto_band_label_get_address (const char *label, guint64 *address);
