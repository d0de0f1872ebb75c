#pragma once

#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_INTERVALS_PAGE (hecto_intervals_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoIntervalsPage, hecto_intervals_page, HECTO, INTERVALS_PAGE,
                      HectoTablePage)

G_END_DECLS
