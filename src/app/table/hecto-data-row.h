#pragma once

#include <adwaita.h>

#include "app/table/hecto-data-layout.h"
#include "app/table/hecto-tree-folds.h"

G_BEGIN_DECLS

/* One line of a HectoDataTable. It draws its cells itself, so that scrolling measures nothing. */
#define HECTO_TYPE_DATA_ROW (hecto_data_row_get_type ())
G_DECLARE_FINAL_TYPE (HectoDataRow, hecto_data_row, HECTO, DATA_ROW, GtkWidget)

/* @layout must outlive the row. */
GtkWidget *hecto_data_row_new (const HectoDataLayout *layout);

/* Takes over what @content points to, and returns what a screen reader should say. */
char *hecto_data_row_show (HectoDataRow *self, const HectoRowContent *content, guint depth,
                           HectoFold fold);

gboolean hecto_data_row_has_expander_at (HectoDataRow *self, double x);
gboolean hecto_data_row_has_link_at (HectoDataRow *self, double x);

G_END_DECLS
