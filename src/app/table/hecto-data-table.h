#pragma once

#include <adwaita.h>

#include "app/table/hecto-row-content.h"
#include "render/timeline/hecto-view-options.h"

G_BEGIN_DECLS

/* Shows a HectoTableResult of any length as a table or a tree. Only the rows on screen have
 * widgets. HectoTablePage puts a whole tab around one.
 *
 * Signals:
 *   sort-requested (const char *key)    a heading was clicked
 *   row-activated (guint row)           Enter, a double click, or a click on a link
 *   row-chosen (guint row)              the user has selected it, or HECTO_NO_TABLE_ROW
 *   pointed-changed ()                  the selected or the hovered row is another
 */
#define HECTO_TYPE_DATA_TABLE (hecto_data_table_get_type ())
G_DECLARE_FINAL_TYPE (HectoDataTable, hecto_data_table, HECTO, DATA_TABLE, GtkWidget)

/* Call it once. @decorate may be NULL. */
void hecto_data_table_set_up (HectoDataTable *self, const HectoTableType *type,
                              HectoDecorateFunc decorate);

void hecto_data_table_show_sort (HectoDataTable *self, const char *key, gboolean reverse);

/* Makes the colours of the rows follow the greyscale option. */
void hecto_data_table_follow_view_options (HectoDataTable *self, HectoViewOptions *view_options);

/* @result may be NULL. The selection and the folds stay with the ids of their rows. */
void hecto_data_table_set_result (HectoDataTable *self, HectoTableResult *result);
HectoTableResult *hecto_data_table_get_result (HectoDataTable *self);

/* Scrolls to the top and opens all folds, as suits rows in a new order. */
void hecto_data_table_rewind (HectoDataTable *self);

/* These take and give HECTO_NO_TABLE_ROW for none. Those that take a row scroll to it. */
guint hecto_data_table_get_selected (HectoDataTable *self);
void hecto_data_table_select (HectoDataTable *self, guint row);

/* Selects as the user would. */
void hecto_data_table_choose (HectoDataTable *self, guint row);

/* Returns the row under the pointer, or else the selected one. */
guint hecto_data_table_get_pointed (HectoDataTable *self);

/* Outlines the row that another view points at, until the rows change. It emits nothing. */
void hecto_data_table_mark (HectoDataTable *self, guint row);

void hecto_data_table_focus_rows (HectoDataTable *self);

G_END_DECLS
