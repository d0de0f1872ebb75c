#pragma once

#include "analysis/intervals/hecto-intervals.h"

/* The STARTs that wait for their STOP, and the rule for which one a STOP closes. */
typedef struct _HectoOpenStarts HectoOpenStarts;

typedef struct
{
  HectoLabelId label;
  guint64 number;
  guint64 sender; /* a thread or a capability */
  guint64 place;  /* among the starts of its label */
} HectoOpenStart;

HectoOpenStarts *hecto_open_starts_new (void);
void hecto_open_starts_free (HectoOpenStarts *self);

/* Those of one label must be added in the order of their places. */
void hecto_open_starts_add (HectoOpenStarts *self, HectoOpenStart start);

/* Removes the newest with the label, number and sender of @stop, or else the oldest from any
 * sender, and sets the place of @stop to its place. FALSE if there is none. */
gboolean hecto_open_starts_take (HectoOpenStarts *self, HectoOpenStart *stop);
