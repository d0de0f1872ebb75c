/* The sorting, search and output that every table shares, on a table of made-up rows. */

#include "report/table/hecto-table-output.h"
#include "report/table/hecto-table-registry.h"
#include "support/hecto-test-log.h"

typedef struct
{
  guint32 id;
  const char *name;
  guint64 bytes;
  double slope;
  gboolean is_odd;
} Row;

static const Row rows[] = {
  { 1, "pear", 2048, -1.5, TRUE },
  { 2, NULL, 0, 0.25, FALSE },
  { 3, "=fig", 2048, -20, TRUE },
  { 21, "Apple 2", G_GUINT64_CONSTANT (1) << 40, 3, TRUE },
};

#define FIELD(member) HECTO_TABLE_FIELD (Row, member)

static const HectoTableColumn columns[] = {
  { "id", "Id", NULL, HECTO_COLUMN_ID, "id", HECTO_COLUMN_SEARCHED, .field = FIELD (id) },
  { "name", "Name", NULL, HECTO_COLUMN_WORDS, "name",
    HECTO_COLUMN_SEARCHED | HECTO_COLUMN_BREAKS_TIES, .field = FIELD (name) },
  { "bytes", "Size", NULL, HECTO_COLUMN_BYTES, "size", .field = FIELD (bytes) },
  { "slope", "Slope", NULL, HECTO_COLUMN_COUNT, "slope", .field = FIELD (slope) },
  { "odd", .field = FIELD (is_odd) },
  { NULL, "Bar", NULL, HECTO_COLUMN_BAR },
};

static guint n_measurements;

static gboolean
measure (HectoTableResult *result, HectoProgress *progress, GCancellable *cancellable,
         GError **error)
{
  n_measurements++;
  g_array_append_vals (result->measured, rows, G_N_ELEMENTS (rows));
  hecto_table_result_hide_column (result, "slope");
  return TRUE;
}

static const HectoTableType fruit_table = {
  .name = "fruit",
  .title = "Fruit",
  .if_empty = "None is ripe",
  .columns = columns,
  .n_columns = G_N_ELEMENTS (columns),
  .row_size = sizeof (Row),
  .measure = measure,
  .default_sort_key = "size",
  .json_key = "fruit",
  .options_size = sizeof (int),
};

static HectoTrace *trace;

static HectoTableResult *
run (HectoTableQuery query, HectoTableResult *earlier)
{
  query.trace = trace;

  HectoTableResult *result = hecto_table_result_new (&fruit_table, &query);

  g_assert_true (hecto_table_result_run (result, earlier, NULL, NULL, NULL));
  return result;
}

static void
assert_ids (HectoTableQuery query, const char *expected)
{
  g_autoptr (HectoTableResult) result = run (query, NULL);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < result->rows->len; i++)
    {
      guint64 id = hecto_table_result_get_id (result, i);

      g_assert_cmpuint (hecto_table_result_find (result, id), ==, i);
      g_string_append_printf (ids, "%s%" G_GUINT64_FORMAT, i > 0 ? " " : "", id);
    }

  g_assert_cmpstr (ids->str, ==, expected);
}

static void
test_order (void)
{
  assert_ids ((HectoTableQuery){ 0 }, "21 3 1 2");
  assert_ids ((HectoTableQuery){ .reverse = TRUE, .limit = 3 }, "2 1 3");
  assert_ids ((HectoTableQuery){ .sort_key = "id" }, "1 2 3 21");
  assert_ids ((HectoTableQuery){ .sort_key = "name" }, "3 21 1 2");
  assert_ids ((HectoTableQuery){ .sort_key = "slope" }, "21 2 1 3");
}

static void
test_search (void)
{
  assert_ids ((HectoTableQuery){ .search = "P" }, "21 1");
  assert_ids ((HectoTableQuery){ .search = "1" }, "1");
  assert_ids ((HectoTableQuery){ .search = "2" }, "21 2");
  assert_ids ((HectoTableQuery){ .search = "2048" }, "");
}

