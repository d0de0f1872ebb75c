/* Queries a table: measures its rows, searches and sorts them, and reads their cells. */

#pragma once

#include "analysis/hecto-derived.h"
#include "report/table/hecto-table-type.h"

#define HECTO_NO_TABLE_ROW G_MAXUINT

typedef struct
{
  HectoTrace *trace;
  HectoTrace *baseline; /* for a table that compares two runs; otherwise NULL */
  HectoRange range;

  /* The table's own struct, or NULL for zeros. A result copies and compares it byte by byte, so
   * its strings must outlive the result. The window uses interned strings. */
  gconstpointer options;

  const char *sort_key; /* NULL gives the table's default */
  gboolean reverse;
  const char *search; /* NULL or empty finds all rows */
  guint limit;        /* keeps only the first rows; 0 keeps all */
} HectoTableQuery;

/* A query and its answer. A result holds references to all that its rows borrow from, and does not
 * change once it has run, so threads may share it. */
struct _HectoTableResult
{
  const HectoTableType *type;
  HectoTableQuery query;

  /* The table's measure() fills in these. It may leave all but the first as they are. */
  GArray *measured;
  gpointer context; /* what the rows borrow from, or what the cells need besides their row */
  GDestroyNotify free_context; /* is NULL for derived data, which the result holds by itself */
  char *if_empty;              /* starts as the table's own, translated */
  char *note;         /* goes under the text; where the data is absent, it says how to record it */
  gboolean is_absent; /* The log does not record this kind of data. */
  gboolean is_hidden[HECTO_MAX_TABLE_COLUMNS];

  GPtrArray *rows; /* points to the rows that were found, in their order */
  guint n_found;   /* before the limit */

  /* This is for data that depends on the order or the search too, such as a flame graph. */
  gpointer extra;
  GDestroyNotify free_extra;

  /*< private >*/
  guint64 *ids;
  HectoDerivedScope *scope;      /* holds the derived data that the query used */
  HectoTableResult *measured_by; /* the earlier result that owns what measure() made, or NULL */
};

/* Copies @query, and does no work yet. */
HectoTableResult *hecto_table_result_new (const HectoTableType *type, const HectoTableQuery *query);
HectoTableResult *hecto_table_result_ref (HectoTableResult *self);
void hecto_table_result_unref (gpointer self);

/* Answers the query, which is slow: the window calls it on a worker. If @earlier is not NULL and
 * differs only in order, search or limit, its rows are used and not measured again. */
gboolean hecto_table_result_run (HectoTableResult *self, HectoTableResult *earlier,
                                 HectoProgress *progress, GCancellable *cancellable,
                                 GError **error);

/* A table's measure() calls this with rows that it has as an array already. If @rows is NULL, as
 * after an error, it returns FALSE. */
gboolean hecto_table_result_take_rows (HectoTableResult *self, GArray *rows);

/* A table's measure() calls this for a log that does not record its data. It returns TRUE. */
gboolean hecto_table_result_set_absent (HectoTableResult *self, const char *absence,
                                        const char *advice);

/* A table's measure() calls this for a column in which the log has nothing to say. The column
 * stays in CSV and JSON, so that scripts can rely on it. */
void hecto_table_result_hide_column (HectoTableResult *self, const char *key);

/* Tells whether @column is in the tab or the text of this result. */
gboolean hecto_table_result_shows (const HectoTableResult *self, const HectoTableColumn *column,
                                   HectoTableOutput output);

HectoTableValue hecto_table_result_get_value (const HectoTableResult *self, gconstpointer row,
                                              const HectoTableColumn *column);

/* Puts a cell into words for the tab or the text. An empty cell gives NULL. */
char *hecto_table_result_format (const HectoTableResult *self, gconstpointer row,
                                 const HectoTableColumn *column, HectoTableOutput output);

/* Returns NULL for HECTO_NO_TABLE_ROW, in which case @self may be NULL too. */
gconstpointer hecto_table_result_get_row (const HectoTableResult *self, guint index);
guint64 hecto_table_result_get_id (const HectoTableResult *self, guint index);

/* Returns the index of the row with @id, or HECTO_NO_TABLE_ROW. */
guint hecto_table_result_find (const HectoTableResult *self, guint64 id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HectoTableResult, hecto_table_result_unref)
