#pragma once

#include "model/hecto-trace.h"

/* Holds, for each column of pixels, the share of its time that went to each activity. It keeps
 * the last columns that it computed, so that the Activity track and the lanes need one query
 * between them, and scrolling needs none. */
typedef struct _HectoActivityCache HectoActivityCache;

/* There is a share for each HectoActivity except idleness, which is the remainder. */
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
