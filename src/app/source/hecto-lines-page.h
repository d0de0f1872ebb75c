/* The Lines tab. */

#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_LINES_PAGE (hecto_lines_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoLinesPage, hecto_lines_page, HECTO, LINES_PAGE, HectoTablePage)

G_END_DECLS
