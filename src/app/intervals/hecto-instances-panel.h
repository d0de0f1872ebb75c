#pragma once

#include "app/details/hecto-details-page.h"
#include "report/table/hecto-table-result.h"

G_BEGIN_DECLS

/* The side of the Intervals tab: the slowest instances, or the unmatched ends. */
#define HECTO_TYPE_INSTANCES_PANEL (hecto_instances_panel_get_type ())
G_DECLARE_FINAL_TYPE (HectoInstancesPanel, hecto_instances_panel, HECTO, INSTANCES_PANEL,
                      HectoDetailsPage)

void hecto_instances_panel_set_up (HectoInstancesPanel *self, HectoSession *session,
                                   GActionMap *actions);

/* Returns the table of the slowest instances that is on show, or NULL. */
HectoTableResult *hecto_instances_panel_get_slowest (HectoInstancesPanel *self);

G_END_DECLS
