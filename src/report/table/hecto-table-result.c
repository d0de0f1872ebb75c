/* Runs the query of any table. Sorting and search are written here once, for all columns. */

#include "config.h"

#include "report/table/hecto-table-result.h"

#include <glib/gi18n.h>

#include "base/hecto-compare.h"
#include "report/hecto-units.h"

HectoTableResult *
hecto_table_result_new (const HectoTableType *type, const HectoTableQuery *query)
{
  g_return_val_if_fail (type->n_columns <= HECTO_MAX_TABLE_COLUMNS, NULL);

  HectoTableResult *self = g_atomic_rc_box_new0 (HectoTableResult);
  const HectoTableColumn *sorted = hecto_table_type_find_sort_column (type, query->sort_key);

  self->type = type;
  self->query = *query;
  self->query.sort_key = sorted != NULL ? sorted->sort_key : type->default_sort_key;
  self->query.search = g_strdup (query->search != NULL ? query->search : "");
  self->query.options = query->options != NULL ? g_memdup2 (query->options, type->options_size)
                                               : g_malloc0 (type->options_size);
  g_object_ref (query->trace);
  if (query->baseline != NULL)
    g_object_ref (query->baseline);

  return self;
}

HectoTableResult *
hecto_table_result_ref (HectoTableResult *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HectoTableResult *self = data;

  if (self->extra != NULL)
    self->free_extra (self->extra);
  if (self->context != NULL && self->free_context != NULL)
    self->free_context (self->context);

  g_clear_pointer (&self->measured, g_array_unref);
  g_clear_pointer (&self->measured_by, hecto_table_result_unref);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->scope, hecto_derived_scope_unref);
  g_free (self->ids);
  g_free (self->if_empty);
  g_free (self->note);
  g_free ((gpointer) self->query.search);
  g_free ((gpointer) self->query.options);
  g_clear_object (&self->query.baseline);
  g_object_unref (self->query.trace);
}

void
hecto_table_result_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Cells */

HectoTableValue
hecto_table_result_get_value (const HectoTableResult *self, gconstpointer row,
                              const HectoTableColumn *column)
{
  HectoTableField field = column->field;
  gconstpointer member = (const char *) row + field.offset;

  switch (field.type)
    {
    case HECTO_TABLE_VALUE_NUMBER:
      return hecto_table_number (field.size == sizeof (guint32) ? *(const guint32 *) member
                                                                : *(const guint64 *) member);
    case HECTO_TABLE_VALUE_REAL:
      return hecto_table_real (*(const double *) member);
    case HECTO_TABLE_VALUE_BOOLEAN:
      return (HectoTableValue){ field.type, .number = *(const gboolean *) member != FALSE };
    case HECTO_TABLE_VALUE_TEXT:
      return hecto_table_text (*(const char *const *) member);
    default:
      return column->get != NULL ? column->get (self, row) : HECTO_NO_TABLE_VALUE;
    }
}

char *
hecto_table_result_format (const HectoTableResult *self, gconstpointer row,
                           const HectoTableColumn *column, HectoTableOutput output)
{
  if (column->format != NULL)
    return column->format (self, row);

  HectoTableValue value = hecto_table_result_get_value (self, row, column);
  gboolean is_in_tab = output == HECTO_OUTPUT_TAB;

  if (value.type == HECTO_TABLE_VALUE_NONE
      || (is_in_tab && (column->flags & HECTO_COLUMN_HIDES_ZERO) && value.number == 0))
    return NULL;
  if (value.type == HECTO_TABLE_VALUE_TEXT)
    return g_strdup (value.text);

  switch (column->kind)
    {
    case HECTO_COLUMN_ID:
      return g_strdup_printf ("%" G_GUINT64_FORMAT, value.number);
    case HECTO_COLUMN_INSTANT:
      /* Text has room for every digit, which lets people pass the time to --from. */
      return hecto_format_time (value.number, is_in_tab ? HECTO_MICROSECOND : 1);
    case HECTO_COLUMN_DURATION:
      return hecto_format_duration (value.number);
    case HECTO_COLUMN_BYTES:
      return hecto_format_bytes (value.number);
    case HECTO_COLUMN_PERCENT:
      return hecto_format_percent (value.real);
    default:
      return value.type == HECTO_TABLE_VALUE_REAL ? hecto_format_amount (value.real)
                                                  : hecto_format_count (value.number);
    }
}

