#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_THREADS_PAGE (hecto_threads_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoThreadsPage, hecto_threads_page, HECTO, THREADS_PAGE, HectoTablePage)

G_END_DECLS
