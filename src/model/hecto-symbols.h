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
  gboolean is_label_made_up; /* from module and location, since the log's label is blank */
} HectoCostCentre;

/* An info table, as an IPE event describes it. */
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

/* These return NULL or FALSE for what the log does not define. */
const HectoCostCentre *hecto_symbols_find_cost_centre (const HectoSymbols *self, guint32 id);
gboolean hecto_symbols_find_info_table (const HectoSymbols *self, guint64 address,
                                        HectoInfoTable *table);

/* Gets the info table with this @index, in the order of addresses. Returns FALSE past the last. */
gboolean hecto_symbols_get_info_table (const HectoSymbols *self, gsize index,
                                       HectoInfoTable *table);

/* Returns the runtime's name for a type of closure, such as "THUNK_0_1"; or NULL. */
const char *hecto_closure_type_get_name (guint32 type);

/* Returns the cost centre's label, with the module in front for a CAF as in the runtime's
 * reports, or else its id. */
char *hecto_symbols_dup_cost_centre_name (const HectoSymbols *self, guint32 id);

/* Returns the constructor that the table belongs to, or else the binding that it lies in. */
char *hecto_info_table_dup_name (const HectoInfoTable *self);
