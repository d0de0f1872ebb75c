#pragma once

#include "model/hecto-trace.h"

/* For each column of pixels, the share of its time that went to each activity. It remembers its
 * last columns, so that Activity and the lanes cost one query, and scrolling none. */
typedef struct _HectoActivityCache HectoActivityCache;

/* Each HectoActivity but idleness, which is the rest. */
#define HECTO_N_SHARES HECTO_ACTIVITY_IDLE

HectoActivityCache *hecto_activity_cache_new (HectoTrace *trace);
void hecto_activity_cache_free (HectoActivityCache *self);

/* @range must not be empty. */
void hecto_activity_cache_set_columns (HectoActivityCache *self, HectoRange range, gsize n_columns);

/* Lets the other cores begin on what hecto_activity_cache_get_total() will need. */
void hecto_activity_cache_expect_total (HectoActivityCache *self);

/* Both give [column * HECTO_N_SHARES + activity], valid until the next call. */
const float *hecto_activity_cache_get_lane (HectoActivityCache *self, HectoCap cap);
const float *hecto_activity_cache_get_total (HectoActivityCache *self);
