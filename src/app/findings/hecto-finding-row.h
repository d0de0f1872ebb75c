#pragma once

#include <gtk/gtk.h>

#include "report/findings/hecto-findings.h"

G_BEGIN_DECLS

#define HECTO_TYPE_FINDING_ROW (hecto_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (HectoFindingRow, hecto_finding_row, HECTO, FINDING_ROW, GtkListBoxRow)

void hecto_finding_row_show (HectoFindingRow *self, const HectoFinding *finding);

G_END_DECLS
