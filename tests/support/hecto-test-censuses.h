#pragma once

#include "support/hecto-test-log.h"

/* @expected has a line such as "100: THUNK=16 Just=8" for each census in the trace's span. */
static inline void
hecto_test_assert_censuses (HectoTrace *trace, const char *expected)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize n_censuses;
  const HectoCensus *censuses =
      hecto_heap_profile_get_censuses (heap, hecto_trace_get_span (trace), &n_censuses);

  for (gsize i = 0; i < n_censuses; i++)
    {
      guint64 total = 0;

      g_string_append_printf (text, "%" G_GUINT64_FORMAT ":", censuses[i].time);
      for (guint32 j = 0; j < censuses[i].n_entries; j++)
        {
          HectoHeapEntry entry = hecto_heap_profile_get_entries (heap, &censuses[i])[j];

          g_string_append_printf (text, " %s=%" G_GUINT64_FORMAT,
                                  hecto_heap_profile_get_band (heap, entry.band)->label,
                                  entry.bytes);
          total += entry.bytes;
        }
      g_string_append_c (text, '\n');
      g_assert_cmpuint (censuses[i].total_bytes, ==, total);
    }

  g_assert_cmpstr (text->str, ==, expected);
}
