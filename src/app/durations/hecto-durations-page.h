#pragma once

#include "app/details/hecto-details-page.h"

G_BEGIN_DECLS

#define HECTO_TYPE_DURATIONS_PAGE (hecto_durations_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoDurationsPage, hecto_durations_page, HECTO, DURATIONS_PAGE,
                      HectoDetailsPage)

G_END_DECLS
