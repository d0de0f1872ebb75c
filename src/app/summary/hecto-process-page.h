#pragma once

#include "app/details/hecto-details-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_PROCESS_PAGE (hecto_process_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoProcessPage, hecto_process_page, HECTO, PROCESS_PAGE, HectoDetailsPage)

G_END_DECLS
