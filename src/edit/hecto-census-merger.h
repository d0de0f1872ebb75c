#pragma once

#include "eventlog/format/hecto-writer.h"

/* Joins the heap profiles of several processes into the one that a log can hold. Whenever one of
 * them took a census, the result has a census of the latest samples of all that still run. */
typedef struct _HectoCensusMerger HectoCensusMerger;

HectoCensusMerger *hecto_census_merger_new (void);
void hecto_census_merger_free (HectoCensusMerger *self);

/* Starts the events of another process, which runs until @end. */
void hecto_census_merger_begin_process (HectoCensusMerger *self, HectoTime end);

/* Adds the beginning, a sample or the end of a census. @values replace the fields of @event. */
void hecto_census_merger_add (HectoCensusMerger *self, const HectoEvent *event,
                              const HectoValue *values);

void hecto_census_merger_write (HectoCensusMerger *self, HectoWriter *writer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoCensusMerger, hecto_census_merger_free)
