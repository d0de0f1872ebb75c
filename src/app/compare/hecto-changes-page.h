#pragma once

#include "analysis/compare/hecto-comparison.h"
#include "app/table/hecto-table-page.h"

G_BEGIN_DECLS

/* While two runs are compared, it stands in for the tabs that have a topic. */
#define HECTO_TYPE_CHANGES_PAGE (hecto_changes_page_get_type ())
G_DECLARE_FINAL_TYPE (HectoChangesPage, hecto_changes_page, HECTO, CHANGES_PAGE, HectoTablePage)

void hecto_changes_page_set_topic (HectoChangesPage *self, HectoTopic topic);

G_END_DECLS
