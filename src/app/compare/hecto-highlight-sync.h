#pragma once

#include "app/session/hecto-session.h"

G_BEGIN_DECLS

/* Singles out in one run of a comparison the bands and the cost centre that have the same names as
 * those singled out in the other. */
#define HECTO_TYPE_NAME_LINK (hecto_name_link_get_type ())
G_DECLARE_FINAL_TYPE (HectoNameLink, hecto_name_link, HECTO, NAME_LINK, GObject)

HectoNameLink *hecto_name_link_new (HectoSession *before, HectoSession *after);

G_END_DECLS
