#pragma once

#include <adwaita.h>

#include "app/export/hecto-file-chooser.h"
#include "base/hecto-output.h"
#include "report/table/hecto-csv.h"

G_BEGIN_DECLS

/* A file that the window can write, other than a picture: a table, say. Its data must share
 * nothing that changes, since a worker writes it. */
typedef struct
{
  const char *suffix; /* follows the log's name in the suggested one, such as "-heap.csv" */
  GFile *source;      /* the log, after which the file is named */
  HectoWriteFunc write;
  gpointer data;
  GDestroyNotify free_data;
  HectoOutputOptions options; /* for the dialog; their states lie in the data */
} HectoFileExport;

/* Takes over the data, and writes it to @file, or to one that it asks for if that is NULL.
 * Toasts offer to cancel long work, and tell how it went. */
void hecto_file_export_save (HectoFileExport file_export, GFile *file, AdwToastOverlay *toasts);

/* For a document's write(). */
HectoCsv *hecto_file_export_csv_new (const char *header, GOutputStream *stream);

G_END_DECLS
