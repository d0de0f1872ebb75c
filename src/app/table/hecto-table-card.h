#pragma once

#include <gtk/gtk.h>

#include "report/table/hecto-table.h"

G_BEGIN_DECLS

/* One HectoTable as a grid of labels. */
#define HECTO_TYPE_TABLE_CARD (hecto_table_card_get_type ())
G_DECLARE_FINAL_TYPE (HectoTableCard, hecto_table_card, HECTO, TABLE_CARD, GtkFlowBoxChild)

void hecto_table_card_show (HectoTableCard *self, const HectoTable *table);

G_END_DECLS
