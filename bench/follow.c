/* Takes a log in as if it grew by one of GHC's blocks at a time, while the trace before is still in
 * use, as it is in a window. It prints the mean milliseconds of an update in the log's first tenth
 * and in its last. */

#include "model/load/hecto-pipeline.h"

#define UPDATE_SIZE ((guint64) 2 << 20)

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argc == 2 ? argv[1] : "");
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  guint64 n_per_tenth = source != NULL ? hecto_source_get_size (source) / UPDATE_SIZE / 10 : 0;
  g_autoptr (HectoPipeline) pipeline = NULL;
  g_autoptr (HectoTrace) shown = NULL;
  gint64 microseconds[10] = { 0 };

  if (n_per_tenth == 0)
    {
      g_printerr ("Usage: %s LOG, of 20 MiB or more\n", argv[0]);
      return 2;
    }

  pipeline = hecto_pipeline_new (source);
  for (guint64 i = 0; i < 10 * n_per_tenth; i++)
    {
      gint64 start = g_get_monotonic_time ();
      g_autoptr (HectoTrace) trace = NULL;

      if (!hecto_pipeline_feed (pipeline, (i + 1) * UPDATE_SIZE, FALSE, NULL, NULL, NULL))
        return 1;

      trace = hecto_pipeline_snapshot (pipeline);
      g_set_object (&shown, trace);
      microseconds[i / n_per_tenth] += g_get_monotonic_time () - start;
    }

  g_print ("first %.3f\n", (double) microseconds[0] / 1000 / (double) n_per_tenth);
  g_print ("last %.3f\n", (double) microseconds[9] / 1000 / (double) n_per_tenth);
  return 0;
}
