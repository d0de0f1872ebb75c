#include "config.h"

#include <glib/gi18n.h>

#include "base/hecto-text.h"
#include "cli/hecto-cli.h"
#include "cli/hecto-json.h"
#include "report/threads/hecto-thread-tables.h"

#define DEFAULT_TABLE_ROWS 50
#define JSON_BATCH_BYTES 65536

static void
append_json_thread (GString *out, const char *label, const HectoThreadFigures *figures)
{
  guint64 numbers[HECTO_N_THREAD_NUMBERS];

  g_string_append (out, "{ \"id\" : ");
  hecto_text_append_decimal (out, figures->thread);
  g_string_append (out, ", \"label\" : ");
  if (label != NULL)
    hecto_json_append_string (out, label);
  else
    g_string_append (out, "null");

  hecto_thread_figures_get_numbers (figures, numbers);
  for (guint i = 0; i < HECTO_N_THREAD_NUMBERS; i++)
    {
      g_string_append (out, ", \"");
      g_string_append (out, hecto_thread_number_names[i]);
      g_string_append (out, "\" : ");
      hecto_text_append_decimal (out, numbers[i]);
    }
  g_string_append (out, " }");
}

/* Row by row: a JsonBuilder would take gigabytes for a million threads. */
static gboolean
print_json (HectoTrace *trace, const GArray *figures, GError **error)
{
  g_autoptr (GString) text = g_string_new ("{\n  \"threads\" : [");

  for (guint i = 0; i < figures->len; i++)
    {
      const HectoThreadFigures *row = &g_array_index (figures, HectoThreadFigures, i);

      g_string_append (text, i > 0 ? ",\n    " : "\n    ");
      append_json_thread (text, hecto_trace_get_thread_label (trace, row->thread), row);
      if (text->len < JSON_BATCH_BYTES)
        continue;

      if (!hecto_cli_write (text, error))
        return FALSE;
      g_string_truncate (text, 0);
    }

  return hecto_cli_write (g_string_append (text, "\n  ]\n}\n"), error);
}

static gboolean
print_csv (HectoTrace *trace, const GArray *figures, GError **error)
{
  g_autofree char *header = hecto_threads_dup_csv_header ();
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (header);

  return hecto_threads_write_csv (trace, figures, csv, error);
}

static gboolean
print_text (HectoTrace *trace, const GArray *figures, gsize n_threads, GError **error)
{
  g_autoptr (HectoTable) table = hecto_threads_to_table (trace, figures, n_threads);
  g_autoptr (GString) text = g_string_new (NULL);

  hecto_table_append_text (table, text);
  return hecto_cli_write (text, error);
}

static const HectoThreadIndex *
follow_threads (HectoTrace *trace, GError **error)
{
  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);

  return hecto_thread_index_get (trace, &progress, NULL, error);
}

static gboolean
parse_order (const char *name, HectoThreadOrder *order, GError **error)
{
  g_autofree char *names = g_strjoinv (", ", (char **) hecto_thread_order_names);

  for (*order = 0; hecto_thread_order_names[*order] != NULL; ++*order)
    if (name == NULL || g_str_equal (name, hecto_thread_order_names[*order]))
      return TRUE;

  return hecto_cli_fail_usage (error, _ ("--sort must be one of: %s."), names);
}

static gboolean
parse_limit (const char *text, guint64 *limit, GError **error)
{
  return text == NULL || g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, limit, NULL)
         || hecto_cli_fail_usage (error, _ ("--limit must be a number of threads, or 0 for all."));
}

static gboolean
run (int argc, char **argv, GError **error)
{
  g_autofree char *order_name = NULL;
  g_autofree char *limit_text = NULL;
  gboolean reverse = FALSE;
  gboolean as_json = FALSE;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_STRING, &order_name,
      N_ ("Sort by running, runnable, blocked, foreign, runs, migrations, wait, id, label, "
          "mvar, stm, black-hole, io, delay, throw-to or other"),
      N_ ("KEY") },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &reverse, N_ ("Reverse the order"), NULL },
    { "limit", 0, 0, G_OPTION_ARG_STRING, &limit_text,
      N_ ("List only the first N threads; 0 lists all. The table has 50 by default"), "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  HectoRange range;
  const char *path = hecto_cli_parse (&hecto_command_threads, entries, &range, argc, argv, error);
  guint64 limit = as_json || as_csv ? 0 : DEFAULT_TABLE_ROWS;
  HectoThreadOrder order;
  const HectoThreadIndex *thread_index;
  g_autoptr (HectoTrace) trace = NULL;
  g_autoptr (GArray) all = NULL;
  g_autoptr (GArray) figures = NULL;

  if (path == NULL || !hecto_cli_check_formats (as_json, as_csv, error)
      || !parse_order (order_name, &order, error) || !parse_limit (limit_text, &limit, error))
    return FALSE;

  trace = hecto_cli_load_events (path, error);
  thread_index = trace != NULL ? follow_threads (trace, error) : NULL;
  all = thread_index != NULL ? hecto_thread_index_measure (thread_index, range, NULL, error) : NULL;
  if (all == NULL)
    return FALSE;

  figures =
      hecto_thread_index_sort (thread_index, all, order, reverse, limit > 0 ? limit : all->len);
  if (as_json)
    return print_json (trace, figures, error);

  return as_csv ? print_csv (trace, figures, error) : print_text (trace, figures, all->len, error);
}

const HectoCommand hecto_command_threads = {
  "threads",
  N_ ("Print how long each thread ran, waited and was blocked"),
  run,
};
