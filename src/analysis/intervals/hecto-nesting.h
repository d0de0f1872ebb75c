/* Finds how much of each instance is covered by those that lie inside it on the same thread. It is
 * told of starts and ends in time order, and takes constant time for each on average. */

#pragma once

#include "base/hecto-time.h"

typedef struct _HectoNesting HectoNesting;

HectoNesting *hecto_nesting_new (void);
void hecto_nesting_free (HectoNesting *self);

/* @sender stands for the thread that started the instance. */
void hecto_nesting_open (HectoNesting *self, guint64 sender);

/* Returns the length of the union of the instances that have ended, and lie within @range. An
 * instance inside two that overlap belongs to the one that ends first. */
HectoTime hecto_nesting_close (HectoNesting *self, guint64 sender, HectoRange range);
