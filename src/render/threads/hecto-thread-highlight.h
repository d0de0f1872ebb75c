#pragma once

#include "render/timeline/hecto-draw-context.h"

/* On which capabilities the chosen thread ran in each column of pixels. It is found once for all
 * lanes, from the thread's own runs, so its cost follows the pixels. */

HectoThreadHighlight *hecto_thread_highlight_new (void);
void hecto_thread_highlight_free (HectoThreadHighlight *self);

/* Whether there is a thread to highlight. */
gboolean hecto_thread_highlight_is_shown (const HectoDrawContext *context);

/* Highlights it on the lane of @cap: in full where it fills a pixel, and else by a lower mark. */
void hecto_thread_highlight_draw (const HectoDrawContext *context, HectoCap cap, HectoBox bar);
