#pragma once

#include "render/timeline/hecto-timeline.h"

/* The places in the body of a timeline at which the keyboard stops, from the top: each heading,
 * and under it each track, or each part of a track that has parts. A stop stands for a point, so
 * whatever a track does for the pointer it also does for the keyboard. */

#define HECTO_NO_GROUP (-1)
#define HECTO_HEADING (-1)

typedef struct
{
  int group; /* HECTO_NO_GROUP is above the first stop */
  int track; /* in the group, or HECTO_HEADING */
  int part;
} HectoStop;

typedef struct
{
  HectoBox row;
  HectoPoint point;
} HectoStopPlace;

/* Moves @stop down if @forth, and otherwise up. Returns FALSE if there is no further one. */
gboolean hecto_timeline_step (HectoTimeline *self, const HectoViewport *viewport, HectoStop *stop,
                              gboolean forth);

/* Where @stop is at the time of @cursor, or in the gutter if that is NULL or out of view. A stop
 * whose track or part has gone first moves to the nearest that is left. */
HectoStopPlace hecto_timeline_place_stop (HectoTimeline *self, const HectoViewport *viewport,
                                          HectoStop *stop, const HectoTime *cursor);
