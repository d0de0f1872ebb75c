#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_HEAP_PAGE (hecto_heap_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoHeapPage, hecto_heap_page, HECTO, HEAP_PAGE, HectoTablePage)

G_END_DECLS
