#pragma once

#include <adwaita.h>

#include "analysis/durations/hecto-histogram.h"

G_BEGIN_DECLS

/* Beside the histogram: its figures, or the longest members of one bar. It acts through the
 * window's "durations-bar" and "go-to-member". */
#define HECTO_TYPE_DURATIONS_PANEL (hecto_durations_panel_get_type ())
G_DECLARE_FINAL_TYPE (HectoDurationsPanel, hecto_durations_panel, HECTO, DURATIONS_PANEL, AdwBin)

/* Lists @bucket, or without one shows the figures. Both keep their widgets and change only their
 * text, so this may be called for every frame. */
void hecto_durations_panel_show (HectoDurationsPanel *self, const HectoHistogram *histogram,
                                 const HectoBucket *bucket);

/* Marks a row of the list. */
void hecto_durations_panel_select (HectoDurationsPanel *self, guint member);

G_END_DECLS
