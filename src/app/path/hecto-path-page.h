#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_PATH_PAGE (hecto_path_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoPathPage, hecto_path_page, HECTO, PATH_PAGE, HectoTablePage)

G_END_DECLS
