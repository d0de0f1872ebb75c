#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Singles out in one run of a comparison the bands and the cost centre that have the same names as
 * those singled out in the other. */
#define HECTO_TYPE_HIGHLIGHT_SYNC (hecto_highlight_sync_get_type ())
G_DECLARE_FINAL_TYPE (HectoHighlightSync, hecto_highlight_sync, HECTO, HIGHLIGHT_SYNC, GObject)

HectoHighlightSync *hecto_highlight_sync_new (HectoSession *before, HectoSession *after);

G_END_DECLS
