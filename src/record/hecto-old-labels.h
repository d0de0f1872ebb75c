/* Remembers the labels that living threads were given in the blocks that a ring has dropped. A
 * server names its workers once, long before anything is slow. */

#pragma once

#include "eventlog/format/hecto-header.h"

typedef struct _HectoOldLabels HectoOldLabels;

HectoOldLabels *hecto_old_labels_new (void);
void hecto_old_labels_free (HectoOldLabels *self);

/* @block begins with its marker. */
void hecto_old_labels_read_block (HectoOldLabels *self, const HectoHeader *header, GBytes *block);

/* Returns a block that gives all those labels at time 0, or NULL if there are none. */
GBytes *hecto_old_labels_make_block (const HectoOldLabels *self);
