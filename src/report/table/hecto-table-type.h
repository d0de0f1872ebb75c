/* How a table is declared. One HectoTableType, which is a list of columns and a function that
 * measures the rows, gives the table's tab, command, sorting, search, text, CSV and JSON.
 * CONTRIBUTING.md walks through an example. */

#pragma once

#include "analysis/source/hecto-place.h"
#include "base/hecto-json-writer.h"
#include "base/hecto-progress.h"
#include "base/hecto-search.h"
#include "model/hecto-trace.h"

/* hecto-table-result.h defines it. */
typedef struct _HectoTableResult HectoTableResult;

/* Values */

typedef enum
{
  HECTO_TABLE_VALUE_NONE, /* The cell is empty, JSON leaves the key out, and the row sorts last. */
  HECTO_TABLE_VALUE_NUMBER,
  HECTO_TABLE_VALUE_REAL,
  HECTO_TABLE_VALUE_BOOLEAN,
  HECTO_TABLE_VALUE_TEXT,
} HectoTableValueType;

/* What one row has in one column. The text is borrowed, and may come straight from a log. */
typedef struct
{
  HectoTableValueType type;
  union
  {
    guint64 number; /* also holds a boolean */
    double real;
    const char *text;
  };
} HectoTableValue;

#define HECTO_NO_TABLE_VALUE ((HectoTableValue){ .type = HECTO_TABLE_VALUE_NONE })

static inline HectoTableValue
hecto_table_number (guint64 number)
{
  return (HectoTableValue){ HECTO_TABLE_VALUE_NUMBER, .number = number };
}

static inline HectoTableValue
hecto_table_real (double real)
{
  return (HectoTableValue){ HECTO_TABLE_VALUE_REAL, .real = real };
}

/* NULL gives no value. */
static inline HectoTableValue
hecto_table_text (const char *text)
{
  return (HectoTableValue){ text != NULL ? HECTO_TABLE_VALUE_TEXT : HECTO_TABLE_VALUE_NONE,
                            .text = text };
}

/* HECTO_NO_THREAD gives no value. */
static inline HectoTableValue
hecto_table_thread (HectoThreadId thread)
{
  return thread != HECTO_NO_THREAD ? hecto_table_number (thread) : HECTO_NO_TABLE_VALUE;
}

/* Where a value lies in the struct of a row. */
typedef struct
{
  HectoTableValueType type;
  guint16 offset;
  guint16 size;
} HectoTableField;

/* Describes a member of a row. A member of an unsupported C type does not compile. */
/* clang-format off */
#define HECTO_TABLE_FIELD(Row, member)                                                             \
  { _Generic (((Row *) NULL)->member,                                                              \
              guint32: HECTO_TABLE_VALUE_NUMBER, guint64: HECTO_TABLE_VALUE_NUMBER,                \
              double: HECTO_TABLE_VALUE_REAL, gboolean: HECTO_TABLE_VALUE_BOOLEAN,                 \
              char *: HECTO_TABLE_VALUE_TEXT, const char *: HECTO_TABLE_VALUE_TEXT),               \
    offsetof (Row, member), sizeof ((Row *) NULL)->member }
/* clang-format on */

/* Columns */

/* A column's kind says how people read its values, and which way they sort. Words, ids and
 * instants ascend. The other kinds put the largest first. */
typedef enum
{
  HECTO_COLUMN_WORDS,
  HECTO_COLUMN_ID,
  HECTO_COLUMN_INSTANT,
  HECTO_COLUMN_COUNT,
  HECTO_COLUMN_DURATION,
  HECTO_COLUMN_BYTES,
  HECTO_COLUMN_PERCENT,   /* The value is a real number, and 1 is 100%. */
  HECTO_COLUMN_BADGE,     /* A word of warning stands out. */
  HECTO_COLUMN_SPARKLINE, /* Only the tab has these two kinds, and its page draws them. */
  HECTO_COLUMN_BAR,
} HectoColumnKind;

typedef enum
{
  HECTO_OUTPUT_TAB = 1 << 0,
  HECTO_OUTPUT_TEXT = 1 << 1,
  HECTO_OUTPUT_CSV = 1 << 2,
  HECTO_OUTPUT_JSON = 1 << 3,
} HectoTableOutput;

typedef enum
{
  HECTO_COLUMN_SEARCHED = 1 << 0,     /* The search finds a part of a text, or a whole number. */
  HECTO_COLUMN_BREAKS_TIES = 1 << 1,  /* Its text orders equal rows, which else keep their order. */
  HECTO_COLUMN_IGNORES_CASE = 1 << 2, /* It sorts without regard to case. */
  HECTO_COLUMN_HIDES_ZERO = 1 << 3,   /* The tab leaves 0 out, so that other figures stand out. */
  HECTO_COLUMN_NULLABLE = 1 << 4,     /* JSON writes null where there is no value. */
  HECTO_COLUMN_LINK = 1 << 5,         /* One click on a cell activates its row. */
} HectoColumnFlags;

