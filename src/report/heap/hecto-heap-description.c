/* Says in one line how a heap profile was recorded. */

#include "config.h"

#include "report/heap/hecto-heap-description.h"

#include <glib/gi18n.h>

#include "report/hecto-units.h"

char *
hecto_heap_describe (HectoTrace *trace)
{
  const HectoHeapSettings *settings =
      hecto_heap_profile_get_settings (hecto_trace_get_heap (trace));
  const char *flag = hecto_breakdown_get_flag (settings->breakdown);
  g_autofree char *period = hecto_format_duration (settings->period);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (3, g_free, TRUE);

  if (flag != NULL)
    /* Translators: a heap profile's breakdown and its flag, as in "By cost centre (-hc)" */
    g_ptr_array_add (parts,
                     /* Translators: such as "By closure type (-hT)" */
                     g_strdup_printf (_ ("By %s (%s)"),
                                      _ (hecto_breakdown_get_name (settings->breakdown)), flag));
  else
    g_ptr_array_add (parts, g_strdup (_ ("Breakdown not recorded")));

  if (settings->filters != NULL)
    /* Translators: %s is flags that restrict a heap profile, such as "-hmMain" */
    g_ptr_array_add (parts, g_strdup_printf (_ ("only %s"), settings->filters));

  if (settings->period > 0)
    /* Translators: %s is a length of time */
    g_ptr_array_add (parts, g_strdup_printf (_ ("a census every %s"), period));

  return g_strjoinv (" · ", (char **) parts->pdata);
}
