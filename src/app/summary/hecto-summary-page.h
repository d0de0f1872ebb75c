#pragma once

#include "app/details/hecto-details-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_SUMMARY_PAGE (hecto_summary_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoSummaryPage, hecto_summary_page, HECTO, SUMMARY_PAGE, HectoDetailsPage)

G_END_DECLS
