#pragma once

#include "model/hecto-trace.h"

/* Everything that a trace holds, as text with a line for each item. */
char *hecto_test_describe_model (HectoTrace *trace);

/* Fails with the first line that differs, as the texts are long. */
void hecto_test_assert_same_lines (const char *actual, const char *expected);

/* Loads @bytes as a log that grows in random steps, and calls @compute for each snapshot after it
 * has inherited the derived data of the one before. Returns the last. */
HectoTrace *hecto_test_load_growing (GBytes *bytes, void (*compute) (HectoTrace *trace));

/* A seeded log with something for every part of the model, in blocks of at most @block_size. */
GBytes *hecto_test_make_busy_log (guint n_steps, gsize block_size);
