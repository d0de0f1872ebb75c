#pragma once

#include "analysis/intervals/hecto-intervals.h"

/* The set of STARTs that are waiting for their STOP. It decides which START a STOP closes. */
typedef struct _HectoOpenStarts HectoOpenStarts;

typedef struct
{
  HectoLabelId label;
  guint64 number;
  guint64 sender; /* a thread or a capability */
  guint64 place;  /* its index among the starts of its label */
} HectoOpenStart;

HectoOpenStarts *hecto_open_starts_new (void);
void hecto_open_starts_free (HectoOpenStarts *self);

/* The starts of one label must be added in the order of their places. */
void hecto_open_starts_add (HectoOpenStarts *self, HectoLabelId label, guint64 number,
                            guint64 sender, guint64 place);

/* Removes the newest START with the label, number and sender of @stop, or else the oldest one
 * with that label and number from any sender. Stores the place of that START in @stop. Returns
 * FALSE if there is none. */
gboolean hecto_open_starts_take (HectoOpenStarts *self, HectoOpenStart *stop);
