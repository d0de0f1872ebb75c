#pragma once

#include <adwaita.h>

#include "report/table/hecto-table.h"

G_BEGIN_DECLS

/* Lays out HectoTables: the small ones side by side, and below them those with headings. */
#define HECTO_TYPE_TABLES_VIEW (hecto_tables_view_get_type ())
G_DECLARE_FINAL_TYPE (HectoTablesView, hecto_tables_view, HECTO, TABLES_VIEW, AdwBin)

/* It keeps its labels and only changes their text, so this may be called for every frame. */
void hecto_tables_view_set_tables (HectoTablesView *self, GPtrArray *tables);

/* Returns NULL until the view has tables. */
char *hecto_tables_view_dup_text (HectoTablesView *self);

G_END_DECLS
