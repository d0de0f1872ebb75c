#include "config.h"

#include <glib/gi18n.h>

#include "cli/heap/hecto-heap-json.h"
#include "cli/hecto-cli.h"
#include "render/heap/hecto-heap-text.h"
#include "report/heap/hecto-band-tables.h"
#include "report/heap/hecto-no-census.h"

#define DEFAULT_N_BANDS 15

typedef struct
{
  HectoRange range;
  int n_bands;
  HectoBandOrder order;
  HectoGrouping grouping;
  gboolean reverse;
  gboolean as_json;
  gboolean as_csv;
} Request;

static gboolean
print_csv (const GPtrArray *rows, GError **error)
{
  g_autoptr (HectoCsv) csv = hecto_cli_csv_new (HECTO_BAND_CSV_HEADER);

  hecto_band_rows_add_to_csv (rows, csv);
  return hecto_csv_finish (csv, error);
}

static gboolean
print_text (HectoTrace *trace, HectoRange range, const GPtrArray *rows, GError **error)
{
  g_autoptr (GPtrArray) tables = hecto_tables_new ();
  g_autoptr (GString) text = NULL;

  g_ptr_array_add (tables, hecto_heap_to_table (trace, range));
  if (rows->len > 0)
    g_ptr_array_add (tables, hecto_band_rows_to_table (rows));

  text = hecto_tables_to_text (tables);
  return hecto_cli_write (text, error);
}

static gboolean
print_bands (HectoTrace *trace, const Request *request, GError **error)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  g_autoptr (HectoBandTable) table =
      hecto_band_table_new (trace, request->range, request->grouping, NULL, NULL);
  g_autoptr (GPtrArray) rows =
      hecto_band_table_list_top (table, request->order, request->reverse,
                                 request->n_bands > 0 ? (guint) request->n_bands : G_MAXUINT);
  g_autoptr (HectoBandTable) rest = hecto_band_table_new_rest (table, rows, NULL, NULL);

  g_ptr_array_extend_and_steal (rows, hecto_band_table_list (rest, request->order, FALSE, NULL));

  if (request->as_json)
    return hecto_heap_json_print (heap, request->range, rows, error);

  return request->as_csv ? print_csv (rows, error)
                         : print_text (trace, request->range, rows, error);
}

/* Leaves *@index alone if the option was not given. */
static gboolean
parse_word (const char *option, const char *word, const char *(*get_word) (guint), guint n_words,
            guint *index, GError **error)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (guint i = 0; i < n_words && word != NULL; i++)
    {
      if (g_str_equal (word, get_word (i)))
        {
          *index = i;
          return TRUE;
        }
      g_string_append_printf (words, "%s%s", i > 0 ? ", " : "", get_word (i));
    }

  return word == NULL
         /* Translators: an option such as "--sort", then a list of words */
         || hecto_cli_fail_usage (error, _ ("%s must be one of: %s."), option, words->str);
}

static gboolean
run (int argc, char **argv, GError **error)
{
  Request request = { .n_bands = DEFAULT_N_BANDS };
  g_autofree char *order = NULL;
  g_autofree char *grouping = NULL;
  const GOptionEntry entries[] = {
    { "bands", 0, 0, G_OPTION_ARG_INT, &request.n_bands,
      N_ ("Keep this many bands and sum the rest; 0 keeps all (default: 15)"), N_ ("COUNT") },
    { "sort", 0, 0, G_OPTION_ARG_STRING, &order,
      N_ ("Order by size (default), peak, stddev, growth, steadiness, leak, name, module, type or "
          "location"),
      N_ ("ORDER") },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &request.reverse, N_ ("Turn the order round"), NULL },
    { "group", 0, 0, G_OPTION_ARG_STRING, &grouping,
      N_ ("Sum the bands by module, type, cost-centre or stack"), N_ ("KEY") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &request.as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &request.as_csv, N_ ("Print CSV"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const char *path =
      hecto_cli_parse (&hecto_command_heap, entries, &request.range, argc, argv, error);
  g_autoptr (HectoTrace) trace = NULL;

  if (path == NULL || !hecto_cli_check_formats (request.as_json, request.as_csv, error)
      || !parse_word ("--sort", order, hecto_band_order_get_name, HECTO_N_BAND_ORDERS,
                      &request.order, error)
      || !parse_word ("--group", grouping, hecto_grouping_get_name, HECTO_N_GROUPINGS,
                      &request.grouping, error))
    return FALSE;
  if (request.n_bands < 0)
    return hecto_cli_fail_usage (error, _ ("--bands cannot be negative."));

  trace = hecto_cli_load (path, error);
  if (trace == NULL)
    return FALSE;

  if (hecto_heap_profile_is_empty (hecto_trace_get_heap (trace)))
    {
      g_autofree char *hint = hecto_heap_dup_hint (trace);

      if (request.as_json || request.as_csv)
        hecto_cli_report (_ ("warning: %s: %s"), path, hint);
    }
  else if (!hecto_grouping_is_possible (request.grouping, trace))
    {
      hecto_cli_report (_ ("warning: %s: %s"), path,
                        _ ("This profile cannot be grouped that way. -hi records modules and "
                           "types, and -hc cost centres."));
      request.grouping = HECTO_GROUP_BY_BAND;
    }

  return print_bands (trace, &request, error);
}

const HectoCommand hecto_command_heap = {
  "heap",
  N_ ("Print the bands of a heap profile, and which of them grow"),
  run,
};
