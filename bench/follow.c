/* Takes a log in as if it grew by one of GHC's blocks at a time, while the trace before is still in
 * use, as it is in a window. It prints the mean milliseconds of an update in the log's third tenth
 * and in its last, and the same for the passes of all its tracks. */

#include "model/load/hecto-pipeline.h"
#include "render/timeline/hecto-track.h"

#define UPDATE_SIZE ((guint64) 2 << 20)

static void
print_means (const char *name, const gint64 *microseconds, guint64 n_per_tenth)
{
  g_print ("%s/third %.3f\n", name, (double) microseconds[2] / 1000 / (double) n_per_tenth);
  g_print ("%s/last %.3f\n", name, (double) microseconds[9] / 1000 / (double) n_per_tenth);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (argc == 2 ? argv[1] : "");
  g_autoptr (HectoSource) source = hecto_source_open_file (file, NULL);
  guint64 n_per_tenth = source != NULL ? hecto_source_get_size (source) / UPDATE_SIZE / 10 : 0;
  g_autoptr (HectoPipeline) pipeline = NULL;
  g_autoptr (HectoTrace) shown = NULL;
  g_autoptr (HectoDerivedScope) held = NULL;
  g_autoptr (HectoViewOptions) view_options = hecto_view_options_new ();
  gint64 loading[10] = { 0 };
  gint64 passes[10] = { 0 };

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

      g_autoptr (HectoDerivedScope) earlier = held;
      gint64 loaded = g_get_monotonic_time ();

      if (shown != NULL)
        hecto_derived_inherit (trace, shown);
      held = hecto_derived_scope_new ();
      hecto_groups_prepare (hecto_groups_find_needed (view_options, 0), trace, view_options, held,
                            NULL);
      g_set_object (&shown, trace);
      loading[i / n_per_tenth] += loaded - start;
      passes[i / n_per_tenth] += g_get_monotonic_time () - loaded;
    }

  print_means ("loading", loading, n_per_tenth);
  print_means ("passes", passes, n_per_tenth);
  return 0;
}
