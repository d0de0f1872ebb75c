#pragma once

#include "render/canvas/hecto-tip.h"
#include "render/timeline/hecto-draw-context.h"

/* The flag of one marker, or of all those that lie under it if they crowd. */
typedef struct
{
  const HectoMarker *markers;
  gsize n_markers;
  double x; /* of its left edge */
  double width;
  double pole; /* the x of its first marker, which is its left edge unless there is no room */
} HectoFlag;

/* What a row of flags stands for: markers in order, all in view. */
typedef struct
{
  const HectoMarker *markers;
  gsize n_markers;
} HectoFlagRow;

/* An array of flags, which never overlap. The cost follows the pixels. */
GArray *hecto_flag_row_lay_out (HectoFlagRow self, const HectoDrawContext *context);
void hecto_flag_row_draw (HectoFlagRow self, const HectoDrawContext *context, HectoBox plot,
                          const char *title, HectoColor color);

/* The part of a row's @plot that flags are as high as. */
HectoBox hecto_flags_get_box (HectoBox plot);

/* The flags of the trace's own markers. */
GArray *hecto_flags_lay_out (const HectoDrawContext *context);

/* The flag at @x, or NULL. */
const HectoFlag *hecto_flags_find (const GArray *flags, double x);

void hecto_flags_draw (const HectoDrawContext *context, HectoBox plot);

/* Lines through @plot under the flags of single markers. */
void hecto_flags_draw_lines (const HectoDrawContext *context, HectoBox plot);

HectoTip *hecto_flag_explain (const HectoFlag *self);
