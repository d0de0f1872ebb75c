#pragma once

#include <adwaita.h>

#include "app/export/hecto-file-chooser.h"
#include "base/hecto-output.h"
#include "eventlog/input/hecto-input.h"

G_BEGIN_DECLS

/* Describes a file that the window can write. A worker calls @write, so @data must share nothing
 * that the window changes. Only the dialog needs @suffix, @source and @options. */
typedef struct
{
  const char *suffix; /* follows the log's name in the suggested one, such as "-heap.csv" */
  HectoInput *source; /* the log after which the file is named; borrowed */
  HectoWriteFunc write;
  gpointer data;
  GDestroyNotify free_data;
  HectoOutputOptions options; /* check boxes, whose states are fields of @data */
} HectoFileExport;

/* Takes ownership of the export's data, and writes it to @file. If @file is NULL, a dialog asks
 * for one. Toasts offer to cancel long work, and report the outcome. */
void hecto_file_export_save (HectoFileExport file_export, GFile *file, AdwToastOverlay *toasts);

/* Returns the file that the string @parameter of an action names, or NULL if there is none. */
GFile *hecto_file_export_parse_target (GVariant *parameter);

G_END_DECLS
