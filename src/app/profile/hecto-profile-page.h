#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_PROFILE_PAGE (hecto_profile_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoProfilePage, hecto_profile_page, HECTO, PROFILE_PAGE, HectoTablePage)

G_END_DECLS
