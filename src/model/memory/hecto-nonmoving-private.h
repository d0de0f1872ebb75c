#pragma once

#include "base/containers/hecto-series.h"
#include "eventlog/format/hecto-event.h"
#include "model/memory/hecto-nonmoving.h"

struct _HectoNonmoving
{
  HectoSeries spans;
  gboolean is_open;
  HectoNonmovingSpan open; /* begun, and not yet ended */
};

void hecto_nonmoving_init (HectoNonmoving *self);
void hecto_nonmoving_clear (HectoNonmoving *self);

/* In file order. It ignores the events that are not its own. */
void hecto_nonmoving_add_event (HectoNonmoving *self, const HectoEvent *event);

/* Events were lost, so the next end may not be that of the open span. */
void hecto_nonmoving_interrupt (HectoNonmoving *self);

HectoNonmoving hecto_nonmoving_snapshot (const HectoNonmoving *self);
