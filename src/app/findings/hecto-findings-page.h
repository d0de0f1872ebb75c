#pragma once

#include "app/details/hecto-details-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_FINDINGS_PAGE (hecto_findings_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoFindingsPage, hecto_findings_page, HECTO, FINDINGS_PAGE,
                      HectoDetailsPage)

G_END_DECLS
