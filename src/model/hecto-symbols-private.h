#pragma once

#include "base/containers/hecto-arena.h"
#include "base/containers/hecto-series.h"
#include "eventlog/format/hecto-event.h"
#include "model/hecto-symbols.h"

struct _HectoSymbols
{
  HectoSeries cost_centres;
  HectoSeries info_tables;
};

void hecto_symbols_init (HectoSymbols *self);
void hecto_symbols_clear (HectoSymbols *self);

/* It ignores the events that are not its own. */
void hecto_symbols_add_event (HectoSymbols *self, const HectoEvent *event, HectoArena *arena);

HectoSymbols hecto_symbols_snapshot (HectoSymbols *self);
