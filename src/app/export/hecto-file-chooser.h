#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef void (*HectoFilesChosen) (GtkWindow *parent, GListModel *files);

/* Asks for one or more logs, starting beside @current unless that is NULL. Calls @chosen only
 * if the user accepts. The dialog goes when @parent does. */
void hecto_choose_logs (GtkWindow *parent, GFile *current, HectoFilesChosen chosen);

/* The same for the one log to compare with. */
void hecto_choose_baseline (GtkWindow *parent, GFile *current, HectoFilesChosen chosen);

/* @file is NULL if the user declined. @filter is the index of the one that was selected. */
typedef void (*HectoOutputChosen) (GFile *file, guint filter, gpointer user_data);

/* Asks where to save, over the window of @parent, and calls @chosen once. @filters, an array of
 * GtkFileFilters, may be NULL. */
void hecto_choose_output (GtkWidget *parent, const char *title, const char *name,
                          GPtrArray *filters, HectoOutputChosen chosen, gpointer user_data);

/* A check box in the dialog. */
typedef struct
{
  const char *label;
  gboolean *is_on; /* its state at first, which is replaced before @chosen is called */
} HectoOutputOption;

#define HECTO_MAX_OUTPUT_OPTIONS 2

/* An entry without a label is not shown. */
typedef struct
{
  HectoOutputOption entries[HECTO_MAX_OUTPUT_OPTIONS];
} HectoOutputOptions;

/* The same, with check boxes. */
void hecto_choose_output_with (GtkWidget *parent, const char *title, const char *name,
                               GPtrArray *filters, HectoOutputOptions options,
                               HectoOutputChosen chosen, gpointer user_data);

G_END_DECLS
