/* Puts into words how two runs differ in their flags, their profiling and their findings. */

#include "config.h"

#include "report/compare/hecto-run-comparison.h"

#include <glib/gi18n.h>

#include "base/hecto-text.h"

static char *
join_flags (GPtrArray *flags)
{
  g_autofree char *text = NULL;

  if (flags->len == 0)
    return NULL;

  g_ptr_array_add (flags, NULL);
  text = g_strjoinv (" ", (char **) flags->pdata);
  return hecto_text_dup_safe (text);
}

char *
hecto_run_dup_flags (HectoTrace *trace)
{
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (hecto_trace_get_process (trace));

  if (flags->len > 0)
    g_ptr_array_insert (flags, 0, "+RTS");
  return join_flags (flags);
}

/* These flags only ask for a report, or say where to write one. */
static gboolean
names_output (const char *flag)
{
  return g_str_has_prefix (flag, "-ol") || g_str_has_prefix (flag, "-po")
         || g_str_has_prefix (flag, "-s") || g_str_has_prefix (flag, "-t");
}

/* Returns the flags that @trace has and @other lacks, or NULL. */
static char *
dup_own_flags (HectoTrace *trace, HectoTrace *other)
{
  g_autoptr (GPtrArray) flags = hecto_process_list_rts_flags (hecto_trace_get_process (trace));
  g_autoptr (GPtrArray) other_flags =
      hecto_process_list_rts_flags (hecto_trace_get_process (other));
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) own = g_ptr_array_new ();

  for (guint i = 0; i < other_flags->len; i++)
    g_hash_table_add (shared, other_flags->pdata[i]);
  for (guint i = 0; i < flags->len; i++)
    if (!names_output (flags->pdata[i]) && !g_hash_table_contains (shared, flags->pdata[i]))
      g_ptr_array_add (own, flags->pdata[i]);

  return join_flags (own);
}

static char *
compare_flags (HectoTrace *before, HectoTrace *after)
{
  g_autofree char *dropped = dup_own_flags (before, after);
  g_autofree char *added = dup_own_flags (after, before);

  if (hecto_trace_get_process (before)->arguments == NULL
      || hecto_trace_get_process (after)->arguments == NULL || (dropped == NULL && added == NULL))
    return NULL;
  if (dropped == NULL)
    return g_strdup_printf (_ ("The flags differ: only the run after has %s."), added);
  if (added == NULL)
    return g_strdup_printf (_ ("The flags differ: only the run before has %s."), dropped);

  return g_strdup_printf (_ ("The flags differ: %s before, and %s after."), dropped, added);
}

static char *
compare_compilers (HectoTrace *before, HectoTrace *after)
{
  g_autofree char *old = hecto_process_dup_compiler (hecto_trace_get_process (before));
  g_autofree char *new = hecto_process_dup_compiler (hecto_trace_get_process (after));

  return old != NULL && new != NULL && !g_str_equal (old, new)
             ? g_strdup_printf (_ ("The compilers differ: %s before, and %s after."), old, new)
             : NULL;
}

static char *
compare_way (HectoTrace *before, HectoTrace *after, const char *way, const char *option)
{
  const HectoProcess *old = hecto_trace_get_process (before);
  const HectoProcess *new = hecto_trace_get_process (after);

  if (old->runtime == NULL || new->runtime == NULL
      || hecto_process_has_way (old, way) == hecto_process_has_way (new, way))
    return NULL;

  return g_strdup_printf (hecto_process_has_way (old, way)
                              ? _ ("Only the program before was built with %s.")
                              : _ ("Only the program after was built with %s."),
                          option);
}

static char *
compare_heap_profiling (HectoTrace *before, HectoTrace *after)
{
  gboolean is_before_profiled = hecto_trace_declares_heap_profile (before);

  if (is_before_profiled == hecto_trace_declares_heap_profile (after))
    return NULL;

  return g_strdup (is_before_profiled ? _ ("Only the run before has a heap profile, whose censuses "
                                           "add time and collections.")
                                      : _ ("Only the run after has a heap profile, whose censuses "
                                           "add time and collections."));
}

GPtrArray *
hecto_runs_list_warnings (HectoTrace *before, HectoTrace *after)
{
  char *const candidates[] = {
    compare_flags (before, after),
    compare_compilers (before, after),
    compare_way (before, after, "thr", "-threaded"),
    compare_way (before, after, "p", "-prof"),
    compare_way (before, after, "debug", "-debug"),
    compare_heap_profiling (before, after),
  };
  GPtrArray *warnings = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (candidates[i] != NULL)
      g_ptr_array_add (warnings, candidates[i]);

  return warnings;
}

static void
append_own_findings (GString *text, const char *format, const HectoFindings *findings,
                     const HectoFindings *other)
{
  g_autoptr (GPtrArray) own = hecto_findings_list_own (findings, other);
  g_autofree char *titles = hecto_findings_join_titles (own);

  if (own->len > 0 && text->len > 0)
    g_string_append_c (text, '\n');
  if (own->len > 0)
    g_string_append_printf (text, format, titles);
}

char *
hecto_findings_describe_changes (const HectoFindings *before, const HectoFindings *after)
{
  GString *text = g_string_new (NULL);

  /* Translators: in this and the next, %s lists the titles of findings */
  append_own_findings (text, _ ("Found only in the run before: %s"), before, after);
  append_own_findings (text, _ ("Found only in the run after: %s"), after, before);
  return g_string_free (text, text->len == 0);
}