static void
test_reuse (void)
{
  HectoTableResult *first = run ((HectoTableQuery){ 0 }, NULL);
  guint before = n_measurements;
  g_autoptr (HectoTableResult) sorted = run ((HectoTableQuery){ .sort_key = "id" }, first);

  hecto_table_result_unref (first);
  g_assert_cmpuint (n_measurements, ==, before);
  g_assert_cmpstr (((const Row *) hecto_table_result_get_row (sorted, 0))->name, ==, "pear");
  g_assert_false (hecto_table_result_shows (sorted, &columns[3], HECTO_OUTPUT_TAB));

  hecto_table_result_unref (run ((HectoTableQuery){ .range = { 1, 2 } }, sorted));
  hecto_table_result_unref (run ((HectoTableQuery){ .options = &(int){ 1 } }, sorted));
  g_assert_cmpuint (n_measurements, ==, before + 2);
}

static void
assert_text (HectoTableQuery query, guint max_rows, const char *expected)
{
  g_autoptr (HectoTableResult) result = run (query, NULL);
  g_autoptr (GPtrArray) tables = hecto_tables_new ();

  hecto_table_result_add_text (result, max_rows, tables);

  g_autoptr (GString) text = hecto_tables_to_text (tables);

  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_written (HectoWriteFunc write, const char *expected)
{
  g_autoptr (HectoTableResult) result =
      run ((HectoTableQuery){ .reverse = TRUE, .limit = 3 }, NULL);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  g_assert_true (write (stream, result, NULL, NULL, NULL));
  g_assert_true (g_output_stream_write_all (stream, "", 1, NULL, NULL, NULL));
  g_assert_cmpstr (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (stream)), ==, expected);
}

static void
test_output (void)
{
  assert_text ((HectoTableQuery){ .search = "kiwi" }, 9, "Fruit\nNone is ripe.\n");
  assert_text ((HectoTableQuery){ .sort_key = "id" }, 2,
               "Fruit\n"
               "Id  Name     Size\n"
               "1   pear  2.0\u00a0KiB\n"
               "2         0 bytes\n"
               "These are the first of 4.\n");
  assert_written (hecto_table_result_write_csv, "id,name,bytes,slope,odd\n"
                                                "2,,0,0.25,false\n"
                                                "1,pear,2048,-1.5,true\n"
                                                "3,'=fig,2048,-20,true\n");
}

/* A slip in a declaration would otherwise lose a column or an order without a word. */
static void
test_declarations (void)
{
  for (const HectoTableType *const *each = hecto_table_types; *each != NULL; each++)
    {
      const HectoTableType *type = *each;

      g_assert_nonnull (type->summary);
      g_assert_true (type->json_key != NULL || type->add_json != NULL);
      if (type->default_sort_key != NULL)
        g_assert_nonnull (hecto_table_type_find_sort_column (type, type->default_sort_key));

      for (const char *const *key = type->csv_keys; key != NULL && *key != NULL; key++)
        {
          guint n_columns = 0;

          for (guint i = 0; i < type->n_columns; i++)
            n_columns += g_strcmp0 (type->columns[i].key, *key) == 0;
          g_assert_cmpuint (n_columns, ==, 1);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (HectoTestLog) log = hecto_test_log_new (HECTO_GHC_BLOCK_SIZE);

  hecto_test_log_add (log, 0, 10, CREATE_THREAD, { 1 });

  g_autoptr (HectoTrace) loaded = trace = hecto_test_log_load (log);

  g_test_add_func ("/table/order", test_order);
  g_test_add_func ("/table/search", test_search);
  g_test_add_func ("/table/reuse", test_reuse);
  g_test_add_func ("/table/output", test_output);
  g_test_add_func ("/table/declarations", test_declarations);
  return g_test_run ();
}
