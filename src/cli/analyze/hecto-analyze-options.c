/* Parses the flags of `analyze`, which are spelled as in ghc-events-analyze. */

#include "config.h"

#include "cli/analyze/hecto-analyze-options.h"

#include <glib/gi18n.h>

#define MIN_CELL_SIDE 0.01
#define MAX_CELL_SIDE 1000

static gboolean
check_range (const char *option, double value, double least, double most, GError **error)
{
  return (value >= least && value <= most)
         /* Translators: an option such as "--buckets", then two numbers */
         || hecto_cli_fail_usage (error, _ ("%s must lie between %g and %g."), option, least, most);
}

static gboolean
check (HectoAnalyzeOptions *self, GError **error)
{
  const HectoHeatMapStyle *style = &self->style;

  return check_range ("--buckets", self->n_buckets, 1, HECTO_ANALYZE_REPORT_MAX_BUCKETS, error)
         && check_range ("--tick-every", style->tick_every, 1, HECTO_ANALYZE_REPORT_MAX_BUCKETS,
                         error)
         && check_range ("--bucket-width", style->bucket_width, MIN_CELL_SIDE, MAX_CELL_SIDE, error)
         && check_range ("--bucket-height", style->bucket_height, MIN_CELL_SIDE, MAX_CELL_SIDE,
                         error)
         && check_range ("--border-width", style->border_width, 0, MAX_CELL_SIDE, error)
         && hecto_cli_parse_prefixes (self->start, self->stop, &self->prefixes, error);
}

/* ghc-events-analyze takes -b100, which GLib would read as four options. */
static GPtrArray *
respell_arguments (int argc, char **argv)
{
  GPtrArray *arguments = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  gboolean are_options = TRUE;

  for (int i = 0; i < argc; i++)
    {
      are_options = are_options && !g_str_equal (argv[i], "--");
      if (are_options && g_str_has_prefix (argv[i], "-b") && g_ascii_isdigit (argv[i][2]))
        g_ptr_array_add (arguments, g_strconcat ("--buckets=", argv[i] + 2, NULL));
      else
        g_ptr_array_add (arguments, g_strdup (argv[i]));
    }

  return arguments;
}

/* To ghc-events-analyze, a script with an empty name is the default script. */
static void
clear_if_empty (char **value)
{
  if (g_strcmp0 (*value, "") == 0)
    g_clear_pointer (value, g_free);
}

gboolean
hecto_analyze_options_parse (HectoAnalyzeOptions *self, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "totals", 0, 0, G_OPTION_ARG_NONE, &self->wants[HECTO_REPORT_TOTALS],
      N_ ("Write NAME.totals.txt; with no report chosen, all three are written"), NULL },
    { "timed", 0, 0, G_OPTION_ARG_NONE, &self->wants[HECTO_REPORT_TIMED_SVG],
      N_ ("Write NAME.timed.svg"), NULL },
    { "timed-txt", 0, 0, G_OPTION_ARG_NONE, &self->wants[HECTO_REPORT_TIMED_TEXT],
      N_ ("Write NAME.timed.txt"), NULL },
    { "window", 0, 0, G_OPTION_ARG_FILENAME, &self->window,
      N_ ("Write a set of reports for each interval with this label"), N_ ("LABEL") },
    { "buckets", 'b', 0, G_OPTION_ARG_INT, &self->n_buckets,
      N_ ("Cut time into this many buckets; 1000 by default"), "N" },
    { "start", 0, 0, G_OPTION_ARG_FILENAME, &self->start,
      N_ ("How a starting message begins; “START ” by default"), N_ ("PREFIX") },
    { "stop", 0, 0, G_OPTION_ARG_FILENAME, &self->stop,
      N_ ("How a stopping message begins; “STOP ” by default"), N_ ("PREFIX") },
    { "script-totals", 0, 0, G_OPTION_ARG_FILENAME, &self->totals_script,
      N_ ("The script for the totals"), N_ ("FILE") },
    { "script-timed", 0, 0, G_OPTION_ARG_FILENAME, &self->timed_script,
      N_ ("The script for both timed reports"), N_ ("FILE") },
    { "ms", 0, 0, G_OPTION_ARG_NONE, &self->style.in_milliseconds,
      N_ ("Label the picture’s ruler in milliseconds"), NULL },
    { "tick-every", 0, 0, G_OPTION_ARG_INT, &self->style.tick_every,
      N_ ("Buckets from one tick to the next; 1 by default"), "N" },
    { "bucket-width", 0, 0, G_OPTION_ARG_DOUBLE, &self->style.bucket_width,
      N_ ("The width of a cell; 14 by default"), N_ ("PIXELS") },
    { "bucket-height", 0, 0, G_OPTION_ARG_DOUBLE, &self->style.bucket_height,
      N_ ("The height of a cell; 14 by default"), N_ ("PIXELS") },
    { "border-width", 0, 0, G_OPTION_ARG_DOUBLE, &self->style.border_width,
      N_ ("The width of a cell’s border; 0.1 by default, and 0 for none"), N_ ("PIXELS") },
    { "help-script", 0, 0, G_OPTION_ARG_NONE, &self->help_script,
      N_ ("Print the grammar of scripts, and the default ones"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GPtrArray) arguments = respell_arguments (argc, argv);
  /* GLib removes pointers from the list as it parses, so it gets a copy. */
  g_autofree char **list = g_memdup2 (arguments->pdata, (arguments->len + 1) * sizeof *list);
  gboolean wants_any = FALSE;

  *self = (HectoAnalyzeOptions){
    .n_buckets = 1000,
    .style = { .bucket_width = 14, .bucket_height = 14, .border_width = 0.1, .tick_every = 1 },
  };
  self->path =
      g_strdup (hecto_cli_parse (&hecto_command_analyze, entries, NULL, argc, list, error));

  /* Printing the help on scripts needs no FILE. */
  if (self->help_script)
    {
      g_clear_error (error);
      return TRUE;
    }

  clear_if_empty (&self->totals_script);
  clear_if_empty (&self->timed_script);

  for (guint i = 0; i < HECTO_N_REPORTS; i++)
    wants_any = wants_any || self->wants[i];
  for (guint i = 0; i < HECTO_N_REPORTS && !wants_any; i++)
    self->wants[i] = TRUE;

  return self->path != NULL && check (self, error);
}

void
hecto_analyze_options_clear (HectoAnalyzeOptions *self)
{
  g_free (self->path);
  g_free (self->window);
  g_free (self->start);
  g_free (self->stop);
  g_free (self->totals_script);
  g_free (self->timed_script);
}
