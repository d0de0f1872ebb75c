#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* When bands or a cost centre are highlighted or isolated in one run of a comparison, this does
 * the same to those of the same name in the other run. */
#define HECTO_TYPE_HIGHLIGHT_SYNC (hecto_highlight_sync_get_type ())
G_DECLARE_FINAL_TYPE (HectoHighlightSync, hecto_highlight_sync, HECTO, HIGHLIGHT_SYNC, GObject)

HectoHighlightSync *hecto_highlight_sync_new (HectoSession *before, HectoSession *after);

G_END_DECLS
