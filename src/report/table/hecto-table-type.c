/* Answers questions about the declaration of a table, and lists the registered tables. */

#include "report/table/hecto-table-type.h"

#include "report/table/hecto-table-registry.h"

#define ADDRESS_OF_TABLE(name) &hecto_##name##_table,

const HectoTableType *const hecto_table_types[] = { HECTO_FOR_EACH_TABLE (ADDRESS_OF_TABLE) NULL };

gboolean
hecto_table_column_is_in (const HectoTableColumn *self, HectoTableOutput output)
{
  gboolean is_for_people = output == HECTO_OUTPUT_TAB || output == HECTO_OUTPUT_TEXT;

  return (is_for_people ? self->title : self->key) != NULL && (self->not_in & output) == 0
         && (output == HECTO_OUTPUT_TAB || !hecto_table_column_is_drawing (self));
}

gboolean
hecto_table_column_is_number (const HectoTableColumn *self)
{
  return self->kind != HECTO_COLUMN_WORDS && self->kind != HECTO_COLUMN_BADGE
         && !hecto_table_column_is_drawing (self);
}

gboolean
hecto_table_column_is_drawing (const HectoTableColumn *self)
{
  return self->kind == HECTO_COLUMN_SPARKLINE || self->kind == HECTO_COLUMN_BAR;
}

gboolean
hecto_table_column_ascends (const HectoTableColumn *self)
{
  return self->kind == HECTO_COLUMN_WORDS || self->kind == HECTO_COLUMN_ID
         || self->kind == HECTO_COLUMN_INSTANT;
}

const HectoTableColumn *
hecto_table_type_find_sort_column (const HectoTableType *self, const char *sort_key)
{
  for (guint i = 0; sort_key != NULL && i < self->n_columns; i++)
    if (g_strcmp0 (self->columns[i].sort_key, sort_key) == 0)
      return &self->columns[i];

  return NULL;
}
