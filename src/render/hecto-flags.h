#pragma once

#include "render/hecto-frame.h"
#include "render/hecto-tip.h"

/* The flag of one marker, or of all those that lie under it if they crowd. */
typedef struct
{
  const HectoMarker *markers;
  gsize n_markers;
  double x;
  double width;
} HectoFlag;

/* An array of the flags in view, which never overlap. The cost follows the pixels. */
GArray *hecto_flags_lay_out (const HectoFrame *frame);

/* The flag at @x, or NULL. */
const HectoFlag *hecto_flags_find (const GArray *flags, double x);

void hecto_flags_draw (const HectoFrame *frame, HectoBox plot);

/* Lines through @plot under the flags of single markers. */
void hecto_flags_draw_lines (const HectoFrame *frame, HectoBox plot);

HectoTip *hecto_flag_explain (const HectoFlag *self);
