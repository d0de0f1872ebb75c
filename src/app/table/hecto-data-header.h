#pragma once

#include <adwaita.h>

#include "app/table/hecto-data-layout.h"
#include "app/table/hecto-long-list.h"

G_BEGIN_DECLS

/* The headings of a HectoDataTable, which settle where its columns lie.
 *
 * Signals:
 *   heading-clicked (guint column)
 */
#define HECTO_TYPE_DATA_HEADER (hecto_data_header_get_type ())
G_DECLARE_FINAL_TYPE (HectoDataHeader, hecto_data_header, HECTO, DATA_HEADER, GtkWidget)

/* Call it once. @list has the rows, and must outlive the header. */
void hecto_data_header_set_columns (HectoDataHeader *self, const HectoTableColumn *columns,
                                    guint n_columns, HectoLongList *list);

/* Widens the columns in which a figure of this row would not fit. They never narrow again. */
void hecto_data_header_make_room (HectoDataHeader *self, const HectoRowContent *content);

void hecto_data_header_set_column_visible (HectoDataHeader *self, guint column, gboolean visible);
void hecto_data_header_show_sort (HectoDataHeader *self, const char *key, gboolean reverse);

/* Always returns the same struct, whose values change when the header is allocated. */
const HectoDataLayout *hecto_data_header_get_layout (HectoDataHeader *self);

G_END_DECLS
