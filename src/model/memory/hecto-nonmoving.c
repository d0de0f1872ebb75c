/* Pairs the events of the non-moving collector into spans, each with the sums of all before it. */

#include "model/memory/hecto-nonmoving-private.h"

void
hecto_nonmoving_init (HectoNonmoving *self)
{
  *self = (HectoNonmoving){ .spans = HECTO_SERIES_OF (HectoNonmovingSpan) };
}

void
hecto_nonmoving_clear (HectoNonmoving *self)
{
  hecto_series_clear (&self->spans);
}

/* The last span that starts before @time, or NULL. */
static const HectoNonmovingSpan *
find_before (const HectoNonmoving *self, HectoTime time)
{
  gsize rank = hecto_series_rank (&self->spans, time);

  return rank > 0 ? &hecto_series_index (&self->spans, HectoNonmovingSpan, rank - 1) : NULL;
}

static HectoNonmovingSums
sum_until (const HectoNonmoving *self, HectoTime time)
{
  const HectoNonmovingSpan *span = find_before (self, time);
  HectoNonmovingSums sums = { 0 };

  if (span != NULL)
    {
      sums = span->before;
      sums.times[span->phase] += MIN (span->range.to, time) - span->range.from;
    }

  return sums;
}

static void
begin_span (HectoNonmoving *self, HectoNonmovingPhase phase, HectoTime time)
{
  const HectoNonmovingSpan *last = find_before (self, G_MAXUINT64);

  /* A sync goes on marking, and most runtimes log its beginning and its end twice. */
  if (self->is_open && self->open.phase == HECTO_NONMOVING_SYNC && phase != HECTO_NONMOVING_SWEEP)
    return;

  self->is_open = last == NULL || last->range.to <= time;
  self->open = (HectoNonmovingSpan){ { time, time }, phase, 0, sum_until (self, time) };
}

static void
end_span (HectoNonmoving *self, HectoNonmovingPhase phase, HectoTime time)
{
  if (!self->is_open || self->open.phase != phase)
    return;

  self->open.range.to = MAX (time, self->open.range.from);
  self->is_open = FALSE;
  hecto_series_append (&self->spans, HectoNonmovingSpan, self->open);
}

void
hecto_nonmoving_add_event (HectoNonmoving *self, const HectoEvent *event)
{
  switch (event->tag)
    {
    case HECTO_EVENT_CONC_MARK_BEGIN:
      begin_span (self, HECTO_NONMOVING_MARK, event->time);
      break;
    case HECTO_EVENT_CONC_MARK_END:
      self->open.n_marked += hecto_event_get_number (event, "objects");
      end_span (self, HECTO_NONMOVING_MARK, event->time);
      break;
    case HECTO_EVENT_CONC_SYNC_BEGIN:
      begin_span (self, HECTO_NONMOVING_SYNC, event->time);
      break;
    case HECTO_EVENT_CONC_SYNC_END:
      end_span (self, HECTO_NONMOVING_SYNC, event->time);
      break;
    case HECTO_EVENT_CONC_SWEEP_BEGIN:
      begin_span (self, HECTO_NONMOVING_SWEEP, event->time);
      break;
    case HECTO_EVENT_CONC_SWEEP_END:
      end_span (self, HECTO_NONMOVING_SWEEP, event->time);
      break;
    default:
      break;
    }
}

void
hecto_nonmoving_interrupt (HectoNonmoving *self)
{
  self->is_open = FALSE;
}

HectoNonmoving
hecto_nonmoving_snapshot (const HectoNonmoving *self)
{
  return (HectoNonmoving){ .spans = hecto_series_snapshot (&self->spans) };
}

gboolean
hecto_nonmoving_is_empty (const HectoNonmoving *self)
{
  return self->spans.length == 0;
}

const HectoNonmovingSpan *
hecto_nonmoving_get_spans (const HectoNonmoving *self, HectoRange range, gsize *n_spans)
{
  return hecto_series_slice (&self->spans, range.from, range.to, n_spans);
}

const HectoNonmovingSpan *
hecto_nonmoving_find_span (const HectoNonmoving *self, HectoTime time)
{
  const HectoNonmovingSpan *span = find_before (self, time + 1);

  return span != NULL && hecto_range_contains (span->range, time) ? span : NULL;
}

HectoNonmovingSums
hecto_nonmoving_sum (const HectoNonmoving *self, HectoRange range)
{
  HectoNonmovingSums before = sum_until (self, range.from);
  HectoNonmovingSums sums = sum_until (self, MAX (range.from, range.to));

  for (guint phase = 0; phase < HECTO_N_NONMOVING_PHASES; phase++)
    sums.times[phase] -= before.times[phase];

  return sums;
}
