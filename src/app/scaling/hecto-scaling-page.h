#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_SCALING_PAGE (hecto_scaling_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoScalingPage, hecto_scaling_page, HECTO, SCALING_PAGE, HectoTablePage)

G_END_DECLS
