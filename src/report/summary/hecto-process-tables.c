/* Puts what a log says about its program, its heap and itself into tables. */

#include "config.h"

#include "report/summary/hecto-process-tables.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

#define MAX_LISTED_DAMAGE 100
#define MAX_LISTED_VARIABLES 1000

static HectoTable *
begin_table (GPtrArray *tables, const char *title, guint32 text_columns)
{
  HectoTable *table = hecto_table_new (title);

  table->text_columns = text_columns;
  g_ptr_array_add (tables, table);
  return table;
}

/* Takes ownership of @value, and adds no row if it is NULL. */
static void
add_known (HectoTable *table, const char *name, char *value)
{
  if (value != NULL)
    hecto_table_add (table, name, value, NULL);
}

static char *
format_id (guint32 id)
{
  return id != 0 ? g_strdup_printf ("%u", id) : NULL;
}

static char *
format_start (HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  gint64 first = process->wall_clock_ns + (gint64) hecto_trace_get_event_span (trace).from;
  g_autoptr (GDateTime) date = g_date_time_new_from_unix_local (first / (gint64) HECTO_SECOND);

  return process->has_wall_clock && date != NULL ? g_date_time_format (date, "%F %T %Z")
                                                 : g_strdup (process->start_date);
}

static void
add_program (GPtrArray *tables, HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  const char *const *arguments = process->arguments;
  HectoTable *table = begin_table (tables, _ ("Process"), G_MAXUINT32);

  if (arguments != NULL && arguments[0] != NULL)
    {
      add_known (table, _ ("Program"), g_strdup (arguments[0]));
      add_known (table, _ ("Arguments"),
                 arguments[1] ? g_strjoinv (" ", (char **) arguments + 1) : NULL);
    }

  /* Translators: GHC's runtime system, not a length of time */
  add_known (table, _ ("Runtime"), g_strdup (process->runtime));
  /* Translators: a date and time follow */
  add_known (table, _ ("Started"), format_start (trace));
  add_known (table, _ ("Process ID"), format_id (process->pid));
  add_known (table, _ ("Parent’s ID"), format_id (process->parent_pid));
  if (hecto_trace_has_event_stream (trace))
    add_known (table, _ ("Capabilities"), hecto_format_count (hecto_trace_get_n_caps (trace)));
  add_known (table, _ ("OS threads"),
             process->n_tasks > 0 ? hecto_format_count (process->n_tasks) : NULL);

  if (process->n_tasks > 0 && hecto_trace_count_events (trace, HECTO_EVENT_CONC_MARK_BEGIN) > 0)
    table->note = g_strdup (_ ("+RTS -s also counts the non-moving collector’s OS threads."));
}

static void
add_heap (GPtrArray *tables, const HectoProcess *process)
{
  HectoTable *table = begin_table (tables, _ ("Heap Settings"), 1);

  add_known (table, _ ("Generations (-G)"), hecto_format_count (process->n_generations));
  add_known (table, _ ("Allocation area (-A)"),
             hecto_format_bytes (process->allocation_area_bytes));
  add_known (table, _ ("Maximum size (-M)"),
             process->max_heap_bytes > 0 ? hecto_format_bytes (process->max_heap_bytes)
                                         : g_strdup (_ ("No limit")));
  add_known (table, _ ("Megablock"), hecto_format_bytes (process->megablock_bytes));
  /* Translators: a unit of memory, whose size follows */
  add_known (table, _ ("Block"), hecto_format_bytes (process->block_bytes));
}

static gboolean
has_profile (HectoTrace *trace)
{
  return hecto_trace_declares_heap_profile (trace)
         || !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace));
}

static char *
format_breakdown (HectoBreakdown breakdown)
{
  const char *name = _ (hecto_breakdown_get_name (breakdown));
  const char *flag = hecto_breakdown_get_flag (breakdown);

  return flag != NULL ? g_strdup_printf ("%s (%s)", name, flag) : g_strdup (name);
}

static void
add_profile (GPtrArray *tables, HectoTrace *trace)
{
  const HectoHeapProfile *heap = hecto_trace_get_heap (trace);
  const HectoHeapSettings *settings = hecto_heap_profile_get_settings (heap);
  HectoTable *table = begin_table (tables, _ ("Heap Profile"), 1);
  gsize n_censuses;

  hecto_heap_profile_get_censuses (heap, HECTO_RANGE_ALL, &n_censuses);
  add_known (table, _ ("Broken down by"), format_breakdown (settings->breakdown));
  add_known (table, _ ("Filters"), g_strdup (settings->filters));
  add_known (table, _ ("Period (-i)"),
             settings->period > 0 ? hecto_format_duration (settings->period) : NULL);
  add_known (table, _ ("Censuses"), hecto_format_count (n_censuses));
  add_known (table, _ ("Bands"), hecto_format_count (hecto_heap_profile_get_n_bands (heap)));

  if (hecto_trace_get_clock (trace) == HECTO_CLOCK_MUTATOR_CPU)
    table->note = g_strdup (_ ("A .hp file’s clock is the mutator’s CPU time: it adds up all "
                               "threads, and stands still during collections and waits."));
}