gboolean
hecto_table_result_shows (const HectoTableResult *self, const HectoTableColumn *column,
                          HectoTableOutput output)
{
  return hecto_table_column_is_in (column, output)
         && !self->is_hidden[column - self->type->columns];
}

/* Measuring */

gboolean
hecto_table_result_take_rows (HectoTableResult *self, GArray *rows)
{
  g_array_unref (self->measured);
  self->measured = rows;
  return rows != NULL;
}

gboolean
hecto_table_result_set_absent (HectoTableResult *self, const char *absence, const char *advice)
{
  g_free (self->if_empty);
  g_free (self->note);
  self->if_empty = g_strdup (absence);
  self->note = g_strdup (advice);
  self->is_absent = TRUE;
  return TRUE;
}

void
hecto_table_result_hide_column (HectoTableResult *self, const char *key)
{
  for (guint i = 0; i < self->type->n_columns; i++)
    if (g_strcmp0 (self->type->columns[i].key, key) == 0)
      {
        self->is_hidden[i] = TRUE;
        return;
      }

  g_return_if_reached ();
}

static gboolean
has_same_rows (const HectoTableResult *a, const HectoTableResult *b)
{
  gsize size = a->type->options_size;

  return a->type == b->type && a->query.trace == b->query.trace
         && a->query.baseline == b->query.baseline
         && hecto_range_equal (a->query.range, b->query.range)
         && (size == 0 || memcmp (a->query.options, b->query.options, size) == 0);
}

static void
share_rows (HectoTableResult *self, HectoTableResult *owner)
{
  self->measured_by = hecto_table_result_ref (owner);
  self->measured = g_array_ref (owner->measured);
  self->context = owner->context;
  self->if_empty = g_strdup (owner->if_empty);
  self->note = g_strdup (owner->note);
  self->is_absent = owner->is_absent;
  memcpy (self->is_hidden, owner->is_hidden, sizeof self->is_hidden);
}

/* Searching and sorting */

static gboolean
matches_columns (const HectoTableResult *self, gconstpointer row, const HectoSearch *search)
{
  for (guint i = 0; i < self->type->n_columns; i++)
    {
      if (!(self->type->columns[i].flags & HECTO_COLUMN_SEARCHED))
        continue;

      HectoTableValue value = hecto_table_result_get_value (self, row, &self->type->columns[i]);
      guint64 number;

      if (value.type == HECTO_TABLE_VALUE_TEXT && hecto_search_finds (search, value.text))
        return TRUE;
      if (value.type == HECTO_TABLE_VALUE_NUMBER
          && g_ascii_string_to_unsigned (self->query.search, 10, 0, G_MAXUINT64, &number, NULL)
          && number == value.number)
        return TRUE;
    }

  return FALSE;
}

/* Rows are large, so the sort moves these instead, and reads each row's value only once. */
typedef struct
{
  guint64 rank; /* The smaller comes first. */
  const char *text;
  gconstpointer row;
} SortItem;

typedef struct
{
  const HectoTableResult *result;
  const HectoTableColumn *column;
  const HectoTableColumn *tie_breaker; /* or NULL */
} Sorting;

/* Returns an integer that orders as @real does. In IEEE 754, the bits of positive numbers order as
 * integers, and the bits of negative numbers the other way round. */
static guint64
rank_real (double real)
{
  const guint64 sign = G_GUINT64_CONSTANT (1) << 63;
  guint64 bits;

  memcpy (&bits, &real, sizeof bits);
  return (bits & sign) != 0 ? ~bits : bits | sign;
}

static SortItem
make_sort_item (const Sorting *sorting, gconstpointer row)
{
  HectoTableValue value = hecto_table_result_get_value (sorting->result, row, sorting->column);

  if (value.type == HECTO_TABLE_VALUE_NONE)
    return (SortItem){ .rank = G_MAXUINT64, .row = row };
  if (value.type == HECTO_TABLE_VALUE_TEXT)
    return (SortItem){ .text = value.text, .row = row };

  guint64 rank = value.type == HECTO_TABLE_VALUE_REAL ? rank_real (value.real) : value.number;

  return (SortItem){ .rank = hecto_table_column_ascends (sorting->column) ? rank : ~rank,
                     .row = row };
}

