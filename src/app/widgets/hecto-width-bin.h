#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A container for a child that adapts to its width. It asks for no width itself, and cuts the child
 * off until that has adapted. AdwBreakpointBin does this from libadwaita 1.4 on.
 *
 * The property "is-narrow" holds while the width is less than "narrow-below" ems. With
 * "stacks-child", a GtkOrientable child is vertical for that long. The signal
 * "resized" follows a change of the width, or of the width that the child needs. */
#define HECTO_TYPE_WIDTH_BIN (hecto_width_bin_get_type ())
G_DECLARE_FINAL_TYPE (HectoWidthBin, hecto_width_bin, HECTO, WIDTH_BIN, AdwBin)

gboolean hecto_width_bin_is_narrow (HectoWidthBin *self);

G_END_DECLS
