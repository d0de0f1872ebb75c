#pragma once

#include "model/hecto-trace.h"

/* Everything that a trace holds, as text with a line for each item. */
char *hecto_test_describe_model (HectoTrace *trace);

/* Fails with the first line that differs, as the texts are long. */
void hecto_test_assert_same_lines (const char *actual, const char *expected);

/* A seeded log with something for every part of the model, in blocks of at most @block_size. */
GBytes *hecto_test_make_busy_log (guint n_steps, gsize block_size);
