#pragma once

#include <adwaita.h>

#include "app/table/hecto-data-source.h"
#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* A table or a tree of any length, which asks its owner only for the rows on screen. The owner
 * also does the sorting. For a whole tab around one, derive from HectoTablePage.
 *
 * Signals:
 *   sort-requested (const char *key)    a heading was clicked
 *   row-activated (guint row)           Enter, a double click, or a click on a link
 *   row-chosen (guint row)              the user has selected it, or HECTO_NO_DATA_ROW
 *   pointed-changed ()                  the selected or the hovered row is another
 */
#define HECTO_TYPE_DATA_TABLE (hecto_data_table_get_type ())
G_DECLARE_FINAL_TYPE (HectoDataTable, hecto_data_table, HECTO, DATA_TABLE, GtkWidget)

#define HECTO_NO_DATA_ROW G_MAXUINT

/* Once. Both must outlive the table. @label is its accessible name. */
void hecto_data_table_set_source (HectoDataTable *self, const HectoDataSource *source,
                                  gpointer owner, const char *label);

void hecto_data_table_set_column_visible (HectoDataTable *self, guint column, gboolean visible);
void hecto_data_table_show_sort (HectoDataTable *self, const char *key, gboolean reverse);

/* For its colours. */
void hecto_data_table_follow_view_options (HectoDataTable *self, HectoViewOptions *view_options);

/* Call it as soon as the rows have changed. The selection and the folds stay with their keys. */
void hecto_data_table_set_n_rows (HectoDataTable *self, guint n_rows);

/* Draws the same rows anew. */
void hecto_data_table_refresh (HectoDataTable *self);

/* For rows in another order: goes to the top, and opens all folds. */
void hecto_data_table_rewind (HectoDataTable *self);

/* These take and give HECTO_NO_DATA_ROW for none. Those that take a row scroll to it. */
guint hecto_data_table_get_selected (HectoDataTable *self);
void hecto_data_table_select (HectoDataTable *self, guint row);

/* Selects as the user would. */
void hecto_data_table_choose (HectoDataTable *self, guint row);

/* The row under the pointer, or else the selected one. */
guint hecto_data_table_get_pointed (HectoDataTable *self);

/* Outlines the row that another view points at, until the rows change. It emits nothing. */
void hecto_data_table_mark (HectoDataTable *self, guint row);

void hecto_data_table_focus_rows (HectoDataTable *self);

G_END_DECLS
