#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_TICKY_PAGE (hecto_ticky_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoTickyPage, hecto_ticky_page, HECTO, TICKY_PAGE, HectoTablePage)

G_END_DECLS