/* A column with a @title is in the tab and the text. A column with a @key is in CSV and JSON. */
typedef struct
{
  const char *key;
  const char *title; /* This and the tooltip are marked with N_(). */
  const char *tooltip;
  HectoColumnKind kind;
  const char *sort_key; /* for --sort and the action NAME-sort; NULL if it cannot be sorted by */
  HectoColumnFlags flags;
  HectoTableOutput not_in; /* leaves the column out of these outputs all the same */

  /* The value is a member of the row, or else a function computes it. */
  HectoTableField field;
  HectoTableValue (*get) (const HectoTableResult *result, gconstpointer row);

  /* Puts the cell into words in place of what its kind would do. It may return NULL. */
  char *(*format) (const HectoTableResult *result, gconstpointer row);

  guint8 width;      /* the least width in the tab, in digits; the title always fits */
  guint8 stretch;    /* its weight when the tab shares out spare width */
  guint8 drop_order; /* A narrow tab drops the highest first, and 0 as a last resort. */
} HectoTableColumn;

#define HECTO_MAX_TABLE_COLUMNS 20

gboolean hecto_table_column_is_in (const HectoTableColumn *self, HectoTableOutput output);
gboolean hecto_table_column_is_number (const HectoTableColumn *self);
gboolean hecto_table_column_is_drawing (const HectoTableColumn *self);
gboolean hecto_table_column_ascends (const HectoTableColumn *self);

/* Tables */

/* Words for people are marked with N_(). Only the members up to @measure are required. */
typedef struct
{
  const char *name; /* of the command and the tab, and the prefix of the tab's actions */
  const char *title;
  const char *if_empty; /* says why a range has no rows */
  const HectoTableColumn *columns;
  guint n_columns;
  guint row_size;

  /* Appends the rows for result->query to result->measured, on a worker. It must ignore the order
   * and the search, because the rows are reused when only those change. */
  gboolean (*measure) (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
                       GError **error);

  const char *default_sort_key; /* Without one, the rows stay in the order of measuring. */

  /* These describe the tab. The tab of a log for which comes_first() holds is open at the start. */
  const char *tab_title;
  const char *search_hint;
  gboolean (*comes_first) (HectoTrace *trace);
  gboolean (*may_have_rows) (HectoTrace *trace); /* if not, the tab is only in the menu of tabs */

  /* These describe the command. */
  const char *summary;
  const char *json_key;        /* names the array of rows */
  const char *const *csv_keys; /* ends with NULL; only where the order is not that of @columns */
  guint text_limit;            /* gives the command --limit, with this default for text */
  gboolean needs_no_events;    /* lets the command read a .hp file */
  gboolean needs_no_lanes;     /* lets it load a log without them, which is quicker */
  gboolean takes_prof_files;   /* lets it read a .prof file */
  gboolean names_code;         /* gives it --executable */

  /* A table may have a struct of options, which starts as zeros. In the command's entries for it,
   * arg_data is HECTO_TABLE_OPTION(). check_options() refuses a wrong call with G_OPTION_ERROR. */
  guint options_size;
  const GOptionEntry *option_entries;
  gboolean (*check_options) (gconstpointer options, GError **error);

  /* Tells a row from the others, so that it stays selected or folded when the rows change. By
   * default that is the value in the first column. */
  guint64 (*get_id) (gconstpointer row);

  /* Returns the place in the source that a row stands for, which the window then shows. */
  HectoPlace (*get_place) (const HectoTableResult *result, gconstpointer row);

  /* Makes the table a tree. list() must then give the rows depth first. */
  guint (*get_depth) (gconstpointer row);

  /* Each of these replaces a generic step: searching the columns, searching and sorting the
   * measured rows, making the HectoTables of the text, and filling the JSON object. */
  gboolean (*matches) (const HectoTableResult *result, gconstpointer row,
                       const HectoSearch *search);
  GPtrArray *(*list) (HectoTableResult *result);
  void (*add_text) (const HectoTableResult *result, guint max_rows, GPtrArray *tables);
  void (*add_json) (const HectoTableResult *result, HectoJsonWriter *json);
} HectoTableType;

#define HECTO_TABLE_OPTION(Options, member) ((gpointer) offsetof (Options, member))

/* Returns NULL if no column has @sort_key. */
const HectoTableColumn *hecto_table_type_find_sort_column (const HectoTableType *self,
                                                           const char *sort_key);
