/* Appends pages to a state log. One thread collects the changes and ends the pages. Encoding them
 * takes longer than that, so any other thread may do it meanwhile. */

#pragma once

#include "analysis/threads/hecto-state-log.h"

typedef struct _HectoStateLogWriter HectoStateLogWriter;

/* @standstills is the time set of the collections, each from its request. Tallies make
 * sense only where each key stands for one thread. */
HectoStateLogWriter *hecto_state_log_writer_new (HectoStateLog *state_log,
                                                 const HectoSeries *standstills,
                                                 gboolean keeps_tallies);
void hecto_state_log_writer_free (HectoStateLogWriter *self);

/* Adds the key that changes refer to by the number of keys that were added before it. */
void hecto_state_log_writer_add_key (HectoStateLogWriter *self, HectoStateLogKey log_key);

/* Ends a page with @changes, a series of HectoStateChange, and leaves that empty. They must be in
 * time order, and later than those of all earlier pages. */
void hecto_state_log_writer_end_page (HectoStateLogWriter *self, HectoSeries *changes);

/* Encodes the pages that have been ended, unless another thread is doing so. */
void hecto_state_log_writer_work (HectoStateLogWriter *self);

/* Encodes what is left. Returns all keys, with time spans that include their changes. */
const HectoStateLogKey *hecto_state_log_writer_finish (HectoStateLogWriter *self);
