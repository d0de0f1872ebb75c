#include "config.h"

#include "report/threads/hecto-thread-tables.h"

#include <glib/gi18n.h>
#include <string.h>

#include "report/hecto-units.h"

const char *const hecto_thread_number_names[HECTO_N_THREAD_NUMBERS] = {
  "running_ns",    "runnable_ns", "foreign_ns", "mvar_ns",         "stm_ns",
  "black_hole_ns", "io_ns",       "delay_ns",   "throw_to_ns",     "other_ns",
  "blocked_ns",    "runs",        "migrations", "longest_wait_ns",
};

void
hecto_thread_figures_get_numbers (const HectoThreadFigures *self,
                                  guint64 numbers[HECTO_N_THREAD_NUMBERS])
{
  const guint64 others[] = {
    hecto_state_times_get_blocked (&self->states),
    self->n_runs,
    self->n_migrations,
    hecto_range_length (self->longest_wait),
  };

  G_STATIC_ASSERT (HECTO_N_THREAD_STATES + G_N_ELEMENTS (others) == HECTO_N_THREAD_NUMBERS);
  memcpy (numbers, self->states.times, sizeof self->states.times);
  memcpy (numbers + HECTO_N_THREAD_STATES, others, sizeof others);
}

const char *
hecto_threads_get_advice (void)
{
  return _ ("Run with +RTS -l or -ls to record threads.");
}

static void
add_row (HectoTable *table, const char *label, const HectoThreadFigures *figures)
{
  const HectoTime *times = figures->states.times;
  g_autofree char *id = g_strdup_printf ("%u", figures->thread);

  hecto_table_add (table, id, g_strdup (label != NULL ? label : ""),
                   hecto_format_duration (times[HECTO_THREAD_RUNNING]),
                   hecto_format_duration (times[HECTO_THREAD_RUNNABLE]),
                   hecto_format_duration (hecto_state_times_get_blocked (&figures->states)),
                   hecto_format_duration (times[HECTO_THREAD_FOREIGN]),
                   hecto_format_count (figures->n_runs), hecto_format_count (figures->n_migrations),
                   hecto_format_duration (hecto_range_length (figures->longest_wait)), NULL);
}

HectoTable *
hecto_threads_to_table (HectoTrace *trace, const GArray *figures, gsize n_threads)
{
  HectoTable *table = hecto_table_new (_ ("Threads"));

  if (n_threads == 0)
    {
      table->note =
          g_strdup (hecto_thread_index_is_recorded (trace) ? _ ("No thread lived in this range.")
                                                           : hecto_threads_get_advice ());
      return table;
    }

  table->text_columns |= 1U << 1;
  hecto_table_add_heading (table, _ ("Thread"), _ ("Label"), _ ("Running"), _ ("Runnable"),
                           _ ("Blocked"), _ ("Foreign"), _ ("Runs"), _ ("Migrations"),
                           _ ("Longest wait"), NULL);
  for (guint i = 0; i < figures->len; i++)
    {
      const HectoThreadFigures *row = &g_array_index (figures, HectoThreadFigures, i);

      add_row (table, hecto_trace_get_thread_label (trace, row->thread), row);
    }

  if (figures->len < n_threads)
    {
      g_autofree char *count = hecto_format_count (n_threads);

      /* Translators: %s is a number of threads */
      table->note = g_strdup_printf (_ ("There are %s in all; --limit 0 lists them."), count);
    }

  return table;
}

char *
hecto_threads_dup_csv_header (void)
{
  GString *header = g_string_new ("id,label");

  for (guint i = 0; i < HECTO_N_THREAD_NUMBERS; i++)
    g_string_append_printf (header, ",%s", hecto_thread_number_names[i]);

  return g_string_free (header, FALSE);
}

gboolean
hecto_threads_write_csv (HectoTrace *trace, const GArray *figures, HectoCsv *csv, GError **error)
{
  for (guint i = 0; i < figures->len; i++)
    {
      const HectoThreadFigures *row = &g_array_index (figures, HectoThreadFigures, i);
      guint64 numbers[HECTO_N_THREAD_NUMBERS];

      hecto_thread_figures_get_numbers (row, numbers);
      hecto_csv_add_number (csv, row->thread);
      hecto_csv_add_text (csv, hecto_trace_get_thread_label (trace, row->thread));
      for (guint j = 0; j < HECTO_N_THREAD_NUMBERS; j++)
        hecto_csv_add_number (csv, numbers[j]);
      if (!hecto_csv_end_row (csv))
        break;
    }

  return hecto_csv_finish (csv, error);
}
