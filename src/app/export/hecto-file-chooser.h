#pragma once

#include <gtk/gtk.h>

#include "eventlog/input/hecto-input.h"

G_BEGIN_DECLS

typedef void (*HectoFilesChosen) (GtkWindow *parent, GListModel *files);

/* Asks for one or more logs, starting in the folder of @current unless that is NULL. Calls
 * @chosen only if the user accepts. The dialog closes when @parent does. */
void hecto_choose_logs (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen);

/* Like hecto_choose_logs(), but asks for a single log to use as the baseline. */
void hecto_choose_baseline (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen);

/* These ask in the same way for one file of any kind, and for one folder. */
void hecto_choose_executable (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen);
void hecto_choose_source_folder (GtkWindow *parent, HectoInput *current, HectoFilesChosen chosen);

/* @file is NULL if the user declined. @filter is the index of the selected filter. */
typedef void (*HectoOutputChosen) (GFile *file, guint filter, gpointer user_data);

/* A check box in the dialog. */
typedef struct
{
  const char *label;
  gboolean *is_on; /* gives the initial state, and receives the user's choice */
} HectoOutputOption;

#define HECTO_MAX_OUTPUT_OPTIONS 2

/* The check boxes of a dialog. An entry without a label is not shown. */
typedef struct
{
  HectoOutputOption entries[HECTO_MAX_OUTPUT_OPTIONS];
} HectoOutputOptions;

/* Asks where to save, over the window of @parent, and calls @chosen once. @filters, an array of
 * GtkFileFilters, may be NULL. */
void hecto_choose_output (GtkWidget *parent, const char *title, const char *name,
                          GPtrArray *filters, HectoOutputOptions options, HectoOutputChosen chosen,
                          gpointer user_data);

G_END_DECLS