static void
add_log (GPtrArray *tables, HectoTrace *trace)
{
  static const char *const states[] = {
    [HECTO_TRACE_COMPLETE] = N_ ("Complete"),
    [HECTO_TRACE_TRUNCATED] = N_ ("Truncated"),
    [HECTO_TRACE_DAMAGED] = N_ ("Damaged"),
    [HECTO_TRACE_GROWING] = N_ ("Still being written"),
  };
  HectoTable *table = begin_table (tables, _ ("Log"), 1);

  add_known (table, _ ("State"), g_strdup (_ (states[hecto_trace_get_state (trace)])));
  add_known (table, _ ("Size"), hecto_format_bytes (hecto_trace_get_size (trace)));
  if (hecto_trace_has_event_stream (trace))
    add_known (table, _ ("Events"), hecto_format_count (hecto_trace_get_n_events (trace)));
  table->note = hecto_trace_describe_loss (trace);
}

static void
add_damage (GPtrArray *tables, const HectoDamage *damage, gsize n_damage)
{
  HectoTable *table = begin_table (tables, _ ("Damage"), G_MAXUINT32);

  hecto_table_add_heading (table, _ ("Capability"), _ ("What was found"), NULL);
  for (gsize i = 0; i < MIN (n_damage, MAX_LISTED_DAMAGE); i++)
    {
      g_autofree char *cap =
          damage[i].cap != HECTO_NO_CAP ? hecto_format_count (damage[i].cap) : g_strdup ("–");

      add_known (table, cap, hecto_damage_describe (&damage[i]));
    }

  if (n_damage > MAX_LISTED_DAMAGE)
    table->note = g_strdup_printf (ngettext ("Only the first %d is listed.",
                                             "Only the first %d are listed.", MAX_LISTED_DAMAGE),
                                   MAX_LISTED_DAMAGE);
}

static int
compare_texts (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
add_environment (GPtrArray *tables, const char *const *environment)
{
  HectoTable *table = begin_table (tables, _ ("Environment"), G_MAXUINT32);
  gsize count = g_strv_length ((char **) environment);
  g_autofree const char **sorted = g_memdup2 (environment, count * sizeof *environment);

  g_qsort_with_data (sorted, (int) count, sizeof *sorted, compare_texts, NULL);
  hecto_table_add_heading (table, _ ("Variable"), _ ("Value"), NULL);

  for (gsize i = 0; i < MIN (count, MAX_LISTED_VARIABLES); i++)
    {
      gsize length = strcspn (sorted[i], "=");
      g_autofree char *name = g_strndup (sorted[i], length);

      add_known (table, name, g_strdup (sorted[i] + length + (sorted[i][length] == '=')));
    }

  if (count > MAX_LISTED_VARIABLES)
    table->note = g_strdup_printf (ngettext ("Only the first %d is listed.",
                                             "Only the first %d are listed.", MAX_LISTED_VARIABLES),
                                   MAX_LISTED_VARIABLES);
}

static void
add_counts (GPtrArray *tables, HectoTrace *trace)
{
  HectoTable *table = begin_table (tables, _ ("Events by Type"), 1);
  gsize n_counts;
  const HectoEventCount *counts = hecto_trace_get_event_counts (trace, &n_counts);

  hecto_table_add_heading (table, _ ("Type"), _ ("ID"), _ ("Count"), NULL);
  for (gsize i = 0; i < n_counts; i++)
    hecto_table_add (table, counts[i].type->description, g_strdup_printf ("%u", counts[i].type->id),
                     hecto_format_count (counts[i].count), NULL);
}

GPtrArray *
hecto_process_to_tables (HectoTrace *trace, gboolean with_environment)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  GPtrArray *tables = hecto_tables_new ();
  gsize n_damage;
  const HectoDamage *damage = hecto_trace_get_damage (trace, &n_damage);

  add_program (tables, trace);
  if (has_profile (trace))
    add_profile (tables, trace);
  if (process->n_generations > 0)
    add_heap (tables, process);
  add_log (tables, trace);
  if (with_environment && process->environment != NULL)
    add_environment (tables, process->environment);
  if (n_damage > 0)
    add_damage (tables, damage, n_damage);
  if (hecto_trace_has_event_stream (trace))
    add_counts (tables, trace);

  return tables;
}

char *
hecto_describe_run (HectoTrace *trace, const char *when)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  guint n_caps = hecto_trace_get_n_caps (trace);
  g_autofree char *program = hecto_process_dup_program_name (process);
  g_autofree char *compiler = hecto_process_dup_compiler (process);
  g_autofree char *caps =
      g_strdup_printf (ngettext ("%u capability", "%u capabilities", n_caps), n_caps);
  const char *parts[] = {
    program,
    compiler,
    n_caps > 0 ? caps : NULL,
    hecto_trace_get_clock (trace) == HECTO_CLOCK_MUTATOR_CPU ? _ ("mutator CPU time") : NULL,
    hecto_trace_get_state (trace) != HECTO_TRACE_COMPLETE && !hecto_trace_is_growing (trace)
        ? _ ("incomplete log")
        : NULL,
    hecto_trace_has_time_axis (trace) ? when : _ ("time profile"),
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] != NULL)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", parts[i]);

  return g_string_free (text, FALSE);
}
