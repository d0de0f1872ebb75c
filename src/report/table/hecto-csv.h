#pragma once

#include <glib.h>

/* Writes a table of any length as CSV, quoted as RFC 4180 says and the same in every locale. */
typedef struct _HectoCsv HectoCsv;

/* Takes some whole rows. */
typedef gboolean (*HectoCsvSink) (const GString *text, gpointer user_data, GError **error);

/* @header is the first row, such as "id,label", and is written as it is. */
HectoCsv *hecto_csv_new (const char *header, HectoCsvSink sink, gpointer user_data);
void hecto_csv_free (HectoCsv *self);

void hecto_csv_add_number (HectoCsv *self, guint64 number);

/* To twelve digits. */
void hecto_csv_add_real (HectoCsv *self, double number);

/* NULL gives an empty cell. Control characters become their Unicode pictures, and what a
 * spreadsheet would take for a formula gets an apostrophe in front. */
void hecto_csv_add_text (HectoCsv *self, const char *text);

/* FALSE once the sink has failed, so that a long loop can stop. It is safe to go on. */
gboolean hecto_csv_end_row (HectoCsv *self);

/* Writes the rest, and reports the sink's first failure. */
gboolean hecto_csv_finish (HectoCsv *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoCsv, hecto_csv_free)
