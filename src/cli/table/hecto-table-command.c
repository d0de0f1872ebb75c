/* Makes the options of a table's command from its declaration, and prints the table. */

#include "config.h"

#include "cli/table/hecto-table-command.h"

#include <glib/gi18n.h>

#include "report/table/hecto-table-output.h"

static gpointer
locate_option (const HectoTableCall *self, const GOptionEntry *entry)
{
  return (char *) self->options + GPOINTER_TO_SIZE (entry->arg_data);
}

void
hecto_table_call_clear (HectoTableCall *self)
{
  for (const GOptionEntry *entry = self->type->option_entries;
       self->options != NULL && entry != NULL && entry->long_name != NULL; entry++)
    if (entry->arg == G_OPTION_ARG_STRING || entry->arg == G_OPTION_ARG_FILENAME)
      g_free (*(char **) locate_option (self, entry));
    else if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY)
      g_strfreev (*(char ***) locate_option (self, entry));

  g_free (self->options);
  g_free (self->sort_key);
}

/* Lists the default first. */
static char *
list_sort_keys (const HectoTableType *type)
{
  GString *keys = g_string_new (type->default_sort_key);

  for (guint i = 0; i < type->n_columns; i++)
    if (type->columns[i].sort_key != NULL
        && g_strcmp0 (type->columns[i].sort_key, type->default_sort_key) != 0)
      g_string_append_printf (keys, "%s%s", keys->len > 0 ? ", " : "", type->columns[i].sort_key);

  return g_string_free (keys, FALSE);
}

static gboolean
parse_limit (HectoTableCall *self, const char *text, GError **error)
{
  guint64 limit = self->as_json || self->as_csv ? 0 : self->type->text_limit;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, &limit, NULL))
    return hecto_cli_fail_usage (error, _ ("--limit must be a number of rows, or 0 for all."));

  self->query.limit = (guint) limit;
  return TRUE;
}

gboolean
hecto_table_call_parse (HectoTableCall *self, const GOptionEntry *entries, int argc, char **argv,
                        GError **error)
{
  const HectoTableType *type = self->type;
  const HectoCommand command = { type->name, type->summary, .names_code = type->names_code };
  g_autofree char *sort_keys = list_sort_keys (type);
  /* Translators: %s is a list of words, such as "total, name, count" */
  g_autofree char *sort_help = g_strdup_printf (_ ("Sort by one of: %s"), sort_keys);
  g_autofree char *limit_help = g_strdup_printf (
      _ ("List only the first N rows; 0 lists all. Text has %u by default"), type->text_limit);
  g_autofree char *limit = NULL;
  const GOptionEntry limit_entry = { "limit", 0, 0, G_OPTION_ARG_STRING, &limit, limit_help, "N" };
  const GOptionEntry common_entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_STRING, &self->sort_key, sort_help, N_ ("KEY") },
    { "reverse", 0, 0, G_OPTION_ARG_NONE, &self->query.reverse, N_ ("Reverse the order"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->as_json, N_ ("Print JSON"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &self->as_csv, N_ ("Print CSV"), NULL },
  };
  g_autoptr (GArray) all = g_array_new (TRUE, FALSE, sizeof (GOptionEntry));

  self->query.options = self->options = g_malloc0 (type->options_size);
  for (const GOptionEntry *own = type->option_entries; own != NULL && own->long_name != NULL; own++)
    {
      GOptionEntry entry = *own;

      entry.arg_data = locate_option (self, own);
      g_array_append_val (all, entry);
    }
  for (; entries != NULL && entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  if (type->text_limit > 0)
    g_array_append_val (all, limit_entry);
  g_array_append_vals (all, common_entries, G_N_ELEMENTS (common_entries));

  self->path =
      hecto_cli_parse (&command, (gconstpointer) all->data, &self->query.range, argc, argv, error);
  if (self->path == NULL || !hecto_cli_check_formats (self->as_json, self->as_csv, error))
    return FALSE;
  if (self->sort_key != NULL && hecto_table_type_find_sort_column (type, self->sort_key) == NULL)
    return hecto_cli_fail_usage (error, _ ("--sort must be one of: %s."), sort_keys);

  self->query.sort_key = self->sort_key;
  return parse_limit (self, limit, error)
         && (type->check_options == NULL || type->check_options (self->options, error));
}

HectoTableResult *
hecto_table_call_run (HectoTableCall *self, GError **error)
{
  g_autoptr (HectoTrace) trace = self->type->needs_no_lanes
                                     ? hecto_cli_load_without_lanes (self->path, error)
                                     : hecto_cli_load (self->path, error);

  if (trace == NULL
      || !(self->type->needs_no_events
           || (self->type->takes_prof_files && !hecto_trace_has_time_axis (trace))
           || hecto_cli_check_has_events (self->path, trace, error)))
    return NULL;

  HectoProgress progress = { 0 };
  g_autoptr (HectoCliMeter) meter = hecto_cli_meter_new (_ ("Measuring"), &progress);
  HectoTableQuery query = self->query;

  query.trace = trace;

  g_autoptr (HectoTableResult) result = hecto_table_result_new (self->type, &query);

  return hecto_table_result_run (result, NULL, &progress, NULL, error) ? g_steal_pointer (&result)
                                                                       : NULL;
}

gboolean
hecto_table_call_print (const HectoTableCall *self, HectoTableResult *result, GError **error)
{
  if (self->as_json || self->as_csv)
    {
      HectoWriteFunc write =
          self->as_json ? hecto_table_result_write_json : hecto_table_result_write_csv;

      if (result->is_absent)
        hecto_cli_report (_ ("warning: %s: %s. %s"), self->path, result->if_empty, result->note);
      return write (hecto_cli_get_stdout (), result, NULL, NULL, error);
    }

  g_autoptr (GPtrArray) tables = hecto_tables_new ();

  hecto_table_result_add_text (result, G_MAXUINT, tables);
  return hecto_tables_write_text (tables, hecto_cli_get_stdout (), error);
}

gboolean
hecto_table_command_run (const HectoTableType *type, int argc, char **argv, GError **error)
{
  g_auto (HectoTableCall) call = { type };
  g_autoptr (HectoTableResult) result = NULL;

  if (hecto_table_call_parse (&call, NULL, argc, argv, error))
    result = hecto_table_call_run (&call, error);

  return result != NULL && hecto_table_call_print (&call, result, error);
}
