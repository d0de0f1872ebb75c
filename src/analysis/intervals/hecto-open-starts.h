#pragma once

#include "analysis/intervals/hecto-intervals.h"
#include "base/containers/hecto-pool.h"
#include "base/containers/hecto-series.h"

typedef struct
{
  HectoLabelId label;
  guint64 number;
  guint64 sender; /* a thread or a capability */
  guint64 place;  /* its index among the starts of its label */
} HectoOpenStart;

#define HECTO_N_START_STACKS 256

/* A STOP from another sender has to look at all recent STARTs, so there are at most this many. */
#define HECTO_MAX_RECENT_STARTS 256

/* There is a list of the older STARTs for each label and number, and one for each sender of those.
 */
typedef enum
{
  HECTO_STARTS_BY_NAME,
  HECTO_STARTS_BY_SENDER,
  HECTO_N_START_LISTS,
} HectoStartList;

/* The set of STARTs that are waiting for their STOP. It decides which START a STOP closes. Nearly
 * always that is its sender's last, which the inline functions find. The members are private. */
typedef struct
{
  /* Each stack has the recent STARTs of a few senders, the oldest first. */
  HectoSeries stacks[HECTO_N_START_STACKS];
  guint n_recent;
  guint64 used_stacks[HECTO_N_START_STACKS / 64]; /* a bit for each that may not be empty */

  HectoPool runs;                          /* of the older STARTs */
  struct _HectoStartRun *last_run;         /* that was put into the lists, or NULL */
  GHashTable *oldest[HECTO_N_START_LISTS]; /* the set of the oldest run of each list */
} HectoOpenStarts;

HectoOpenStarts *hecto_open_starts_new (void);
void hecto_open_starts_free (HectoOpenStarts *self);

/* The lowest bit of a sender only tells a thread from a capability, so it is left out. */
static inline guint
hecto_open_starts_choose_stack (guint64 sender)
{
  return sender / 2 % HECTO_N_START_STACKS;
}

/* Only the inline functions call these two. */
void hecto_open_starts_move_to_lists (HectoOpenStarts *self);
gboolean hecto_open_starts_search (HectoOpenStarts *self, HectoOpenStart *stop);

/* The starts of one label must be added in the order of their places. */
static inline void
hecto_open_starts_add (HectoOpenStarts *self, HectoOpenStart start)
{
  guint index = hecto_open_starts_choose_stack (start.sender);

  if (G_UNLIKELY (self->n_recent == HECTO_MAX_RECENT_STARTS))
    hecto_open_starts_move_to_lists (self);

  hecto_series_append (&self->stacks[index], HectoOpenStart, start);
  self->used_stacks[index / 64] |= (guint64) 1 << index % 64;
  self->n_recent++;
}

/* Removes the newest START with the label, number and sender of @stop, or else the oldest one
 * with that label and number from any sender. Stores the place of that START in @stop. Returns
 * FALSE if there is none. */
static inline gboolean
hecto_open_starts_take (HectoOpenStarts *self, HectoOpenStart *stop)
{
  HectoSeries *stack = &self->stacks[hecto_open_starts_choose_stack (stop->sender)];
  const HectoOpenStart *last =
      stack->length > 0 ? &hecto_series_index (stack, HectoOpenStart, stack->length - 1) : NULL;

  if (G_UNLIKELY (last == NULL || last->sender != stop->sender || last->label != stop->label
                  || last->number != stop->number))
    return hecto_open_starts_search (self, stop);

  stop->place = last->place;
  stack->length--;
  self->n_recent--;
  return TRUE;
}
