/* Writes a table of any length as CSV, quoted as RFC 4180 says and the same in every locale. */

#pragma once

#include <gio/gio.h>

typedef struct _HectoCsv HectoCsv;

/* @header is the first row, such as "id,label", and is written as it is. @stream is left open. */
HectoCsv *hecto_csv_new (GOutputStream *stream, const char *header);
void hecto_csv_free (HectoCsv *self);

void hecto_csv_add_number (HectoCsv *self, guint64 number);

/* Writes twelve significant digits. */
void hecto_csv_add_real (HectoCsv *self, double number);

/* NULL gives an empty cell. Control characters become their Unicode pictures, and what a
 * spreadsheet would take for a formula gets an apostrophe in front. */
void hecto_csv_add_text (HectoCsv *self, const char *text);

/* Returns FALSE once a write has failed, so that a long loop can stop. It is safe to go on. */
gboolean hecto_csv_end_row (HectoCsv *self);

/* Writes what is still buffered, and reports the first failure. */
gboolean hecto_csv_finish (HectoCsv *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoCsv, hecto_csv_free)
