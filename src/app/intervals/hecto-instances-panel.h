#pragma once

#include "app/details/hecto-details-page.h"
#include "report/table/hecto-table.h"

G_BEGIN_DECLS

/* The side of the Intervals tab: the slowest instances, or the unmatched ends. */
#define HECTO_TYPE_INSTANCES_PANEL (hecto_instances_panel_get_type ())
G_DECLARE_FINAL_TYPE (HectoInstancesPanel, hecto_instances_panel, HECTO, INSTANCES_PANEL,
                      HectoDetailsPage)

void hecto_instances_panel_set_up (HectoInstancesPanel *self, HectoSession *session,
                                   GActionMap *actions);

/* The slowest instances; or NULL. */
HectoTable *hecto_instances_panel_to_table (HectoInstancesPanel *self);

G_END_DECLS
