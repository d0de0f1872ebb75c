#pragma once

#include <gio/gio.h>

#include "base/containers/hecto-series.h"

#define HECTO_MAX_TABLE_CELLS 32

/* A table of text, which the command line prints and the window lays out. */
typedef struct
{
  char *title; /* or NULL */
  char *note;  /* a sentence that goes under it, or NULL */
  guint n_rows;
  gboolean has_heading; /* the first row names the columns */
  guint32 text_columns; /* a bit for each column that holds words; the others hold numbers */

  /*< private >*/
  HectoSeries text;     /* the cells one after the other, each with its NUL */
  HectoSeries row_ends; /* in the text */
} HectoTable;

/* The first column holds words. */
HectoTable *hecto_table_new (const char *title);
void hecto_table_free (HectoTable *self);

/* Copies the titles, which end with NULL. Call it before adding any row. */
void hecto_table_add_heading (HectoTable *self, ...) G_GNUC_NULL_TERMINATED;

/* Copies @name, and takes ownership of the other cells so that they can come straight from
 * hecto-units.h. NULL ends the cells. */
void hecto_table_add (HectoTable *self, const char *name, ...) G_GNUC_NULL_TERMINATED;

/* Adds a row of copies of @cells, which end with NULL. */
void hecto_table_add_cells (HectoTable *self, const char *const *cells);

/* Points @cells at those of a row, and returns their number. */
guint hecto_table_get_row (const HectoTable *self, guint row,
                           const char *cells[HECTO_MAX_TABLE_CELLS]);

gboolean hecto_table_is_text_column (const HectoTable *self, guint column);

/* Appends the table in aligned columns. The text is safe for a terminal. */
void hecto_table_append_text (const HectoTable *self, GString *out);

/* These make an array of HectoTables, and its text with an empty line between the tables. */
GPtrArray *hecto_tables_new (void);
GString *hecto_tables_to_text (const GPtrArray *tables);
gboolean hecto_tables_write_text (const GPtrArray *tables, GOutputStream *stream, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTable, hecto_table_free)