static int
compare_sort_items (gconstpointer first, gconstpointer second, gpointer data)
{
  const Sorting *sorting = data;
  const SortItem *a = first;
  const SortItem *b = second;
  int order = HECTO_COMPARE (a->rank, b->rank);

  if (order == 0 && a->text != NULL)
    order = sorting->column->flags & HECTO_COLUMN_IGNORES_CASE
                ? g_ascii_strcasecmp (a->text, b->text)
                : strcmp (a->text, b->text);
  if (order != 0 || sorting->tie_breaker == NULL)
    return order;

  return g_strcmp0 (
      hecto_table_result_get_value (sorting->result, a->row, sorting->tie_breaker).text,
      hecto_table_result_get_value (sorting->result, b->row, sorting->tie_breaker).text);
}

static void
sort_rows (const HectoTableResult *self, const HectoTableColumn *column, GPtrArray *rows)
{
  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (SortItem), rows->len);
  Sorting sorting = { self, column };

  for (guint i = 0; i < self->type->n_columns; i++)
    if (self->type->columns[i].flags & HECTO_COLUMN_BREAKS_TIES)
      sorting.tie_breaker = &self->type->columns[i];

  g_array_set_size (items, rows->len);
  for (guint i = 0; i < rows->len; i++)
    g_array_index (items, SortItem, i) = make_sort_item (&sorting, rows->pdata[i]);

  g_array_sort_with_data (items, compare_sort_items, &sorting);
  for (guint i = 0; i < rows->len; i++)
    rows->pdata[self->query.reverse ? rows->len - 1 - i : i] =
        (gpointer) g_array_index (items, SortItem, i).row;
}

static void
list_rows (HectoTableResult *self, GCancellable *cancellable)
{
  const HectoTableType *type = self->type;
  const HectoTableColumn *sorted = hecto_table_type_find_sort_column (type, self->query.sort_key);
  g_autoptr (HectoSearch) search = hecto_search_new (self->query.search);

  self->rows = g_ptr_array_sized_new (self->measured->len);
  for (guint i = 0; i < self->measured->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      gpointer row = self->measured->data + (gsize) i * type->row_size;

      if (self->query.search[0] == '\0'
          || (type->matches != NULL ? type->matches : matches_columns) (self, row, search))
        g_ptr_array_add (self->rows, row);
    }

  if (sorted != NULL && !g_cancellable_is_cancelled (cancellable))
    sort_rows (self, sorted, self->rows);

  self->n_found = self->rows->len;
  if (self->query.limit > 0 && self->query.limit < self->n_found)
    g_ptr_array_set_size (self->rows, (int) self->query.limit);
}

static guint64
identify_row (const HectoTableResult *self, gconstpointer row)
{
  if (self->type->get_id != NULL)
    return self->type->get_id (row);

  HectoTableValue value = hecto_table_result_get_value (self, row, &self->type->columns[0]);

  return value.type == HECTO_TABLE_VALUE_TEXT ? g_str_hash (value.text) : value.number;
}

gboolean
hecto_table_result_run (HectoTableResult *self, HectoTableResult *earlier, HectoProgress *progress,
                        GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (self->measured == NULL, FALSE);

  self->scope = hecto_derived_scope_ref_current ();
  if (earlier != NULL && has_same_rows (self, earlier))
    {
      share_rows (self, earlier->measured_by != NULL ? earlier->measured_by : earlier);
    }
  else
    {
      self->measured = g_array_new (FALSE, TRUE, self->type->row_size);
      self->if_empty = g_strdup (_ (self->type->if_empty));
      if (!self->type->measure (self, progress, cancellable, error))
        return FALSE;
    }

  if (self->type->list != NULL && !self->is_absent)
    {
      self->rows = self->type->list (self);
      self->n_found = self->rows->len;
    }
  else
    {
      list_rows (self, cancellable);
    }

  /* The ids are packed so that the GTK thread can quickly find one among a million. */
  self->ids = g_new (guint64, self->rows->len);
  for (guint i = 0; i < self->rows->len; i++)
    self->ids[i] = identify_row (self, self->rows->pdata[i]);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gconstpointer
hecto_table_result_get_row (const HectoTableResult *self, guint index)
{
  return index != HECTO_NO_TABLE_ROW ? self->rows->pdata[index] : NULL;
}

guint64
hecto_table_result_get_id (const HectoTableResult *self, guint index)
{
  return self->ids[index];
}

guint
hecto_table_result_find (const HectoTableResult *self, guint64 id)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (self->ids[i] == id)
      return i;

  return HECTO_NO_TABLE_ROW;
}
