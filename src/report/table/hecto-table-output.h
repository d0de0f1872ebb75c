/* Writes the result of any table as text, CSV or JSON. Each takes time in proportion to the rows,
 * so the window calls them on a worker. */

#pragma once

#include "base/hecto-output.h"
#include "report/table/hecto-table-result.h"
#include "report/table/hecto-table.h"

/* Adds the HectoTables of the text to @tables. A note says so if there are more than @max_rows. */
void hecto_table_result_add_text (const HectoTableResult *self, guint max_rows, GPtrArray *tables);

/* These two are HectoWriteFuncs, whose data is a HectoTableResult. */
gboolean hecto_table_result_write_csv (GOutputStream *stream, gpointer result,
                                       HectoProgress *progress, GCancellable *cancellable,
                                       GError **error);
gboolean hecto_table_result_write_json (GOutputStream *stream, gpointer result,
                                        HectoProgress *progress, GCancellable *cancellable,
                                        GError **error);

/* The rest is the generic output, on which a table's own add_text() or add_json() can build. */
HectoTable *hecto_table_result_to_table (const HectoTableResult *self, guint max_rows);
void hecto_table_result_add_json_rows (const HectoTableResult *self, HectoJsonWriter *json);

/* Adds the cells of @row to the object that is open. */
void hecto_table_result_add_json_cells (const HectoTableResult *self, gconstpointer row,
                                        HectoJsonWriter *json);
