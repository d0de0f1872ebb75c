#pragma once

#include "bookmarks/hecto-bookmark.h"
#include "render/canvas/hecto-tip.h"
#include "render/timeline/hecto-draw-context.h"

/* The user's bookmarks on the timeline: flags as for markers, and under them a bar along each
 * range. @bookmarks is sorted. */

void hecto_bookmark_row_draw (const HectoDrawContext *context, const GArray *bookmarks,
                              HectoBox plot);

/* Lines through @plot at the ends of those bookmarks that have a flag to themselves. */
void hecto_bookmark_row_draw_lines (const HectoDrawContext *context, const GArray *bookmarks,
                                    HectoBox plot);

/* Explains the flag at @x, or else the bookmarked ranges there. Returns NULL if there is
 * neither. */
HectoTip *hecto_bookmark_row_explain (const HectoDrawContext *context, const GArray *bookmarks,
                                      double x);
