#pragma once

#include <glib.h>

/* What a log says of the program's code. A definition may come after its use, twice or never;
 * the last one counts. A text that the log leaves out is empty. */
typedef struct _HectoSymbols HectoSymbols;

typedef struct
{
  guint64 id;
  const char *label;
  const char *module;
  const char *location;
  gboolean is_caf;
  gboolean is_label_made_up; /* of its module and location, since the log's label is blank */
} HectoCostCentre;

/* From an IPE event. */
typedef struct
{
  guint64 address;
  const char *symbol;
  const char *closure_type; /* such as "THUNK_0_1" */
  const char *type;
  const char *binding;
  const char *module;
  const char *location;
} HectoInfoTable;

/* For what the log does not define they give NULL and FALSE. */
const HectoCostCentre *hecto_symbols_find_cost_centre (const HectoSymbols *self, guint32 id);
gboolean hecto_symbols_find_info_table (const HectoSymbols *self, guint64 address,
                                        HectoInfoTable *table);

/* Its label, with the module in front for a CAF, as the runtime's reports have it; or its id. */
char *hecto_symbols_dup_cost_centre_name (const HectoSymbols *self, guint32 id);

/* The constructor that the table is of, or else the binding that it lies in. */
char *hecto_info_table_dup_name (const HectoInfoTable *self);
