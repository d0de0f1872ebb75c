/* Makes and changes requests to run a program. */

#include "app/record/hecto-run-request.h"

HectoRunRequest *
hecto_run_request_new (const char *const *command, const char *folder, HectoQuestion question)
{
  return g_memdup2 (&(HectoRunRequest){ g_strdupv ((GStrv) command), g_strdup (folder), question },
                    sizeof (HectoRunRequest));
}

static gboolean
only_records (const char *flag)
{
  return g_regex_match_simple ("^-([lhipP]|ol)", flag, 0, 0);
}

HectoRunRequest *
hecto_run_request_new_from_trace (HectoTrace *trace)
{
  const HectoProcess *process = hecto_trace_get_process (trace);
  const char *log = hecto_input_get_path (hecto_trace_get_input (trace));
  g_autofree char *folder = log != NULL ? g_path_get_dirname (log) : g_get_current_dir ();
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (process);
  g_autoptr (GPtrArray) words = g_ptr_array_new ();

  for (const char *const *word = process->arguments; word != NULL && *word != NULL; word++)
    if (g_str_equal (*word, "-RTS") && words->len > 1
        && g_str_equal (words->pdata[words->len - 1], "+RTS"))
      g_ptr_array_set_size (words, (int) words->len - 1);
    else if (!g_ptr_array_find (flags, *word, NULL) || !only_records (*word))
      g_ptr_array_add (words, (gpointer) *word);
  if (words->len > 1 && g_str_equal (words->pdata[words->len - 1], "+RTS"))
    g_ptr_array_set_size (words, (int) words->len - 1);
  g_ptr_array_add (words, NULL);

  return hecto_run_request_new (
      (const char *const *) words->pdata, folder,
      !hecto_heap_profile_is_empty (hecto_trace_get_heap (trace))      ? HECTO_QUESTION_HEAP
      : hecto_trace_count_events (trace, HECTO_EVENT_PROF_BEGIN) > 0   ? HECTO_QUESTION_TIME
      : hecto_trace_count_events (trace, HECTO_EVENT_SPARK_CREATE) > 0 ? HECTO_QUESTION_SPARKS
                                                                       : HECTO_QUESTION_THREADS);
}

void
hecto_run_request_free (gpointer data)
{
  HectoRunRequest *self = data;

  g_strfreev (self->command);
  g_free (self->folder);
  g_clear_object (&self->baseline);
  g_free (self);
}

void
hecto_run_request_add_flags (HectoRunRequest *self, const char *flags)
{
  g_auto (GStrv) words = g_strsplit (flags, " ", -1);
  g_auto (GStrv) earlier = self->command;

  self->command = earlier[0] != NULL ? hecto_command_add_rts_flags ((const char *const *) earlier,
                                                                    (const char *const *) words)
                                     : g_strdupv (earlier);
}
