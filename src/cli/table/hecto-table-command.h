/* The command of a table. Every registered table has one without any code of its own. A command
 * that does more, such as `profile --folded`, calls the three steps itself. */

#pragma once

#include "cli/hecto-cli.h"
#include "report/table/hecto-table-result.h"

typedef struct
{
  const HectoTableType *type;
  const char *path;
  HectoTableQuery query;
  gpointer options; /* the table's own struct, to which the query points */
  char *sort_key;
  gboolean as_json;
  gboolean as_csv;
} HectoTableCall;

void hecto_table_call_clear (HectoTableCall *self);

/* Fills in @self, which has only its type. @entries are further options, and may be NULL. */
gboolean hecto_table_call_parse (HectoTableCall *self, const GOptionEntry *entries, int argc,
                                 char **argv, GError **error);

/* Loads the log and runs the query, with progress if stderr is a terminal. */
HectoTableResult *hecto_table_call_run (HectoTableCall *self, GError **error);

gboolean hecto_table_call_print (const HectoTableCall *self, HectoTableResult *result,
                                 GError **error);

/* Does all three steps. */
gboolean hecto_table_command_run (const HectoTableType *type, int argc, char **argv,
                                  GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HectoTableCall, hecto_table_call_clear)
