/* The tables that have a tab and a command. The list comes from src/report/meson.build. */

#pragma once

#include "report/hecto-table-names.h"
#include "report/table/hecto-table-result.h"

#define HECTO_DECLARE_TABLE(name) extern const HectoTableType hecto_##name##_table;
HECTO_FOR_EACH_TABLE (HECTO_DECLARE_TABLE)

/* The tables are in the order of their tabs, and NULL ends them. */
extern const HectoTableType *const hecto_table_types[];
