#pragma once

#include "model/hecto-trace.h"

/* For each column of pixels, the share of its time that went to each activity. It remembers its
 * last columns, so that Activity and the lanes cost one query, and scrolling none. */
typedef struct _HectoShares HectoShares;

/* Each HectoActivity but idleness, which is the rest. */
#define HECTO_N_SHARES HECTO_ACTIVITY_IDLE

HectoShares *hecto_shares_new (HectoTrace *trace);
void hecto_shares_free (HectoShares *self);

/* @range must not be empty. */
void hecto_shares_set_columns (HectoShares *self, HectoRange range, gsize n_columns);

/* Lets the other cores begin on what hecto_shares_get_total() will need. */
void hecto_shares_expect_total (HectoShares *self);

/* Both give [column * HECTO_N_SHARES + activity], valid until the next call. */
const float *hecto_shares_get_lane (HectoShares *self, HectoCap cap);
const float *hecto_shares_get_total (HectoShares *self);
