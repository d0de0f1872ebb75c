/* Times searches through a log's events, as the sidebar makes them. It prints a line for each: its
 * name and its milliseconds. */

#include "load-argument.h"
#include "model/events/hecto-event-list.h"

static void
time_search (HectoTrace *trace, const char *name, const char *text, HectoPatternFlags flags)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (HectoPattern) pattern =
      hecto_pattern_new (text, flags | HECTO_PATTERN_IGNORE_CASE, HECTO_TEXT_DEFAULT, NULL);

  hecto_event_list_unref (
      hecto_event_list_new (trace, &(HectoEventFilter){ .pattern = pattern }, NULL, NULL, NULL));
  g_print ("%s %.3f\n", name, (double) (g_get_monotonic_time () - start) / 1000);
}

int
main (int argc, char **argv)
{
  g_autoptr (HectoTrace) trace = load_argument (argc, argv);

  time_search (trace, "word", "database", HECTO_PATTERN_DEFAULT);
  time_search (trace, "regex", "thread 4\\d .*MVar", HECTO_PATTERN_REGEX);
  return 0;
}
