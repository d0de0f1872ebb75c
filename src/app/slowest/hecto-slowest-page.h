#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_SLOWEST_PAGE (hecto_slowest_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoSlowestPage, hecto_slowest_page, HECTO, SLOWEST_PAGE, HectoTablePage)

G_END_DECLS
