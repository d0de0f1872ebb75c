#pragma once

#include <glib.h>

/* A small table of text, which the command line prints and the window lays out. */
typedef struct
{
  char *title;          /* or NULL */
  char *note;           /* a sentence that goes under it, or NULL */
  GPtrArray *rows;      /* of GStrv */
  gboolean has_heading; /* the first row names the columns */
  guint32 text_columns; /* a bit for each column that holds words; the others hold numbers */
} HectoTable;

/* The first column holds words. */
HectoTable *hecto_table_new (const char *title);
void hecto_table_free (HectoTable *self);

/* Copies the titles, which end with NULL. Call it before adding any row. */
void hecto_table_add_heading (HectoTable *self, ...) G_GNUC_NULL_TERMINATED;

/* Copies @name, and takes ownership of the other cells so that they can come straight from
 * hecto-units.h. NULL ends the cells. */
void hecto_table_add (HectoTable *self, const char *name, ...) G_GNUC_NULL_TERMINATED;

gboolean hecto_table_is_text_column (const HectoTable *self, guint column);

/* Appends the table in aligned columns. The text is safe for a terminal. */
void hecto_table_append_text (const HectoTable *self, GString *out);

/* These make an array of HectoTables, and its text with an empty line between the tables. */
GPtrArray *hecto_tables_new (void);
GString *hecto_tables_to_text (const GPtrArray *tables);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTable, hecto_table_free)
