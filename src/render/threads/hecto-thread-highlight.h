#pragma once

#include "render/timeline/hecto-draw-context.h"

/* On which capabilities the chosen thread ran in each column of pixels. It is found once for all
 * lanes, from the thread's own runs, so its cost follows the pixels. */

HectoWhereabouts *hecto_whereabouts_new (void);
void hecto_whereabouts_free (HectoWhereabouts *self);

/* Whether there is a thread to highlight. */
gboolean hecto_whereabouts_are_shown (const HectoFrame *frame);

/* Highlights it on the lane of @cap: in full where it fills a pixel, and else by a lower mark. */
void hecto_whereabouts_draw (const HectoFrame *frame, HectoCap cap, HectoBox bar);
